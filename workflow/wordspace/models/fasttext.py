"""word2vec with character n-grams (Bojanowski et al. 2017), through gensim."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from wordspace.cost import Cost, Size
from wordspace.models.common.job import Job
from wordspace.models.word2vec import reference_seconds
from wordspace.models.word2vec.settings import NegativeSampling
from wordspace.settings import number


@dataclass(frozen=True)
class Fasttext(NegativeSampling):
    """word2vec with character n-grams of 3 to 6 letters (Bojanowski et al. 2017), through gensim. It is slow."""

    buckets: int = number(2_000_000, 1, 100_000_000, help="Rows that the n-grams are hashed to.")


SETTINGS = Fasttext


def cost(size: Size, settings: Fasttext) -> Cost:
    seconds = size.millions * settings.dim * settings.epochs * (0.05 + reference_seconds(settings))
    memory = 3.2 * size.matrix(settings.dim) + 4 * settings.buckets * settings.dim + 10 * size.words
    return Cost(seconds, memory, size.matrix(settings.dim))


def train(job: Job, settings: Fasttext) -> NDArray[np.float32]:
    from gensim.models import FastText  # a second to import, and a plan needs only the settings

    from wordspace.models.word2vec.reference import run_epochs, untrained

    model = untrained(job.corpus, settings, job.threads, FastText, bucket=settings.buckets)
    run_epochs(job, settings, model, [model.wv.vectors_vocab, model.wv.vectors_ngrams, model.syn1neg])
    model.wv.adjust_vectors()
    return model.wv.vectors
