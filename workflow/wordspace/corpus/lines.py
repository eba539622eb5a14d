"""The offsets at which a text's sentences and paragraphs end."""

import numpy as np
from numpy.typing import NDArray

# As in the word2vec C tool. It also gives a corpus without line breaks, such as text8, local contexts.
MAX_LINE_WORDS = 1000
BLOCK = 2**22  # tokens that are handled at a time


def distinct(*offsets: NDArray[np.int64]) -> NDArray[np.int64]:
    """Return the sorted union of the offsets. On long sorted runs, this is far quicker than np.unique."""
    merged = np.sort(np.concatenate(offsets), kind="stable")
    return merged[np.diff(merged, prepend=-1) > 0]


def cut_long_lines(offsets: NDArray[np.int64]) -> NDArray[np.int64]:
    long = np.flatnonzero(np.diff(offsets) > MAX_LINE_WORDS)
    return distinct(offsets, *(np.arange(offsets[line], offsets[line + 1], MAX_LINE_WORDS) for line in long))


def joined_ranges(starts: NDArray[np.int64], ends: NDArray[np.int64]) -> tuple[NDArray, NDArray[np.int64]]:
    """Concatenate the ranges from `starts` to `ends`, and return that with the offset of each range in it."""
    offsets = np.concatenate([[0], np.cumsum(ends - starts)])
    return np.arange(offsets[-1]) + np.repeat(starts - offsets[:-1], ends - starts), offsets
