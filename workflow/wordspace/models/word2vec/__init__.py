"""word2vec (Mikolov et al. 2013), through the batched engine or through gensim."""

from importlib import import_module

import numpy as np
from numpy.typing import NDArray

from wordspace.cost import Cost, Size
from wordspace.models.common.job import Job
from wordspace.models.word2vec.settings import NegativeSampling, Word2vec

SETTINGS = Word2vec


def cost(size: Size, settings: Word2vec) -> Cost:
    if settings.engine == "gensim":
        seconds = reference_seconds(settings)
    elif settings.architecture == "skipgram":
        seconds = 0.004 + 0.0003 * settings.window
    else:
        seconds = 0.004 + 0.0001 * settings.window
    matrix = size.matrix(settings.dim)
    memory = (6.2 if settings.keep == "both" else 2.2) * matrix + 10 * size.words
    return Cost(seconds * size.millions * settings.dim * settings.epochs, memory, matrix)


def reference_seconds(settings: NegativeSampling) -> float:
    """What gensim takes for each million words, dimension and epoch."""
    predictions = settings.window if settings.architecture == "skipgram" else 1
    return 0.008 + 0.0006 * predictions * (settings.negatives + 1)


def engine(settings: Word2vec) -> str:
    return f"{__name__}.{'reference' if settings.engine == 'gensim' else 'batched'}"


def train(job: Job, settings: Word2vec) -> NDArray[np.float32]:
    return import_module(engine(settings)).train(job, settings)
