"""The input rows that make up a word: its own, and with subwords those of its n-grams."""

from typing import NamedTuple

import numpy as np

from wordspace.kernels.compiled import F, Floats, Ids, Offsets, kernel
from wordspace.kernels.products import mean_row


class Parts(NamedTuple):
    """The input vector of entry i is the mean of the rows `rows[offsets[i]:offsets[i + 1]]`."""

    rows: Ids
    offsets: Offsets


def whole_words(size: int) -> Parts:
    return Parts(np.arange(size, dtype=np.int32), np.arange(size + 1))


def parts_of(vocabulary: Parts, words: Ids) -> Parts:
    """Make an entry for each word of a text, so that training reads them in order."""
    return Parts(*_spelled(vocabulary, words))


@kernel
def _spelled(vocabulary: Parts, words: Ids) -> tuple[Ids, Offsets]:
    offsets = np.zeros(len(words) + 1, np.int64)
    for position, word in enumerate(words):
        offsets[position + 1] = offsets[position] + vocabulary.offsets[word + 1] - vocabulary.offsets[word]
    rows = np.empty(offsets[-1], np.int32)
    for position, word in enumerate(words):
        for part in range(offsets[position + 1] - offsets[position]):
            rows[offsets[position] + part] = vocabulary.rows[vocabulary.offsets[word] + part]
    return rows, offsets


@kernel
def input_vectors(inputs: Floats, vocabulary: Parts, words: Ids) -> Floats:
    vectors = np.empty((len(words), inputs.shape[1]), F)
    for slot, word in enumerate(words):
        rows = vocabulary.rows[vocabulary.offsets[word] : vocabulary.offsets[word + 1]]
        mean_row(inputs, (rows, rows[:0]), vectors, slot)
    return vectors
