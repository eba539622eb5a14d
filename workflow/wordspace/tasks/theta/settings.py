"""The settings of the fit."""

from dataclasses import dataclass

from wordspace.settings import Settings, epoch_count, number


@dataclass(frozen=True)
class SimlexFit(Settings):
    """The fit of theta to similarity scores (Norlund et al., section 6)."""

    rate: float = number(1.0, 1e-6, 100, help="SGD rate (eta).")
    epochs: int = epoch_count(500)
    folds: int = number(10, 2, 100, help="Folds of the held-out control.")
    scale: float = number(10.0, 1e-6, 1e6, help="The scores are divided by this.")
