"""Maps of words: their places, their labels and their fonts."""

import json
import re
from itertools import combinations
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from matplotlib import font_manager
from matplotlib.figure import Figure
from numpy.testing import assert_allclose
from scipy.spatial.distance import pdist

import wordspace
from wordspace import Vectors

pytestmark = pytest.mark.filterwarnings("error")  # Matplotlib warns when it draws a box
UNASSIGNED = "\u0378"  # so no font has it


def space_of(words, dim=5):
    return Vectors(words, np.random.default_rng(0).normal(size=(len(words), dim)))


@pytest.fixture
def saved(monkeypatch):
    """The figures that were saved."""
    figures, save = [], Figure.savefig
    monkeypatch.setattr(Figure, "savefig", lambda self, *a, **k: (figures.append(self), save(self, *a, **k)))
    return figures


def labels(figure):
    return [text.get_text() for text in figure.axes[0].texts]


def glyphs(word, folder):
    """The glyphs of a word's label, from left to right."""
    wordspace.draw_map(space_of([word]), word, folder / "word.svg")
    return re.findall(r'href="#((?!m[0-9a-f]{10})[^"]+)"', (folder / "word.svg").read_text())


@pytest.mark.parametrize(("suffix", "start"), [("png", b"\x89PNG"), ("PDF", b"%PDF"), ("svg", b"<?xml")])
def test_the_command_draws_the_words_and_their_neighbours(tmp_path, cli, suffix, start):
    (space := space_of([f"w{number}" for number in range(99)])).save(tmp_path / "v")
    points = json.loads(cli("map", tmp_path / "v", "W1", "w2", "w1", "-n", 3, "-o", tmp_path / f"a.{suffix}", "--json"))
    nearest = [other for word in ("w1", "w2") for other, _ in space.to_gensim().most_similar(word, topn=3)]
    assert [point["word"] for point in points] == list(dict.fromkeys(["w1", "w2", *nearest]))
    assert all(
        point["near"] == space.to_gensim().most_similar_to_given(point["word"], ["w1", "w2"]) for point in points
    )
    assert wordspace.draw_map(space, ["w1", "w2"], tmp_path / f"b.{suffix}", count=3) == points
    assert (drawn := (tmp_path / f"a.{suffix}").read_bytes()) == (tmp_path / f"b.{suffix}").read_bytes()
    assert drawn.startswith(start)


@pytest.mark.parametrize("count", [2, 3])
def test_distances_that_fit_in_a_plane_are_kept(tmp_path, count):
    space = Vectors(list("abc")[:count], np.array([[1, 0, 0], [1, 2, 0], [1, 0, 3]])[:count])
    places = [(point["x"], point["y"]) for point in wordspace.draw_map(space, "a", tmp_path / "m.svg")]
    assert_allclose(pdist(places), pdist(space.matrix, "cosine"), atol=0.01)


@pytest.mark.parametrize("spread", [1, 0.01, 0])
def test_no_label_covers_another_or_a_dot_or_leaves_the_picture(tmp_path, saved, spread):
    rng = np.random.default_rng(1)
    words = [f"{number}{'Wg' * rng.integers(8)}" for number in range(60)]
    matrix = 1 + rng.normal(0, spread, (60, 5))
    matrix[0] *= -1 if spread else 1  # one word far away presses the others together
    wordspace.draw_map(Vectors(words, matrix), words[:3], tmp_path / "m.png", count=60)
    axes = saved[0].axes[0]
    boxes, dots = [text.get_window_extent() for text in axes.texts], axes.collections[0].get_offsets()
    assert sorted(labels(saved[0])) == sorted(words)
    assert not any(box.overlaps(other) for box, other in combinations(boxes, 2))
    assert not any(box.count_contains(axes.transData.transform(dots)) for box in boxes)
    assert all(saved[0].bbox.count_contains(box.corners()) == 4 for box in boxes)


def test_arabic_is_joined_and_hebrew_runs_from_the_right(tmp_path):
    initial, medial, final = "\ufe91", "\ufef4", "\ufe96"  # the forms that بيت takes
    assert glyphs("بيت", tmp_path) == [glyphs(form, tmp_path)[0] for form in (final, medial, initial)]
    assert glyphs("אבג", tmp_path) == [glyphs(letter, tmp_path)[0] for letter in "גבא"]


@pytest.mark.parametrize("word", ["$x^2$", r"$\frac{$", r"a\$b", "--><&"])
def test_markup_is_plain_text_whatever_the_users_style(tmp_path, word):
    with matplotlib.rc_context({"text.usetex": True}):
        assert len(glyphs(word, tmp_path)) == len(word)
    ElementTree.parse(tmp_path / "word.svg")


def test_what_cannot_be_seen_is_spelled_out(tmp_path, saved):
    shown = {"a\nb": "a<U+000A>b", " ": "<U+0020>", "\u202eab": "<U+202E>ab", "x" * 99: "x" * 39 + "…"}
    wordspace.draw_map(space_of(list(shown)), shown, tmp_path / "m.pdf")
    assert labels(saved[0]) == list(shown.values())


def test_no_box_is_drawn_for_want_of_a_font(tmp_path, saved, capsys):
    space = space_of(["a", f"b{UNASSIGNED}"])
    with pytest.raises(wordspace.WordspaceError, match="no installed font"):
        wordspace.draw_map(space, space.words[1], tmp_path / "m.png")
    assert not list(tmp_path.iterdir())
    wordspace.draw_map(space, "a", tmp_path / "m.png")
    assert labels(saved[0]) == ["a", "b<U+0378>"] and "code points" in capsys.readouterr().err
    wordspace.draw_map(space, space.words[1], tmp_path / "m.svg")
    assert space.words[1] in ElementTree.parse(tmp_path / "m.svg").getroot().itertext()
    assert "its viewer needs" in capsys.readouterr().err


def test_a_font_is_found_though_it_is_newer_than_matplotlibs_list(tmp_path, monkeypatch, capsys, caplog):
    pen, font = TTGlyphPen(None), FontBuilder(1000)
    pen.qCurveTo((0, 0), (500, 0), (250, 700), None)
    pen.closePath()
    font.setupGlyphOrder(names := [".notdef", "letter"])
    font.setupCharacterMap({0x379: "letter"})
    font.setupGlyf(dict.fromkeys(names, pen.glyph()))
    font.setupHorizontalMetrics(dict.fromkeys(names, (600, 0)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Novel", "styleName": "Medium", "psName": "Novel"})
    font.setupOS2(usWeightClass=500)
    font.setupPost()
    font.save(tmp_path / "novel.ttf")
    (tmp_path / "broken.ttf").write_text("no font")
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda: map(str, tmp_path.glob("*.ttf")))
    monkeypatch.setattr(font_manager.fontManager, "ttflist", list(font_manager.fontManager.ttflist))
    assert [glyph.split("-")[0] for glyph in glyphs("a\u0379", tmp_path)] == ["DejaVuSans", "Novel"]
    assert not capsys.readouterr().err and not caplog.records


def test_a_mistake_is_one_line_and_writes_nothing(tmp_path, cli):
    space_of([f"w{number}" for number in range(600)]).save(tmp_path / "v")
    for word, count, name, cause in (
        ("w1", 3, "m.jpg", "a map ends in"),
        ("nothing", 3, "m.png", "not in the vocabulary"),
        ("w1", 500, "m.png", "holds 500 words"),
        ("w1", 3, "v/m.png", "overlaps the input"),
    ):
        assert cause in cli("map", tmp_path / "v", word, "-n", count, "-o", tmp_path / name, fails=True)
    assert [path.name for path in tmp_path.iterdir()] == ["v"]
