"""What a reader relies on in any form of the report: its numbers agree, its links hold and its terms are explained."""

import functools
import json
import re
import subprocess
from decimal import Decimal

import pytest
from bs4 import BeautifulSoup
from helpers import ROOT
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from matplotlib.figure import Figure

from studies import AWKWARD, OWN, TRACKED, on_less_text, redrawn, report, tracked
from wordspace.drawing.canvas import Chart, limits, page_images
from wordspace.reproduction.config.claims import Claim
from wordspace.reproduction.report.markdown import markdown_text
from wordspace.reproduction.report.outline import Outline
from wordspace.reproduction.report.sheet import PERCENT, Entry, Line, Sheet
from wordspace.reproduction.studies.loading import Heading
from wordspace.reproduction.tables.base import SUBSETS
from wordspace.reproduction.tables.rows import PRETRAINED
from wordspace.reproduction.verdicts.judging import judge

MARKDOWN = MarkdownIt().enable(["table", "strikethrough"])


def number(text):
    return Decimal(text.replace("−", "-"))


@pytest.mark.parametrize("study", TRACKED)
def test_each_effect_is_the_difference_of_the_cells_that_it_links_to(study, tmp_path_factory):
    page = BeautifulSoup((redrawn(study, tmp_path_factory) / "index.html").read_bytes(), "html.parser")
    cells, checked = {cell["id"]: cell.get_text().split()[0] for cell in page.select("td[id]")}, 0
    findings = [finding for card in report(study).cards for finding in card.judgement.findings]
    # The page puts the deciding comparisons first.
    comparisons = [one for finding in findings for one in sorted(finding.comparisons, key=lambda one: one.description)]
    bodies = page.select(".claim tbody")
    rows = [row for body in bodies for row in sorted(body.select("tr"), key=lambda row: row.th.get_text())]
    for one, row in zip(comparisons, rows, strict=True):
        _, evidence, effect, *_ = row.find_all("td")
        if one.ours and one.unit != "θ" and not one.repeats:
            printed = [number(cells[link["href"][1:]]) for link in evidence.find_all("a")]
            scale, shown = 100 if one.cells[0].score in SUBSETS else 1, number(effect.text)
            assert shown == scale * (printed[0] - printed[1] - sum(printed[2:3]) + sum(printed[3:]))
            assert float(shown) == pytest.approx(
                one.ours.value, abs=10.0 ** shown.as_tuple().exponent * len(printed) / 2
            )
            checked += 1
    assert checked > 100


@given(st.lists(st.floats(0, 100), min_size=1, max_size=4))
def test_an_axis_holds_every_mark_and_nothing_impossible(values):
    low, high = limits(values, PERCENT)
    assert 0 <= low <= min(values) <= max(values) <= high <= 100 and low < high


def test_a_plot_shows_the_intervals_of_its_table():
    display = next(one for one in report("wiki2015").displays if one.sheet.stem == "garten/table1")
    display.pictures[0].chart.panels[1](axes := Figure().add_subplot())
    bars = [end for bar in axes.collections[-1].get_segments() for end in bar[:, 0]]
    assert bars == list(display.sheet.records[["semantic_low", "semantic_high"]].to_numpy().ravel())


def test_a_table_that_sweeps_a_setting_opens_with_the_plot_along_it():
    display = next(one for one in report("wiki2015").displays if one.sheet.stem == "tables/corpus-size")
    assert display.pictures[0].stem.endswith(".sweep-million-words")


def test_only_rows_of_one_group_compete_for_bold():
    rows = zip([0.2, 0.3, 0.9, -1, -2, "none"], ["p", "p", None, "q", "q", "q"], strict=True)
    lines = [
        Line([Entry("", x, "x", 1, ranked=True), Entry("", 1, "y", 1, ranked=True)], group=group) for x, group in rows
    ]
    assert Sheet("", "", lines).best == {(1, 0), (3, 0)}


def test_a_control_shows_the_rows_that_it_is_compared_with():
    sheets = {display.sheet.stem: display.sheet for display in report("smoke").displays}
    control, source = sheets["garten/controls"], sheets["garten/table1"]
    repeated = [line for line in control.lines if line.repeated]
    assert [line.scores[0].value for line in repeated] == [source.lines[5].scores[0].value]
    assert all("Table 1" in line.printed[0].aside for line in repeated)
    assert len(control.records) == len(control.lines) - 1


@pytest.mark.parametrize("study", TRACKED)
def test_each_table_and_claim_explains_its_abbreviations(study):
    shown = report(study)
    tables = [(one.sheet, [term for term in one.terms if term not in one.labels]) for one in shown.displays]
    places = [
        (" ".join([sheet.title, *(line.printed[0].text for line in sheet.lines)]), terms) for sheet, terms in tables
    ]
    places += [(" ".join(one.wording for one in card.sheets), card.terms) for card in shown.cards]
    for text, terms in places:
        explained = " ".join(term.name for term in terms)
        assert not [word for word in re.findall(r"\b\w*[A-Z]\w*[A-Z]\w*\b(?!/)|[θρ]", text) if word not in explained]
    labels = dict(next(one for one in shown.displays if one.sheet.stem == "garten/table3").labels)
    assert re.findall(r"\d+", labels["CBOW sent win 50"])[:2] == ["200", "50"]
    assert all(part in labels["Concatenate DVRS sent, DVRS para"] for part in ("DVRS sent", "DVRS para"))


def test_the_opening_names_our_two_corpora_and_no_baselines_text():
    corpora = report("smoke").corpora
    small, large = (int(words.replace(",", "")) for words in re.findall(r"([\d,]+) words", corpora))
    assert corpora.index("enwik8") < corpora.index("enwik9")
    assert 0 < small < large
    shown = report("recipe")
    assert any(PRETRAINED in note for one in shown.displays for note in one.sheet.notes)
    assert PRETRAINED not in shown.corpora


def test_the_opening_names_the_corpus_of_a_current_table_before_an_earlier_one():
    old, new = "garten-table2", "garten-table3"
    tables = {old: on_less_text(old, 70_000_000), new: tracked("wiki2015")[1][new]}
    text = Outline(Heading(name="mine", title="Mine", tables=(old, new)), tables, {old: ["so"]}).corpora
    assert text.index("123,073,804") < text.index("70,000,000")


@pytest.mark.parametrize(("words", "ran"), [(123_073_804, True), (70_000_000, False)])
def test_no_comparison_spans_two_versions_of_a_corpus(words, ran):
    first, second = "garten-table2", "garten-table3"
    tables = {first: on_less_text(first, words), second: tracked("wiki2015")[1][second]}
    compare = {"table": first, "row": "sg-300", "minus": {"table": second, "row": "dvrs-300"}}
    assert bool(judge(Claim(statement="So", compare=compare), tables).comparisons[0].ours) == ran


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="it needs a clone")
@pytest.mark.parametrize("study", [*TRACKED, "recipe"])
def test_git_ignores_just_the_files_that_the_report_takes_for_untracked(study):
    folder = ROOT / "results" / study
    files = json.loads((folder / "provenance.json").read_bytes())["files"]
    command = ["git", "check-ignore", "--no-index", *files]
    ignored = subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout.split()
    assert ignored == [name for name in files if not report(study).is_tracked(name)] != []


def test_a_pages_image_loses_digits_only_in_its_coordinates():
    label = 'x="0.12345" id="word_1"'
    (svg,), _ = page_images(Chart([lambda axes: axes.set_title(label)]))
    assert f">{label}<" in svg and not re.search(r"\.\d{3}", svg.replace(label, ""))


def test_a_reduced_study_says_so_before_its_scores(tmp_path_factory):
    assert not report("wiki2015").is_trial
    page = BeautifulSoup((redrawn("smoke", tmp_path_factory) / "index.html").read_bytes(), "html.parser")
    assert page.h1.find_next("p").text == report("smoke").study.about


@pytest.mark.parametrize("study", TRACKED)
def test_no_note_shows_a_name_from_the_config(study):
    for display in report(study).displays:
        texts = [*display.sheet.all_notes, *(one.caption for one in display.pictures)]
        assert not re.findall(r"\w@\w|\b(?:sg|cbow|ri|dvrs)-\w+|for (?:mlp|cnn|glove)", " ".join(texts))


@pytest.mark.parametrize("study", [*TRACKED, OWN])
def test_markdown_links_only_to_what_git_holds(study, tmp_path_factory):
    folder, links = redrawn(study, tmp_path_factory), 0
    read = functools.cache(lambda path: path.read_text(encoding="utf-8"))
    for page in folder.rglob("*.md"):
        for address in re.findall(r'(?:href|src)="(?!https://doi)([^"]*)"', MARKDOWN.render(read(page))):
            name, _, anchor = address.partition("#")
            file = page.parent / name if name else page
            assert file.is_file() and (not anchor or f'id="{anchor}"' in read(file)), (page, address)
            assert study == OWN or report(study).is_tracked(file.resolve().relative_to(folder).as_posix())
            links += 1
    assert links > (5 if study == OWN else 500)


@given(st.text("ab1_*`[]()<>&;#|\\!~$-. ", max_size=15))
def test_any_text_stays_text_in_markdown(text):
    tokens = MARKDOWN.parse(f"{markdown_text(text)}\n\n| x |\n| --- |\n| {markdown_text(text)} |")
    texts = [token.children for token in tokens if token.type == "inline" and token.content not in ("", "x")]
    assert {child.type for children in texts for child in children} <= {"text"}
    expected = [" ".join(text.split())] * 2 if text.strip() else []
    assert ["".join(child.content for child in children) for children in texts] == expected


def test_a_users_labels_and_claims_stay_text(tmp_path_factory):
    folder = redrawn(OWN, tmp_path_factory)
    for name in ("README.md", "claims.md"):
        page = BeautifulSoup(MARKDOWN.render((folder / name).read_text(encoding="utf-8")), "html.parser")
        assert AWKWARD["PAR-RI"] in page.get_text() and AWKWARD["RAND"] in page.get_text()
        assert not page.select("i, script, img[src=x], a[href=two]")
