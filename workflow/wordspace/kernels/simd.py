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
from wordspace.kernels.instructions import INTEGER, instruction, pointer_to, repeated, row_start
from wordspace.kernels.numba_internals import PROCESSOR_FEATURES, call_llvm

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


def address(builder: Any, matrix: Any, row: Any, column: Any, kind: Any = _VECTOR) -> Any:
    """Point to a place in a matrix, as the start of a value of the LLVM type `kind`."""
    return pointer_to(builder, row_start(builder, matrix, row), column, kind)


@instruction(Lanes(), row=numba.int64, column=numba.int64)
def load(builder: Any, matrix: Any, row: Any, column: Any) -> Any:
    return builder.load(address(builder, matrix, row, column), align=4, typ=_VECTOR)


@instruction(numba.void, row=numba.int64, column=numba.int64)
def store(builder: Any, matrix: Any, row: Any, column: Any, value: Any) -> None:
    builder.store(value, address(builder, matrix, row, column), align=4)


@instruction(Lanes(), value=numba.float32)
def splat(builder: Any, value: Any) -> Any:
    return repeated(builder, value, LANES)


@instruction(Lanes())
def fma(builder: Any, a: Any, b: Any, c: Any) -> Any:
    """Compute a * b + c."""
    return call_llvm(builder, f"llvm.fmuladd.v{LANES}f32", _VECTOR, [a, b, c])


def _define(operation: Callable, instruction: str) -> None:
    @intrinsic
    def apply(typing_context: Any, a: Any, b: Any) -> Any:
        return a(a, b), lambda context, builder, signature, arguments: getattr(builder, instruction)(*arguments)

    overload(operation)(lambda a, b: (lambda a, b: apply(a, b)) if a == b == Lanes() else None)


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")


@instruction(Lanes())
def if_less(builder: Any, a: Any, b: Any, then: Any, otherwise: Any) -> Any:
    return builder.select(builder.fcmp_ordered("<", a, b), then, otherwise)


@instruction(numba.int64)
def where_less(builder: Any, a: Any, b: Any) -> Any:
    """Return an integer with a bit for each lane in which a < b."""
    return builder.zext(builder.bitcast(builder.fcmp_ordered("<", a, b), ir.IntType(LANES)), ir.IntType(64))


@instruction(numba.uint64, bits=numba.int64)
def lowest_bit(builder: Any, bits: Any) -> Any:
    return builder.cttz(bits, ir.IntType(1)(0))


@instruction(Lanes())
def magnitude(builder: Any, value: Any) -> Any:
    return call_llvm(builder, f"llvm.fabs.v{LANES}f32", _VECTOR, [value])


@instruction(numba.float32)
def total(builder: Any, value: Any) -> Any:
    name, start = f"llvm.vector.reduce.fadd.v{LANES}f32", ir.FloatType()(-0.0)
    return call_llvm(builder, name, ir.FloatType(), [start, value], fastmath=("reassoc",))


@instruction(numba.boolean, first=numba.int64, wanted=numba.int32)
def matches(builder: Any, ids: Any, first: Any, wanted: Any) -> Any:
    """Say whether `wanted` is among the LANES int32 numbers from `ids[first]` on."""
    found = builder.load(pointer_to(builder, ids.data, first, ir.VectorType(INTEGER, LANES)), align=4)
    equal = builder.icmp_signed("==", found, repeated(builder, wanted, LANES))
    return call_llvm(builder, f"llvm.vector.reduce.or.v{LANES}i1", ir.IntType(1), [equal])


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
