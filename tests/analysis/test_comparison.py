"""`compare`, against `evaluate` and gensim."""

import json

import numpy as np
import pytest

import wordspace
from wordspace import Vectors

RNG = np.random.default_rng(0)
STEMS = RNG.normal(size=(60, 16))
WORDS = [f"{form}{stem}" for form in "xyz" for stem in range(60)]
TRUE = np.vstack([STEMS, STEMS + RNG.normal(size=16), RNG.normal(size=(60, 16))])  # no question asks about a z
GOOD, POOR = (Vectors(WORDS, TRUE + RNG.normal(0, noise, TRUE.shape)) for noise in (0.3, 0.8))


def only(space, keep):
    words = [word for word in space.words if keep(word)]
    return Vectors(words, space[words])


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder, truth = tmp_path_factory.mktemp("tests"), Vectors(WORDS, TRUE)
    lines = []
    for section, stems in (("things", range(30)), ("gram-forms", range(30, 60))):
        lines += [f": {section}", *(f"x{i} y{i} x{j} y{j}" for i in stems for j in stems if i != j)]
    (folder / "q.txt").write_text("\n".join(lines))
    pairs = [np.random.default_rng(seed).choice(WORDS, 2, replace=False) for seed in range(200)]
    (folder / "p.tsv").write_text("".join(f"{a}\t{b}\t{truth.similarity(a, b):.3f}\n" for a, b in pairs))
    return {"analogies": folder / "q.txt", "similarity": folder / "p.tsv"}


def compared(a, b, **files):
    return {score["section"] or score["score"]: score for score in wordspace.compare(a, b, **files, threads=1)}


def test_with_one_vocabulary_the_scores_are_those_of_evaluate(files):
    found, swapped = compared(GOOD, POOR, **files), compared(POOR, GOOD, **files)
    for side, space in (("a", GOOD), ("b", POOR)):
        own = wordspace.evaluate(space, **files, threads=1)
        expected = {name: own["analogies"][name] for name in ("overall", "semantic", "syntactic")}
        expected |= own["analogies"]["sections"] | {"spearman": own["similarity"]["spearman"]}
        assert {name: score[side] for name, score in found.items()} == pytest.approx(expected)
    for name, score in found.items():
        assert 0 < score["low"] < score["difference"] < score["high"] and score["beyond_noise"]
        assert score["difference"] == pytest.approx(score["a"] - score["b"])
        assert (swapped[name]["low"], swapped[name]["beyond_noise"]) == (pytest.approx(-score["high"]), True)


def test_a_space_equals_itself_within_a_narrow_interval(files):
    for score in compared(GOOD, GOOD, **files).values():
        assert score["difference"] == 0 and not score["beyond_noise"] and 0 < score["high"] == -score["low"] < 0.11


def test_dropping_the_wrong_answers_gains_nothing(files):
    cut = only(POOR, lambda word: word[0] != "z")
    alone = [wordspace.evaluate(space, analogies=files["analogies"])["analogies"]["overall"] for space in (cut, POOR)]
    assert alone[0] > alone[1]
    assert [score["difference"] for score in compared(cut, POOR, **files).values()] == [0] * 6


def test_dropping_words_of_the_test_loses_their_questions_and_gains_no_pairs(files):
    cut = only(POOR, lambda word: int(word[1:]) % 3)
    found, gensim = compared(cut, POOR, **files), cut.to_gensim()
    assert found["overall"]["high"] < 0 and found["overall"]["items"] == 2 * 30 * 29
    assert (found["overall"]["coverage_a"], found["overall"]["coverage_b"]) == (20 * 19 / (30 * 29), 1)
    shared, similarity = found["accuracy_covered"], found["spearman"]
    assert shared["a"] == shared["b"] == pytest.approx(gensim.evaluate_word_analogies(files["analogies"])[0])
    assert similarity["a"] == similarity["b"] == pytest.approx(gensim.evaluate_word_pairs(files["similarity"])[1][0])
    assert similarity["items"] == round(200 * similarity["coverage_a"]) < 200


def test_letter_case_and_the_order_of_rows_do_not_count(files):
    other = Vectors([word.upper() for word in reversed(WORDS)], POOR.matrix[::-1])
    assert compared(GOOD, other, **files) == compared(GOOD, POOR, **files)


def test_the_command_prints_verdicts_and_what_they_cover(files, tmp_path, cli):
    GOOD.save(tmp_path / "good")
    POOR.export(tmp_path / "poor.txt")
    command = ["compare", tmp_path / "poor.txt", tmp_path / "good", *(f"--{key}={path}" for key, path in files.items())]
    assert json.loads(cli(*command, "--json")) == wordspace.compare(POOR, GOOD, **files)
    printed = cli(*command)
    assert printed.count("B is better, beyond noise") == 6 and "does not cover training" in printed
    assert "questions-words.txt: none of its questions" in cli(*command[:3], fails=True)


def test_what_cannot_be_compared_is_refused(files):
    for other, given, cause in (
        (GOOD, {}, "name an analogy file"),
        (only(GOOD, lambda word: word == "x1"), {"similarity": files["similarity"]}, "0 of its 200 pairs"),
        (Vectors(WORDS, np.ones((180, 2))), {"similarity": files["similarity"]}, "the same cosine"),
    ):
        with pytest.raises(wordspace.WordspaceError, match=cause):
            wordspace.compare(GOOD, other, **given)
