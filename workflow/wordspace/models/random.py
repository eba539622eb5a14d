"""The RAND baseline: a uniform random vector for each word of the corpus."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from wordspace.cost import Cost, Size
from wordspace.settings import Dim, Settings

if TYPE_CHECKING:
    from wordspace.models.common.job import Job


class Random(Settings):
    """Uniform random vectors, the RAND baseline of Norlund et al."""

    dim: Dim = 2000
    bound: float = Field(0.25, ge=1e-6, le=1000, description="Elements are drawn from U(-bound, bound).")


SETTINGS = Random


def cost(size: Size, settings: Random) -> Cost:
    matrix = size.matrix(settings.dim)
    return Cost(matrix / 5e8, matrix + 4 * size.words, matrix)


def train(job: "Job", settings: Random) -> NDArray[np.float32]:
    vectors = np.random.default_rng(settings.seed).random((job.corpus.size, settings.dim), np.float32)
    vectors -= 0.5
    vectors *= 2 * settings.bound
    return vectors
