"""One vector and some scattered rows of a large table, several rows at a time, with other rows fetched meanwhile."""

import numpy as np

from wordspace.kernels.compiled import Floats, Ids, leaf
from wordspace.kernels.lookahead import Lookahead, fetch_next
from wordspace.kernels.simd import LANES, fma, load, row_dot, splat, store, total

STRIP = 4 * LANES  # columns that are summed at once; no table is narrower


@leaf
def mean_row(table: Floats, lists: tuple[Ids, Ids], out: Floats, slot: int, queue: Lookahead) -> None:
    """Set out[slot] to the mean of the rows in both lists, or to zero if there are none."""
    share = splat(1 / (len(lists[0]) + len(lists[1])))
    for start in range(0, table.shape[1], STRIP):
        fetch_next(queue)
        column = min(start, table.shape[1] - STRIP)
        a = b = c = d = splat(0)
        for rows in lists:
            for row in rows:
                a = fma(share, load(table, row, column), a)
                b = fma(share, load(table, row, column + LANES), b)
                c = fma(share, load(table, row, column + 2 * LANES), c)
                d = fma(share, load(table, row, column + 3 * LANES), d)
        for offset, sums in enumerate((a, b, c, d)):
            store(out, slot, column + offset * LANES, sums)


@leaf
def dot_each(source: Floats, slot: int, table: Floats, rows: Ids, out: Floats, queue: Lookahead) -> None:
    """Compute out[: len(rows)] = table[rows] @ source[slot]."""
    fours = len(rows) & -4
    for i in range(0, fours, 4):
        fetch_next(queue)
        first, second, third, fourth = rows[i], rows[i + 1], rows[i + 2], rows[i + 3]
        a = b = c = d = splat(0)
        for column in range(0, table.shape[1], LANES):
            lanes = load(source, slot, column)
            a, b = fma(lanes, load(table, first, column), a), fma(lanes, load(table, second, column), b)
            c, d = fma(lanes, load(table, third, column), c), fma(lanes, load(table, fourth, column), d)
        out[i], out[i + 1], out[i + 2], out[i + 3] = total(a), total(b), total(c), total(d)
    for i in range(fours, len(rows)):
        out[i] = row_dot(source, slot, table, rows[i])


@leaf
def _add_to_each(table: Floats, rows: tuple, factor: np.float32, source: Floats, slot: int) -> None:
    for column in range(0, table.shape[1], LANES):
        step = splat(factor) * load(source, slot, column)
        for row in rows:
            store(table, row, column, step + load(table, row, column))


@leaf
def add_to_rows(table: Floats, rows: Ids, factor: np.float32, source: Floats, slot: int, queue: Lookahead) -> None:
    """Compute table[rows] += factor * source[slot], with a row that is named twice changed twice."""
    fours, twos = len(rows) & -4, len(rows) & -2
    for i in range(0, fours, 4):
        fetch_next(queue)
        _add_to_each(table, (rows[i], rows[i + 1], rows[i + 2], rows[i + 3]), factor, source, slot)
    if fours < twos:
        _add_to_each(table, (rows[fours], rows[fours + 1]), factor, source, slot)
    if twos < len(rows):
        _add_to_each(table, (rows[twos],), factor, source, slot)
