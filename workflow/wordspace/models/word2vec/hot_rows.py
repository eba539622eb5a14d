"""A table whose commonest rows have a copy for each half of the threads: cores that write one row wait for each other.

Within a span of text, each half takes the very commonest rows the whole way, so the sum of their changes would
overshoot, and only a share is merged. With a copy for each of 16 threads, so small a share loses accuracy.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from queue import SimpleQueue
from threading import Lock

import numpy as np
from numpy.typing import NDArray

from wordspace.kernels.compiled import F, Floats, Ids, leaf
from wordspace.kernels.simd import LANES, fma, load, padded_zeros, splat, store

COPIES = 2
HOT_USES = 0.5  # in a span; a rarer row is seldom in another core's cache
# Between these, CBOW's merged share falls from 1. Skip-gram moves a row much further in one use, and takes the smallest
# share of each. After 3 epochs, each would lose 1 to 2 points on the analogies with the other's shares.
FEW_USES, MANY_USES, SMALLEST_SHARE = 10, 40, 0.7
HOT_BYTES = 3_000_000  # of a copy; more rows take longer to merge than they save


class SharedTable:
    def __init__(self, uses: NDArray, width: int, threads: int, cbow: bool) -> None:
        """`uses` says how often a span of text trains each row."""
        count = min(int(np.sum(uses >= HOT_USES)), HOT_BYTES // (4 * width)) if threads > 1 else 0
        self.hot = np.argsort(-uses, kind="stable")[:count].astype(np.int32)
        shares = (1 if cbow else SMALLEST_SHARE, SMALLEST_SHARE)
        self._shares = np.interp(uses[self.hot], (FEW_USES, MANY_USES), shares).astype(F)
        # After the table come the copies, each followed by what it was at its last merge.
        self.with_copies = padded_zeros(len(uses) + 2 * COPIES * count, width)
        self.rows = self.with_copies[: len(uses)]
        self._starts = [len(uses) + 2 * copy * count for copy in range(COPIES)]
        self._places = np.tile(np.arange(len(uses), dtype=np.int32), (COPIES + 1, 1))
        self._places[:COPIES, self.hot] = np.add.outer(self._starts, np.arange(count))
        self._locks = [Lock() for _ in range(COPIES)]
        self._free: SimpleQueue[int] = SimpleQueue()
        for thread in range(threads):
            self._free.put(thread % COPIES)

    @contextmanager
    def own_places(self, uses_copy: bool) -> Iterator[Ids]:
        """Bring one copy up to date, and yield where its threads find each row in `with_copies`."""
        if not uses_copy:
            yield self._places[COPIES]
            return
        copy = self._free.get()
        try:
            with self._locks[copy]:
                _merge(self.with_copies, self.hot, self._starts[copy], self._shares)
            yield self._places[copy]
        finally:
            self._free.put(copy)

    def merge_all(self) -> None:
        """Merge the changes of all copies into `rows`. Call this before those are scaled, stored or returned."""
        for start in self._starts:
            _merge(self.with_copies, self.hot, start, self._shares)


@leaf
def _merge(table: Floats, hot: Ids, start: int, shares: Floats) -> None:
    for own, row in enumerate(hot, start):
        for column in range(0, table.shape[1], LANES):
            change = load(table, own, column) - load(table, own + len(hot), column)
            merged = fma(splat(shares[own - start]), change, load(table, row, column))
            for place in (np.int64(row), own, own + len(hot)):
                store(table, place, column, merged)
