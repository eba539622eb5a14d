"""Estimates with standard errors, for each unit that the experiments sample: questions, runs, pairs and words."""

from dataclasses import dataclass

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


def share_of_questions(right: NDArray) -> Estimate:
    return Estimate(float(right.mean()), float(right.std() / np.sqrt(len(right))))


def paired_questions(differences: NDArray) -> Estimate:
    """For two models, value / error is McNemar's statistic, (b - c) / sqrt(b + c)."""
    return Estimate(float(differences.mean()), float(np.sqrt(np.square(differences).sum()) / len(differences)))


def mean_of_runs(values: NDArray) -> Estimate:
    """For differences between runs with the same split and seed, this is the paired t-test."""
    return Estimate(float(values.mean()), float(stats.sem(values)) if len(values) > 1 else 0.0, len(values) - 1)


def mean_over_runs_and_words(*signed_groups: NDArray) -> Estimate:
    """The sum of the means of some (run, word) arrays, in which both the runs and the words are samples.

    The degrees of freedom are Welch and Satterthwaite's, so a few runs that agree closely cost no certainty.
    """
    by_run = mean_of_runs(np.sum([group.mean(axis=1) for group in signed_groups], axis=0))
    parts = [by_run, *(mean_of_runs(group.mean(axis=0)) for group in signed_groups)]
    variances, freedoms = np.array([(part.error**2, part.degrees_of_freedom) for part in parts]).T
    measured = freedoms.all() and variances.any()
    freedom = variances.sum() ** 2 / (variances**2 / freedoms).sum() if measured else 0
    return Estimate(by_run.value, float(np.sqrt(variances.sum())), float(freedom))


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
