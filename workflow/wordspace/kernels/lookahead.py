"""A queue of rows to fetch into the cache, a few lines at a time, between other work.

A core has only a few dozen cache lines under way. Asked for many at once, it waits for them with its multipliers idle.
A few lines for every hundred cycles of work arrive at almost no cost.
"""

from typing import Any, NamedTuple

import numba
import numpy as np
from llvmlite import ir

from wordspace.kernels.compiled import Floats, Offsets, leaf
from wordspace.kernels.instructions import instruction
from wordspace.kernels.numba_internals import emit_prefetch

LINE_BYTES = 64
PIECE_BYTES = 7 * LINE_BYTES
FETCHED, QUEUED = range(2)
CAPACITY = 2048  # pieces, and a power of two. More would not fit in the cache, and replace the oldest.


class Lookahead(NamedTuple):
    addresses: Offsets
    counts: Offsets


def lookahead() -> Lookahead:
    return Lookahead(np.zeros(CAPACITY, np.int64), np.zeros(2, np.int64))


@instruction(numba.void, address=numba.int64)
def _fetch_line(builder: Any, address: Any) -> None:
    emit_prefetch(builder, builder.inttoptr(address, ir.IntType(8).as_pointer()))


@leaf
def restart(queue: Lookahead) -> None:
    queue.counts[FETCHED] = queue.counts[QUEUED] = 0


@leaf
def expect(queue: Lookahead, table: Floats, row: int) -> None:
    size, count = table.strides[0], queue.counts[QUEUED]
    start = np.int64(table.ctypes.data) + row * size
    for offset in range(0, size, PIECE_BYTES):
        queue.addresses[count & (CAPACITY - 1)] = start + min(offset, size - PIECE_BYTES)
        count += 1
    queue.counts[QUEUED] = count


@leaf
def fetch_next(queue: Lookahead) -> None:
    if queue.counts[FETCHED] < queue.counts[QUEUED]:
        address = queue.addresses[queue.counts[FETCHED] & (CAPACITY - 1)]
        queue.counts[FETCHED] += 1
        for offset in range(0, PIECE_BYTES, LINE_BYTES):
            _fetch_line(address + offset)


@instruction(numba.void, address=numba.int64)
def _claim_line(builder: Any, address: Any) -> None:
    emit_prefetch(builder, builder.inttoptr(address, ir.IntType(8).as_pointer()), to_write=True)


@leaf
def claim(table: Floats, row: int) -> None:
    """Take a row from the other cores' caches ahead of writing it. Each write would otherwise wait for that in turn."""
    start = np.int64(table.ctypes.data) + row * table.strides[0]
    for offset in range(0, table.strides[0], LINE_BYTES):
        _claim_line(start + offset)
