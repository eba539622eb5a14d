"""Estimates whose errors add up all that an experiment samples: word pairs, seeds, runs, sentences and words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import stats

RESAMPLES = 1000


@dataclass(frozen=True)
class Estimate:
    value: float
    error: float
    degrees_of_freedom: float = np.inf

    def margin(self, level: float) -> float:
        """Half the interval. With no spread to go by, it is unbounded."""
        if not (self.error > 0 and self.degrees_of_freedom >= 1):
            return np.inf
        return float(self.error * stats.t.ppf((1 + level) / 2, self.degrees_of_freedom))


class Spread(NamedTuple):
    """What one source adds to the variance of an estimate."""

    variance: float
    degrees_of_freedom: float


def spread_of_mean(values: NDArray) -> Spread:
    return Spread(float(values.var(ddof=1) / len(values)) if len(values) > 1 else 0.0, len(values) - 1)


def summed(value: float, spreads: Iterable[Spread]) -> Estimate:
    """The degrees of freedom are Welch and Satterthwaite's, so a few runs that agree closely cost no certainty."""
    variances, freedoms = np.array(list(spreads), float).T
    measured = freedoms.all() and variances.any()
    freedom = variances.sum() ** 2 / (variances**2 / freedoms).sum() if measured else 0
    return Estimate(float(value), float(np.sqrt(variances.sum())), max(float(freedom), 1) if measured else 0)


def mean_of_runs(values: NDArray) -> Estimate:
    """For differences between runs with the same split and seed, this is the paired t-test."""
    return summed(values.mean(), [spread_of_mean(values)])


def spread_over_pairs(values: NDArray, pairs: NDArray) -> Spread:
    """Of the mean over questions, where the two word pairs of each, in `pairs`, are what is sampled.

    Questions that share a pair are right or wrong together. This is the variance, to first order, of resampling the
    pairs: the sum over pairs of the squared total of their questions' residuals.
    """
    residuals = (values - values.mean()) / len(values)
    second = pairs[:, 1] != pairs[:, 0]
    totals = np.bincount(np.append(pairs[:, 0], pairs[second, 1]), np.append(residuals, residuals[second]))
    count = len(np.unique(pairs))
    return Spread(float(np.square(totals).sum() * count / max(count - 1, 1)), count - 1)


def mean_over_questions(terms: Sequence[NDArray], pairs: NDArray, one_training: Spread | None = None) -> Estimate:
    """The sum of the means of some signed (seed, question) arrays. Those with equally many seeds are paired by seed.

    A term with one seed shows no spread of its own, and adds `one_training`.
    """
    spreads = [spread_over_pairs(sum(term.mean(axis=0) for term in terms), pairs)]  # type: ignore[arg-type]
    for count in sorted({len(term) for term in terms}):
        by_seed = [term.mean(axis=1) for term in terms if len(term) == count]
        if count > 1:
            spreads.append(spread_of_mean(np.sum(by_seed, axis=0)))
        elif one_training:
            spreads.append(one_training._replace(variance=len(by_seed) * one_training.variance))
    return summed(sum(term.mean() for term in terms), spreads)


class Runs(NamedTuple):
    """A classifier's accuracies in percent, as (seed, run), and each test sentence's mean over all of them."""

    accuracies: NDArray
    by_sentence: NDArray | None  # None in scores that kept no predictions
    sentences: int

    @property
    def repeats(self) -> NDArray:
        """The independent trainings: the seeds of the vectors where there are several, and else the runs."""
        return self.accuracies.mean(axis=1) if len(self.accuracies) > 1 else self.accuracies[0]

    @property
    def over_sentences(self) -> Spread:
        if self.by_sentence is not None:
            return spread_of_mean(self.by_sentence)
        mean = self.accuracies.mean()
        return Spread(mean * (100 - mean) / self.sentences, self.sentences - 1)


def accuracy(runs: Runs) -> Estimate:
    return summed(runs.accuracies.mean(), [spread_of_mean(runs.repeats), runs.over_sentences])


def accuracy_gap(first: Runs, second: Runs) -> Estimate:
    """Paired by run and by sentence where both have the same. Unpaired errors are larger, and so on the safe side."""
    if first.accuracies.shape == second.accuracies.shape:
        spreads = [spread_of_mean(first.repeats - second.repeats)]
    else:
        spreads = [spread_of_mean(first.repeats), spread_of_mean(second.repeats)]
    if first.by_sentence is None or second.by_sentence is None or first.sentences != second.sentences:
        spreads += [first.over_sentences, second.over_sentences]
    else:
        spreads.append(spread_of_mean(first.by_sentence - second.by_sentence))
    return summed(first.accuracies.mean() - second.accuracies.mean(), spreads)


def mean_over_runs_and_words(*signed_groups: NDArray) -> Estimate:
    """The sum of the means of some (run, word) arrays, in which both the runs and the words are samples."""
    by_run = np.sum([group.mean(axis=1) for group in signed_groups], axis=0)
    return summed(
        by_run.mean(), [spread_of_mean(by_run), *(spread_of_mean(group.mean(axis=0)) for group in signed_groups)]
    )


def correlation_gap(first: tuple[list[float], list[float]], second: tuple[list[float], list[float]]) -> Estimate:
    """The difference of two Spearman correlations on the same word pairs, with a bootstrap over the pairs."""
    count = len(first[0])
    samples = np.vstack([np.arange(count), np.random.default_rng(0).integers(count, size=(RESAMPLES, count))])

    def correlations(x: list[float], y: list[float]) -> NDArray:
        return stats.pearsonr(
            *(stats.rankdata(np.array(values)[samples], axis=1) for values in (x, y)), axis=1
        ).statistic

    gaps = correlations(*first) - correlations(*second)
    return Estimate(float(gaps[0]), float(np.nanstd(gaps[1:])))
