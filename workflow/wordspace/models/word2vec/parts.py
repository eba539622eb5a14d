"""The input rows that make up a word: its own, and with subwords those of its n-grams."""

from typing import NamedTuple

import numpy as np

from wordspace.kernels.compiled import F, Floats, Ids, Offsets, add_scaled, kernel, leaf


class Parts(NamedTuple):
    """The input vector of entry i is the mean of the rows `rows[offsets[i]:offsets[i + 1]]`."""

    rows: Ids
    offsets: Offsets


def whole_words(size: int) -> Parts:
    return Parts(np.arange(size, dtype=np.int32), np.arange(size + 1))


@leaf
def between(parts: Parts, start: int, end: int) -> slice:
    """Return where in `rows` a range of entries lies. It may run past the last."""
    last = len(parts.offsets) - 1
    return slice(parts.offsets[np.uint64(min(start, last))], parts.offsets[np.uint64(min(end, last))])


@kernel
def parts_of(vocabulary: Parts, words: Ids) -> Parts:
    """Make an entry for each word of a text, so that training reads them in order."""
    offsets = np.zeros(len(words) + 1, np.int64)
    for position, word in enumerate(words):
        offsets[position + 1] = offsets[position] + vocabulary.offsets[word + 1] - vocabulary.offsets[word]
    rows = np.empty(offsets[-1], np.int32)
    for position, word in enumerate(words):
        for part in range(offsets[position + 1] - offsets[position]):
            rows[offsets[position] + part] = vocabulary.rows[vocabulary.offsets[word] + part]
    return Parts(rows, offsets)


@kernel
def input_vectors(inputs: Floats, vocabulary: Parts, words: Ids) -> Floats:
    vectors = np.zeros((len(words), inputs.shape[1]), F)
    for slot, word in enumerate(words):
        rows = vocabulary.rows[between(vocabulary, word, word + 1)]
        for row in rows:
            add_scaled(vectors[slot], F(1 / len(rows)), inputs[row])
    return vectors
