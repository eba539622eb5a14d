"""Weighted sums of rows of 16-bit integers.

All matrices are C-ordered, and their rows are a multiple of 64 bytes long.
"""

from functools import reduce
from typing import Any

import numba
from llvmlite import ir

from wordspace.kernels.instructions import (
    ADDS_PAIRS,
    INDEX,
    INTEGER,
    add_products,
    instruction,
    pointer_to,
    repeated,
    row_start,
    shuffled,
    widened,
)
from wordspace.kernels.numba_internals import counting_loop, emit_prefetch
from wordspace.kernels.simd import WIDE_REGISTERS

LINE = 32  # the integers in a cache line
REGISTER = 32 if WIDE_REGISTERS else 16
MOST_TERMS = 10
_SHORTS = ir.VectorType(ir.IntType(16), REGISTER)
_SUMS, _FLOATS = (ir.VectorType(kind, REGISTER // 2) for kind in (INTEGER, ir.FloatType()))


def _index(builder: Any, ids: Any, slot: int) -> Any:
    return builder.sext(builder.load(builder.gep(ids.data, [INDEX(slot)])), INDEX)


def _registers(builder: Any, line: Any) -> list[Any]:
    return [builder.add(line, INDEX(step)) for step in range(0, LINE, REGISTER)]


def _emit_sum(builder: Any, values: list[Any], factors: list[Any]) -> list[Any]:
    """Sum one register of each row, into two registers of floats. `factors` has a pair for each two rows."""
    if not ADDS_PAIRS:
        own = (shuffled(builder, pair, pair, [which] * REGISTER) for pair in factors for which in (0, 1))
        terms = (builder.mul(widened(builder, x), widened(builder, y)) for x, y in zip(values, own, strict=True))
        whole = reduce(builder.add, terms)
        return [
            builder.sitofp(shuffled(builder, whole, whole, range(at, at + _SUMS.count)), _FLOATS)
            for at in (0, _SUMS.count)
        ]
    # Interleaving is cheap only within 16 bytes. So each sum takes four columns of every eight, until the end.
    halves = [[column for column in range(REGISTER) if column // 4 % 2 == half] for half in (0, 1)]
    sums = []
    for half in halves:
        total, lanes = _SUMS(None), [lane for column in half for lane in (column, REGISTER + column)]
        for x, y, pair in zip(values[::2], values[1::2], factors, strict=True):
            total = add_products(builder, total, shuffled(builder, x, y, lanes), pair)
        sums.append(total)
    order = [(halves[0] + halves[1]).index(column) for column in range(REGISTER)]
    parts = order[: REGISTER // 2], order[REGISTER // 2 :]
    return [builder.sitofp(shuffled(builder, sums[0], sums[1], part), _FLOATS) for part in parts]


def _emit_sums(builder: Any, out: Any, scale: Any, factors: list[Any], rows: list[Any], line: Any) -> None:
    for offset in _registers(builder, line):
        values = [builder.load(pointer_to(builder, row, offset, _SHORTS), align=2) for row in rows]
        for half, sums in enumerate(_emit_sum(builder, values, factors)):
            target = pointer_to(builder, out, builder.add(offset, INDEX(half * REGISTER // 2)), _FLOATS)
            scaled = builder.fmul(scale, sums, flags=["contract"])
            builder.store(builder.fadd(builder.load(target, align=4), scaled, flags=["contract"]), target, align=4)


@instruction(numba.void, scale=numba.float32, count=numba.int64)
def add_shorts(
    builder: Any, out: Any, scale: Any, factors: Any, matrix: Any, rows: Any, count: Any, coming: Any
) -> None:
    """Compute out += scale * (factors[:count] @ matrix[rows[:count]]), for an even `count` of up to MOST_TERMS.

    `factors` is int16, and the sums must fit in 32 bits. Meanwhile it fetches the first `count / 2` rows of `coming`.
    """
    scale, width = repeated(builder, scale, _SUMS.count), builder.extract_value(matrix.shape, 1)
    step = builder.select(builder.icmp_signed(">", coming.nitems, INDEX(0)), INDEX(LINE), INDEX(0))
    for terms in range(2, MOST_TERMS + 1, 2):
        with builder.if_then(builder.icmp_signed("==", count, INDEX(terms))):
            starts = [row_start(builder, matrix, _index(builder, rows, slot)) for slot in range(terms)]
            pairs = [pointer_to(builder, factors.data, INDEX(slot), INTEGER) for slot in range(0, terms, 2)]
            spread = (repeated(builder, builder.load(at, align=2), _SUMS.count) for at in pairs)
            factor_pairs = [builder.bitcast(pair, _SHORTS) for pair in spread]
            with counting_loop(builder, INDEX(0), width, INDEX(LINE)) as (line, turn):
                for pair in range(len(pairs)):
                    fetched = builder.add(builder.mul(turn, INDEX(len(pairs))), INDEX(pair))
                    emit_prefetch(builder, builder.gep(coming.data, [builder.mul(fetched, step)]))
                _emit_sums(builder, out.data, scale, factor_pairs, starts, line)
