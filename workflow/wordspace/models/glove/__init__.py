"""The settings and cost of GloVe."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from numpy.typing import NDArray

from wordspace.cost import Cost, Size
from wordspace.settings import Settings, choice, dimensions, epoch_count, line_unit, number, window_size

if TYPE_CHECKING:
    from wordspace.models.common.job import Job


@dataclass(frozen=True)
class Glove(Settings):
    """GloVe (Pennington et al. 2014)."""

    dim: int = dimensions(300)
    window: int = window_size(2)
    epochs: int = epoch_count(15)
    x_max: float = number(10.0, 1e-3, 1e9, help="Count at which the weighting function reaches 1.")
    alpha: float = number(0.75, 0, 10, help="Exponent of the weighting function.")
    rate: float = number(0.05, 1e-6, 10, help="AdaGrad's starting rate.")
    unit: str = line_unit()
    bias_step: str = choice(("scaled", "unscaled"), help="By the rate, as in 2015; later versions leave it unscaled.")


SETTINGS = Glove


def cost(size: Size, settings: Glove) -> Cost:
    cells = size.words * settings.window / 4  # about as many as Wikipedia gives
    memory = 5 * size.matrix(settings.dim + 1) + 16 * size.words + 20 * cells
    return Cost(2.2e-9 * cells * settings.dim * settings.epochs, memory, size.matrix(settings.dim))


def train(job: "Job", settings: Glove) -> NDArray:
    from wordspace.models.glove import training

    return training.train(job, settings)
