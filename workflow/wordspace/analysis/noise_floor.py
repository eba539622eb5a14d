"""How far a word's use differs between groups, beside two floors.

The first is the word's own difference in random splits of the units. The second is that of all words of like frequency
in the same split, since most words do not change (Efron's empirical null).
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtr, ndtri

from wordspace.analysis.uses import Uses
from wordspace.kernels.compiled import F, Floats, Offsets

SPLITS = 199
FLOOR = 0.99  # the quantile of each floor
# Every use has this in one more dimension. A word such as "the" has so short a vector without it, that any change of
# style would turn it.
SHARED = 5
MOST_WEIGHT = 10  # a unit's weight levels off at this many uses, so one that is all about a word does not decide
AMONG_WORDS = 2  # the standing among words is multiplied by this, since it has the lighter tail
OWN_SHARE = 0.2  # of the level, for the test that does not look at other words
REFITS, CAP = 4, 2  # a word counts as at most so many deviations above the curve, lest changed words lift it
WORDS_FOR_A_TERM = 50  # of the curve that relates distance to frequency


class InUnits(NamedTuple):
    """A word's mean use in each unit that has it."""

    units: Offsets
    counts: Offsets
    means: Floats

    @classmethod
    def of(cls, uses: Uses, word: int) -> "InUnits":
        positions, owners = uses.of(word)
        units, cells, counts = np.unique(owners, return_inverse=True, return_counts=True)
        return cls(units, counts, np.divide(uses.sums(positions, cells, len(units)), counts[:, None], dtype=F))

    @property
    def weights(self) -> Floats:
        return (self.counts / (1 + self.counts / MOST_WEIGHT)).astype(F)


def random_splits(groups: Offsets, seed: int) -> Floats:
    """Mark each unit's group with a 1, as units x splits x groups. The first split is the real one."""
    splits = np.vstack([groups, np.random.default_rng(seed).permuted(np.tile(groups, (SPLITS, 1)), axis=1)])
    return (splits.T[:, :, None] == np.arange(groups.max() + 1)).astype(F)


def between_groups(word: InUnits, splits: Floats) -> tuple[Floats, Floats]:
    """Give the distance between the groups, and the F ratio of a weighted analysis of variance, in each split.

    For two groups of one weight and length, the distance is 1 - cosine. The units' products serve every split.
    """
    weights, members = word.weights, splits[word.units]
    centre = weights @ word.means / weights.sum()
    deviations = (word.means - centre) * weights[:, None]
    products, flat = deviations @ deviations.T, members.reshape(len(weights), -1)
    squares, sizes = np.einsum("us,us->s", products @ flat, flat), weights @ flat
    between = (squares.clip(min=0) / sizes.clip(min=0.5)).reshape(members.shape[1:]).sum(axis=1)
    present = np.count_nonzero(sizes.reshape(members.shape[1:]), axis=1)
    total = (products.diagonal() / weights).sum()
    within = np.maximum(total - between, 1e-3 * total + 1e-6) / np.maximum(len(weights) - present, 1)
    ratios = np.where((present > 1) & (present < len(weights)), between / np.maximum(present - 1, 1) / within, 1)
    return 2 * between / (between + weights.sum() * (centre @ centre + SHARED**2)), ratios.astype(F)


def floors_and_p(
    distances: NDArray, ratios: NDArray, counts: NDArray, are_independent: bool
) -> tuple[NDArray, NDArray]:
    """Give each word's floor and p-value, from its distance and F ratio in each split.

    A word has a standing among its own splits, and one among the words. The lower of the two finds changes even with
    few units, where a split by chance often parts the early texts from the late ones, and so moves many words at once.
    If the units are independent, the first standing alone is a test too, and the two share the level. If they may be
    pieces of larger ones, no split is a fair null, and a word must also lie in the normal tail of the words.
    """
    roots = np.cbrt(distances, dtype=float)  # which are near to normal
    centre, spread = _by_frequency(roots, counts)
    among_words = (roots - centre) / spread
    among_splits = (ratios - ratios.mean(axis=1, keepdims=True)) / (ratios.std(axis=1, keepdims=True) + 1e-6)
    # Few units often give the real split again.
    others = np.where(np.isclose(distances, distances[:, :1]), 0, distances)
    floors = np.maximum(np.quantile(others, FLOOR, axis=1), (centre + ndtri(FLOOR) * spread)[:, 0] ** 3)
    p = _pooled_p(np.minimum(among_splits, AMONG_WORDS * among_words))
    if are_independent:
        return floors, np.minimum(p / (1 - OWN_SHARE), _pooled_p(among_splits) / OWN_SHARE).clip(max=1)
    return floors, np.maximum(p, ndtr(-among_words[:, 0]))


def _pooled_p(standings: NDArray) -> NDArray:
    """Every split is treated alike, so all words' standings are a null for the real split's.

    That resolves far smaller p-values than one word's splits could.
    """
    null = np.sort(standings, axis=None)
    return 1 - np.searchsorted(null, standings[:, 0] - 1e-3) / len(null)  # the real split recurs, but for rounding


def _by_frequency(values: NDArray, counts: NDArray) -> tuple[NDArray, NDArray]:
    """Fit each column's mean as a cubic in the logarithm of the count, and its standard deviation as a line."""
    logs = np.log(counts)
    terms = np.vander(logs - logs.mean(), min(1 + len(counts) // WORDS_FOR_A_TERM, 4), increasing=True)
    fit_centre, fit_spread, capped = np.linalg.pinv(terms), np.linalg.pinv(terms[:, :2]), values
    for _ in range(REFITS):
        centre = terms @ (fit_centre @ capped)
        residuals = np.abs(capped - centre) * np.sqrt(np.pi / 2)
        spread = np.maximum(terms[:, :2] @ (fit_spread @ residuals), residuals.mean(axis=0) / 4 + 1e-6)
        capped = np.minimum(values, centre + CAP * spread)
    return centre, spread
