"""word2vec (Mikolov et al. 2013), through the batched engine or through gensim."""

from importlib import import_module

import numpy as np
from numpy.typing import NDArray

from wordspace.cost import Cost, Size
from wordspace.models.common.job import Job
from wordspace.models.word2vec.checks import note_random_start, require_pairs
from wordspace.models.word2vec.settings import NegativeSampling, Word2vec

SETTINGS = Word2vec


def cost(size: Size, settings: Word2vec) -> Cost:
    seconds = reference_seconds(settings) if settings.engine == "gensim" else batched_seconds(settings)
    matrix = size.matrix(settings.dim)
    memory = (6.2 if settings.keep == "both" else 2.2) * matrix + 10 * size.words
    return Cost(seconds * size.millions * settings.dim * settings.epochs, memory, matrix)


def batched_seconds(settings: NegativeSampling) -> float:
    """What the batched engine takes for each million words, dimension and epoch."""
    return (
        0.0035 + 0.0003 * settings.window if settings.architecture == "skipgram" else 0.003 + 0.00006 * settings.window
    )


def reference_seconds(settings: NegativeSampling) -> float:
    """What gensim takes for each million words, dimension and epoch."""
    predictions = settings.window if settings.architecture == "skipgram" else 1
    return 0.008 + 0.0006 * predictions * (settings.negatives + 1)


def engine(settings: Word2vec) -> str:
    return f"{__name__}.{'reference' if settings.engine == 'gensim' else 'batched'}"


def train(job: Job, settings: Word2vec) -> NDArray[np.float32]:
    require_pairs(job.corpus, settings)
    matrix = import_module(engine(settings)).train(job, settings)
    note_random_start(job.corpus, settings, matrix)
    return matrix
