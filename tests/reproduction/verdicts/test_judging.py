"""Claims on the tracked scores of the smoke study."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from helpers import ROOT
from workflows import loaded

from wordspace.reproduction.config.claims import Cell, Claim
from wordspace.reproduction.report.cards import Card
from wordspace.reproduction.report.displays import cell_link, displays
from wordspace.reproduction.scores.loading import load_scores
from wordspace.reproduction.verdicts.judging import equally_common, judge
from wordspace.reproduction.verdicts.samples import learned_theta, outcomes, questions_of

FIRST, SECOND = "norlund-table7", "norlund-table7-seed2"


def tables(*names):
    return {name: load_scores(ROOT / f"results/smoke/scores/{name}.json") for name in names}


def test_one_seed_borrows_the_variance_of_differences_between_rows_that_are_related_as_its_own():
    found, variances = tables("garten-table1", "garten-table2"), {True: [], False: []}
    lender = found["garten-table1"]
    (data,) = lender.table.analogies
    asked = questions_of(lender, data).subsets["overall"]
    for rows in combinations(lender.table.rows, 2):
        first, second = (100 * outcomes(lender, row, data)[:, asked].mean(axis=1) for row in rows)
        variances[bool({*rows[0].model_names} & {*rows[1].model_names})].append(np.var(first - second, ddof=1))
    compare = {"row": "sg-300", "minus": ["concat+dvrs-300+sg-300", "dvrs-300"]}
    claim = Claim(statement="So", table="garten-table2", seed_variance_from="garten-table1", compare=compare)
    borrowed = [spread.variance for one in judge(claim, found).comparisons for spread in one.ours.spreads[1:]]
    assert borrowed == pytest.approx([np.mean(variances[True]), np.mean(variances[False])])


@pytest.mark.parametrize(("bound", "readings", "verdict"), [(-90, 1, "holds"), (90, 2, "cannot tell")])
def test_a_failure_waits_for_its_further_test(bound, readings, verdict):
    further = {"name": "wider", "settings": {"dvrs": {"dim": 9}}, "only_after_failure": True}
    compare = {"table": "garten-table2", "row": "dvrs-300", "minus": "dvrs-1024"}
    judged = judge(Claim(statement="So", compare=compare, above=bound, readings=[{}, further]), tables("garten-table2"))
    assert (len(judged.findings), judged.verdict) == (readings, verdict)


@pytest.mark.parametrize(("rows", "ran"), [("dvrs-1024", True), ("dvrs-300", False), ((), False)])
def test_a_reading_may_ask_its_settings_of_some_rows_only(rows, ran):
    compare = {"table": "garten-table2", "row": "dvrs-300", "minus": "dvrs-1024"}
    claim = Claim(statement="So", compare=compare, readings=[{"rows": rows, "settings": {"dvrs": {"dim": 1024}}}])
    assert bool(judge(claim, tables("garten-table2")).comparisons[0].ours) == ran


def test_a_repeat_is_pooled_and_links_to_its_cells():
    found = tables("garten-table2", "garten-table2-as-written")
    compare = {"row": "dvrs-300", "minus": "dvrs-1024"}
    each = [
        judge(Claim(statement="So", table=name, compare=compare), found).comparisons[0].ours.value for name in found
    ]
    claim = Claim(statement="So", table="garten-table2", compare=compare, repeated_in="garten-table2-as-written")
    card = Card(1, "key", None, judge(claim, found), shown := displays(found, ()))
    assert each[0] != card.judgement.comparisons[0].ours.value == pytest.approx(np.mean(each))
    for name in found:
        assert cell_link(shown, Cell((name,), "dvrs-300", "overall")) in card.sheets[0].lines[0].entries[2].text


def test_a_held_out_score_is_that_of_the_table():
    found = tables("beyond-recipe")
    table = pd.read_csv(ROOT / "results/smoke/beyond/recipe.csv").iloc[0]
    for score, expected in (
        ("overall", 100 * table["held_out_overall"]),
        ("simlex", table["simlex_held_out_spearman"]),
    ):
        claim = Claim(statement="So", table="beyond-recipe", score=f"held_out_{score}", compare={"row": "recipe"})
        assert judge(claim, found).comparisons[0].ours.value == pytest.approx(
            float(expected), abs=0.006 if score == "overall" else 1e-4
        )


def test_the_same_jobs_under_other_names_are_no_repeat():
    """A table with `seed: 2` has the jobs of a twin that ran when it had seed 1."""

    def repeats(seed):
        study = loaded({"studies": {"wiki2015": {"seed": seed}}}).studies["wiki2015"]
        ran = {name: load_scores(ROOT / f"results/wiki2015/scores/{name}.json") for name in (FIRST, SECOND)}
        planned = study.tables[FIRST]
        stored = dict(
            zip(
                (one.key for one in planned.results()),
                map(ran[FIRST].__getitem__, ran[FIRST].table.results()),
                strict=True,
            )
        )
        ran[FIRST] = replace(ran[FIRST], table=planned, results=stored)
        compare = {"table": FIRST, "row": "ri-2", "minus": "rand", "score": "sst", "classifier": "cnn"}
        (finding,) = judge(Claim(statement="So", compare=compare, repeated_in=SECOND), ran).findings
        assert finding.comparisons[0].ours
        return bool(finding.comparisons[0].repeats)

    assert repeats(seed=1) and not repeats(seed=2)


def test_a_table_is_no_repeat_of_itself():
    compare = {"table": "garten-table2", "row": "dvrs-300", "minus": "dvrs-1024"}
    claim = Claim(statement="So", compare=compare, above=90, repeated_in="garten-table2")
    (finding,) = judge(claim, tables("garten-table2")).findings
    assert finding.verdict == "fails" and not finding.comparisons[0].repeats


def test_words_are_paired_by_frequency():
    first, second = {"the": 8000, "good": 300, "bad": 220}, {"good": 300, "film": 1500, "life": 230, "plot": 180}
    assert equally_common(first, second) == (["good", "bad"], ["life", "plot"])


def test_at_equal_frequency_only_the_paired_words_count():
    (scores,) = (found := tables("norlund-table7")).values()
    result = scores.table.classifications(scores.table.row("ri-10+theta"), "cnn", scores.table.present[0])[0]
    stored, theta = scores[result]["theta"], learned_theta(scores, result)
    stored["counts"] = [{"the": 900, "good": 10, "show": 12}.get(word, 1) for word in stored["watched"]]
    cell = {"table": scores.name, "row": "ri-10+theta", "classifier": "cnn", "score": "pl05", "profile": "movement"}
    compare = {"words": ["the", "good"], "minus": {"words": ["show", "tv"]}}
    (one,) = judge(Claim(statement="So", compare=compare, equal_frequency=True, **cell), found).comparisons
    assert one.ours.value == pytest.approx(np.abs(theta["good"] - 1).mean() - np.abs(theta["show"] - 1).mean())
