"""What a reader relies on in any form of the report: its numbers agree, its links hold and its terms are explained."""

import functools
import json
import re
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from helpers import ROOT
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from matplotlib.figure import Figure
from wordspace.report.claims.cards import cards
from wordspace.report.claims.cells import Cells, interval_text
from wordspace.report.claims.verdicts import Claim, Comparison, Reading
from wordspace.report.exhibits import Picture
from wordspace.report.grid import Link
from wordspace.report.statistics import Estimate

from studies import OWN, TRACKED, redrawn
from wordspace.report.figures.charts import PERCENT, Dot, Dots, bounds
from wordspace.report.markdown import markdown_text
from wordspace.report.outline import outline
from wordspace.report.pages import write_report
from wordspace.report.sheet import Sheet
from wordspace.report.tables import simlex
from wordspace.study.config import Heading
from wordspace.study.loading import load_tables

MARKDOWN = MarkdownIt().enable(["table", "strikethrough"])


@functools.cache
def report(study):
    folder = ROOT / "results" / study
    heading, tables = Heading(**json.loads((folder / "provenance.json").read_bytes())["study"]), load_tables(folder)
    return outline(heading, {name: tables[name] for name in heading.tables if name in tables})


def number(text):
    return Decimal(text.replace("−", "-"))


@pytest.mark.parametrize("study", TRACKED)
def test_each_effect_is_the_difference_of_the_cells_that_it_links_to(study):
    shown, checked = report(study), 0
    cells = {entry.anchor: entry for display in shown.displays for row in display.sheet.grid.rows for entry in row}
    for card in shown.cards:
        rows = [row for reading in card.readings for row in reading.grid.rows]
        for one, (_, _, evidence, effect, *_) in zip(card.claim.comparisons, rows, strict=True):
            if one.ours and one.unit != "θ":
                printed = [number(cells[part.anchor].text) for part in evidence.parts if isinstance(part, Link)]
                scale = 100 if card.claim.paper == "Garten" else 1
                assert number(effect.text) == scale * (printed[0] - printed[1] - sum(printed[2:3]) + sum(printed[3:]))
                last_digit = 10.0 ** number(effect.text).as_tuple().exponent
                assert float(number(effect.text)) == pytest.approx(one.ours.value, abs=last_digit * len(printed) / 2)
                checked += 1
        quoted = re.findall(r"The size differs[^:]*: (\S+) against", " ".join(card.notes))
        assert set(quoted) <= {row[3].text for row in rows}
    assert checked > 100


def test_an_effect_of_another_size_is_no_bare_success():
    def card(ours):
        claim = Claim(
            "Garten", "1", "", [Reading("", [Comparison("", "points", 4, Estimate(ours, 0.1))])], "Mind this."
        )
        return cards([claim], Cells())[0]

    assert [card(ours).verdict for ours in (4, 20, 1)] == ["holds", "holds, but larger", "holds, but smaller"]
    assert card(20).notes[0].startswith("The size differs") and card(20).notes[1] == "Mind this."


@given(st.floats(-1, 1), st.floats(1e-3, 1))
def test_a_printed_interval_lies_on_the_side_of_its_outcome(value, error):
    one = Comparison("", "points", None, Estimate(value, error))
    low, high = map(number, interval_text(one).split(" to "))
    assert (low > 0, high < 0) == (one.outcome(1) == "for", one.outcome(1) == "against")


@given(st.lists(st.tuples(st.floats(0, 100), st.floats(0, 50), st.integers(0, 9)), min_size=1, max_size=4))
def test_an_axis_holds_every_mark_and_nothing_impossible(estimates):
    rows = {str(row): {"": Dot(one[0], bounds(Estimate(*one), PERCENT))} for row, one in enumerate(estimates)}
    chart = Dots(rows, "", PERCENT, 2)
    values = [value for dot in chart.dots for value in (dot.value, *(dot.span or ()))]
    assert 0 <= chart.axis.low <= min(values) <= max(values) <= chart.axis.high <= 100
    assert chart.axis.low < chart.axis.high and chart.axis.ticks


def test_only_rows_of_one_group_compete_for_bold():
    frame = pd.DataFrame({"row": list("abcdef"), "x": ["0.2 ± 0.9", "0.3", "0.9", "-1", "-2", "none"], "y": ["1"] * 6})
    grid = Sheet("", "", frame, frame, ranked=("x", "y"), groups=("p", "p", None, "q", "q", "q")).grid
    assert [entry.text for row in grid.rows for entry in row if entry.best] == ["0.3", "−1"]


def test_a_claim_finds_its_cell_in_a_table_of_several_fits():
    frame = pd.DataFrame({"theta": ["a on b: Initial", "a on b: Optimised", "a on c: Initial", "a on c: Optimised"]})
    assert Sheet("", "", frame, frame, keys=("theta",)).row_of(("Optimised",)) == 1


def test_a_control_shows_the_rows_that_it_is_compared_with():
    displays = {display.sheet.stem: display for display in report("smoke").displays}
    control, source = displays["norlund/controls"], displays["norlund/table7"]
    repeated = control.sheet.shown[control.sheet.shown["Embedding"].str.contains("from Table 7")]
    compared = source.sheet.records["embedding"].isin(["RI", "PAR-RI"])
    assert list(repeated["SST"]) == list(source.sheet.shown[compared]["SST"]) != []
    assert len(control.sheet.records) == len(control.sheet.shown) - len(repeated)
    ours, theirs = (one.pictures[0].figure.rows for one in (control, source))
    assert ours["PAR-RI [from Table 7]"]["CNN, SST"] == theirs["PAR-RI"]["CNN, SST"]._replace(theirs=None)
    assert ours["PAR-RI [from Table 7]"]["CNN, SST"].reduced


@pytest.mark.parametrize("study", TRACKED)
def test_each_table_and_claim_explains_its_abbreviations(study):
    shown = report(study)
    places = [(f"{one.sheet.title} {one.sheet.grid.wording}", one.terms) for one in shown.displays]
    places += [(" ".join(one.grid.wording for one in card.readings), card.terms) for card in shown.cards]
    for text, terms in places:
        explained = " ".join(term.name for term in terms)
        assert not [word for word in re.findall(r"\b\w*[A-Z]\w*[A-Z]\w*\b(?!/)|[θρ]", text) if word not in explained]
    labels = dict(next(one for one in shown.displays if one.sheet.stem == "garten/table3").labels)
    assert labels["CBOW sent win 50"].startswith("CBOW (200 dimensions, window 50, ")
    assert labels["Concatenate DVRS sent, DVRS para"] == "The concatenation of DVRS sent and DVRS para."


@pytest.mark.parametrize("study", [*TRACKED, OWN])
def test_markdown_links_only_to_what_git_holds(study, tmp_path_factory):
    folder, links = redrawn(study, tmp_path_factory), 0
    read = functools.cache(lambda path: path.read_text(encoding="utf-8"))
    for page in folder.rglob("*.md"):
        for address in re.findall(r'(?:href|src)="(?!https://doi)([^"]*)"', MARKDOWN.render(read(page))):
            name, _, anchor = address.partition("#")
            file = page.parent / name if name else page
            assert file.is_file() and (not anchor or f'id="{anchor}"' in read(file)), (page, address)
            assert study != "smoke" or file.stem == "figure1" or file.suffix not in (".png", ".pdf", ".html")
            links += 1
    assert links > (5 if study == OWN else 500)


@given(st.text("ab1_*`[]()<>&;#|\\!~$-. ", max_size=15))
def test_any_text_stays_text_in_markdown(text):
    cell = [token for token in MARKDOWN.parse(f"| x |\n| - |\n| {markdown_text(text)} |") if token.type == "inline"][-1]
    assert {child.type for child in cell.children} <= {"text"}
    assert "".join(child.content for child in cell.children) == " ".join(text.split())


def test_a_users_kind_needs_only_a_plain_sheet_and_may_draw_for_itself(tmp_path, monkeypatch):
    frame = pd.DataFrame({"dim": np.array([14, 15])})
    monkeypatch.setattr(simlex, "sheet", lambda scores: Sheet("tables/mine", "Mine", frame, frame))
    monkeypatch.setattr(simlex, "exhibits", lambda scores: [Picture("tables/mine", "By hand", Figure((1, 1)))])
    scores = load_tables(ROOT / "results/smoke")["norlund-table2"]
    own = type(scores)(scores.table.model_copy(update={"name": "mine"}), scores.results, {}, {}, {}, {})
    write_report(Heading(name="s", title="S", tables=("mine",)), {"mine": own}, tmp_path)
    page = (tmp_path / "index.html").read_text(encoding="utf-8")
    assert '<img alt="By hand" src="data:image/png;base64,iVBOR' in page and ">15</th>" in page
