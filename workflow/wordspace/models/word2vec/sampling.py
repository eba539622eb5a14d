"""word2vec's three random choices: which words to keep, how wide each window is, and which negatives to draw."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordspace.kernels.compiled import Floats, Ids, Offsets, kernel

GOLDEN_RATIO = 0.6180339887498949


class Windows(NamedTuple):
    """The context of `words[i]` is `words[starts[i]:ends[i]]` without position i, and is never empty."""

    words: Ids
    starts: Ids
    ends: Ids


def keep_probabilities(counts: NDArray[np.int64], sample: float) -> Floats:
    """Use the formula of the C tool and of gensim, which differs from the one in Mikolov et al.'s paper."""
    ratio = sample * counts.sum() / counts if sample else np.ones(len(counts))
    return np.minimum(np.sqrt(ratio) + ratio, 1).astype(np.float32)


def draw_windows(tokens: Ids, lines: Offsets, keep: Floats, window: int, rng: np.random.Generator) -> Windows:
    tokens = tokens[lines[0] : lines[-1]]
    return Windows(*_windows(tokens, lines - lines[0], keep, window, rng.random((2, len(tokens)), np.float32)))


@kernel
def _windows(tokens: Ids, lines: Offsets, keep: Floats, window: int, uniform: Floats) -> tuple[Ids, Ids, Ids]:
    words, starts, ends = np.empty_like(tokens), np.empty_like(tokens), np.empty_like(tokens)
    kept = 0
    for line in range(len(lines) - 1):
        first = kept
        for position in range(lines[line], lines[line + 1]):
            words[kept] = tokens[position]
            kept += uniform[0, position] < keep[tokens[position]]
        if kept == first + 1:
            kept = first
        for position in range(first, kept):
            reach = 1 + int(uniform[1, position] * window)
            starts[position], ends[position] = max(first, position - reach), min(kept, position + reach + 1)
    return words[:kept], starts[:kept], ends[:kept]


class Noise:
    """Negatives are drawn in proportion to count ** smoothing.

    A block takes one word from each of K equal slices of the distribution, and the offset within the slices
    moves on by the golden ratio. So each word comes up at nearly even intervals, with less noise than by chance.
    """

    def __init__(self, counts: NDArray[np.int64], smoothing: float = 0.75) -> None:
        weights = np.cumsum(counts**smoothing)
        self.cumulative = np.append(weights[:-1] / weights[-1], np.inf)
        self.guide = np.searchsorted(self.cumulative, np.arange(len(counts) + 1) / len(counts), side="right")

    def draw(self, blocks: int, per_block: int, rng: np.random.Generator) -> Ids:
        negatives = np.empty((blocks, per_block), np.int32)
        _draw(self.cumulative, self.guide, rng.random(), negatives)
        return negatives


@kernel
def _draw(cumulative: NDArray[np.float64], guide: Offsets, offset: float, negatives: Ids) -> None:
    blocks, per_block = negatives.shape
    for block in range(blocks):
        offset = (offset + GOLDEN_RATIO) % 1.0
        for slot in range(per_block):
            share = (slot + offset) / per_block
            word = guide[int(share * len(cumulative))]
            while cumulative[word] <= share:
                word += 1
            negatives[block, slot] = word
