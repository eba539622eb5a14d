"""Verdicts on cases worked out by hand, and the claims against the tables that they cite."""

from dataclasses import replace
from math import inf

import numpy as np
import pandas as pd
import pytest
from helpers import ROOT
from wordspace.report.claims import shapes
from wordspace.report.claims.audit import audit, cautions
from wordspace.report.claims.cards import shown_verdict
from wordspace.report.claims.norlund import OTHER_SEED
from wordspace.report.claims.verdicts import Claim, Comparison, Reading
from wordspace.report.statistics import Estimate

from wordspace.study.loading import load_tables


def reading(*values, name="", **options):
    """Each value has a standard error of 1, so its 95% interval reaches 1.96 each way."""
    return Reading(name, [Comparison("", "points", None, value and Estimate(value, 1), **options) for value in values])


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


@pytest.mark.parametrize("fault", ["has_reduced_cell", "has_other_settings"])
def test_only_faithful_cells_refute(fault):
    claim = Claim("", "1", "", [reading(-9, **{fault: True})])
    assert claim.verdict == "cannot tell" and "does not count" in next(cautions(claim))


@pytest.mark.parametrize(
    ("first", "second", "verdict"),
    [
        (-3, -3, "fails"),
        (3, -3, "depends on the reading"),
        (1, -3, "depends on the reading"),
        (None, -3, "cannot tell"),
    ],
)
def test_a_verdict_must_survive_both_readings(first, second, verdict):
    assert Claim("", "1", "", [reading(first, name="a"), reading(second, name="b")]).verdict == verdict


@pytest.mark.parametrize(
    ("ours", "theirs", "rounding", "size"),
    [
        (12.8, 0.2, 0.1, "larger"),
        (5, 1, 1, "alike"),
        (5, 1, 0, "larger"),
        (2, 9, 1, "smaller"),
        (6, 9, 1, "alike"),
        (1, 9, 0, None),
    ],
)
def test_sizes_are_compared(ours, theirs, rounding, size):
    assert Comparison("", "points", theirs, Estimate(ours, 1), rounding=rounding).size == size


def test_a_false_claim_rarely_holds_and_a_true_one_rarely_fails():
    """Twenty differences of 0, which is the hardest case for both errors."""
    verdicts = [reading(*values).verdict for values in np.random.default_rng(0).normal(size=(150, 20))]
    assert verdicts.count("fails") <= 0.05 * 150 and "holds" not in verdicts


def test_the_measures_of_a_profile():
    theta = np.array([0.5, 1.0, 2.5, -1.0])  # at -2, -1, +1, +2
    found = [
        measure(theta)
        for measure in (shapes.excess_at(1), shapes.excess_at(-1), shapes.movement, shapes.bell, shapes.l1_norm)
    ]
    assert found == pytest.approx([2.5 - 0.5 / 3, 1 - 2 / 3, 1, 1.75 + 0.25, 5])


@pytest.fixture(scope="module", params=["smoke", "wiki2015"])
def study(request):
    tables = load_tables(folder := ROOT / "results" / request.param)
    return folder, tables, audit(tables).claims


def test_the_papers_effects_come_from_its_tables(study):
    theirs = {one.description: one.theirs for claim in study[2] for one in claim.comparisons}
    assert theirs["Table 1: Concatenate DVRS-300, SG-300 − SG-300"] == pytest.approx(39 - 30)
    assert theirs["Gain of Concatenate DVRS-300, SG-300 over SG-300: Table 1 − Table 2"] == pytest.approx(9 - 3)
    assert theirs["CNN on SST: SGNS − GloVe"] == pytest.approx(83.44 - 81.56)
    (best,) = [claim for claim in study[2] if claim.statement == "PAR-RI is best for the MLP"]
    assert (
        "own table does not show it for MLP on PL05: PAR-RI − RI; MLP on PL05: PAR-RI − SGD-RI"
        in list(cautions(best))[-1]
    )


@pytest.mark.parametrize(
    ("first", "again", "shown", "caution"),
    [
        ((3, -3), (3, -4), "fails, on this corpus", "it fails too: 1 is −4.00 (−5.96 to −2.04)."),
        (
            (3, -3),
            (3, -2),
            "fails, on this corpus and with one seed",
            "it does not fail: 1 is −2.00 (corrected: −4.24 to +0.24).",
        ),
        ((-3, -3), (3, None), "fails, on this corpus", None),
        ((-3, -3), (None, -4), "fails, on this corpus", "it fails too: 1 is −4.00 (−5.96 to −2.04)."),
        ((3, -3), (-5, -4), "fails, on this corpus", "it fails too: 1 is −4.00 (−5.96 to −2.04)."),
        ((3, 3), (3, -4), "holds", None),
        ((3, 3), (3, 3), "holds", None),
    ],
)
def test_a_failure_says_whether_it_survives_another_seed(first, again, shown, caution):
    first, again = (
        Reading("", [replace(one, description=str(n)) for n, one in enumerate(reading(*values).comparisons)])
        for values in (first, again)
    )
    claim = Claim("", "1", "", [first], depends_on_corpus=True, other_seed=again)
    assert shown_verdict(claim) == shown
    assert list(cautions(claim)) == ([f"With another seed of the word vectors {caution}"] if caution else [])


def test_another_corpus_refutes_no_claim_that_turns_on_it(study):
    on_sentences = ("Wider windows hurt word2vec", "A wider context helps DVRS", "DVRS at two windows")
    for claim in study[2]:
        in_points = all(one.unit == "points" for one in claim.comparisons)
        on_sentiment = claim.paper == "Norlund" and in_points
        assert claim.depends_on_corpus == (on_sentiment or claim.statement.startswith(on_sentences))
    shown = [shown_verdict(Claim("", "1", "", [reading(value)], "", True)) for value in (-3, 3)]
    assert shown == ["fails, on this corpus", "holds"]
    assert shown_verdict(Claim("", "1", "", [reading(-3)])) == "fails"


def test_each_difference_is_that_of_the_cells_that_it_cites(study):
    folder, tables, claims = study
    files = {name: pd.read_csv(folder / f"{scores.stem}.csv") for name, scores in tables.items()}
    checked = 0
    for one in (one for claim in claims for one in claim.comparisons if one.ours and one.unit != "θ"):
        values = []
        for table, row, column in one.cells:
            (value,) = files[table][(files[table].iloc[:, : len(row)] == list(row)).all(axis=1)][column]
            values.append(float(value) * (100 if table.startswith("garten") else 1))
        assert one.ours.value == pytest.approx(np.dot(values, [1, -1, -1, 1][: len(values)]), abs=0.021), (
            one.description
        )
        checked += 1
    assert checked > 100


def test_each_reading_cites_only_tables_that_ran_with_it(study):
    folder, tables, claims = study
    notes = {"with a stop list": "does not mention a stop list", "as written": "with no stop list"}
    for claim in claims:
        for found in (found for found in claim.readings if found.name):
            for table in {cell.table for one in found.comparisons for cell in one.cells if "DVRS" in cell.row[0]}:
                assert notes[found.name] in (folder / f"{tables[table].stem}.md").read_text(encoding="utf-8")


def test_each_failure_on_sentiment_is_repeated_with_another_seed():
    tables = load_tables(ROOT / "results" / "wiki2015")
    failed = [claim for claim in audit(tables).claims if claim.other_seed and claim.verdict == "fails"]
    assert failed
    for claim in failed:
        assert {cell.table for cell in claim.repeats[0].cells} <= set(OTHER_SEED), claim.statement
