"""Estimates whose errors add up all that an experiment samples: word pairs, seeds, runs, sentences and words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import special

LEVEL = 0.95
RESAMPLES = 1000
MOST_RESAMPLED = 1000  # for more pairs than this, the first-order variance is as good as the bootstrap's
SIGNS = (1, -1, -1, 1)  # of the terms of a difference, or of a difference between two differences


class Spread(NamedTuple):
    """What one source adds to the variance of an estimate."""

    variance: float
    degrees_of_freedom: float
    borrowed: bool = False  # it is the mean of other rows' variances, and so is surer than any one of them
    of_runs: bool = False  # more runs or seeds would shrink it

    def margin(self, level: float) -> float:
        """Return half the width of Student's interval at the confidence `level`, from this source alone."""
        return float(self.variance**0.5 * special.stdtrit(self.degrees_of_freedom, (1 + level) / 2))


class Interval(NamedTuple):
    low: float
    high: float


@dataclass(frozen=True)
class Estimate:
    """A value, with a spread for each source of its error."""

    value: float
    spreads: Sequence[Spread]

    def margin(self, level: float = LEVEL) -> float:
        """Return half the width of the interval at the confidence `level`, or infinity if there is no spread.

        The variances add up, with Welch and Satterthwaite's degrees of freedom. Those can hide how little two or three
        seeds show, so the margin is never less than that of any one measured source alone.
        """
        variances, freedoms = np.array([spread[:2] for spread in self.spreads], float).T
        if not (variances.sum() > 0 and freedoms.min() >= 1):
            return np.inf
        with np.errstate(divide="ignore"):
            total = Spread(variances.sum(), variances.sum() ** 2 / (variances**2 / freedoms).sum())
        return max(spread.margin(level) for spread in (total, *self.spreads) if not spread.borrowed)

    def times(self, factor: float) -> "Estimate":
        """Return the estimate in another unit, with its value and its error multiplied by `factor`."""
        spreads = [spread._replace(variance=factor**2 * spread.variance) for spread in self.spreads]
        return Estimate(factor * self.value, spreads)

    def interval(self, level: float = LEVEL, possible: tuple[float, float] = (-np.inf, np.inf)) -> Interval:
        """Return the interval at the confidence `level`, cut to the range that is `possible`."""
        margin = self.margin(level)
        return Interval(max(self.value - margin, possible[0]), min(self.value + margin, possible[1]))


def pooled(first: Estimate, second: Estimate) -> Estimate:
    """Return the mean of two estimates of one effect, each from a seed of its own.

    Their runs are independent. Their test items are taken to be the same, so that error does not shrink. If the two
    differ by more than their runs explain, the rest is added as the spread between seeds, as DerSimonian and Laird
    (1986) do. Two seeds show little of that spread.
    """
    both = (*first.spreads, *second.spreads)
    spreads = [spread._replace(variance=spread.variance / (4 if spread.of_runs else 2)) for spread in both]
    unexplained = (first.value - second.value) ** 2 / 4 - sum(spread.variance for spread in spreads if spread.of_runs)
    between = Spread(max(unexplained, 0), np.inf, of_runs=True)
    return Estimate((first.value + second.value) / 2, [*spreads, between])


def spread_of_mean(values: NDArray) -> Spread:
    """Return the spread of the mean of some independent `values`."""
    return Spread(float(values.var(ddof=1) / len(values)) if len(values) > 1 else 0.0, len(values) - 1)


def spread_of_runs(values: NDArray) -> Spread:
    """Return the spread of the mean of some `values`, each from a run or a seed of its own."""
    return spread_of_mean(values)._replace(of_runs=True)


def spread_over_pairs(values: NDArray, pairs: NDArray) -> Spread:
    """Return the spread of the mean of `values`, a question each, when word pairs are what is sampled.

    `pairs` numbers the two word pairs of each question. Questions that share a pair are right or wrong together. This
    is the variance, to first order, of resampling the pairs: the sum over pairs of the squared total of their
    questions' residuals.
    """
    residuals = (values - values.mean()) / len(values)
    second = pairs[:, 1] != pairs[:, 0]
    totals = np.bincount(np.append(pairs[:, 0], pairs[second, 1]), np.append(residuals, residuals[second]))
    count = len(np.unique(pairs))
    if values.min() == values.max():  # Where all agree, the rule of three leaves about 3 / count on either side.
        return Spread((1.5 / count) ** 2, count - 1)
    return Spread(float(np.square(totals).sum() * count / max(count - 1, 1)), count - 1)


def spreads_over_seeds(terms: Sequence[NDArray], one_training: Spread | None = None) -> Iterator[Spread]:
    """Yield the spreads between seeds of the sum of `terms`, each of which has a signed score for each seed.

    Terms with equally many seeds are paired by seed. The terms with one seed show no spread of their own, and together
    add `one_training`.
    """
    for count in sorted({len(term) for term in terms}):
        alike = [term for term in terms if len(term) == count]
        if count > 1:
            yield spread_of_runs(np.sum(alike, axis=0))
        elif one_training:
            yield one_training._replace(borrowed=True, of_runs=True)


def mean_over_questions(terms: Sequence[NDArray], pairs: NDArray, one_training: Spread | None = None) -> Estimate:
    """Estimate an accuracy, or the difference of several with the signs in SIGNS.

    Each of the `terms` says whether a (seed, question) is right. `pairs` numbers each question's two word pairs.
    `one_training` is the spread between seeds to assume for the terms that have only one.
    """
    signed = _signed(terms)
    by_question = np.sum([term.mean(axis=0) for term in signed], axis=0)
    by_seed = spreads_over_seeds([term.mean(axis=1) for term in signed], one_training)
    return Estimate(float(by_question.mean()), [spread_over_pairs(by_question, pairs), *by_seed])


def _signed(terms: Sequence[Any]) -> list[Any]:
    return [sign * term for sign, term in zip(SIGNS, terms, strict=False)]


class Runs(NamedTuple):
    """A classifier's accuracies in percent, as (seed, run), and each test sentence's mean over all of them."""

    accuracies: NDArray
    by_sentence: NDArray | None  # None in scores that kept no predictions
    sentences: int

    @property
    def repeats(self) -> NDArray:
        """Return the accuracy of each independent training: each seed if there are several, or else each run."""
        return self.accuracies.mean(axis=1) if len(self.accuracies) > 1 else self.accuracies[0]

    @property
    def over_sentences(self) -> Spread:
        """Return the spread over the test sentences, which is the binomial one if no predictions were kept."""
        if self.by_sentence is not None:
            return spread_of_mean(self.by_sentence)
        mean = self.accuracies.mean()
        return Spread(mean * (100 - mean) / self.sentences, self.sentences - 1)


def mean_over_sentences(terms: Sequence[Runs]) -> Estimate:
    """Estimate a classifier's accuracy, or the difference of the `terms` with the signs in SIGNS.

    They are paired by run and by sentence where all have the same. Unpaired errors are larger, and so on the safe side.
    """
    if len({term.accuracies.shape for term in terms}) == 1:
        spreads = [spread_of_runs(np.sum(_signed([term.repeats for term in terms]), axis=0))]
    else:
        spreads = [spread_of_runs(term.repeats) for term in terms]
    if any(term.by_sentence is None or term.sentences != terms[0].sentences for term in terms):
        spreads += [term.over_sentences for term in terms]
    else:
        spreads.append(spread_of_mean(np.sum(_signed([term.by_sentence for term in terms]), axis=0)))
    return Estimate(float(sum(_signed([term.accuracies.mean() for term in terms]))), spreads)


def mean_over_runs(terms: Sequence[NDArray], words_are_sampled: bool) -> Estimate:
    """Estimate the mean of a (run, word) array, or the difference of the `terms` with the signs in SIGNS.

    If `words_are_sampled`, the words stand for a class, and the error includes the spread between them.
    """
    by_run = _signed([term.mean(axis=1) for term in terms])
    spreads = list(spreads_over_seeds(by_run, Spread(0, 0)))
    if words_are_sampled:
        spreads += [spread_of_mean(term.mean(axis=0)) for term in terms]
    return Estimate(float(sum(term.mean() for term in by_run)), spreads)


def _centred_ranks(values: NDArray) -> NDArray:
    """Rank a vector around 0, giving ties their mean rank. Importing scipy.stats for this would take half a second."""
    _, level, counts = np.unique(values, return_inverse=True, return_counts=True)
    return (counts.cumsum() - (counts + len(values)) / 2)[level]


def spearman_rows(first: NDArray, second: NDArray) -> NDArray:
    """Return Spearman's correlation of two arrays along their last axis. Where either is constant, it is 0."""
    x, y = (np.apply_along_axis(_centred_ranks, -1, values) for values in (first, second))
    return (x * y).sum(axis=-1) / np.maximum(np.sqrt((x * x).sum(axis=-1) * (y * y).sum(axis=-1)), 1e-9)


def correlation(by_seed: NDArray, pairs: int, *more: Spread) -> Estimate:
    """Estimate the mean of the Spearman correlations `by_seed`, each on this number of word `pairs`.

    The variance is Bonett and Wright's (2000), and any `more` spreads are added. Their variance is of Fisher's z. Here
    it is brought to the scale of ρ by the longer side of their interval.
    """
    value = float(by_seed.mean())
    if pairs <= 3:
        return Estimate(value, [Spread(0, 0)])
    normal = special.ndtri((1 + LEVEL) / 2)
    size = min(abs(value), 1 - 1 / pairs)  # a few pairs can be in perfect order by chance
    longer_side = size - np.tanh(np.arctanh(size) - normal * np.sqrt((1 + size**2 / 2) / (pairs - 3)))
    return Estimate(value, [Spread((longer_side / normal) ** 2, np.inf), *more, *spreads_over_seeds([by_seed])])


def correlation_gap(terms: Sequence[tuple[NDArray, NDArray]], words: NDArray | None = None) -> Estimate:
    """Estimate a Spearman correlation, or the difference of several on the same pairs with the signs in SIGNS.

    Each of the `terms` has its (seed, pair) cosines, and the pairs' ratings. `words` numbers the two words of each
    pair; scores of earlier releases lack them, and their pairs count as independent.
    """
    count, by_seed = len(terms[0][1]), _signed([spearman_rows(*term) for term in terms])
    each = [np.mean([_influences(own, ratings) for own in cosines], axis=0) for cosines, ratings in terms]
    influences, shared = np.sum(_signed(each), axis=0), []
    over_pairs = spread_of_mean(influences)
    if words is not None:
        # A word's vector is as good or bad in all its pairs, which adds their covariances. The sum by word holds each
        # pair's own variance twice, once for each of its words.
        by_word = spread_over_pairs(influences, words)
        shared = [by_word._replace(variance=max(by_word.variance - 2 * over_pairs.variance, 0))]
    if len(terms) == 1:
        return correlation(by_seed[0], count, *shared)
    if count <= MOST_RESAMPLED:
        draws = np.random.default_rng(0).integers(count, size=(RESAMPLES, count))
        drawn = [spearman_rows(cosines[:, draws], ratings[draws]).mean(axis=0) for cosines, ratings in terms]
        # The bootstrap of a few pairs is too narrow, which Student's t makes up for.
        over_pairs = Spread(float(np.sum(_signed(drawn), axis=0).var()), count - 3)
    return Estimate(float(sum(term.mean() for term in by_seed)), [over_pairs, *shared, *spreads_over_seeds(by_seed)])


def _influences(cosines: NDArray, ratings: NDArray) -> NDArray:
    """Return the derivative of Spearman's correlation by each pair's weight."""
    ranks = np.array([_centred_ranks(cosines), _centred_ranks(ratings)])
    x, y = standard = ranks / (deviations := ranks.std(axis=1, keepdims=True).clip(1e-9))
    correlation = float(np.mean(x * y))
    influences = x * y - correlation * (x * x + y * y) / 2
    # A pair also raises the ranks of those above it, and by half as much of those that tie with it.
    for own, other, deviation in zip(standard, standard[::-1], deviations, strict=True):
        level = np.unique(own, return_inverse=True)[1]
        totals = np.bincount(level, other - correlation * own)
        influences += (totals / 2 - totals.cumsum())[level] / deviation
    return influences
