"""The RAND baseline: a uniform random vector for each word of the corpus."""

import numpy as np
from numpy.typing import NDArray

from wordspace.models.job import Job
from wordspace.settings import Random


def train(job: Job, settings: Random) -> NDArray[np.float32]:
    job.reserve(settings.dim, matrices=1, bytes_per_word=0)
    vectors = np.random.default_rng(settings.seed).random((job.corpus.size, settings.dim), np.float32)
    vectors -= 0.5
    vectors *= 2 * settings.bound
    return vectors
