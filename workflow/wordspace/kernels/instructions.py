"""The few steps from which the intrinsics build their LLVM code, for vectors of any length."""

from collections.abc import Callable, Iterable
from functools import partial, reduce, wraps
from inspect import signature
from typing import Any

import numpy as np
from llvmlite import ir
from numba.extending import intrinsic

from wordspace.kernels.numba_internals import PROCESSOR_FEATURES, unpacked

INTEGER, INDEX = ir.IntType(32), ir.IntType(64)
# A row is scaled to this length before it is rounded to 16 bits. So no dot product of two rows can overflow 32 bits,
# by Cauchy and Schwarz, and it is off by about 1e-5 of the product of their lengths.
LIMIT = np.float32(32_000)
# x86 multiplies 16-bit integers and adds each two neighbours. Arm's NEON multiplies and adds them lane by lane.
ADDS_PAIRS = "+sse2" in PROCESSOR_FEATURES


def instruction(result: Any, **casts: Any) -> Callable[[Callable], Any]:
    """Turn a function that emits LLVM code into a numba intrinsic, which kernels call without its `builder`.

    `result` is the numba type that it returns, and `casts` gives the types to which some parameters are converted.
    The function gets each array as a structure with the fields `data`, `shape` and `nitems`.
    """

    def decorate(emit: Callable) -> Any:
        def generate(context: Any, builder: Any, call: Any, arguments: Any) -> Any:
            return emit(builder, *map(partial(unpacked, context, builder), call.args, arguments))

        @wraps(emit)
        def typed(typing_context: Any, *given: Any) -> Any:
            return result(*map(casts.get, list(signature(emit).parameters)[1:], given)), generate

        return intrinsic(typed)

    return decorate


def shuffled(builder: Any, first: Any, second: Any, lanes: Iterable[int]) -> Any:
    """Pick lanes from two vectors. The lanes of `second` are numbered after those of `first`."""
    lanes = list(lanes)
    return builder.shuffle_vector(first, second, ir.VectorType(INTEGER, len(lanes))(lanes))


def repeated(builder: Any, value: Any, count: int) -> Any:
    first = builder.insert_element(ir.VectorType(value.type, 1)(ir.Undefined), value, INTEGER(0))
    return shuffled(builder, first, first, [0] * count)


def widened(builder: Any, shorts: Any) -> Any:
    return builder.sext(shorts, ir.VectorType(INTEGER, shorts.type.count))


def add_products(builder: Any, sums: Any, x: Any, y: Any, in_pairs: bool = True) -> Any:
    """Add to each of the sums one product of floats, or two of 16-bit integers: neighbours, or one from each half."""
    if x.type == sums.type:
        return builder.fadd(sums, builder.fmul(x, y, flags=["contract"]), flags=["contract"])
    products, count = builder.mul(widened(builder, x), widened(builder, y)), sums.type.count
    if in_pairs:  # LLVM turns this into one instruction with VNNI, and two without.
        return builder.add(
            sums, builder.add(*(shuffled(builder, products, products, range(odd, 2 * count, 2)) for odd in (0, 1)))
        )
    return reduce(
        builder.add, (shuffled(builder, products, products, range(at, at + count)) for at in (0, count)), sums
    )


def row_start(builder: Any, matrix: Any, row: Any) -> Any:
    return builder.gep(matrix.data, [builder.mul(row, builder.extract_value(matrix.shape, 1))])


def pointer_to(builder: Any, start: Any, offset: Any, kind: Any) -> Any:
    return builder.bitcast(builder.gep(start, [offset]), kind.as_pointer())
