"""The settings and cost of PPMI."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from numpy.typing import NDArray

from wordspace.cost import PADDING, Cost, Size
from wordspace.settings import Settings, choice, dimensions, line_unit, number, window_size

if TYPE_CHECKING:
    from wordspace.models.common.job import Job

SPARE_COLUMNS = 52  # the randomised SVD follows this many more directions than it keeps


@dataclass(frozen=True)
class Ppmi(Settings):
    """Positive pointwise mutual information, reduced by SVD (Levy et al. 2015) or by Random Indexing."""

    reduction: str = choice(("svd", "ri"), help="Keep the strongest directions, or sum random index vectors.")
    dim: int = dimensions(300)
    window: int = window_size(5)
    smoothing: float = number(
        0.75, 0, 1, help="Exponent of the contexts' counts; below 1, rare contexts count for less."
    )
    power: float = number(0.5, 0, 1, help="Exponent of the singular values.")
    unit: str = line_unit()


SETTINGS = Ppmi


def cost(size: Size, settings: Ppmi) -> Cost:
    by_svd = settings.reduction == "svd"
    memory = (6 if by_svd else 1) * size.matrix(settings.dim + SPARE_COLUMNS + PADDING) + 24 * size.words
    seconds = size.millions * settings.window * (0.001 * settings.dim if by_svd else 0.1)
    return Cost(seconds, memory, size.matrix(settings.dim))


def train(job: "Job", settings: Ppmi) -> NDArray:
    from wordspace.models.ppmi import training

    return training.train(job, settings)
