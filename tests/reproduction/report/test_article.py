"""An article quotes a study's numbers, and is not drawn if its verdicts have changed."""

import re

import pandas as pd
import pytest
from bs4 import BeautifulSoup
from helpers import ROOT
from markdown_it import MarkdownIt
from matplotlib.figure import Figure
from workflows import loaded

from studies import OWN, redrawn, report, tracked
from wordspace import WordspaceError
from wordspace.reproduction.config.claims import Claim
from wordspace.reproduction.report.charts import Picture
from wordspace.reproduction.report.outline import Outline
from wordspace.reproduction.report.readings import readings_display
from wordspace.reproduction.report.row_labels import row_labels
from wordspace.reproduction.studies.loading import Heading

TABLE = "garten-table2"
CLAIM = Claim(statement="So", table=TABLE, above=-50, compare={"row": "sg-300", "minus": "dvrs-300"})


def drawn(text, *more_tables):
    heading = Heading(name="s", title="S", tables=(TABLE, *more_tables), claims={"mine": CLAIM}, article=text)
    return Outline(heading, {TABLE: tracked("smoke")[1][TABLE]}, {}).article


def test_it_quotes_the_numbers_of_the_tables():
    scores = pd.read_csv(ROOT / "results/smoke/garten/table2.csv", index_col="model")["overall"]
    text = f"""**A** {{{{ cell("{TABLE}", "sg-300") }}}} {{{{ cell("{TABLE}", "sg-300", papers=true) }}}}
        {{{{ effect("mine") }}}} {{{{ claim("mine", "holds", "so") }}}}"""
    (block,) = drawn(text)
    ours, theirs, effect, low, high, _ = map(float, re.findall(r"-?[\d.]+", block.striptags().replace("−", "-")))
    assert (ours, theirs) == (pytest.approx(100 * scores["SG-300"], abs=0.06), 64)
    assert low < effect == pytest.approx(100 * (scores["SG-300"] - scores["DVRS-300"]), abs=0.11) and effect < high
    assert block.startswith("<p><b>A</b>") and '<a href="#claim-1">so</a>' in block


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{{ claim("mine", "fails", "x") }}', "takes the verdict on mine for “fails”, and that is “holds”"),
        ('{{ count("fails", 7) }}', "describes 7 claims"),
        ('{{ claim("mien", "holds", "x") }}', "unknown claim 'mien'"),
        ('{{ cell("garten-table2", "sg-301") }}', "sg-301"),
        ('{{ effect("mine", "mlp") }}', "0 comparisons"),
        ("{{ cel }}", "cel"),
        ("![](nothing)", "unknown figure"),
        ("{{ cell.__self__.tables }}", "unsafe"),
    ],
)
def test_it_is_not_drawn_if_it_no_longer_fits(text, cause):
    with pytest.raises(WordspaceError, match=cause):
        drawn(text)


def test_a_study_that_is_half_run_opens_with_the_plot_instead():
    (plot,) = drawn('{{ cell("garten-table1", "sg-300") }}', "garten-table1")
    assert plot.stem == "overview"


def test_its_text_stays_text():
    (block,) = drawn('<script>x</script> {{ "<img src=x>" | safe }} <a href="javascript:x">y</a>')
    assert [tag.name for tag in BeautifulSoup(block, "html.parser").find_all()] == ["p"]


@pytest.mark.parametrize("study", ["wiki2015", "recipe"])
def test_a_tracked_study_is_drawn_with_todays_article(study):
    assert tracked(study)[0] == loaded().studies[study].heading
    assert 100 < len(" ".join(one.striptags() for one in report(study).article if isinstance(one, str)).split()) < 1200


def test_a_run_with_overrides_has_no_article():
    assert loaded({"studies": {"wiki2015": {"seed": 2}}}).studies["wiki2015"].heading.article == ""


def test_the_page_and_the_short_first_page_have_the_same_article(tmp_path_factory):
    folder = redrawn("wiki2015", tmp_path_factory)
    section = BeautifulSoup((folder / "index.html").read_bytes(), "html.parser").select_one("#article")
    readme = (folder / "README.md").read_text(encoding="utf-8")
    rendered = " ".join(BeautifulSoup(MarkdownIt().render(readme), "html.parser").get_text().split())
    assert len(readme.split()) <= 8000
    assert all(" ".join(one.get_text().split()) in rendered for one in section.select("p, h3"))


def test_any_other_study_opens_with_the_plot_or_with_nothing(tmp_path_factory):
    assert [type(block) for block in report("smoke").article] == [Picture]
    assert 'id="article"' not in (redrawn(OWN, tmp_path_factory) / "index.html").read_text(encoding="utf-8")


def test_the_plot_has_our_effects_beside_the_papers_and_a_mark_for_each_reading():
    shown, marks = report("wiki2015"), {}
    plot = next(one for one in shown.pictures if one.stem == "overview")
    for draw in reversed(plot.chart.panels):
        draw(axes := Figure().add_subplot())
        marks |= {line.get_label(): line for line in reversed(axes.lines)}
    card = next(card for card in shown.cards if card.key == "garten.small-parts")
    first = card.comparison("concat+dvrs-300+sg-300", "sg-300")[0]
    assert [marks[name].get_xdata()[0] for name in ("Ours", "The paper's")] == pytest.approx([first.ours.value, 9])
    assert tuple(axes.collections[2].get_segments()[0][:, 0]) == pytest.approx(first.ours.interval())
    assert len({mark.get_marker() for mark in marks.values()}) == len(marks) == 4
    assert "12,424,910 words" in plot.caption


def test_the_distance_under_each_reading_follows_from_the_tables_files():
    distances = pd.read_csv(ROOT / "results/smoke/garten/readings.csv")["garten-table1"]
    for at, name in {0: "table1-as-written", 1: "table1", 4: "table1-cbow"}.items():
        table = pd.read_csv(ROOT / f"results/smoke/garten/{name}.csv")
        gaps = table[["semantic", "syntactic"]].to_numpy() - table[["paper_semantic", "paper_syntactic"]].to_numpy()
        assert float(distances[at]) == pytest.approx(100 * (gaps**2).mean() ** 0.5, abs=0.01)
    assert list(distances[[2, 5]]) == ["not run", "no change"]


def test_a_paper_whose_readings_have_not_run_gets_no_such_table():
    shown = report("smoke")
    displays = {one.table: one for one in shown.displays if one.table == TABLE}
    assert readings_display(shown.papers[0], {TABLE: tracked("smoke")[1][TABLE]}, displays) is None


def test_a_twins_labels_name_only_the_classifiers_that_it_has():
    main, twin = (str(row_labels(tracked("wiki2015")[1][f"norlund-table7{name}"])) for name in ("", "-theta"))
    assert "MLP" in main and "MLP" not in twin and "CNN" in twin
