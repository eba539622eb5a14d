"""Small matrix products that read chosen rows of a large table where they lie, and fetch other rows meanwhile.

BLAS would spend a third of its time packing operands as small as word2vec's.
"""

from typing import Any

import numpy as np

from wordspace.kernels.compiled import Floats, Ids, inlined
from wordspace.kernels.dot_tile import TILE_COLUMNS, dot_tile
from wordspace.kernels.lookahead import Lookahead, fetch_next
from wordspace.kernels.simd import LANES, TILE_ROWS, WIDE_REGISTERS, fma, load, splat, store

GROUP = 2 * TILE_ROWS


@inlined
def dots(a: Floats, table: Floats, rows: Ids, out: Floats, queue: Lookahead) -> None:
    """out = a @ table[rows].T. The lengths of `a` and `rows` are multiples of TILE_ROWS."""
    for column in range(0, len(rows), TILE_COLUMNS):
        for row in range(0, len(a), TILE_ROWS):
            fetch_next(queue)
            dot_tile(a, row, table, rows, column, out)


@inlined
def _accumulate(a: Floats, row: int, inner: int, lanes: Any, sums: Any) -> Any:
    return (
        fma(splat(a[row, inner]), lanes, sums[0]),
        fma(splat(a[row + 1, inner]), lanes, sums[1]),
        fma(splat(a[row + 2, inner]), lanes, sums[2]),
        fma(splat(a[row + 3, inner]), lanes, sums[3]),
    )


@inlined
def _store_tile(out: Floats, rows: Ids, first: int, column: int, sums: Any, factor: np.float32) -> None:
    for offset in range(TILE_ROWS):
        row = rows[first + offset]
        store(out, row, column, fma(splat(factor), sums[offset], load(out, row, column)) if factor else sums[offset])


@inlined
def product(
    a: Floats, table: Floats, rows: Ids, out: Floats, out_rows: Ids, factor: np.float32, queue: Lookahead
) -> None:
    """out[out_rows] += factor * a @ table[rows]; a factor of 0 assigns the product instead.

    `a` has GROUP rows, and may be a transposed view.
    """
    zeros, width = (splat(0), splat(0), splat(0), splat(0)), table.shape[1]
    paired = width // (2 * LANES) * (2 * LANES) if WIDE_REGISTERS else 0
    for column in range(0, paired, 2 * LANES):
        fetch_next(queue)
        upper_left = upper_right = lower_left = lower_right = zeros
        for inner in range(len(rows)):
            left, right = load(table, rows[inner], column), load(table, rows[inner], column + LANES)
            upper_left = _accumulate(a, 0, inner, left, upper_left)
            upper_right = _accumulate(a, 0, inner, right, upper_right)
            lower_left = _accumulate(a, TILE_ROWS, inner, left, lower_left)
            lower_right = _accumulate(a, TILE_ROWS, inner, right, lower_right)
        _store_tile(out, out_rows, 0, column, upper_left, factor)
        _store_tile(out, out_rows, 0, column + LANES, upper_right, factor)
        _store_tile(out, out_rows, TILE_ROWS, column, lower_left, factor)
        _store_tile(out, out_rows, TILE_ROWS, column + LANES, lower_right, factor)
    for column in range(paired, width, LANES):
        fetch_next(queue)
        for row in (0, TILE_ROWS):
            sums = zeros
            for inner in range(len(rows)):
                sums = _accumulate(a, row, inner, load(table, rows[inner], column), sums)
            _store_tile(out, out_rows, row, column, sums, factor)


@inlined
def mean_row(table: Floats, lists: tuple[Ids, Ids], out: Floats, slot: int) -> None:
    """out[slot] becomes the mean of the rows in both lists, or zero if there are none."""
    share, width = splat(1 / (len(lists[0]) + len(lists[1]))), table.shape[1]
    fours = width // (4 * LANES) * (4 * LANES)
    for column in range(0, fours, 4 * LANES):
        a = b = c = d = splat(0)
        for rows in lists:
            for row in rows:
                a = fma(share, load(table, row, column), a)
                b = fma(share, load(table, row, column + LANES), b)
                c = fma(share, load(table, row, column + 2 * LANES), c)
                d = fma(share, load(table, row, column + 3 * LANES), d)
        for offset, sums in enumerate((a, b, c, d)):
            store(out, slot, column + offset * LANES, sums)
    for column in range(fours, width, LANES):
        a = splat(0)
        for rows in lists:
            for row in rows:
                a = fma(share, load(table, row, column), a)
        store(out, slot, column, a)
