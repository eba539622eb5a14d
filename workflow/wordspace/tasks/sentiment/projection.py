"""The CNN's large matrix product in 16-bit integers, without the entries that dropout makes needless.

Each row is scaled to the length LIMIT and rounded. So no sum can overflow 32 bits, by Cauchy and Schwarz, and an entry
is off by about 1e-5 of the product of its two rows' lengths.
"""

from typing import NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from wordspace.kernels.compiled import F, Floats, Ids, dot, leaf
from wordspace.kernels.dot_tile import TILE_COLUMNS, dot_tile
from wordspace.kernels.simd import TILE_ROWS, padded_zeros

LIMIT = F(32_000)
PANEL = 64  # filter rows that stay in the cache while every word meets them


class Rounded(NamedTuple):
    shorts: NDArray[np.int16]
    scales: Floats


def _room(rows: int, dim: int) -> Rounded:
    return Rounded(padded_zeros(rows, -(-dim // 2)).view(np.int16), np.zeros(rows, F))


def word_groups(words: int) -> int:
    return -(-words // TILE_ROWS)


def project(inputs: Floats, filters: Floats, needed: NDArray[np.bool_]) -> Floats:
    """inputs @ filters.T where it is `needed`, and zero elsewhere. TILE_ROWS words share a row of `needed`."""
    words, panel = _room(TILE_ROWS * word_groups(len(inputs)), inputs.shape[1]), _room(PANEL, inputs.shape[1])
    _round_rows(inputs, words)
    out = np.zeros((len(words.scales), len(filters)), F)
    _multiply(words, filters, needed, panel, np.zeros(PANEL, np.int32), np.empty((TILE_ROWS, PANEL), F), out)
    return out[: len(inputs)]


@leaf
def _round_rows(matrix: Floats, out: Rounded) -> None:
    for row in range(len(matrix)):
        values, rounded = matrix[row], out.shorts[row]
        out.scales[row] = np.sqrt(dot(values, values)) / LIMIT  # not finite for a row that is not, so divergence shows
        factor = F(1) / out.scales[row] if out.scales[row] > 0 else F(0)
        for i in range(len(values)):
            rounded[i] = numba.int32(np.rint(values[i] * factor))


@leaf
def _multiply(
    words: Rounded, filters: Floats, needed: NDArray[np.bool_], panel: Rounded, columns: Ids, sums: Floats, out: Floats
) -> None:
    for first in range(0, len(filters), PANEL):
        _round_rows(filters[first : first + PANEL], panel)
        for group in range(len(needed)):
            top, count = group * TILE_ROWS, 0
            for column, wanted in enumerate(needed[group][first : first + PANEL]):
                columns[count] = column
                count += wanted
            for slot in range(0, count, TILE_COLUMNS):
                dot_tile(words.shorts[top:], 0, panel.shorts, columns, slot, sums)
            for word in range(TILE_ROWS):
                products, own, scale = out[top + word][first:], sums[word], words.scales[top + word]
                for slot in range(count):
                    at = np.uint64(columns[slot])
                    products[at] = own[slot] * (scale * panel.scales[at])
