"""How far each word's use differs between two sides, and how far it does between random splits of the same text.

Topics cluster in documents, so splits of single paragraphs would give too low a floor. A corpus does not record its
documents, and the splits deal out passages so long that they keep most documents whole.
"""

import numpy as np
from numpy.typing import NDArray

from wordspace.analysis.uses import Uses
from wordspace.kernels.compiled import F, Floats, Ids, Offsets

# A small text gets fewer passages, so that they stay long. The smaller side may need shorter ones all the same.
LONG_PASSAGE, PASSAGES = 10_000, (20, 48)  # words; and how many on both sides together
FEWEST_PASSAGES, MOST_PASSAGES = 4, 100  # on one side
# Every use has this in one more dimension. A word such as "the" has so short a vector without it, that any change of
# style would turn it.
SHARED = 5
SPLITS, ABOVE_FLOOR = 399, 4  # by chance, the real split beats the fourth largest of 399 others once in 100


class Splits:
    def __init__(self, uses: Uses, words_of_a: int, least_uses: int, seed: int) -> None:
        self.uses, self.least_uses = uses, least_uses
        ends = [0, words_of_a, int(uses.lines[-1])]
        length = min(ends[-1] / np.clip(ends[-1] / LONG_PASSAGE, *PASSAGES), np.diff(ends).min() / FEWEST_PASSAGES)
        cuts = np.round(np.diff(ends) / length).astype(int)
        starts = [np.linspace(ends[side], ends[side + 1], cuts[side], endpoint=False) for side in (0, 1)]
        self.starts = uses.positions_at(np.concatenate(starts).astype(np.int64))
        # Of a far larger side, some passages are enough. The others have the number -1.
        self.sizes = np.minimum(cuts, MOST_PASSAGES)
        read = [_evenly(np.arange(cuts[side]) + side * cuts[0], self.sizes[side]) for side in (0, 1)]
        self.numbers = np.full(cuts.sum(), -1)
        self.numbers[np.concatenate(read)] = range(self.sizes.sum())
        real = np.repeat([F(1), F(0)], self.sizes)
        random = np.random.default_rng(seed).permuted(np.tile(real, (SPLITS, 1)), axis=1)
        self.in_a = np.vstack([real, random])

    def distances_and_floors(self, words: Offsets) -> tuple[Floats, Floats]:
        positions = [self._at_like_frequency(self.uses.of(word)) for word in words]
        passages, size = [self._passages(own) for own in positions], self.in_a.shape[1]
        counts = np.array([np.bincount(own, minlength=size) for own in passages], F)
        # The root keeps one document that is all about a word from deciding its side's vector.
        sums = np.dstack([self.uses.sums(positions, passages, size), SHARED * counts])
        distances = split_distances(sums / np.sqrt(np.maximum(counts, 1))[:, :, None], self.in_a)
        return distances[:, 0], np.partition(distances[:, 1:], -ABOVE_FLOOR, axis=1)[:, -ABOVE_FLOOR]

    def _passages(self, positions: Ids) -> Offsets:
        return self.numbers[np.searchsorted(self.starts, positions, side="right") - 1]

    def _at_like_frequency(self, positions: Ids) -> Ids:
        """Thin out the side on which the word is commoner.

        A random split shares the uses out evenly. Without this, the real split alone would have a side with few uses
        and a noisy vector, and a word that only became rare would seem to have moved (Dubossarsky et al. 2017).
        """
        passages = self._passages(positions)
        sides = [positions[(passages >= 0) & (passages < self.sizes[0])], positions[passages >= self.sizes[0]]]
        rate = min(len(side) / size for side, size in zip(sides, self.sizes, strict=True))
        wanted = [max(round(rate * size), self.least_uses) for size in self.sizes]
        return np.concatenate([_evenly(side, count) for side, count in zip(sides, wanted, strict=True)])


def _evenly(items: NDArray, count: int) -> NDArray:
    return items if count >= len(items) else items[(2 * np.arange(count) + 1) * len(items) // (2 * count)]


def split_distances(sums: Floats, in_a: Floats) -> Floats:
    """Give 1 - cosine of the two sides' totals, for each word and split. An empty side has the cosine 0.

    `sums` is words x passages x width, and `in_a` is splits x passages. The passages' products serve every split.
    """
    products, in_b = sums @ sums.transpose(0, 2, 1), 1 - in_a
    with_a, with_b = in_a @ products, in_b @ products
    aa, ab, bb = (np.einsum("wsp,sp->ws", *pair) for pair in ((with_a, in_a), (with_a, in_b), (with_b, in_b)))
    lengths = np.sqrt(np.maximum(aa, 0)) * np.sqrt(np.maximum(bb, 0))
    return 1 - np.divide(ab, lengths, out=np.zeros_like(ab), where=lengths > 0).clip(-1, 1)
