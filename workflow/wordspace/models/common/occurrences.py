"""Window contexts gathered by focus word, so that each word's sums build up in the cache and on one thread."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordspace.kernels.compiled import Floats, Ids, Offsets, kernel, leaf, prefetch, spans, threaded
from wordspace.storage.limits import require_memory

LOOK_AHEAD = 16
MOST_IN_32_BITS = 2**31 - 1
TOKENS_PER_CACHE_LINE = 8
# The weight is what a token counts for as a context. Side by side, the two cost one cache miss.
TOKEN = np.dtype([("word", np.int32), ("weight", np.float32)], align=True)


class Occurrences(NamedTuple):
    """Word w stands at `positions[offsets[w]:offsets[w + 1]]` of `text`, in which the word -1 borders every line."""

    text: NDArray
    positions: NDArray[np.signedinteger]
    offsets: Offsets

    def from_word(self, first: int) -> "Occurrences":
        """Make a smaller index, in which the words before `first` stand nowhere."""
        skipped = self.offsets[first]
        return Occurrences(self.text, self.positions[skipped:].copy(), np.maximum(self.offsets - skipped, 0))


class Tally(NamedTuple):
    """A sparse row is built from a dense total for each word, and a list of the words in use."""

    totals: NDArray[np.float64]
    words: Ids


def new_tally(size: int) -> Tally:
    return Tally(np.zeros(size), np.empty(size + 1, np.int32))


def fill_rows(
    index: Occurrences, span_words: int, threads: int, work: Callable[..., None], *arguments: object
) -> Iterator[int]:
    """Run `work(first, last, tally, *arguments)` on spans of the vocabulary, and yield each span's running words."""

    def run(span: tuple[int, int]) -> int:
        work(*span, new_tally(len(index.offsets) - 1), *arguments)
        return index.offsets[span[1]] - index.offsets[span[0]]

    return threaded(run, spans(index.offsets, span_words), threads)


def index_occurrences(
    tokens: Ids, lines: Offsets, counts: Offsets, threads: int, weights: Floats | None = None
) -> Occurrences:
    """Index where each word stands.

    `weights` has one entry of 0 or more for each token, and is 1 throughout by default.
    """
    offsets = np.concatenate([[0], np.cumsum(counts)])
    positions = np.dtype(np.int32 if len(tokens) + len(lines) <= MOST_IN_32_BITS else np.int64)
    require_memory((4 + TOKEN.itemsize + positions.itemsize) * len(tokens), f"an index of {len(tokens):,} words")
    index = Occurrences(np.empty(len(tokens) + len(lines), TOKEN), np.empty(len(tokens), positions), offsets)
    index.text[0] = (-1, 0)
    parts, given = spans(lines, len(tokens) // threads + 1), np.empty(0, np.float32) if weights is None else weights
    in_part = threaded(lambda part: _word_counts(tokens[slice(*lines[list(part)])], len(counts)), parts[:-1], threads)
    tasks = zip(parts, np.cumsum([offsets[:-1], *in_part], axis=0), strict=True)
    list(threaded(lambda task: _fill(tokens, given, lines, *task[0], task[1], index), tasks, threads))
    return index


@kernel
def _word_counts(tokens: Ids, size: int) -> Offsets:
    # np.bincount would first copy the tokens to int64.
    counts = np.zeros(size, np.int64)
    for word in tokens:
        counts[word] += 1
    return counts


@leaf
def _fill(
    tokens: Ids, weights: Floats, lines: Offsets, first: int, last: int, next_slot: Offsets, index: Occurrences
) -> None:
    for line in range(first, last):
        for source in range(lines[line], lines[line + 1]):
            word, position = tokens[source], source + line + 1
            index.text[position]["word"] = word
            index.text[position]["weight"] = weights[source] if len(weights) else 1
            index.positions[next_slot[word]] = position
            next_slot[word] += 1
        index.text[lines[line + 1] + line + 1]["word"] = -1


@leaf
def count_in(tally: Tally, used: int, word: int, amount: float) -> int:
    """Add to a word's total, and return how many words are then in use."""
    tally.words[used] = word
    is_new = tally.totals[word] == 0
    tally.totals[word] += amount
    return used + (is_new and amount != 0)


@leaf
def look_ahead(index: Occurrences, slot: int, window: int) -> None:
    coming = index.positions[min(slot + LOOK_AHEAD, len(index.positions) - 1)]
    for position in range(coming - window, coming + window, TOKENS_PER_CACHE_LINE):
        prefetch(index.text, position)
    prefetch(index.text, coming + window)


@leaf
def tally_contexts(index: Occurrences, word: int, by_distance: NDArray[np.float64], tally: Tally) -> int:
    """Total the contexts of a word, each weighted by `by_distance[distance - 1]`. Returns how many words are in use.

    The caller sets their totals back to zero.
    """
    used = 0
    for slot in range(index.offsets[word], index.offsets[word + 1]):
        look_ahead(index, slot, len(by_distance))
        for direction in (-1, 1):
            position = np.int64(index.positions[slot])
            for factor in by_distance:
                position += direction
                token = index.text[position]
                if token["word"] < 0:
                    break
                used = count_in(tally, used, np.uint32(token["word"]), factor * token["weight"])
    return used
