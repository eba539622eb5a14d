"""Small matrix products of rounded rows, which fetch other rows into the cache meanwhile.

BLAS has no 16-bit integers, and would spend a third of its time packing operands as small as word2vec's.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordspace.kernels.compiled import Floats, Ids, leaf
from wordspace.kernels.dot_tile import TILE_COLUMNS, dot_tile
from wordspace.kernels.lookahead import Lookahead, fetch_next
from wordspace.kernels.simd import LANES, TILE_ROWS, WIDE_REGISTERS, fma, load, splat, store
from wordspace.kernels.woven_rows import as_floats, multiply_add

GROUP = 2 * TILE_ROWS


@leaf
def dots(a: NDArray, table: NDArray, rows: Ids, out: Floats, queue: Lookahead) -> None:
    """Compute out = a @ table[rows].T. The lengths of `a` and `rows` are multiples of TILE_ROWS and TILE_COLUMNS."""
    for column in range(0, len(rows), TILE_COLUMNS):
        for row in range(0, len(a), TILE_ROWS):
            fetch_next(queue)
            dot_tile(a, row, TILE_ROWS, table, rows, column, out)


@leaf
def _accumulate(a: Floats, row: int, inner: int, lanes: Any, sums: Any) -> Any:
    return (
        multiply_add(splat(a[row, inner]), lanes, sums[0]),
        multiply_add(splat(a[row + 1, inner]), lanes, sums[1]),
        multiply_add(splat(a[row + 2, inner]), lanes, sums[2]),
        multiply_add(splat(a[row + 3, inner]), lanes, sums[3]),
    )


@leaf
def _add_tile(out: Floats, rows: Ids, factors: Floats, first: int, column: int, sums: Any) -> None:
    for offset in range(TILE_ROWS):
        at = np.uint64(first + offset)  # unsigned, or numba would check for an index from the end
        row, factor = rows[at], splat(factors[at])
        store(out, row, column, fma(factor, as_floats(sums[offset]), load(out, row, column)))


@leaf
def add_product(a: Floats, woven: Floats, factors: Floats, out: Floats, rows: Ids, queue: Lookahead) -> None:
    """Compute out[rows] += factors[:, None] * (a @ woven), where both sides are packed along the index that is summed.

    `a` has GROUP rows, and may be a transposed view. No row of it adds up to more than LIMIT in magnitude.
    """
    zeros, width = (splat(0), splat(0), splat(0), splat(0)), woven.shape[1]
    paired = width // (2 * LANES) * (2 * LANES) if WIDE_REGISTERS else 0
    for column in range(0, paired, 2 * LANES):
        fetch_next(queue)
        upper_left = upper_right = lower_left = lower_right = zeros
        for inner in range(len(woven)):
            left, right = load(woven, inner, column), load(woven, inner, column + LANES)
            upper_left = _accumulate(a, 0, inner, left, upper_left)
            upper_right = _accumulate(a, 0, inner, right, upper_right)
            lower_left = _accumulate(a, TILE_ROWS, inner, left, lower_left)
            lower_right = _accumulate(a, TILE_ROWS, inner, right, lower_right)
        _add_tile(out, rows, factors, 0, column, upper_left)
        _add_tile(out, rows, factors, 0, column + LANES, upper_right)
        _add_tile(out, rows, factors, TILE_ROWS, column, lower_left)
        _add_tile(out, rows, factors, TILE_ROWS, column + LANES, lower_right)
    for column in range(paired, width, LANES):
        for row in (0, TILE_ROWS):
            fetch_next(queue)
            sums = zeros
            for inner in range(len(woven)):
                sums = _accumulate(a, row, inner, load(woven, inner, column), sums)
            _add_tile(out, rows, factors, row, column, sums)
