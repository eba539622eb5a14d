"""The settings and cost of Random Indexing."""

from typing import Literal, Self

from pydantic import Field, model_validator

from wordspace.cost import Cost, Size
from wordspace.errors import WordspaceError
from wordspace.settings import Dim, Settings, Unit, Window


class RandomIndexing(Settings):
    """Random Indexing (Norlund et al. 2016, Equations 1-6)."""

    dim: Dim = 2000
    window: Window = 2
    nonzeros: int = Field(10, ge=1, le=1000, description="Non-zero elements of each index vector (epsilon).")
    damping: float = Field(60.0, ge=0, le=10_000, description="The constant c of Equation 6; 0 weighs all words alike.")
    counts: Literal["running", "final"] = Field("running", description="Equation 6's counts: so far, or in all.")
    unit: Unit = "paragraph"

    @model_validator(mode="after")
    def _check_together(self) -> Self:
        if self.nonzeros > self.dim:
            raise WordspaceError(f"nonzeros ({self.nonzeros}) cannot exceed dim ({self.dim})")
        return self


SETTINGS = RandomIndexing
WHY_ZERO = "the damping silences words that are this frequent; use more text, or a lower --damping"


def cost(size: Size, settings: RandomIndexing) -> Cost:
    matrix = size.matrix(settings.dim)
    return Cost(size.millions * (0.1 + 0.025 * settings.window), matrix + 24 * size.words, matrix)
