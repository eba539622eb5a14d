"""What the numba kernels share: the decorator, threads, and a few primitives."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from itertools import pairwise
from typing import Any, TypeVar

import numba
import numpy as np
import scipy.linalg  # noqa: F401  numba calls SciPy's BLAS, which threadpoolctl can limit only once it is loaded
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from wordspace.kernels.instructions import instruction
from wordspace.kernels.numba_internals import compile_cached, emit_prefetch
from wordspace.kernels.rows import Floats as Floats
from wordspace.storage.limits import thread_count

Ids = NDArray[np.int32]
Offsets = NDArray[np.int64]
F = np.float32
Item = TypeVar("Item")
Result = TypeVar("Result")

# Sums may be reordered, which lets them use SIMD. NaN and infinity keep their meaning, so divergence shows.
_FAST_MATH = {"reassoc", "contract", "arcp", "nsz"}
# A kernel is compiled into each kernel that calls it. A real call would reach whichever copy was loaded first, and the
# copies round differently, so a run that compiles and one that finds the cache would give different bits.
_OPTIONS = {"nogil": True, "error_model": "numpy", "fastmath": _FAST_MATH, "forceinline": True}
FLOATS_PER_CACHE_LINE = 16


def kernel(function: Callable[..., Result]) -> Callable[..., Result]:
    return compile_cached(function, allocates=True, **_OPTIONS)


def leaf(function: Callable[..., Result]) -> Callable[..., Result]:
    """Compile a kernel that allocates nothing, without the atomic reference counts that threads would fight over."""
    return compile_cached(function, allocates=False, **_OPTIONS)


def blas_threads(threads: int) -> AbstractContextManager:
    """Limit BLAS, and never allow it more threads than cores: its threads spin while they wait for each other."""
    return threadpool_limits(min(threads, thread_count(None)))


def threaded(function: Callable[[Item], Result], items: Iterable[Item], threads: int) -> Iterator[Result]:
    """Map the items on threads, and keep their order. Each thread runs BLAS on its own."""
    pool = ThreadPoolExecutor(threads)
    try:
        with blas_threads(1):
            yield from pool.map(function, items)
    finally:
        pool.shutdown(cancel_futures=True)


def spans(offsets: Offsets, size: int) -> list[tuple[int, int]]:
    """Cut the lines into ranges that hold about `size` items each."""
    cuts = np.unique([*np.searchsorted(offsets, np.arange(0, offsets[-1], size)), len(offsets) - 1]).tolist()
    return list(pairwise(cuts))


@instruction(numba.void, index=numba.int64)
def prefetch(builder: Any, array: Any, index: Any) -> None:
    """Start loading the cache line of a C-ordered array's element `index`. It never faults, even out of bounds."""
    emit_prefetch(builder, builder.gep(array.data, [index]))


@leaf
def prefetch_row(matrix: Floats, row: int) -> None:
    width = matrix.shape[1]
    for column in range(0, width, FLOATS_PER_CACHE_LINE):
        prefetch(matrix, row * width + column)


@leaf
def dot(a: Floats, b: Floats) -> np.float32:
    total = F(0)
    for i in range(len(a)):
        total += a[i] * b[i]
    return total


@leaf
def add_scaled(target: Floats, factor: np.float32, source: Floats) -> None:
    for i in range(len(target)):
        target[i] += factor * source[i]


@leaf
def set_scaled(target: Floats, factor: np.float32, source: Floats) -> None:
    for i in range(len(target)):
        target[i] = factor * source[i]


@leaf
def scale_by(values: Floats, factor: np.float32) -> None:
    for i in range(len(values)):
        values[i] *= factor


@leaf
def clear(target: Floats) -> None:
    for i in range(len(target)):
        target[i] = 0
