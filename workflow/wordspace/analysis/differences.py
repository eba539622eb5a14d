"""The difference between two fixed spaces' scores. Its noise is that of choosing the test's words."""

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from wordspace.intervals import Estimate, Spread, correlation_gap, spread_over_pairs


def accuracy_difference(first: NDArray[np.bool_], second: NDArray[np.bool_], pairs: NDArray[np.int64]) -> Estimate:
    """Estimate the difference between two accuracies.

    Questions that share a word pair are right or wrong together, so the pairs are what is sampled.
    """
    gains = first.astype(float) - second
    return Estimate(float(gains.mean()), [max(spread_over_pairs(gains, pairs), _least_spread(pairs))])


def spearman_difference(first: NDArray, second: NDArray, ratings: NDArray, words: NDArray[np.int64]) -> Estimate:
    if np.array_equal(stats.rankdata(first), stats.rankdata(second)):
        return Estimate(0.0, [_least_spread(words)])
    return correlation_gap([(first[None], ratings), (second[None], ratings)], words)


def _least_spread(members: NDArray[np.int64]) -> Spread:
    """Return the spread that remains when no item differs, by the statistical rule of three.

    A small sample may hold none of the rare items on which the spaces differ.
    """
    return spread_over_pairs(np.zeros(len(members)), members)
