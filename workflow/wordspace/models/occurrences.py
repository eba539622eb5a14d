"""Window contexts gathered by focus word, so that each word's sums build up in the cache and on one thread."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordspace.compiled import Floats, Ids, Offsets, inlined, kernel, leaf, prefetch

LOOK_AHEAD = 8


class Occurrences(NamedTuple):
    """Word w stands at `positions[offsets[w]:offsets[w + 1]]` of `tokens`, in which -1 follows every line."""

    tokens: Ids
    weights: Floats  # what each token counts for as a context
    positions: Ids
    offsets: Offsets


class Tally(NamedTuple):
    """A sparse row under construction: a dense total for each word, and a list of the words in use."""

    totals: NDArray[np.float64]
    words: Ids


def new_tally(size: int) -> Tally:
    return Tally(np.zeros(size), np.empty(size + 1, np.int32))


def index_occurrences(tokens: Ids, lines: Offsets, counts: Offsets, weights: Floats | None = None) -> Occurrences:
    """`weights` has one positive entry for each token, and is 1 throughout by default."""
    length = len(tokens) + len(lines)
    offsets = np.concatenate([[0], np.cumsum(counts)])
    index = Occurrences(
        np.full(length, -1, np.int32), np.ones(length, np.float32), np.empty(len(tokens), np.int32), offsets
    )
    _fill(tokens, np.empty(0, np.float32) if weights is None else weights, lines, index)
    return index


@kernel
def _fill(tokens: Ids, weights: Floats, lines: Offsets, index: Occurrences) -> None:
    next_slot = index.offsets.copy()
    for line in range(len(lines) - 1):
        for source in range(lines[line], lines[line + 1]):
            word, position = tokens[source], source + line + 1
            index.tokens[position] = word
            if len(weights):
                index.weights[position] = weights[source]
            index.positions[next_slot[word]] = position
            next_slot[word] += 1


@inlined
def _count(tally: Tally, used: int, word: int, amount: float) -> int:
    tally.words[used] = word
    is_new = tally.totals[word] == 0
    tally.totals[word] += amount
    return used + (is_new and amount != 0)


@inlined
def _look_ahead(index: Occurrences, slot: int) -> None:
    coming = index.positions[min(slot + LOOK_AHEAD, len(index.positions) - 1)]
    prefetch(index.tokens, coming)
    prefetch(index.weights, coming)


@leaf
def tally_contexts(index: Occurrences, word: int, by_distance: NDArray[np.float64], tally: Tally) -> int:
    """Total the contexts of a word, each weighted by `by_distance[distance - 1]`. Returns how many words are in use.

    The caller sets their totals back to zero.
    """
    used = 0
    for slot in range(index.offsets[word], index.offsets[word + 1]):
        _look_ahead(index, slot)
        for direction in (-1, 1):
            position = np.int64(index.positions[slot])
            for factor in by_distance:
                position += direction
                if index.tokens[position] < 0:
                    break
                used = _count(tally, used, index.tokens[position], factor * index.weights[position])
    return used
