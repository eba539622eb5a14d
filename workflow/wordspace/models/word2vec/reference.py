"""The reference word2vec: gensim, driven an epoch at a time so that it can resume.

This is the only model code that uses attributes which gensim does not document: `random` and `syn1neg`.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from gensim.models import Word2Vec
from numpy.typing import NDArray

from wordspace.corpus.stored import Corpus, spell
from wordspace.errors import WordspaceError
from wordspace.kernels.compiled import blas_threads
from wordspace.kernels.rows import Floats
from wordspace.models.common.job import Advance, Job
from wordspace.models.word2vec import NegativeSampling, Word2vec
from wordspace.models.word2vec.common import chosen_vectors, rate_at


def untrained(corpus: Corpus, settings: NegativeSampling, threads: int, kind: type = Word2Vec, **more: Any) -> Word2Vec:
    model = kind(
        sg=int(settings.architecture == "skipgram"),
        vector_size=settings.dim,
        window=settings.window,
        negative=settings.negatives,
        sample=settings.sample,
        alpha=rate_at(settings, 0),
        min_count=1,
        sorted_vocab=0,  # the corpus's order, which is by frequency already
        seed=settings.seed,
        workers=threads,
        **more,
    )
    model.build_vocab_from_freq(dict(zip(corpus.vocabulary, corpus.counts.tolist(), strict=False)))
    return model


def train(job: Job, settings: Word2vec) -> Floats:
    model = untrained(job.corpus, settings, job.threads)
    contexts = run_epochs(job, settings, model, [model.wv.vectors])
    return chosen_vectors(settings, model.wv.vectors, contexts)


def run_epochs(job: Job, settings: NegativeSampling, model: Word2Vec, inputs: list[NDArray]) -> Floats:
    """Train the model, whose input tables are `inputs`, and return its table of context vectors."""
    text = job.corpus.text()
    words = len(text.tokens)

    def lines(advance: Advance) -> Iterator[list[str]]:
        for line in spell(job.corpus.vocabulary, text.tokens, text.lines(settings.unit)):
            advance(len(line) / words)
            yield line

    def step(epoch: int, advance: Advance) -> None:
        model.random = np.random.RandomState([settings.seed, epoch])
        rates = {"start_alpha": rate_at(settings, epoch), "end_alpha": rate_at(settings, epoch + 1)}
        _, read = model.train(lines(advance), total_words=words, epochs=1, **rates)
        if read != words:
            raise WordspaceError(f"{job.corpus.path}: gensim read {read:,} of {words:,} words")

    with blas_threads(1):
        job.run_epochs(settings, settings.epochs, [*inputs, model.syn1neg], step)
    return model.syn1neg
