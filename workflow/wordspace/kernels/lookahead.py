"""A queue of rows to fetch into the cache, one at a time, between other work.

A core has only a few dozen cache lines under way. Asked for many rows at once, it waits for them with its
multipliers idle. A row for every few hundred multiply-adds arrives at almost no cost.
"""

from typing import Any, NamedTuple

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic

from wordspace.kernels.compiled import Floats, Offsets, inlined
from wordspace.kernels.numba_internals import emit_prefetch

LINE_BYTES = 64
FETCHED, QUEUED = range(2)
CAPACITY = 4096  # a power of two. More rows would not fit in the cache, and replace the oldest.


class Lookahead(NamedTuple):
    addresses: Offsets
    counts: Offsets
    row_bytes: int


def lookahead(width: int) -> Lookahead:
    return Lookahead(np.zeros(CAPACITY, np.int64), np.zeros(2, np.int64), 4 * width)


@intrinsic
def _fetch_line(typing_context: Any, address: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        emit_prefetch(builder, builder.inttoptr(arguments[0], ir.IntType(8).as_pointer()))

    return numba.void(numba.int64), generate


@inlined
def restart(queue: Lookahead) -> None:
    queue.counts[FETCHED] = queue.counts[QUEUED] = 0


@inlined
def expect(queue: Lookahead, table: Floats, row: int) -> None:
    queue.addresses[queue.counts[QUEUED] & (CAPACITY - 1)] = np.int64(table.ctypes.data) + row * queue.row_bytes
    queue.counts[QUEUED] += 1


@inlined
def fetch_next(queue: Lookahead) -> None:
    if queue.counts[FETCHED] < queue.counts[QUEUED]:
        address = queue.addresses[queue.counts[FETCHED] & (CAPACITY - 1)]
        queue.counts[FETCHED] += 1
        for line in range(queue.row_bytes // LINE_BYTES):
            _fetch_line(address + line * LINE_BYTES)
