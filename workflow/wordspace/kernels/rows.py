"""The rows of a matrix as directions, in plain NumPy."""

import numpy as np
from numpy.typing import NDArray

BLOCK_ROWS = 4096


def unit(rows: NDArray) -> NDArray:
    """Each row at unit length. A zero row stays zero."""
    lengths = np.sqrt(np.einsum("...i,...i->...", rows, rows))[..., None]
    return rows / np.where(lengths > 0, lengths, 1)


def centred(rows: NDArray) -> NDArray:
    """Each row's direction, without the part that all rows have in common, at unit length."""
    directions = unit(rows)
    directions -= directions.mean(axis=0, dtype=float)
    return unit(directions)


def all_finite(matrix: NDArray) -> bool:
    return bool(np.isfinite(matrix.min()) and np.isfinite(matrix.max()))  # a NaN spreads to both
