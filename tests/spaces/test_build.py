"""`wordspace build`, and that the tracked recipe is the one that it uses and that was tuned."""

import json

import numpy as np
import pandas as pd
import pytest
from conftest import prepared, snapshot, topic_gap, topical_text
from helpers import ROOT
from workflows import loaded

import wordspace
from wordspace import settings
from wordspace.data.bundled import bundled_file
from wordspace.data.similarity import read_pairs
from wordspace.models.common.registry import model_module
from wordspace.spaces import recipe


@pytest.fixture(autouse=True)
def no_extra_epochs(monkeypatch):
    monkeypatch.setattr(settings, "ENOUGH_WORDS", 1)


def best_trial(name):
    trials = pd.read_csv(ROOT / "benchmarks/tuning/results" / f"{name}.csv")
    return json.loads(trials.settings[trials["mean"].idxmax()])


def test_the_tuned_peers_have_the_settings_of_the_best_trials():
    rows = [row for row in loaded().studies["recipe"].tables["beyond-peers"].rows if row.label.endswith(", tuned")]
    for row, search in zip(rows, ("cbow", "word2vec", "fasttext"), strict=True):
        best = {"engine": "gensim", "min_count": 5} | best_trial(search)
        assert row.space.settings == type(row.space.settings)(**best)


@pytest.mark.parametrize(
    ("study", "table", "row", "epochs"),
    [("recipe", "beyond-ablation", 0, 8), ("recipe", "beyond-german", 0, 8), ("recipe", "beyond-reviews", 1, 69)],
)
def test_the_tracked_recipe_is_the_one_that_build_uses(study, table, row, epochs):
    tracked = loaded().studies[study].tables[table].rows[row].space
    assert [part.settings for part in tracked.parts] == [
        model_module(part.model).SETTINGS.of(part.settings | {"epochs": epochs}) for part in recipe.PARTS
    ]
    assert list(tracked.weights) == [part.weight for part in recipe.PARTS]
    assert tracked.settings == recipe.FINISH.changed(dim=300)


def test_build_makes_vectors_from_text_that_no_test_set_covers(tmp_path, cli):
    (tmp_path / "text.txt").write_text(topical_text(2500), encoding="utf-8")
    printed = cli("build", tmp_path / "text.txt", "-o", tmp_path / "out", "--dim", 8)
    assert "41 words x 8 dimensions" in printed
    assert printed.splitlines()[-1].startswith("No scores")
    for word, *near in map(str.split, printed.splitlines()[2:6]):
        assert {other[0] for other in near} == {word[0]}
    assert topic_gap(wordspace.load(tmp_path / "out")) > 0.5
    assert sorted(path.name for path in tmp_path.iterdir()) == ["out", "text.txt"]


@pytest.mark.parametrize(("commonest", "is_scored"), [("the of and", True), ("der die und", False)])
def test_only_a_test_set_that_fits_the_text_is_scored(tmp_path, cli, commonest, is_scored):
    words = [word for pair in read_pairs(bundled_file("simlex999.txt")).words[:700] for word in pair]
    (tmp_path / "text.txt").write_text(f"{commonest}\n" * 50 + f"{' '.join(words)}\n" * 2)
    printed = cli("build", tmp_path / "text.txt", "-o", tmp_path / "out", "--dim", 8, "--spelling", "off")
    assert ("simlex999.txt" in printed, "analogies" in printed) == (is_scored, False)


def test_build_reads_as_it_is_told_and_says_what_it_read(tmp_path, capsys):
    (texts := tmp_path / "texts").mkdir()
    (texts / "kept.txt").write_text(topical_text(200).replace(" ", "/"))
    (texts / "draft.txt").write_text("draft/words\n" * 50)
    vectors = wordspace.build(texts, tmp_path / "out", dim=8, exclude="draft*", tokenizer=lambda text: text.split("/"))
    assert "a1" in vectors.words and "draft" not in vectors.words
    printed = capsys.readouterr().err
    assert printed.index("commonest words: the") < printed.index("CBOW") and "draft.txt" in printed


@pytest.mark.parametrize(
    ("most", "given", "lowest"), [(99, None, 2), (24, None, 4), (1, None, 5), (1, 1, 1), (99, 5, 5)]
)
def test_the_default_min_count_is_the_lowest_that_leaves_few_enough_words(tmp_path, monkeypatch, most, given, lowest):
    monkeypatch.setattr(recipe, "MOST_WORDS", most)
    rare = [f"x{count}" for count in range(1, 6) for _ in range(count)]
    common = np.random.default_rng(0).choice([f"w{number}" for number in range(22)], 2000)
    (tmp_path / "text.txt").write_text(" ".join([*common, *rare]))
    vectors = wordspace.build(tmp_path / "text.txt", tmp_path / "out", dim=4, min_count=given)
    assert vectors.words[22:] == [f"x{count}" for count in range(5, lowest - 1, -1)]
    assert vectors.info["corpus"]["min_count"] == lowest


def test_build_starts_from_a_vector_file(tmp_path, cli):
    (tmp_path / "text.txt").write_text(topical_text(300), encoding="utf-8")
    (tmp_path / "old.txt").write_text("The 1 0 0\nwalking 0 1 0\nwalked 0 1 1\n")
    cli("build", tmp_path / "text.txt", "-o", tmp_path / "out", "--dim", 8, "--pretrained", tmp_path / "old.txt")
    vectors = wordspace.load(tmp_path / "out")
    assert (vectors.words[:3], vectors.matrix.shape) == (["the", "walking", "walked"], (43, 8))
    assert vectors.neighbours("walks", 1)[0][0].startswith("walk")


def inflected_text(lines=1500):
    """Two topics in a made-up language, in which each stem has three forms that follow different particles."""
    rng = np.random.default_rng(0)
    stems = np.array(["".join(rng.choice(list("бвгджзклмнпрст"), 6)) for _ in range(60)]).reshape(2, 30)
    forms = [("на", "е"), ("из", "ов"), ("под", "ами")]
    chosen = [(rng.choice(stems[line % 2], 8), rng.integers(3, size=8)) for line in range(lines)]
    text = [[f"{forms[form][0]} {stem}{forms[form][1]}" for stem, form in zip(*line, strict=True)] for line in chosen]
    return stems, "\n".join(map(" ".join, text))


def test_spelling_gives_an_unseen_form_its_stems_topic_in_any_script(tmp_path, cli):
    stems, text = inflected_text()
    (tmp_path / "text.txt").write_text(text, encoding="utf-8")
    cli("build", tmp_path / "text.txt", "-o", tmp_path / "out", "--dim", 16)
    vectors = wordspace.load(tmp_path / "out")
    for topic in stems:
        assert all(f"{stem}у" not in vectors for stem in topic)
        assert all(vectors.neighbours(f"{stem}у", 1)[0][0][:6] in topic for stem in topic)


def test_with_spelling_off_the_letters_of_the_words_change_nothing(tmp_path, cli):
    text = inflected_text(200)[1]
    codes = {word: f"w{number:04}" for number, word in enumerate(sorted(set(text.split())))}
    coded = "\n".join(" ".join(map(codes.get, line.split())) for line in text.splitlines())
    for name, content in (("plain", text), ("coded", coded)):
        (tmp_path / f"{name}.txt").write_text(content, encoding="utf-8")
        cli("build", tmp_path / f"{name}.txt", "-o", tmp_path / name, "--dim", 8, "--spelling", "off", "--threads", 1)
    plain, other = (wordspace.load(tmp_path / name) for name in ("plain", "coded"))
    np.testing.assert_array_equal(plain.matrix, other[map(codes.get, plain.words)])
    assert "not in the vocabulary" in cli("neighbours", tmp_path / "plain", plain.words[-1] + "у", fails=True)


def test_spelling_as_a_word_is_refused_in_python(tmp_path):
    with pytest.raises(wordspace.WordspaceError, match="True or False"):
        wordspace.build(tmp_path / "text.txt", tmp_path / "out", spelling="off")


def test_an_interrupted_build_trains_no_part_twice(tmp_path, monkeypatch):
    (text := tmp_path / "text.txt").write_text(topical_text(300), encoding="utf-8")
    expected = wordspace.build(text, tmp_path / "whole", dim=8, threads=1).matrix
    with monkeypatch.context() as patch:
        patch.setattr(recipe, "blend", lambda *_: (_ for _ in ()).throw(KeyboardInterrupt))
        with pytest.raises(KeyboardInterrupt):
            wordspace.build(text, tmp_path / "out", dim=8, threads=1)
    monkeypatch.setattr(recipe, "train", None)
    np.testing.assert_array_equal(wordspace.build(text, tmp_path / "out", dim=8, threads=1).matrix, expected)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.txt", "-o", "out"], "missing.txt"),
        (["empty.txt", "-o", "out"], "empty"),
        (["text.txt", "-o", "out", "--dim", "0"], "dim must be"),
        (["text.txt", "-o", "text.txt"], "overlaps"),
        (["text.txt", "-o", "corpus"], "something other"),
        (["text.txt", "-o", "out", "--pretrained", "missing.vec"], "missing.vec"),
        (["text.txt", "-o", "out", "--pretrained", "other"], "no word in common"),
        (["text.txt", "-o", "other", "--pretrained", "other"], "overlaps"),
    ],
)
def test_build_refuses_bad_input_and_leaves_nothing(tmp_path, monkeypatch, cli, arguments, cause):
    prepared(tmp_path, topical_text(20))
    (tmp_path / "empty.txt").touch()
    wordspace.Vectors(["stranger"], np.ones((1, 2))).save(tmp_path / "other")
    monkeypatch.chdir(tmp_path)
    before = snapshot(tmp_path), sorted(tmp_path.iterdir())
    assert cause in cli("build", *arguments, fails=True)
    assert (snapshot(tmp_path), sorted(tmp_path.iterdir())) == before
