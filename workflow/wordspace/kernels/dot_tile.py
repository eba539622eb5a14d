"""A few dot products at once, of float32 rows or of 16-bit integers, which x86 processors multiply twice as fast."""

from itertools import product
from typing import Any

import numba
from llvmlite import ir

from wordspace.kernels.instructions import ADDS_PAIRS, INDEX, add_products, instruction, pointer_to, row_start, shuffled
from wordspace.kernels.numba_internals import counting_loop, new_variable
from wordspace.kernels.simd import LANES, TILE_ROWS, WIDE_REGISTERS

REGISTER = 16 if WIDE_REGISTERS else 8  # floats; a tile has as many dot products, and they fill half the registers
TILE_COLUMNS = REGISTER // TILE_ROWS
MOST_ROWS = 5  # the sums of so many rows fill five eighths of the registers
_FLOATS, _INTEGERS = ir.VectorType(ir.FloatType(), REGISTER), ir.VectorType(ir.IntType(32), REGISTER)
_SHORTS = ir.VectorType(ir.IntType(16), 2 * REGISTER)


def _totals(builder: Any, sums: list[Any]) -> Any:
    """Return one register of floats, with the total of each of `sums` in a lane."""
    add, distance = builder.fadd if sums[0].type == _FLOATS else builder.add, 1
    while len(sums) > 1:  # two registers become one, with sums of lanes `distance` apart from each in turn
        own = [lane + REGISTER * bool(lane & distance) for lane in range(REGISTER)]
        orders, pairs = (own, [lane ^ distance for lane in own]), zip(sums[::2], sums[1::2], strict=True)
        sums, distance = [add(*(shuffled(builder, x, y, order) for order in orders)) for x, y in pairs], 2 * distance
    return sums[0] if sums[0].type == _FLOATS else builder.sitofp(sums[0], _FLOATS)


def _emit_sums(builder: Any, lefts: list[Any], rights: list[Any], width: Any) -> list[Any]:
    """Return a register of partial sums for each pair of a left and a right row."""
    element, partial = (_SHORTS, _INTEGERS) if lefts[0].type.pointee == _SHORTS.element else (_FLOATS, _FLOATS)
    slots = [new_variable(builder, partial(None)) for _ in product(lefts, rights)]
    steps = LANES // REGISTER  # a cache line in each turn of the loop
    with counting_loop(builder, INDEX(0), width, INDEX(steps * element.count)) as (line, _):
        for offset in (builder.add(line, INDEX(step * element.count)) for step in range(steps)):
            sides = [
                [builder.load(pointer_to(builder, row, offset, element), align=4) for row in side]
                for side in (lefts, rights)
            ]
            for slot, (x, y) in zip(slots, product(*sides), strict=True):
                builder.store(add_products(builder, builder.load(slot), x, y, ADDS_PAIRS), slot)
    return [builder.load(slot) for slot in slots]


@instruction(numba.void, row=numba.int64, count=numba.int64, column=numba.int64)
def dot_tile(builder: Any, a: Any, row: Any, count: Any, table: Any, rows: Any, column: Any, out: Any) -> None:
    """Compute the `count` x TILE_COLUMNS entries of out = a @ table[rows].T that start at (row, column).

    `count` is from 1 to MOST_ROWS. The rows of `a` and `table` are a multiple of 64 bytes long, and `out` is float32.
    """
    chosen = (builder.load(builder.gep(rows.data, [builder.add(column, INDEX(j))])) for j in range(TILE_COLUMNS))
    rights = [row_start(builder, table, builder.sext(number, INDEX)) for number in chosen]
    for height in range(1, MOST_ROWS + 1):
        with builder.if_then(builder.icmp_signed("==", count, INDEX(height))):
            own = [builder.add(row, INDEX(i)) for i in range(height)]
            sums = _emit_sums(
                builder, [row_start(builder, a, i) for i in own], rights, builder.extract_value(a.shape, 1)
            )
            sums += [sums[0].type(None)] * (-len(sums) % REGISTER)
            totals = [_totals(builder, sums[at : at + REGISTER]) for at in range(0, len(sums), REGISTER)]
            for i, target in enumerate(builder.gep(row_start(builder, out, at), [column]) for at in own):
                values = shuffled(builder, totals[0], totals[-1], range(i * TILE_COLUMNS, (i + 1) * TILE_COLUMNS))
                builder.store(values, builder.bitcast(target, values.type.as_pointer()), align=4)
