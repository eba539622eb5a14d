"""The intervals, against named tests and by simulation."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import stats
from scipy.special import expit

from wordspace import intervals
from wordspace.data.analogies import read_questions
from wordspace.data.bundled import bundled_file
from wordspace.intervals import Runs, Spread
from wordspace.reproduction.scores.gathering import question_structure
from wordspace.reproduction.verdicts.samples import QuestionSet

TRIALS = 1000
ENOUGH = 0.935  # two standard errors of so many trials below 95%


@pytest.fixture(scope="module")
def pairs():
    return QuestionSet(question_structure(read_questions(bundled_file("questions-words.txt")))).pairs


def coverage(estimates, truth):
    return np.mean([abs(estimate.value - truth) <= estimate.margin(0.95) for estimate in estimates])


def test_the_questions_are_built_from_550_pairs(pairs):
    """The sections list 573, and the 23 common capitals stand in two."""
    assert (pairs.shape, len(np.unique(pairs))) == ((19_544, 2), 573 - 23)


def test_the_spread_over_pairs_is_that_of_resampling_them(pairs):
    rng = np.random.default_rng(0)
    right = rng.random(len(pairs)) < expit(rng.normal(0, 1.5, 550)[pairs].sum(axis=1))
    drawn = rng.multinomial(550, np.full(550, 1 / 550), 1000)
    resampled = np.std([np.average(right, weights=counts[pairs].prod(axis=1)) for counts in drawn])
    assert intervals.spread_over_pairs(right, pairs).variance ** 0.5 == pytest.approx(resampled, rel=0.1)
    assert resampled > 3 * stats.sem(right)


@pytest.mark.parametrize(("seeds", "seed_deviation"), [(3, 0), (3, 0.1), (1, 0.1)])
def test_intervals_for_analogies_cover_95_percent(pairs, seeds, seed_deviation):
    """Two models that are equally good over all pairs and seeds. Each pair is easier for one, and each seed luckier."""
    rng, asked = np.random.default_rng(1), pairs[::3]

    def model(seeds, ease):
        logits = (ease + rng.normal(0, 0.7, 550))[asked].sum(axis=1) + rng.normal(0, seed_deviation, (seeds, 1))
        return (rng.random(logits.shape) < expit(logits)).astype(float)

    estimates, naive = [], []
    for _ in range(TRIALS):
        ease = rng.normal(-0.4, 1, 550)
        first, second = model(seeds, ease), model(seeds, ease)
        borrowed = Spread((model(3, ease) - model(3, ease)).mean(axis=1).var(ddof=1), 2) if seeds == 1 else None
        estimates.append(intervals.mean_over_questions([first, second], asked, borrowed))
        naive.append(intervals.mean_over_runs([(first[0] - second[0])[:, None]], False))
    assert ENOUGH <= coverage(estimates, 0) < 0.99
    assert coverage(naive, 0) < 0.7  # as if the questions were independent


@pytest.mark.parametrize(
    ("runs", "predictions"), [((10, 10), True), ((3, 3), True), ((3, 10), True), ((10, 10), False)]
)
def test_intervals_for_sentiment_cover_95_percent(runs, predictions):
    rng = np.random.default_rng(2)

    def cell(count, ease):
        logits = ease + rng.normal(0, 1, 600) + rng.normal(0, 0.1, (count, 1))
        right = 100.0 * (rng.random(logits.shape) < expit(logits))
        return Runs(right.mean(axis=1)[None], right.mean(axis=0) if predictions else None, 600)

    cells = [[cell(count, ease) for count in runs] for ease in rng.normal(1.5, 2, (TRIALS, 600))]
    assert ENOUGH <= coverage([intervals.mean_over_sentences(two) for two in cells], 0) <= (0.99 if predictions else 1)
    truth = np.mean([one.accuracies.mean() for two in cells for one in two])
    assert coverage([intervals.mean_over_sentences([first]) for first, _ in cells], truth) >= ENOUGH


def test_intervals_agree_with_the_named_tests():
    a, b, c = np.random.default_rng(0).normal(size=(3, 10))
    runs = intervals.mean_over_runs([a[:, None], b[:, None]], False)
    expected = stats.ttest_rel(a, b).confidence_interval(0.99)
    assert_allclose([runs.value - runs.margin(0.99), runs.value + runs.margin(0.99)], expected)
    gap = intervals.correlation_gap([(a[None], c), (b[None], c)])
    assert_allclose(gap.value, stats.spearmanr(a, c)[0] - stats.spearmanr(b, c)[0])


def test_runs_that_agree_leave_welchs_test_over_the_words():
    rng = np.random.default_rng(0)
    first, second = rng.normal(size=30), rng.normal(0, 3, size=18)
    found = intervals.mean_over_runs([np.tile(first, (3, 1)), np.tile(second, (3, 1))], True)
    expected = stats.ttest_ind(first, second, equal_var=False).confidence_interval(0.99)
    assert_allclose([found.value - found.margin(0.99), found.value + found.margin(0.99)], expected)
    assert intervals.mean_over_runs([first[None]], True).margin(0.99) == np.inf  # one run shows no spread


@given(st.integers(2, 4), st.floats(0, 0.05), st.integers(0, 99))
def test_an_interval_over_pairs_and_seeds_holds_the_one_over_seeds_alone(seeds, luck, draw):
    rng = np.random.default_rng(draw)
    right = rng.random((seeds, 400)) < 0.3 + rng.normal(0, luck, (seeds, 1))
    found = intervals.mean_over_questions([right], rng.integers(40, size=(400, 2)))
    assert found.margin() >= stats.t.ppf(0.975, seeds - 1) * stats.sem(right.mean(axis=1)) - 1e-12


def test_tied_values_share_a_rank():
    first, second = np.random.default_rng(0).integers(5, size=(2, 3, 40))
    expected = [stats.spearmanr(*row)[0] for row in zip(first, second, strict=True)]
    assert_allclose(intervals.spearman_rows(first, second), expected)


def correlated(rng, truth, shape):
    """Two sets of cosines whose Spearman correlation with the ratings is `truth` in the long run, and the ratings."""
    pearson, ratings = 2 * np.sin(np.pi * truth / 6), rng.normal(size=shape)
    return [pearson * ratings + np.sqrt(1 - pearson**2) * rng.normal(size=shape) for _ in range(2)], ratings


@pytest.mark.parametrize(("truth", "count"), [(0, 8), (0.3, 30), (0.3, 999), (0.75, 30), (0.75, 353)])
def test_intervals_for_a_correlation_cover_95_percent(truth, count):
    (cosines, _), ratings = correlated(np.random.default_rng(3), truth, (TRIALS, count))
    found = intervals.spearman_rows(cosines, ratings)
    assert found[0] == pytest.approx(stats.spearmanr(cosines[0], ratings[0])[0])
    assert ENOUGH <= coverage([intervals.correlation(np.array([one]), count) for one in found], truth) < 0.995


@pytest.mark.parametrize("count", [8, 60])
def test_intervals_for_a_gap_between_correlations_cover_95_percent(count, monkeypatch):
    monkeypatch.setattr(intervals, "RESAMPLES", 100)
    (first, second), ratings = correlated(np.random.default_rng(4), 0.4, (TRIALS, count))
    gaps = [
        intervals.correlation_gap([(a[None], r), (b[None], r)]) for a, b, r in zip(first, second, ratings, strict=True)
    ]
    assert coverage(gaps, 0) >= ENOUGH


def test_one_correlation_allows_for_pairs_that_share_a_word():
    """A poor vector spoils all of a word's pairs, of which there are eight, as in MEN."""
    rng = np.random.default_rng(5)
    words = rng.permutation(np.arange(800) % 100).reshape(-1, 2)

    def sample():
        ratings, kept = rng.normal(size=400), (rng.random(100) > 0.2)[words].all(axis=1)
        return [((np.where(kept, ratings, 0) + rng.normal(0, 0.3, 400))[None], ratings)]

    samples = [sample() for _ in range(TRIALS // 2)]
    by_word, by_pair = ([intervals.correlation_gap(one, known) for one in samples] for known in (words, None))
    truth = np.mean([one.value for one in by_word])
    assert coverage(by_pair, truth) < 0.9 and coverage(by_word, truth) >= ENOUGH


def test_a_row_with_no_right_answer_gets_about_the_exact_binomial_bound(pairs):
    found = intervals.mean_over_questions([np.zeros((1, len(pairs)), bool)], pairs)
    assert found.interval(possible=(0, 1)) == pytest.approx((0, 1 - 0.05 ** (1 / 550)), rel=0.05)


@pytest.mark.parametrize("between_seeds", [0, 0.5])
def test_two_pooled_seeds_cover_the_true_effect(between_seeds):
    """Both share the error of the test sentences, and each has that of its own runs and seed."""
    rng, covered = np.random.default_rng(0), []
    spreads = [intervals.Spread(1, np.inf), intervals.Spread(1, np.inf, of_runs=True)]
    for shared, *own in rng.normal(size=(1500, 3)) * [1, *[(1 + between_seeds**2) ** 0.5] * 2]:
        low, high = intervals.pooled(*(intervals.Estimate(shared + error, spreads) for error in own)).interval()
        covered.append(low < 0 < high)
    assert 0.935 < np.mean(covered) < 0.975
