"""The settings and cost of PPMI."""

from typing import Literal

from pydantic import Field

from wordspace.cost import PADDING, Cost, Size
from wordspace.settings import Dim, Settings, Unit, Window

SPARE_COLUMNS = 52  # the randomised SVD follows this many more directions than it keeps


class Ppmi(Settings):
    """Positive pointwise mutual information, reduced by SVD (Levy et al. 2015) or by Random Indexing."""

    reduction: Literal["svd", "ri"] = Field("svd", description="Keep the strongest directions, or sum index vectors.")
    dim: Dim = 300
    window: Window = 5
    smoothing: float = Field(0.75, ge=0, le=1, description="Exponent of the contexts' counts.")
    power: float = Field(0.5, ge=0, le=1, description="Exponent of the singular values.")
    unit: Unit = "paragraph"


SETTINGS = Ppmi


def cost(size: Size, settings: Ppmi) -> Cost:
    by_svd = settings.reduction == "svd"
    memory = (6 if by_svd else 1) * size.matrix(settings.dim + SPARE_COLUMNS + PADDING) + 24 * size.words
    seconds = size.millions * settings.window * (0.001 * settings.dim if by_svd else 0.1)
    return Cost(seconds, memory, size.matrix(settings.dim))
