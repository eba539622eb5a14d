"""The numbers that the account quotes, against the tables' CSV files."""

import re

import pandas as pd
import pytest
from helpers import ROOT
from markupsafe import Markup

from studies import report, tracked
from wordspace.report.account import account
from wordspace.study.papers import Passage


def table(stem):
    return pd.read_csv(ROOT / f"results/wiki2015/{stem}.csv", index_col=0)


def filled(text):
    shown, tables = report("wiki2015"), tracked("wiki2015")[1]
    paper = shown.papers[0].model_copy(update={"account": [Passage(section="corpus", text=text)]})
    sections = account([paper], [], {}, {name: shown.cards[0].shown[name] for name in tables})
    return [point.text.striptags() for points in sections.values() for point in points]


def numbers(text):
    return [float(number) for number in re.findall(r"-?\d+\.\d+", text.replace("−", "-"))]


def test_a_passage_is_filled_from_the_tables():
    ours, other = table("garten/table1").loc["SG-300"], table("garten/controls").loc["CBOW-300"]
    gaps = [100 * (other[key] - ours[f"paper_{key}"]) for key in ("overall", "semantic", "syntactic")]
    (text,) = filled(
        '{% set one = cell("garten-table1", "sg-300", "semantic") %}{{ one }} {{ one.theirs }} '
        '{{ span(gaps("garten-table1", ["sg-300"], "garten-controls", ["cbow-300"])) }}'
    )
    assert numbers(text)[:2] == pytest.approx([ours["semantic"], ours["paper_semantic"]], abs=6e-4)
    assert numbers(text)[2:] == pytest.approx([min(gaps), max(gaps)], abs=0.06)


@pytest.mark.parametrize(
    "call", ['link("other")', 'cell("garten-table1", "other")', 'gaps("garten-table1", ["other"])']
)
def test_a_passage_whose_numbers_are_missing_is_left_out(call):
    assert filled("It is {{ %s }}." % call) == []  # noqa: UP031


def test_the_tracked_study_has_the_numbers_for_every_passage():
    """A passage may hold a condition, which is taken out here."""
    for paper in report("wiki2015").papers:
        for passage in paper.account:
            assert filled(re.sub(r"\{% if .*?%\}", "{% if true %}", passage.text)), passage.text


@pytest.mark.parametrize("name", ["table1", "table2", "table3"])
def test_the_far_cells_are_counted(name):
    found, subsets = table(f"garten/{name}"), ["overall", "semantic", "syntactic"]
    gaps = found[subsets].to_numpy() - found[[f"paper_{subset}" for subset in subsets]].to_numpy()
    points = [Markup(point.text) for points in report("wiki2015").account.values() for point in points]
    counts = [
        re.search(r"(\d+) of (\d+) cells, (\d+)", one)
        for one in points
        if one.startswith(Markup(f'<a href="#garten-{name}">'))
    ]
    far = (abs(gaps) > 0.05).sum()
    assert [list(map(int, one.groups())) for one in counts] == ([[far, gaps.size, (gaps < -0.05).sum()]] if far else [])
