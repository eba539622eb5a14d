"""The settings of the fit, and the positions that theta weighs."""

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from wordspace.settings import Epochs, Settings


class SimlexFit(Settings):
    """The fit of theta to similarity scores (Norlund et al., section 6)."""

    rate: float = Field(1.0, ge=1e-6, le=100, description="SGD rate (eta).")
    epochs: Epochs = 500
    folds: int = Field(10, ge=2, le=100, description="Folds of the held-out control.")
    scale: float = Field(10.0, ge=1e-6, le=1e6, description="The scores are divided by this.")


MAX_FIGURE_WORDS = 48  # in one figure of their profiles


def positions(window: int) -> NDArray[np.int64]:
    """List the positions -window..-1 and +1..+window."""
    return np.delete(np.arange(-window, window + 1), window)
