"""The settings and cost of GloVe."""

from typing import Literal

from pydantic import Field

from wordspace.cost import Cost, Size
from wordspace.settings import Dim, Epochs, Settings, Unit, Window


class Glove(Settings):
    """GloVe (Pennington et al. 2014).

    The authors' program of 2015 scales the bias step by the rate, and later versions leave it unscaled.
    """

    dim: Dim = 300
    window: Window = 2
    epochs: Epochs = 15
    x_max: float = Field(10.0, ge=1e-3, le=1e9, description="Count at which the weighting function reaches 1.")
    alpha: float = Field(0.75, ge=0, le=10, description="Exponent of the weighting function.")
    rate: float = Field(0.05, ge=1e-6, le=10, description="AdaGrad's starting rate.")
    unit: Unit = "paragraph"
    bias_step: Literal["scaled", "unscaled"] = Field("scaled", description="Whether the rate scales the bias step.")


SETTINGS = Glove


def cost(size: Size, settings: Glove) -> Cost:
    cells = size.words * settings.window / 4  # about as many as Wikipedia gives
    memory = 5 * size.matrix(settings.dim + 1) + 16 * size.words + 20 * cells
    return Cost(2.2e-9 * cells * settings.dim * settings.epochs, memory, size.matrix(settings.dim))
