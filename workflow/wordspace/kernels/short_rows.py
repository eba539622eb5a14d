"""Rows of floats as 16-bit integers, which take half the memory, and multiply faster."""

from typing import NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from wordspace.kernels.compiled import F, Floats, Ids, Offsets, clear, dot, leaf
from wordspace.kernels.instructions import LIMIT
from wordspace.kernels.short_sums import LINE, MOST_TERMS, add_shorts
from wordspace.kernels.simd import padded_zeros

Shorts = NDArray[np.int16]


class ShortRows(NamedTuple):
    """Row i is `scales[i] * shorts[i]`. Zeros fill up its last cache line."""

    shorts: Shorts
    scales: Floats


class Sum(NamedTuple):
    """A sum of short rows, with their zeros at its end, and the room in which a few terms are rounded."""

    values: Floats
    rows: Ids
    factors: Shorts


def short_zeros(rows: int, dim: int) -> ShortRows:
    return ShortRows(padded_zeros(rows, -(-dim // 2)).view(np.int16), np.zeros(rows, F))


def new_sum(dim: int) -> Sum:
    values = padded_zeros(1, -(-dim // LINE) * LINE)[0]
    return Sum(values, np.empty(MOST_TERMS, np.int32), np.empty(MOST_TERMS, np.int16))


def rounded(matrix: Floats, chosen: Offsets | None = None) -> ShortRows:
    chosen = np.arange(len(matrix)) if chosen is None else chosen
    rows = short_zeros(len(chosen), matrix.shape[1])
    round_rows(matrix, chosen, rows, 0)
    return rows


@leaf
def round_rows(matrix: Floats, chosen: Offsets, out: ShortRows, first: int) -> None:
    """Put matrix[chosen] in the rows of `out` from `first` on."""
    for slot, row in enumerate(chosen):
        round_row(matrix[row], out, first + slot)


@leaf
def round_row(values: Floats, out: ShortRows, row: int) -> None:
    scale, shorts = np.sqrt(dot(values, values)) / LIMIT, out.shorts[row]
    out.scales[row], factor = scale, _inverse(scale)  # the scale is not finite if the row is not, so divergence shows
    for i in range(len(values)):
        shorts[i] = numba.int32(np.rint(values[i] * factor))


@leaf
def _inverse(scale: np.float32) -> np.float32:
    return F(1) / scale if scale > 0 else F(0)


@leaf
def sum_rows(matrix: ShortRows, chosen: Ids, factors: Floats, out: Sum, coming: Shorts) -> None:
    """Compute out.values = factors @ matrix[chosen]. The factors are rounded too, and less coarsely than the rows.

    For each two rows that it sums, it fetches a row of `coming` into the cache.
    """
    clear(out.values)
    for first in range(0, len(chosen), MOST_TERMS):
        rows, own = chosen[first : first + MOST_TERMS], factors[first:]
        largest = total = F(0)
        for slot, row in enumerate(rows):
            size = abs(own[slot] * matrix.scales[row])
            largest, total = max(largest, size), total + size
        scale = (largest + total) / (F(2) * LIMIT)  # each factor fits in 16 bits, and each sum in 32
        for slot, row in enumerate(rows):
            out.rows[slot] = row
            out.factors[slot] = numba.int32(np.rint(own[slot] * matrix.scales[row] * _inverse(scale)))
        if len(rows) % 2:
            out.rows[len(rows)], out.factors[len(rows)] = rows[0], 0
        even_count = len(rows) + len(rows) % 2
        add_shorts(out.values, scale, out.factors, matrix.shorts, out.rows, even_count, coming[first // 2 :])
