"""Plain matrices that start a cache line. A register's worth of floats that straddles two lines takes much longer."""

from numpy.typing import NDArray

from wordspace.kernels.compiled import Floats
from wordspace.kernels.simd import padded_zeros


def aligned_zeros(rows: int, columns: int) -> Floats:
    return padded_zeros(1, rows * columns)[0, : rows * columns].reshape(rows, columns)


def aligned(matrix: NDArray) -> Floats:
    copy = aligned_zeros(*matrix.shape)
    copy[...] = matrix
    return copy
