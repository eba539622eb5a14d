"""Rows rounded to 16-bit integers, in the two forms that matrix products need. Without AVX2 they stay floats."""

from typing import Any, NamedTuple

import numba
import numpy as np
from llvmlite import ir
from numpy.typing import NDArray

from wordspace.kernels.compiled import F, Floats, Ids, leaf
from wordspace.kernels.instructions import LIMIT, add_products, instruction
from wordspace.kernels.numba_internals import PROCESSOR_FEATURES
from wordspace.kernels.simd import LANES, Lanes, address, fma, load, padded_zeros, splat, store, total

PACKED = 2 if "+avx2" in PROCESSOR_FEATURES else 1  # numbers in each 32 bits
SHORTEST = F(1e-30)  # a scale whose inverse is finite
_ROUNDER = 1.5 * 2**23  # a float this large has no fraction, so its low bits hold whatever integer was added
_INTEGERS, _SHORTS = ir.VectorType(ir.IntType(32), LANES), ir.VectorType(ir.IntType(16), LANES)


class Rounded(NamedTuple):
    """A product needs the numbers that it sums side by side, so the rows are kept in two forms."""

    plain: NDArray  # for sums along a row
    woven: Floats  # for sums down a column: two rows' numbers take turns, and each pair has the bits of one float
    scales: Floats  # a row is its rounded numbers times its scale


def plain_zeros(rows: int, columns: int) -> NDArray:
    return padded_zeros(rows, -(-columns // PACKED)).view(np.int16 if PACKED == 2 else F)


def woven_zeros(rows: int, columns: int) -> Floats:
    return padded_zeros(rows // PACKED, columns)


def rounded_zeros(rows: int, columns: int) -> Rounded:
    return Rounded(plain_zeros(rows, columns), woven_zeros(rows, columns), np.zeros(rows, F))


def _integers(builder: Any, floats: Any) -> Any:
    return builder.bitcast(builder.fadd(floats, floats.type(_ROUNDER)), _INTEGERS)


@instruction(numba.void, row=numba.int64, column=numba.int64)
def store_plain(builder: Any, matrix: Any, row: Any, column: Any, value: Any) -> None:
    value = builder.trunc(_integers(builder, value), _SHORTS) if PACKED == 2 else value
    builder.store(value, address(builder, matrix, row, column, value.type), align=2)


@instruction(Lanes())
def _paired(builder: Any, low: Any, high: Any) -> Any:
    lower, upper = _integers(builder, low), _integers(builder, high)
    bits = builder.or_(builder.and_(lower, _INTEGERS(0xFFFF)), builder.shl(upper, _INTEGERS(16)))
    return builder.bitcast(bits, low.type)


@leaf
def store_woven(matrix: Floats, row: int, column: int, upper: Any, lower: Any) -> None:
    """Store lanes of the even row `row`, and of the one below it."""
    if PACKED == 2:
        store(matrix, row >> 1, column, _paired(upper, lower))
    else:
        store(matrix, row, column, upper)
        store(matrix, row + 1, column, lower)


@instruction(Lanes())
def multiply_add(builder: Any, a: Any, b: Any, sums: Any) -> Any:
    """Multiply lanes of packed numbers. The sums start from zero, and `as_floats` reads them."""
    if PACKED == 1:
        return add_products(builder, sums, a, b)
    a, b = (builder.bitcast(side, ir.VectorType(ir.IntType(16), 2 * LANES)) for side in (a, b))
    return builder.bitcast(add_products(builder, builder.bitcast(sums, _INTEGERS), a, b), sums.type)


@instruction(Lanes())
def as_floats(builder: Any, sums: Any) -> Any:
    return builder.sitofp(builder.bitcast(sums, _INTEGERS), sums.type) if PACKED == 2 else sums


@leaf
def scale_for(length: np.float32) -> np.float32:
    """Return the scale of a row of this length. A length that is not finite passes through, so divergence shows."""
    return length * (F(1) / LIMIT) + SHORTEST


@leaf
def round_rows(table: Floats, to_weave: Floats, rows: Ids, out: Rounded, first: int) -> None:
    """Round an even number of rows into `out`, from its even row `first` on.

    The woven form comes from `to_weave`, whose rows are no longer than those of `table`.
    """
    for slot in range(0, len(rows), 2):
        upper, lower, row = rows[slot], rows[slot + 1], first + slot
        upper_squares = lower_squares = splat(0)
        for column in range(0, table.shape[1], LANES):
            a, b = load(table, upper, column), load(table, lower, column)
            upper_squares, lower_squares = fma(a, a, upper_squares), fma(b, b, lower_squares)
        upper_scale, lower_scale = scale_for(np.sqrt(total(upper_squares))), scale_for(np.sqrt(total(lower_squares)))
        out.scales[row], out.scales[row + 1] = upper_scale, lower_scale
        upper_factor, lower_factor = splat(F(1) / upper_scale), splat(F(1) / lower_scale)
        for column in range(0, table.shape[1], LANES):
            a, b = upper_factor * load(table, upper, column), lower_factor * load(table, lower, column)
            c, d = upper_factor * load(to_weave, upper, column), lower_factor * load(to_weave, lower, column)
            store_plain(out.plain, row, column, a)
            store_plain(out.plain, row + 1, column, b)
            store_woven(out.woven, row, column, c, d)
