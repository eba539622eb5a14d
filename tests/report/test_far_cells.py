"""The account's list of cells that are far from the paper's, against the tracked tables."""

import pandas as pd
import pytest
from helpers import ROOT
from wordspace.report.far_cells import gaps_on_covered

from wordspace.study.loading import load_tables

RESULTS = ROOT / "results" / "wiki2015"


def test_unknown_words_are_tested_as_a_cause_of_table_1s_low_cells():
    table = pd.read_csv(RESULTS / "garten" / "table1.csv", index_col="model")
    sections = pd.read_csv(RESULTS / "garten" / "table1.sections.csv")
    syntactic, scores = sections.section.str.startswith("gram"), load_tables(RESULTS)["garten-table1"]
    low, still_low = 0, 0
    for subset, chosen in {
        "overall": sections,
        "semantic": sections[~syntactic],
        "syntactic": sections[syntactic],
    }.items():
        for label, own in chosen.groupby("model"):
            theirs = table.loc[label, f"paper_{subset}"]
            gap = 100 * (own.accuracy @ own.questions / (own.coverage @ own.questions) - theirs)
            assert gaps_on_covered(scores, label)[subset] == pytest.approx(gap, abs=0.02)
            is_low = table.loc[label, subset] < theirs - 0.05
            low, still_low = low + is_low, still_low + (is_low and gap < -5)
    account = (RESULTS / "account.md").read_text(encoding="utf-8")
    (line,) = [line for line in account.splitlines() if line.startswith("- [Garten et al., Table 1")]
    assert f" {low} of them below." in line
    assert f" {still_low} would stay that low" in line


def test_less_text_is_tested_as_a_cause_of_table_2s_low_cells():
    small, large = (pd.read_csv(RESULTS / "garten" / f"table{n}.csv", index_col="model") for n in (1, 2))
    gains = pd.concat(
        100 * (large[subset] - small[subset])[large[subset] < large[f"paper_{subset}"] - 0.05]
        for subset in ("overall", "semantic", "syntactic")
    )
    account = (RESULTS / "account.md").read_text(encoding="utf-8")
    assert f"the low cells change by {gains.min():+.1f} to {gains.max():+.1f}." in account


def test_the_corpus_is_tested_as_a_cause_of_sgd_ris_lead():
    small, large = (
        pd.read_csv(RESULTS / "norlund" / f"{name}.csv", index_col=["embedding", "classifier"])
        for name in ("corpus", "table7")
    )
    means = small.pl05_mean.round(2), large.pl05_mean.round(2), large.paper_pl05_mean
    leads = ", ".join(f"{one['SGD-RI', 'CNN'] - one['RI', 'CNN']:+.2f}" for one in means).replace("-", "−")
    assert f"over RI with the CNN on PL05, {leads}" in (RESULTS / "account.md").read_text(encoding="utf-8")


def test_the_papers_sentences_are_tested_as_a_cause_of_table_3s_low_cells():
    table, units = (pd.read_csv(RESULTS / "garten" / f"{name}.csv", index_col="model") for name in ("table3", "units"))
    rows, subsets = [row for row in table.index if "DVRS sent" in row], ["overall", "semantic", "syntactic"]
    theirs = table.loc[rows, [f"paper_{subset}" for subset in subsets]].to_numpy()
    swapped = units.loc[[row.replace("DVRS sent", "reseeded DVRS para") for row in rows]]
    account = (RESULTS / "account.md").read_text(encoding="utf-8").replace("−", "-")
    for ours, words in ((table.loc[rows], "differ from the paper's by"), (swapped, "they differ by")):
        gaps = 100 * (ours[subsets].to_numpy() - theirs)
        assert f"{words} {gaps.min():+.1f} to {gaps.max():+.1f}" in account
    printed = units.overall.round(3)
    gain = printed["Concatenate reseeded DVRS para, DVRS para"] - printed["DVRS para"]
    assert f"DVRS's score by {100 * gain:+.1f}, and joining the two units changes the paper's by +1.7." in account
