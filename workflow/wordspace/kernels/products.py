"""Small matrix products that read chosen rows of a large table where they lie, and fetch other rows meanwhile.

BLAS would spend a third of its time packing operands as small as word2vec's.
"""

from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

from wordspace.kernels.compiled import Floats, Ids, inlined
from wordspace.kernels.lookahead import Lookahead, fetch_next
from wordspace.kernels.simd import LANES, TILE_ROWS, WIDE_REGISTERS, fma, load, splat, store

GROUP = 2 * TILE_ROWS
REGISTER = 16 if WIDE_REGISTERS else 8  # floats; a tile has as many dot products, and they fill half the registers
TILE_COLUMNS = REGISTER // TILE_ROWS


@intrinsic
def _dot_tile(typing_context: Any, a: Any, row: Any, table: Any, rows: Any, column: Any, out: Any) -> Any:
    """One tile of `dots`. Each dot product has a register of partial sums, and all are added up together at the end."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        a, table, rows, out = (
            context.make_array(signature.args[i])(context, builder, arguments[i]) for i in (0, 2, 3, 5)
        )
        row, column, index = arguments[1], arguments[4], ir.IntType(64)
        vector = ir.VectorType(ir.FloatType(), REGISTER)

        def start(matrix: Any, row: Any) -> Any:
            return builder.gep(matrix.data, [builder.mul(row, builder.extract_value(matrix.shape, 1))])

        def read(pointer: Any, offset: Any) -> Any:
            return builder.load(builder.bitcast(builder.gep(pointer, [offset]), vector.as_pointer()), align=4)

        def lanes(first: Any, second: Any, chosen: range) -> Any:
            return builder.shuffle_vector(first, second, ir.VectorType(ir.IntType(32), len(chosen))(list(chosen)))

        chosen = (builder.load(builder.gep(rows.data, [builder.add(column, index(j))])) for j in range(TILE_COLUMNS))
        lefts = [start(a, builder.add(row, index(i))) for i in range(TILE_ROWS)]
        rights = [start(table, builder.sext(one, index)) for one in chosen]
        slots = [cgutils.alloca_once_value(builder, vector(None)) for _ in range(REGISTER)]
        width = builder.extract_value(a.shape, 1)
        with cgutils.for_range_slice(builder, index(0), width, index(REGISTER)) as (offset, _):
            left, right = ([read(pointer, offset) for pointer in side] for side in (lefts, rights))
            for slot, (x, y) in zip(slots, ((x, y) for x in left for y in right), strict=True):
                added = builder.fadd(builder.load(slot), builder.fmul(x, y, flags=["contract"]), flags=["contract"])
                builder.store(added, slot)
        sums = [builder.load(slot) for slot in slots]
        while len(sums) > 1:  # two registers become one, whose lanes are the sums of their neighbouring lanes
            pairs = zip(sums[::2], sums[1::2], strict=True)
            sums = [builder.fadd(*(lanes(x, y, range(odd, 2 * REGISTER, 2)) for odd in (0, 1))) for x, y in pairs]
        for i in range(TILE_ROWS):
            values = lanes(sums[0], sums[0], range(i * TILE_COLUMNS, (i + 1) * TILE_COLUMNS))
            target = builder.gep(start(out, builder.add(row, index(i))), [column])
            builder.store(values, builder.bitcast(target, values.type.as_pointer()), align=4)
        return context.get_dummy_value()

    return numba.void(a, numba.int64, table, rows, numba.int64, out), generate


@inlined
def dots(a: Floats, table: Floats, rows: Ids, out: Floats, queue: Lookahead) -> None:
    """out = a @ table[rows].T. The lengths of `a` and `rows` are multiples of TILE_ROWS."""
    for column in range(0, len(rows), TILE_COLUMNS):
        for row in range(0, len(a), TILE_ROWS):
            fetch_next(queue)
            _dot_tile(a, row, table, rows, column, out)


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
