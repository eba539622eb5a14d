"""Fewer dimensions, by principal components in which common words have more say."""

from collections.abc import Callable, Sequence

import numpy as np

from wordspace.kernels.rows import BLOCK_ROWS, Floats, row_blocks, unit

COMMON_WORDS = 2000  # these count about alike, and the rest by 1/rank, as their frequency does
NEGLIGIBLE = 1e-6  # a direction with less than this share of the first one's variance holds only rounding errors


def projected(pieces: Sequence[Floats], dim: int, whitening: float = 0) -> Floats:
    """Project the concatenation of matrices whose rows are in order of frequency, which is never held whole."""

    def rows(chosen: slice) -> Floats:
        return np.hstack([piece[chosen] for piece in pieces])

    count = len(pieces[0])
    axes, deviations = principal_axes(rows, count, dim)
    axes /= np.where(deviations > 0, deviations, 1) ** whitening
    result = np.empty((count, axes.shape[1]), np.float32)
    for span in row_blocks(count):
        result[span] = unit(rows(span) @ axes)
    return result


def principal_axes(rows: Callable[[slice], Floats], count: int, dim: int) -> tuple[Floats, Floats]:
    """Find the first `dim` directions, and their deviations. Both are zero where the rows do not reach.

    Rare words have so little say that a sample stands for them: its blocks take every 2nd, 4th, 8th, ... row.
    """
    scales = (1 + np.arange(count, dtype=np.float32) / COMMON_WORDS) ** -0.5
    moments, start = np.zeros(()), 0
    while start < count:
        step = max(1, start // BLOCK_ROWS)
        chosen = slice(start, start + step * BLOCK_ROWS, step)
        block = rows(chosen) * (step**0.5 * scales[chosen, None])
        moments, start = moments + block.T @ block, chosen.stop
    variances, directions = (values[..., ::-1][..., :dim] for values in np.linalg.eigh(moments))
    real = variances > NEGLIGIBLE * variances[0]
    return (directions * real).astype(np.float32), np.sqrt(np.where(real, variances, 0), dtype=np.float32)
