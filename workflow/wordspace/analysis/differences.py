"""The difference between two fixed spaces' scores. Its noise is that of choosing the test's words."""

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from wordspace.data.numbering import numbered as numbered
from wordspace.verdicts.statistics import Estimate, Spread, correlation_gap, spread_of_mean, spread_over_pairs

MOST_RESAMPLED = 1000  # for more pairs than this, the first-order variance is as good as the bootstrap's


def accuracy_difference(first: NDArray[np.bool_], second: NDArray[np.bool_], pairs: NDArray[np.int64]) -> Estimate:
    """Questions that share a word pair are right or wrong together, so the pairs are what is sampled."""
    gains = first.astype(float) - second
    return Estimate(float(gains.mean()), [max(spread_over_pairs(gains, pairs), _least_spread(pairs))])


def spearman_difference(first: NDArray, second: NDArray, ratings: NDArray, words: NDArray[np.int64]) -> Estimate:
    """A word's vector is as good or bad in all its pairs, which adds their covariances to the spread over pairs."""
    (own, of_first), (other, of_second) = (_correlation_and_influences(side, ratings) for side in (first, second))
    influences = of_first - of_second
    if not influences.any():
        return Estimate(own - other, [_least_spread(words)])
    independent, by_word = spread_of_mean(influences), spread_over_pairs(influences, words)
    # The sum by word holds each pair's own variance twice, once for each of its words.
    shared = by_word._replace(variance=max(by_word.variance - 2 * independent.variance, 0))
    if len(ratings) <= MOST_RESAMPLED:
        independent = correlation_gap([(first[None], ratings), (second[None], ratings)]).spreads[0]
    return Estimate(own - other, [independent, shared])


def _least_spread(members: NDArray[np.int64]) -> Spread:
    """The rule of three. A small sample may hold none of the rare items on which the spaces differ."""
    return spread_over_pairs(np.zeros(len(members)), members)


def _correlation_and_influences(cosines: NDArray, ratings: NDArray) -> tuple[float, NDArray]:
    """Give Spearman's correlation, and its derivative by each pair's weight."""
    ranks = stats.rankdata([cosines, ratings], axis=1) - (len(ratings) + 1) / 2
    x, y = standard = ranks / (deviations := ranks.std(axis=1, keepdims=True))
    correlation = float(np.mean(x * y))
    influences = x * y - correlation * (x * x + y * y) / 2
    # A pair also raises the ranks of those above it, and by half as much of those that tie with it.
    for own, other, deviation in zip(standard, standard[::-1], deviations, strict=True):
        level = np.unique(own, return_inverse=True)[1]
        totals = np.bincount(level, other - correlation * own)
        influences += (totals / 2 - totals.cumsum())[level] / deviation
    return correlation, influences
