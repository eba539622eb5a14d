"""The CNN's large matrix product in 16-bit integers, which x86 processors multiply twice as fast as float32.

Each row is scaled to the length LIMIT and rounded. So no sum can overflow 32 bits, by Cauchy and Schwarz, and an entry
is off by about 1e-5 of the product of its two rows' lengths.
"""

from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic

from wordspace.kernels.compiled import F, Floats, dot, inlined, leaf
from wordspace.kernels.simd import LANES, TILE_ROWS, WIDE_REGISTERS, Lanes, fma, load, padded_zeros, splat, store

LIMIT = F(32_000)
PANEL = 2 * LANES
_WORDS, _SHORTS = ir.VectorType(ir.IntType(32), LANES), ir.VectorType(ir.IntType(16), 2 * LANES)

# Two 16-bit numbers, or one 32-bit sum, travel in the bits of a float32, so that simd.py can load and copy them.


@intrinsic
def _add_pair_products(typing_context: Any, a: Any, b: Any, sums: Any) -> Any:
    """LLVM turns this into one instruction with VNNI, and two without."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        wide = ir.VectorType(ir.IntType(32), 2 * LANES)
        products = builder.mul(*(builder.sext(builder.bitcast(pairs, _SHORTS), wide) for pairs in arguments[:2]))
        halves = (builder.shuffle_vector(products, products, _WORDS(list(range(odd, 2 * LANES, 2)))) for odd in (0, 1))
        added = builder.add(builder.bitcast(arguments[2], _WORDS), builder.add(*halves))
        return builder.bitcast(added, arguments[2].type)

    return Lanes()(a, b, sums), generate


@intrinsic
def _as_floats(typing_context: Any, sums: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.sitofp(builder.bitcast(arguments[0], _WORDS), arguments[0].type)

    return Lanes()(sums), generate


def project(inputs: Floats, filters: Floats) -> Floats:
    """inputs @ filters.T, with spare rows and columns after it."""
    rows, pairs = -(-len(inputs) // TILE_ROWS) * TILE_ROWS, -(-inputs.shape[1] // 2)
    words, word_scales = np.zeros((rows, pairs), F), np.zeros(rows, F)
    _round_rows(inputs, words.view(np.int16), word_scales)
    out = np.empty((rows, -(-len(filters) // PANEL) * PANEL), F)
    scratch = np.zeros((PANEL, pairs), F), padded_zeros(pairs, PANEL), padded_zeros(1, PANEL)
    _multiply(words, word_scales, filters, *scratch, out)
    return out


@leaf
def _round_rows(matrix: Floats, shorts: Any, scales: Floats) -> None:
    for row in range(len(matrix)):
        values, rounded = matrix[row], shorts[row]
        scales[row] = np.sqrt(dot(values, values)) / LIMIT  # not finite for a row that is not, so divergence shows
        factor = F(1) / scales[row] if scales[row] > 0 else F(0)
        for i in range(len(values)):
            rounded[i] = numba.int32(np.rint(values[i] * factor))


@inlined
def _accumulate(words: Floats, row: int, pair: int, lanes: Any, sums: Any) -> Any:
    return (
        _add_pair_products(splat(words[row, pair]), lanes, sums[0]),
        _add_pair_products(splat(words[row + 1, pair]), lanes, sums[1]),
        _add_pair_products(splat(words[row + 2, pair]), lanes, sums[2]),
        _add_pair_products(splat(words[row + 3, pair]), lanes, sums[3]),
    )


@leaf
def _multiply(
    words: Floats, word_scales: Floats, filters: Floats, rounded: Floats, panel: Floats, scales: Floats, out: Floats
) -> None:
    zero = splat(0)
    for first in range(0, len(filters), PANEL):
        _round_rows(filters[first : first + PANEL], rounded.view(np.int16), scales[0])
        for pair in range(len(panel)):
            for slot in range(PANEL):
                panel[pair, slot] = rounded[slot, pair]
        for tile in range(len(words) // TILE_ROWS):
            row = tile * TILE_ROWS
            left = right = (zero, zero, zero, zero)
            for pair in range(len(panel)):
                left = _accumulate(words, row, pair, load(panel, pair, 0), left)
                if WIDE_REGISTERS:
                    right = _accumulate(words, row, pair, load(panel, pair, LANES), right)
            for pair in range(0 if WIDE_REGISTERS else len(panel)):
                right = _accumulate(words, row, pair, load(panel, pair, LANES), right)
            for column, sums in ((0, left), (LANES, right)):
                for offset in range(TILE_ROWS):
                    scale = fma(splat(word_scales[row + offset]), load(scales, 0, column), zero)
                    store(out, row + offset, first + column, fma(_as_floats(sums[offset]), scale, zero))
