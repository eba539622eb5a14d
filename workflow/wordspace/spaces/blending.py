"""Several spaces as one of a fixed size: centre, concatenate, project, and add what spelling says."""

import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass

import numpy as np
from numpy.typing import NDArray

from wordspace.kernels.rows import BLOCK_ROWS, centred, unit
from wordspace.settings import MAX_DIM, Settings, number
from wordspace.spaces.affixes import tied_by_affixes
from wordspace.spaces.combination import shared_rows
from wordspace.spaces.spelling import predicted_by_spelling
from wordspace.spaces.vectors import Vectors
from wordspace.storage.limits import require_memory

COMMON_WORDS = 500  # these count about alike in the projection, and the rest by 1/rank, as their frequency does


@dataclass(frozen=True)
class Blend(Settings):
    """What is done to a weighted concatenation."""

    dim: int = number(0, 0, MAX_DIM, help="Dimensions to project to; 0 keeps all.")
    spelling: float = number(0.0, 0, 100, help="Length of the part that is predicted from character n-grams.")
    affixes: float = number(0.0, 0, 100, help="Strength of the ties between words that differ by a common affix.")


def blend(parts: Sequence[Vectors], weights: Sequence[float], settings: Blend) -> Vectors:
    """A weight is its part's length, as in `combine`. The first part lists its commonest words first."""
    start, rows = time.perf_counter(), shared_rows(parts)
    words, width = [parts[0].words[row] for row in rows[0]], sum(part.dim for part in parts)
    require_blending_memory(len(words), width, settings.dim or width)
    matrix, column = np.empty((len(words), width), np.float32), 0
    for part, own, weight in zip(parts, rows, weights, strict=True):
        matrix[:, column : column + part.dim] = weight * centred(part.matrix[own])
        column += part.dim
    matrix = unit(project(matrix, settings.dim) if settings.dim else matrix)
    if settings.affixes:
        matrix = unit(tied_by_affixes(words, matrix, settings.affixes))
    if settings.spelling:
        matrix = unit(matrix + settings.spelling * unit(predicted_by_spelling(words, matrix)))
    info = {
        "model": "blend",
        "settings": asdict(settings) | {"weights": list(weights)},
        "parts": [part.info for part in parts],
        "blend_seconds": round(time.perf_counter() - start, 2),
    }
    return Vectors(words, matrix, info | {key: parts[0].info[key] for key in {"corpus"} & parts[0].info.keys()})


def require_blending_memory(words: int, width: int, dim: int) -> None:
    require_memory(4 * words * (width + 8 * dim) + 24 * width**2, f"blending {words:,} words x {width:,} dimensions")


def project(matrix: NDArray[np.float32], dim: int) -> NDArray[np.float32]:
    """Onto the principal directions. Rare words are many and noisy, so they have less say in them."""
    moments = np.zeros((matrix.shape[1],) * 2)
    scales = (1 + np.arange(len(matrix), dtype=np.float32) / COMMON_WORDS) ** -0.5
    for start in range(0, len(matrix), BLOCK_ROWS):
        block = matrix[start : start + BLOCK_ROWS] * scales[start : start + BLOCK_ROWS, None]
        moments += block.T @ block
    return matrix @ np.linalg.eigh(moments).eigenvectors[:, ::-1][:, :dim].astype(np.float32)
