"""Sixteen float32 lanes as one numba value, and operations on rows that are built on it.

LLVM maps the lanes onto whatever the processor has (AVX2, AVX-512 or NEON). All matrices are C-ordered, and their
width is a multiple of LANES.
"""

import operator
from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic, models, overload, register_model

from wordspace.kernels.compiled import F, Floats, leaf
from wordspace.kernels.instructions import INTEGER, pointer_to, repeated, row_start
from wordspace.kernels.numba_internals import PROCESSOR_FEATURES, array_argument, call_llvm

LANES = 16
TILE_ROWS = 4
# With AVX-512 the lanes fill one register, and a tile needs more sums under way to keep the multipliers busy.
WIDE_REGISTERS = "+avx512f" in PROCESSOR_FEATURES
_VECTOR = ir.VectorType(ir.FloatType(), LANES)


class Lanes(numba.types.Type):
    def __init__(self) -> None:
        super().__init__(name="Lanes")


@register_model(Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _VECTOR)


def address(context: Any, builder: Any, signature: Any, arguments: Any, kind: Any = _VECTOR) -> Any:
    """Point to the place that an intrinsic's first three arguments name: a matrix, a row and a column."""
    matrix = array_argument(context, builder, signature, arguments, 0)
    return pointer_to(builder, row_start(builder, matrix, arguments[1]), arguments[2], kind)


@intrinsic
def load(typing_context: Any, matrix: Any, row: Any, column: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(address(context, builder, signature, arguments), align=4, typ=_VECTOR)

    return Lanes()(matrix, numba.int64, numba.int64), generate


@intrinsic
def store(typing_context: Any, matrix: Any, row: Any, column: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[3], address(context, builder, signature, arguments), align=4)

    return numba.void(matrix, numba.int64, numba.int64, value), generate


@intrinsic
def splat(typing_context: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return repeated(builder, arguments[0], LANES)

    return Lanes()(numba.float32), generate


@intrinsic
def fma(typing_context: Any, a: Any, b: Any, c: Any) -> Any:
    """Compute a * b + c."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return call_llvm(builder, f"llvm.fmuladd.v{LANES}f32", _VECTOR, arguments)

    return Lanes()(a, b, c), generate


def _define(operation: Callable, instruction: str) -> None:
    @intrinsic
    def apply(typing_context: Any, a: Any, b: Any) -> Any:
        return a(a, b), lambda context, builder, signature, arguments: getattr(builder, instruction)(*arguments)

    overload(operation)(lambda a, b: (lambda a, b: apply(a, b)) if a == b == Lanes() else None)


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")


@intrinsic
def if_less(typing_context: Any, a: Any, b: Any, then: Any, otherwise: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.select(builder.fcmp_ordered("<", *arguments[:2]), *arguments[2:])

    return Lanes()(a, b, then, otherwise), generate


@intrinsic
def where_less(typing_context: Any, a: Any, b: Any) -> Any:
    """Return an integer with a bit for each lane in which a < b."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.zext(builder.bitcast(builder.fcmp_ordered("<", *arguments), ir.IntType(LANES)), ir.IntType(64))

    return numba.int64(a, b), generate


@intrinsic
def lowest_bit(typing_context: Any, bits: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], ir.IntType(1)(0))

    return numba.uint64(numba.int64), generate


@intrinsic
def magnitude(typing_context: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return call_llvm(builder, f"llvm.fabs.v{LANES}f32", _VECTOR, arguments)

    return Lanes()(value), generate


@intrinsic
def total(typing_context: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        name, start = f"llvm.vector.reduce.fadd.v{LANES}f32", ir.FloatType()(-0.0)
        return call_llvm(builder, name, ir.FloatType(), [start, arguments[0]], fastmath=("reassoc",))

    return numba.float32(value), generate


@intrinsic
def matches(typing_context: Any, ids: Any, first: Any, wanted: Any) -> Any:
    """Say whether `wanted` is among the LANES int32 numbers from `ids[first]` on."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        kind, start = ir.VectorType(INTEGER, LANES), array_argument(context, builder, signature, arguments, 0).data
        found = builder.load(pointer_to(builder, start, arguments[1], kind), align=4)
        equal = builder.icmp_signed("==", found, repeated(builder, arguments[2], LANES))
        return call_llvm(builder, f"llvm.vector.reduce.or.v{LANES}i1", ir.IntType(1), [equal])

    return numba.boolean(ids, numba.int64, numba.int32), generate


def padded_zeros(rows: int, columns: int) -> Floats:
    """Allocate zeros, widened to a multiple of LANES, with each row at the start of a cache line."""
    width = -(-columns // LANES) * LANES
    memory = np.zeros(rows * width + LANES, F)
    start = -(memory.ctypes.data // memory.itemsize) % LANES
    return memory[start : start + rows * width].reshape(rows, width)


@leaf
def row_dot(a: Floats, i: int, b: Floats, j: int) -> np.float32:
    products = splat(0)
    for column in range(0, a.shape[1], LANES):
        products = fma(load(a, i, column), load(b, j, column), products)
    return total(products)


@leaf
def add_row(target: Floats, i: int, factor: np.float32, source: Floats, j: int) -> None:
    scale = splat(factor)
    for column in range(0, target.shape[1], LANES):
        store(target, i, column, fma(scale, load(source, j, column), load(target, i, column)))
