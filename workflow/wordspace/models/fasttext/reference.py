"""Subwords through gensim."""

from gensim.models import FastText

from wordspace.corpus.stored import Corpus
from wordspace.models.common.job import Job, Learned
from wordspace.models.fasttext import Fasttext
from wordspace.models.fasttext.tables import learned, used_buckets
from wordspace.models.word2vec import reference


def untrained(corpus: Corpus, settings: Fasttext, threads: int) -> FastText:
    ngrams = {"min_n": settings.shortest, "max_n": settings.longest, "bucket": settings.buckets}
    return reference.untrained(corpus, settings, threads, FastText, **ngrams)


def train(job: Job, settings: Fasttext) -> Learned:
    model, vocabulary = untrained(job.corpus, settings, job.threads), job.corpus.vocabulary
    contexts = reference.run_epochs(job, settings, model, [model.wv.vectors_vocab, model.wv.vectors_ngrams])
    model.wv.adjust_vectors()
    used = used_buckets(vocabulary, settings)
    return learned(vocabulary, settings, model.wv.vectors, contexts, used, model.wv.vectors_ngrams[used])
