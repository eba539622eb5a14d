"""Fewer dimensions, by principal components in which common words have more say."""

import numpy as np
from numpy.typing import NDArray

from wordspace.kernels.rows import BLOCK_ROWS, unit

COMMON_WORDS = 500  # these count about alike, and the rest by 1/rank, as their frequency does
NEGLIGIBLE = 1e-6  # a direction with less than this share of the first one's variance holds only rounding errors


def projected(matrix: NDArray[np.float32], dim: int, whitening: float = 0) -> NDArray[np.float32]:
    """Project rows that are in order of frequency, and divide each direction by its deviation ** `whitening`."""
    moments = np.zeros((matrix.shape[1],) * 2)
    scales = (1 + np.arange(len(matrix), dtype=np.float32) / COMMON_WORDS) ** -0.5
    for start in range(0, len(matrix), BLOCK_ROWS):
        block = matrix[start : start + BLOCK_ROWS] * scales[start : start + BLOCK_ROWS, None]
        moments += block.T @ block
    variances, directions = (values[..., ::-1][..., :dim] for values in np.linalg.eigh(moments))
    real = variances > NEGLIGIBLE * variances[0]
    return unit(matrix @ (directions * real * np.where(real, variances, 1) ** (-whitening / 2)).astype(np.float32))
