"""The rule of judgement, on cases worked out by hand."""

from dataclasses import replace
from math import inf

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordspace.intervals import Estimate, Spread
from wordspace.reproduction.config.claims import Claim
from wordspace.reproduction.report.cards import Card
from wordspace.reproduction.verdicts.rule import Comparison, Finding, Judgement
from wordspace.reproduction.verdicts.samples import PROFILE_MEASURES


def estimate(value):
    """Its standard error is 1, so its 95% interval reaches 1.96 each way."""
    return value and Estimate(value, [Spread(1, inf)])


def reading(*values, name="", **options):
    return Finding(name, [Comparison(str(number), estimate(value), **options) for number, value in enumerate(values)])


def card(*findings, **keys):
    claim = Claim(statement="It is so", table="t", compare={"row": "a", "minus": "b"}, **keys)
    return Card(1, "key", None, Judgement(claim, findings), {})


@pytest.mark.parametrize(
    ("values", "verdict"),
    [
        ([2] * 20, "holds"),  # all must hold, which needs no correction
        ([3, 1.9], "cannot tell"),
        ([3, None], "cannot tell"),
        ([-2], "fails"),
        ([3, -2], "cannot tell"),  # any may refute, so with two the interval reaches 2.24
        ([3, -2.3], "fails"),
        ([None, -2], "cannot tell"),
        ([None, -2.3], "fails"),
    ],
)
def test_the_verdict_rule(values, verdict):
    assert reading(*values).verdict == verdict


@pytest.mark.parametrize(
    ("value", "bounds", "verdict"),
    [
        (1, (-3, 3), "holds"),
        (-1.1, (-3, 3), "cannot tell"),
        (5, (-3, 3), "fails"),
        (-5, (-3, 3), "fails"),
        (-9, (-inf, 1), "holds"),
    ],
)
def test_no_difference_needs_the_interval_within_a_margin(value, bounds, verdict):
    assert reading(value, bounds=bounds).verdict == verdict


@pytest.mark.parametrize("fault", ["reduced", "other_settings"])
def test_only_faithful_cells_refute(fault):
    verdicts = [card(reading(value, **{fault: True})).verdict for value in (-9, 9)]
    assert verdicts == ["cannot tell", "holds, with other settings"]


@pytest.mark.parametrize(
    ("first", "second", "verdict"),
    [
        (-3, -3, "fails"),
        (3, -3, "depends on the reading"),
        (1, -3, "depends on the reading"),
        (None, -3, "cannot tell, cells not run"),
    ],
)
def test_a_verdict_must_survive_both_readings(first, second, verdict):
    assert card(reading(first, name="a"), reading(second, name="b")).verdict == verdict


@pytest.mark.parametrize(
    ("values", "verdict"),
    [
        ((-3, 0.5), "smaller than published, on this corpus"),
        ((-3, -3), "fails, on this corpus"),
        ((-3, 0.5, 3), "depends on the reading"),
        ((-3, 0.5, None), "cannot tell, cells not run"),
        ((-3, 3, None), "depends on the reading"),
    ],
)
def test_a_claim_falls_short_only_if_it_does_under_every_reading(values, verdict):
    readings = (reading(value, name=str(at), theirs=3) for at, value in enumerate(values))
    assert card(*readings, depends_on_corpus=True).verdict == verdict


@pytest.mark.parametrize(
    ("ours", "theirs", "rounding", "size"),
    [
        (12.8, 0.2, 0.1, "larger"),
        (5, 1, 1, "alike"),
        (5, 1, 0, "larger"),
        (2, 9, 1, "smaller"),
        (6, 9, 1, "alike"),
        (1, 9, 0, "smaller"),
        (1, 3, 0.5, None),
    ],
)
def test_sizes_are_compared(ours, theirs, rounding, size):
    assert Comparison("", estimate(ours), theirs, rounding).size == size


@pytest.mark.parametrize(("ours", "theirs", "size"), [(2.5, -0.5, "larger"), (1.7, -0.5, None), (2.5, 0.7, None)])
def test_a_gain_where_the_paper_has_none_is_reported(ours, theirs, size):
    found = card(reading(ours, theirs=theirs, bounds=(-inf, 0.8)), below=0.8)
    assert found.verdict == "cannot tell" and found.judgement.comparisons[0].size == size


def test_a_false_claim_rarely_holds_and_a_true_one_rarely_fails():
    """Twenty differences of 0, which is the hardest case for both errors."""
    verdicts = [reading(*values).verdict for values in np.random.default_rng(0).normal(size=(150, 20))]
    assert verdicts.count("fails") <= 0.05 * 150 and "holds" not in verdicts


def test_the_measures_of_a_profile():
    theta = np.array([0.5, 1.0, 2.5, -1.0])  # at -2, -1, +1, +2
    found = [PROFILE_MEASURES[name][1](theta) for name in ("next", "previous", "movement", "bell", "l1")]
    assert found == pytest.approx([2.5 - 0.5 / 3, 1 - 2 / 3, 1, 1.75 + 0.25, 5])


def test_an_effect_of_another_size_is_no_bare_success():
    verdicts = [card(reading(ours, theirs=10)).verdict for ours in (10, 40, 2.5)]
    assert verdicts == ["holds", "holds, but larger", "holds, but smaller"]


@pytest.mark.parametrize(
    ("values", "verdict"),
    [([0.9], "smaller than published"), ([1.1], "cannot tell"), ([0.9, 5], "cannot tell"), ([-3], "fails")],
)
def test_an_interval_that_rules_out_the_published_effect_is_a_finding(values, verdict):
    assert reading(*values, theirs=3).verdict == verdict


@pytest.mark.parametrize(("baseline", "verdict"), [(3, "holds"), (1, "cannot tell"), (-3, "cannot tell")])
def test_a_claim_is_tested_only_if_its_premise_holds(baseline, verdict):
    premise = {"statement": "B learns", "table": "t", "compare": {"row": "b", "minus": "c"}}
    shown = card(replace(reading(9), premise=reading(baseline)), premise=premise)
    assert (shown.verdict, len([note for note in shown.notes if "B learns" in note])) == (verdict, verdict != "holds")


def test_refuting_comparisons_are_listed_first():
    (sheet,) = card(reading(3, 1, -9, 3)).sheets
    assert [line.entries[0].text for line in sheet.lines] == ["2", "0", "1", "3"]


@given(st.floats(-1, 1), st.floats(1e-3, 1))
def test_a_printed_interval_lies_on_the_side_of_its_outcome(value, error):
    one = Comparison("", Estimate(value, [Spread(error**2, inf)]))
    low, high = (float(end.replace("−", "-")) for end in card(Finding("", [one])).interval(one).split(" to "))
    assert (low > 0, high < 0) == (one.outcome(1) == "for", one.outcome(1) == "against")
