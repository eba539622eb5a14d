"""A vector for any set of a word's uses: the sum of fixed vectors of the words around them (Khodak et al. 2018).

All such sums lie in one space, so they need no alignment, and another split of the text needs no training.
"""

import numpy as np
from numpy.typing import NDArray

from wordspace.corpus.stored import Corpus
from wordspace.kernels.compiled import F, Floats, Ids, Offsets, leaf, prefetch
from wordspace.kernels.rows import unit
from wordspace.kernels.simd import add_row, padded_zeros
from wordspace.models.common.occurrences import LOOK_AHEAD, index_occurrences
from wordspace.spaces.training import train

DIM = 96  # a multiple of the kernels' lanes
WINDOW = 5
COMMON = 1e-3  # a word with this share of the text has half the weight in the window (Arora et al. 2017)
# A use has three parts: the word before it and the word after it, which show its grammar, and its window.
BEFORE, AFTER, AROUND = range(3)
WIDTH = 3 * DIM


class Uses:
    def __init__(self, corpus: Corpus, seed: int, threads: int) -> None:
        directions = unit(train("ppmi", corpus, dim=DIM, seed=seed, threads=threads).matrix)
        text, counts = corpus.text(), corpus.counts[: corpus.size]
        shares = counts / counts.sum()
        self.adjacent = _whitened(directions, shares, np.ones_like(shares))
        self.around = _whitened(directions, shares, COMMON / (COMMON + shares))
        self.around /= np.sqrt(2 * WINDOW)
        index = index_occurrences(text.tokens, text.paragraphs, counts, threads)
        self.text, self._positions, self._offsets = (
            np.ascontiguousarray(index.text["word"]),
            index.positions,
            index.offsets,
        )
        # Positions count a border before each line.
        self._starts = text.documents + np.searchsorted(text.paragraphs, text.documents, side="right")

    def of(self, word: int) -> tuple[Ids, Offsets]:
        """List the positions at which a word has a context, in order, and the document of each."""
        positions = self._positions[self._offsets[word] : self._offsets[word + 1]]
        positions = positions[(self.text[positions - 1] >= 0) | (self.text[positions + 1] >= 0)]
        return positions, np.searchsorted(self._starts, positions, side="right") - 1

    def sums(self, positions: Ids, cells: Offsets, size: int) -> Floats:
        """Sum the uses at these positions, each into its own of `size` cells."""
        sums = padded_zeros(3 * size, DIM)
        _add_uses(self.text, positions, cells, self.adjacent, self.around, sums)
        return sums.reshape(size, WIDTH)

    def sums_by_word(self, first: int, last: int, size: int) -> tuple[Floats, Offsets]:
        """Sum and count the uses of each of `size` words, in the documents from `first` to before `last`."""
        start, end = self._starts[first], self._starts[last]
        positions = (start + np.flatnonzero(self.text[start:end] >= 0)).astype(self._positions.dtype)
        words = self.text[positions].astype(np.int64)
        return self.sums(positions, words, size), np.bincount(words, minlength=size)


def _whitened(directions: Floats, shares: NDArray, weights: NDArray) -> Floats:
    """Weight the rows, so that over the running text they have the mean 0 and the same variance in each direction."""
    rows = (directions - np.average(directions, axis=0, weights=shares * weights)) * weights[:, None]
    variances, axes = np.linalg.eigh((rows.T * shares) @ rows)
    table = padded_zeros(*rows.shape)
    table[:] = rows @ axes / np.sqrt(variances + 1e-3 * variances[-1] + 1e-12)  # a tiny vocabulary leaves some at 0
    return table


@leaf
def _add_uses(text: Ids, positions: Ids, cells: Offsets, adjacent: Floats, around: Floats, sums: Floats) -> None:
    for slot, position in enumerate(positions):
        prefetch(text, positions[min(slot + LOOK_AHEAD, len(positions) - 1)])
        for step, part in ((-1, BEFORE), (1, AFTER)):
            for distance in range(1, WINDOW + 1):
                word = text[position + step * distance]
                if word < 0:
                    break
                add_row(sums, 3 * cells[slot] + AROUND, F(1), around, word)
                if distance == 1:
                    add_row(sums, 3 * cells[slot] + part, F(1), adjacent, word)
