"""The intervals of `compare` cover 95%, by simulation. The true difference is that of a very large test."""

from itertools import product

import numpy as np
import pytest
from scipy import stats
from scipy.special import expit

from wordspace import intervals
from wordspace.analysis.differences import accuracy_difference, spearman_difference
from wordspace.data.analogies import read_questions
from wordspace.data.bundled import bundled_file
from wordspace.data.numbering import numbered

TRIALS = 1000
ENOUGH = 0.935  # two standard errors of so many trials below 95%
EQUAL, UNEQUAL, WEAK = (-0.4, -0.4), (0, -0.6), (-2, -3)  # two spaces' skills
HUGE_TEST = np.arange(400_000).reshape(-1, 2)


def covering(estimates, truth):
    return np.mean([abs(estimate.value - truth) <= estimate.margin() for estimate in estimates])


@pytest.fixture(scope="module")
def designs():
    questions = read_questions(bundled_file("questions-words.txt"))
    pairs = numbered((words[:2], words[2:]) for words in questions.words)
    return {"file": pairs[::4], "section": pairs[np.array(questions.sections) == "family"], "tiny": HUGE_TEST[:8]}


@pytest.mark.parametrize(
    ("design", "skills"), [("file", UNEQUAL), *product(["section", "tiny"], [EQUAL, UNEQUAL, WEAK])], ids=str
)
def test_intervals_for_accuracy_cover_95_percent(designs, design, skills):
    """A word pair is easy or hard for both spaces, and more so for one of them."""
    rng, pairs = np.random.default_rng(0), designs[design]

    def outcomes(pairs):
        ease = rng.normal(0, 1, pairs.max() + 1)
        logits = [(ease + rng.normal(skill, 0.7, len(ease)))[pairs].sum(axis=1) for skill in skills]
        return rng.random((2, len(pairs))) < expit(logits)

    truth, trials = -np.diff(outcomes(HUGE_TEST).mean(axis=1))[0], [outcomes(pairs) for _ in range(TRIALS)]
    found = covering([accuracy_difference(*trial, pairs) for trial in trials], truth)
    assert found >= ENOUGH
    if design == "file":
        independent = [intervals.mean_over_runs([(1.0 * a - b)[:, None]], False) for a, b in trials]
        assert found < 0.99 and covering(independent, truth) < 0.8


@pytest.mark.parametrize(("count", "vocabulary"), [(20, 20), (1200, 300), (1200, 2400)])
def test_intervals_for_spearman_cover_95_percent(count, vocabulary, monkeypatch):
    """Each space has a poor vector for some words, which spoils all their pairs. MEN has each word in eight pairs."""
    monkeypatch.setattr(intervals, "RESAMPLES", 50)
    rng = np.random.default_rng(1)
    words = rng.permutation(np.arange(2 * count) % vocabulary).reshape(-1, 2)

    def sample(words):
        ratings, size = rng.normal(size=len(words)), words.max() + 1
        kept = [(rng.random(size) > poor)[words].all(axis=1) for poor in (0.1, 0.2)]
        return *(np.where(own, ratings, 0) + rng.normal(0, 0.6, len(words)) for own in kept), ratings.round(1)

    a, b, ratings = sample(HUGE_TEST)
    truth = stats.spearmanr(a, ratings).statistic - stats.spearmanr(b, ratings).statistic
    estimates = [spearman_difference(*sample(words), words) for _ in range(TRIALS)]
    assert ENOUGH <= covering(estimates, truth) < (0.98 if count > 1000 else 1)
    if vocabulary == 300:
        assert covering([intervals.Estimate(found.value, found.spreads[:1]) for found in estimates], truth) < 0.92


def test_the_variance_of_many_pairs_is_the_bootstraps(monkeypatch):
    ratings, *errors = np.random.default_rng(2).normal(size=(3, intervals.MOST_RESAMPLED))
    arguments = (ratings + errors[0], ratings + 2 * errors[1], ratings, HUGE_TEST[: len(ratings)])
    resampled = spearman_difference(*arguments)
    monkeypatch.setattr(intervals, "MOST_RESAMPLED", 0)
    assert spearman_difference(*arguments).margin() == pytest.approx(resampled.margin(), rel=0.07)


def test_a_pairs_influence_is_what_a_further_copy_of_it_changes():
    ratings, errors = np.random.default_rng(3).normal(size=(2, 20))
    cosines, ratings = np.tile(ratings + errors, 500), np.tile(ratings.round(), 500)
    correlation, influences = stats.spearmanr(cosines, ratings)[0], intervals._influences(cosines, ratings)
    changed = [stats.spearmanr(np.append(cosines, cosines[at]), np.append(ratings, ratings[at]))[0] for at in range(20)]
    assert influences[:20] == pytest.approx((np.array(changed) - correlation) * len(ratings), abs=0.005)
