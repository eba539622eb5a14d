"""The settings and cost of Random Indexing."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from numpy.typing import NDArray

from wordspace.cost import Cost, Size
from wordspace.errors import WordspaceError
from wordspace.settings import Settings, choice, dimensions, line_unit, number, window_size

if TYPE_CHECKING:
    from wordspace.models.common.job import Job


@dataclass(frozen=True)
class RandomIndexing(Settings):
    """Random Indexing (Norlund et al. 2016, Equations 1-6)."""

    dim: int = dimensions(2000)
    window: int = window_size(2)
    nonzeros: int = number(10, 1, 1000, help="Non-zero elements of each index vector (epsilon).")
    damping: float = number(60.0, 0, 10_000, help="The constant c of Equation 6; 0 weighs all words alike.")
    counts: str = choice(("running", "final"), help="Whether Equation 6 uses the counts so far or the whole corpus's.")
    unit: str = line_unit()

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.nonzeros > self.dim:
            raise WordspaceError(f"nonzeros ({self.nonzeros}) cannot exceed dim ({self.dim})")


SETTINGS = RandomIndexing
WHY_ZERO = "the damping silences words that are this frequent; use more text, or a lower --damping"


def cost(size: Size, settings: RandomIndexing) -> Cost:
    matrix = size.matrix(settings.dim)
    return Cost(size.millions * (0.1 + 0.025 * settings.window), matrix + 24 * size.words, matrix)


def train(job: "Job", settings: RandomIndexing) -> NDArray:
    from wordspace.models.ri import training

    return training.train(job, settings)
