"""The rows of a matrix as directions, in plain NumPy."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]
Flags = NDArray[np.bool_]
BLOCK_ROWS = 4096


def row_blocks(count: int) -> list[slice]:
    """Cut so many rows into blocks, so that work on a large matrix needs no large temporary copy."""
    return [slice(start, start + BLOCK_ROWS) for start in range(0, count, BLOCK_ROWS)]


def unit(rows: NDArray) -> NDArray:
    """Scale each row to unit length. A zero row stays zero."""
    directions, lengths = _divided_by_lengths(rows)
    if (extreme := (lengths < 1e-15) | (lengths > 1e15)).any():  # their squares leave the range of float32
        directions[extreme] = _divided_by_lengths(rows[extreme].astype(float))[0]
    return directions


def _divided_by_lengths(rows: NDArray) -> tuple[NDArray, NDArray]:
    lengths = np.sqrt(np.einsum("...i,...i->...", rows, rows))
    return rows / np.where(lengths > 0, lengths, 1)[..., None], lengths


def centred(rows: NDArray) -> NDArray:
    """Take the mean direction away from each row's direction, and scale the rest to unit length."""
    directions = unit(rows)
    directions -= directions.mean(axis=0, dtype=float)
    return unit(directions)


def all_finite(matrix: NDArray) -> bool:
    return bool(np.isfinite(matrix.min()) and np.isfinite(matrix.max()))  # a NaN spreads to both


def inverse_lengths(matrix: Floats) -> Floats:
    """Give the factor that scales each row to unit length, or 1 for a zero row."""
    with np.errstate(over="ignore"):
        lengths = np.sqrt(np.einsum("ij,ij->i", matrix, matrix))
    extreme = (lengths < 1e-15) | (lengths > 1e15)
    lengths[extreme] = np.linalg.norm(matrix[extreme].astype(float), axis=1)
    return np.reciprocal(np.where(lengths > 1e-38, lengths, 1))


def largest(values: NDArray, count: int) -> NDArray[np.int64]:
    """Find the largest values above minus infinity, in order. Of equal ones, the first comes first.

    The peaks of some stretches give a bound that few values reach. Sorting those is quicker than a partition.
    """
    if (count := min(count, len(values))) < 1:
        return np.zeros(0, np.int64)
    parts = min(max(4 * count, 64), len(values))
    least = np.sort(values[: len(values) // parts * parts].reshape(parts, -1).max(axis=1))[-count]
    places = np.flatnonzero(values >= least if least > -np.inf else values > -np.inf)
    return places[np.argsort(-values[places], kind="stable")[:count]]
