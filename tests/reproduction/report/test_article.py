"""The article says what a study found, whichever way each result comes out."""

import functools
import re
from fnmatch import fnmatchcase

import jinja2
import made_up
import pytest
from bs4 import BeautifulSoup
from jinja2 import nodes
from markdown_it import MarkdownIt
from markupsafe import Markup
from matplotlib.figure import Figure

from studies import OWN, redrawn
from wordspace.reproduction.config.claims import Claim
from wordspace.reproduction.papers import papers
from wordspace.reproduction.report import article as module
from wordspace.reproduction.report.article import JINJA, TEMPLATE, Study, article
from wordspace.reproduction.report.cards import Card
from wordspace.reproduction.report.charts import Picture
from wordspace.reproduction.report.displays import Display, kind_module
from wordspace.reproduction.report.row_labels import row_labels
from wordspace.reproduction.verdicts.judging import judge

MOST_WORDS = 1200
G, T7 = "garten-table*", "norlund-table7"
HALF_THETA = {(f"{T7}*", "* theta"): 0.5}
SGD_LEADS = {(f"{T7}*", "ri-2+vectors cnn pl05"): 80}
# Each study is the papers' own numbers with some changes, and without the tables whose change is None.
STUDIES = {
    "as published": {(f"{T7}*", "ri-10+theta mlp sst"): 80, ("norlund-controls", "ri-10 cnn pl05"): 77.55},
    "reseeded": {
        ("garten-*", ""): None,
        (f"{T7}-75*", ""): None,
        (f"{T7}-seed*", "ri-10+theta cnn pl05"): 76.2,
    },
    "artefacts": {
        **HALF_THETA,
        **SGD_LEADS,
        (f"{T7}-theta", "longer last theta"): 0.95,
        (T7, "ri-10+theta mlp sst"): 73,
        (T7, "ri-10+theta positive"): 0.8,
        (f"{T7}-75-epochs", "* cnn pl05"): 79.9,
        (f"{T7}*", "glove *"): 60,
        ("norlund-table2", "* held_out"): 0.3,
        ("norlund-controls", "tfidf"): 90,
        ("norlund-controls", "ri-10+scalar *"): 90,
        ("garten-table1-as-written", "dvrs-300 s*ic"): 12,
        (G, "dvrs* start"): 0,
        (G, "dvrs* coverage"): 0.8,
        ("garten-table1*", "dvrs-1024 semantic"): 24,
        ("garten-table1*", "sg-1024 syntactic"): 20,
        ("garten-controls*", "cbow-1024 s*ic"): 25,
        ("garten-table3*", "sg-para-50 s*ic"): 70,
        ("garten-table3*", "dvrs-sent s*ic"): 25,
        ("corpus-size", "*=large mlp sst"): 79,
        ("corpus-size", "*=large s*ic"): 66,
    },
    "refuted": {
        **HALF_THETA,
        **SGD_LEADS,
        (f"{T7}-theta", "rescaled theta"): 0.75,
        (f"{T7}*", "ri-10+theta mlp sst"): 70,
        (f"{T7}*", "rand cnn pl05"): 76.1,
        (f"{T7}*", "glove cnn pl05"): 76.2,
        ("norlund-controls", "ri-10+scalar cnn pl05"): 77.55,
        (G, "concat* s*ic"): 5,
    },
    "half rerun": {
        **HALF_THETA,
        **SGD_LEADS,
        (T7, "ri-10+theta mlp sst"): 73,
        (T7, "words large"): 70e6,
        ("garten-table2-as-written", "words large"): 70e6,
    },
    "only Norlund": {
        **HALF_THETA,
        ("garten-*", ""): None,
        (f"{T7}-seed*", ""): None,
        (f"{T7}-sound", "ri-10+theta mlp sst"): 70,
        (T7, "ri-2+vectors cnn pl05"): 77.2,
    },
    "θ overshoots": {
        **HALF_THETA,
        ("garten-*", ""): None,
        (f"{T7}-s*", ""): None,
        (f"{T7}-theta", "longer * theta"): 3,
    },
    "θ reversed": {("garten-*", ""): None, (f"{T7}-*", ""): None, (T7, "* theta"): -1},
    "only Garten": {("norlund-*", ""): None, ("garten-table3", "settings"): True},
    "other settings": {("norlund-*", ""): None, ("*-table[23]*", ""): None, ("garten-*", "settings"): True},
}


@functools.cache
def display(name, changes):
    scores = made_up.scores(name, changes)
    sheet = kind_module(scores).sheet(scores)
    exhibits = kind_module(scores).exhibits(scores, sheet) if name == T7 else ()
    return Display(
        sheet, [one for one in exhibits if isinstance(one, Picture)], outdated=("words large", 70e6) in changes
    )


@functools.cache
def study(name):
    changes = {
        table: tuple((what, value) for (tables, what), value in STUDIES[name].items() if fnmatchcase(table, tables))
        for table in made_up.tables()
    }
    changes = {table: own for table, own in changes.items() if ("", None) not in own}
    tables = {table: made_up.scores(table, own) for table, own in changes.items()}
    shown = {table: display(table, own) for table, own in changes.items()}
    cited = [paper for paper in papers() if any(table.startswith(paper.key) for table in tables)]
    claims = [(paper, judge(claim, tables)) for paper in cited for claim in paper.claims.values()]
    return Study(tables, shown, [Card(number, *one, shown) for number, one in enumerate(claims, 1)])


@functools.cache
def blocks(name):
    return article(study(name), is_trial=False)


def text(name):
    return " ".join(one.caption if isinstance(one, Picture) else one.striptags() for one in blocks(name))


def linked(name):
    """The keys of the claims that a sentence of the article links to with words of its own."""
    numbers = re.findall(r'href="#claim-(\d+)">\D', "".join(block for block in blocks(name) if isinstance(block, str)))
    claims = [card.claim for card in study(name).cards if str(card.number) in numbers]
    return {key for paper in papers() for key, claim in paper.claims.items() if claim in claims}


@pytest.mark.parametrize(
    ("claim", "where"),
    [
        ("small-oracle", {"artefacts"}),
        ("beats-tfidf", {"artefacts"}),
        ("glove-beats-random", {"artefacts", "refuted"}),
        ("best-for-mlp", {"artefacts", "refuted", "half rerun", "only Norlund"}),
        ("updates-leave-cnn", {"artefacts", "refuted", "half rerun", "only Norlund"}),
    ],
)
def test_a_shortfall_is_discussed_where_it_occurs_and_nowhere_else(claim, where):
    assert {name for name in STUDIES if claim in linked(name)} == where


@pytest.mark.parametrize("number", ["73.0%", "79.9%", "12.0%", "66.0%"])
def test_it_quotes_the_studys_own_numbers(number):
    assert number in text("artefacts") and number not in text("as published")


def test_a_study_with_other_settings_quotes_no_result():
    assert "href" not in "".join(blocks("other settings"))


def template():
    return JINJA.parse(TEMPLATE.read_text(encoding="utf-8"))


def test_every_sentence_is_shown_by_some_study():
    """So no condition is always false, as it would be with a misspelled table, row or column."""
    shown = " ".join(map(text, STUDIES))
    pieces = (piece for one in template().find_all(nodes.TemplateData) for piece in re.split(r"\n\n|# ", one.data))
    assert [piece for piece in (Markup(one).striptags() for one in pieces) if piece not in shown] == []


def test_every_cell_that_it_names_is_in_the_full_study(monkeypatch):
    found, cell = [], Study.cell
    monkeypatch.setattr(
        Study, "cell", functools.wraps(cell)(lambda *a, **k: found.append((a[1:], cell(*a, **k))) or found[-1][1])
    )
    article(study("as published"), is_trial=False)
    assert len(found) > 20 and [names for names, number in found if not number] == []


@pytest.mark.parametrize(
    ("source", "error"),
    [
        ("{% if false %}{{ outdatd }}{% endif %}", jinja2.UndefinedError),
        ('{% if claim("garten", "small-parts").hodls %}{% endif %}', jinja2.UndefinedError),
        ('{{ claim("garten", "small-prats") }}', KeyError),
        ('{{ claim("norlund", "theta-helps").effect("mpl") }}', ValueError),
    ],
)
def test_a_misspelled_name_is_an_error(source, error, tmp_path, monkeypatch):
    monkeypatch.setattr(module, "TEMPLATE", tmp_path / "article.jinja")
    module.TEMPLATE.write_text(source)
    with pytest.raises(error):
        article(study("only Garten"), is_trial=False)


def test_a_study_of_one_paper_is_silent_on_the_other():
    assert not re.search("Norlund|PAR-RI|CNN|GloVe", text("only Garten"))
    assert not re.search("Garten|DVRS|oracle", text("only Norlund"))


def test_a_half_rerun_study_quotes_nothing_from_the_twins_of_another_corpus():
    assert f"#{T7}-" not in "".join(one for one in blocks("half rerun") if isinstance(one, str))
    assert f"#{T7}-" in "".join(one for one in blocks("artefacts") if isinstance(one, str))
    assert len(marks("half rerun", 1)) < len(marks("artefacts", 1))


@pytest.mark.parametrize(("words", "ran"), [(123e6, True), (70e6, False)])
def test_no_comparison_spans_two_versions_of_a_corpus(words, ran):
    tables = {T7: made_up.scores(T7, ()), f"{T7}-sound": made_up.scores(f"{T7}-sound", (("words large", words),))}
    compare = {"table": T7, "row": "ri-2", "classifier": "mlp", "score": "sst", "minus": {"table": f"{T7}-sound"}}
    assert bool(judge(Claim(statement="So", compare=compare), tables).comparisons[0].ours) == ran


def test_a_twins_labels_name_only_the_classifiers_that_it_has():
    texts = {name: str(row_labels(made_up.scores(name, ()))) for name in (T7, f"{T7}-theta")}
    assert "MLP" in texts[T7] and "MLP" not in texts[f"{T7}-theta"] and "CNN" in texts[f"{T7}-theta"]


def marks(name, panel):
    plot = next(one for one in blocks(name) if isinstance(one, Picture))
    plot.chart.panels[panel](axes := Figure().add_subplot())
    found = {}
    for line in axes.lines:
        found.setdefault(line.get_label(), []).append(float(line.get_xdata()[0]))
    return found | {"bars": [tuple(bar[:, 0]) for one in axes.collections[2:] for bar in one.get_segments()]}


def test_the_plot_has_our_effects_with_their_intervals_and_the_papers():
    first, second, theirs, bars = marks("artefacts", 1).values()
    assert first[:3] == pytest.approx([73 - 75.13, 77.55 - 76.18, 73 - 77.91], abs=0.01)
    assert second[0] == pytest.approx(78.03 - 75.13, abs=0.01)
    assert theirs[:3] == pytest.approx([78.03 - 75.13, 77.55 - 76.18, 78.03 - 77.91])
    card = study("artefacts").claim("norlund", "theta-helps").card
    assert bars[0] == pytest.approx(card.judgement.comparisons[0].ours.interval())


def most_words(node):
    """Of the branches of a condition, the longest counts."""
    if isinstance(node, list):
        return sum(map(most_words, node))
    if isinstance(node, nodes.If):
        return max(map(most_words, [node.body, node.else_, *(one.body for one in node.elif_)]))
    if isinstance(node, nodes.Template | nodes.Output):
        return most_words(list(node.iter_child_nodes()))
    if isinstance(node, nodes.TemplateData):
        return sum(any(map(str.isalnum, word)) for word in Markup(node.data).striptags().split())
    if isinstance(node, nodes.Assign):
        return 0
    assert isinstance(node, nodes.Expr), "a loop has no bound"
    longer = {"show": 20, "listed": 2, "cause": 6, "strongest": 6}  # a figure has a title and links to its files
    texts = [one.value for one in node.find_all(nodes.Const) if isinstance(one.value, str)]
    names = [one.name for one in (node, *node.find_all(nodes.Name)) if isinstance(one, nodes.Name)]
    return max(1, len(" ".join(texts).split(" ")), *(longer.get(name, 0) for name in names))


def test_no_study_can_make_it_longer_than_the_limit():
    claims = sum(bool(claim.source) for paper in papers() for claim in paper.claims.values())
    bound = most_words(template()) + claims + claims // 2  # a claim's number is in one list, and a reseeded one in two
    assert max(len(text(name).split()) for name in STUDIES) < bound <= MOST_WORDS


@pytest.mark.parametrize(("name", "most"), [("wiki2015", MOST_WORDS), ("smoke", 80)])
def test_the_page_and_the_markdown_have_the_same_short_article(name, most, tmp_path_factory):
    folder = redrawn(name, tmp_path_factory)
    section = BeautifulSoup((folder / "index.html").read_bytes(), "html.parser").select_one("#article")
    readme = (folder / "README.md").read_text(encoding="utf-8").split('<a id="article">')[1].split("\n## ")[1]
    rendered = " ".join(BeautifulSoup(MarkdownIt().render(readme), "html.parser").get_text().split())
    assert 20 < len(rendered.split()) <= most
    assert all(" ".join(one.get_text().split()) in rendered for one in section.select("p, h3"))


def test_a_study_with_no_papers_table_has_none(tmp_path_factory):
    assert 'id="article"' not in (redrawn(OWN, tmp_path_factory) / "index.html").read_text(encoding="utf-8")


def test_an_effect_has_the_digits_of_the_claim_that_it_links_to():
    claim = study("as published").claim("garten", "small-parts")
    gain = claim.card.effect(claim.effect("concat+dvrs-300+sg-300", "sg-300")[0])
    assert gain.removeprefix("+") in text("as published").split()
