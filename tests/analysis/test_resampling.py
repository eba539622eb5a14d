"""`neighbours --resamples`, against plain NumPy on the spaces that it trained."""

import json
from collections import Counter

import numpy as np
import pytest
from conftest import prepared, topical_text
from scipy import stats

import wordspace
from wordspace import WordspaceError
from wordspace.analysis import resampling
from wordspace.corpus.stored import spell


def resampled(corpus, words, **options):
    return wordspace.resampled_neighbours(corpus, words, **{"resamples": 3, "threads": 1} | options)


@pytest.fixture
def spaces(monkeypatch):
    trained = []

    def train(*arguments, **settings):
        trained.append(wordspace.train(*arguments, **settings))
        return trained[-1]

    monkeypatch.setattr(resampling, "train", train)
    return trained


def test_the_figures_are_those_of_the_trained_spaces(corpus, spaces):
    rows = resampled(corpus, ["a0", "B1"], resamples=6, count=12, settings={"dim": 20})
    assert [row["word"] for row in rows] == ["a0"] * 12 + ["B1"] * 12
    assert [space.dim for space in spaces] == [20] * 6
    assert {row["neighbour"] for row in rows[:9]} == {f"a{index}" for index in range(1, 10)}
    for row in rows:
        cosines = [space.similarity(row["word"], row["neighbour"]) for space in spaces]
        interval = stats.t.interval(0.95, 5, np.mean(cosines), np.std(cosines, ddof=1) * np.sqrt(7 / 6))
        expected = np.clip([np.mean(cosines), *interval], -1, 1)
        assert [row["cosine"], row["low"], row["high"]] == pytest.approx(expected, abs=1e-4)
        assert row["top_ten"] == np.mean([row["neighbour"] in dict(space.neighbours(row["word"])) for space in spaces])


def test_the_intervals_hold_the_cosines_of_other_resamples(corpus, spaces):
    rows = resampled(corpus, ["a0", "b0", "c0", "d0"], resamples=20, count=30)
    resampled(corpus, "a0", resamples=10, seed=2)
    held = [
        row["low"] <= space.similarity(row["word"], row["neighbour"]) <= row["high"]
        for row in rows
        for space in spaces[20:]
    ]
    assert 0.9 < np.mean(held) < 0.99


def test_a_resample_is_whole_units_drawn_with_replacement(tmp_path):
    corpus = prepared(
        tmp_path, "\n".join(f"P{n // 2} x. Y{' z' * (n // 2)} p{n // 2}." for n in range(40)), min_count=1
    )
    lines = [tuple(line) for line in spell(corpus.types, corpus.tokens, corpus.paragraphs)]
    for seed in range(3):
        sample = resampling.resample(corpus, corpus.text(), np.arange(0, 81, 4), np.random.default_rng(seed))
        drawn = [tuple(line) for line in spell(sample.types, sample.tokens, sample.paragraphs)]
        assert len(drawn) == 40 and drawn[::2] == drawn[1::2] and set(drawn) < set(lines)
        assert np.diff(sample.sentences)[::2].tolist() == [2] * 40
        counts = Counter(word for line in drawn for word in line)
        assert dict(zip(sample.vocabulary, sample.counts, strict=True)) == counts


def test_documents_are_drawn_whole(spaces, capsys):
    texts = [f"{topical_text(12, seed)}\nfirst{seed} a0\n{topical_text(12)}\nlast{seed} a0" for seed in range(12)]
    resampled(texts, "a0", min_count=1)
    assert "its 12 documents" in capsys.readouterr().err
    for space in spaces:
        held = [[f"{end}{seed}" in space for seed in range(12)] for end in ("first", "last")]
        assert held[0] == held[1] and not all(held[0])


def test_a_word_that_some_resamples_lack_gets_a_note(tmp_path, capsys):
    corpus = prepared(tmp_path, topical_text(120) + "\nonce a0 a1", min_count=5)
    assert resampled(corpus, "once", resamples=12, min_count=1)
    assert "'once' is in only" in capsys.readouterr().err


def test_the_command_takes_a_corpus_or_its_text(corpus, cli):
    rows, options = resampled(corpus, ["a0", "b0"], count=2), ("--resamples", 3, "-n", 2, "--threads", 1)
    assert json.loads(cli("neighbours", corpus.path.parent / "text.txt", "a0", "b0", *options, "--json")) == rows
    word, neighbour, cosine, interval, _ = cli("neighbours", corpus.path, "a0", "b0", *options).split("\t", 4)
    assert (word, neighbour, cosine) == ("a0", rows[0]["neighbour"], f"{rows[0]['cosine']:.3f}")
    assert interval == f"{rows[0]['low']:.3f} to {rows[0]['high']:.3f}"
    assert "add --resamples" in cli("neighbours", corpus.path, "a0", fails=True)
    assert "--seed goes with --resamples" in cli("neighbours", corpus.path, "a0", "--seed", 2, fails=True)


def test_one_long_line_can_be_resampled_and_a_few_lines_cannot(tmp_path):
    assert len(resampled(prepared(tmp_path, topical_text(1200).replace("\n", " ")), "a0")) == 10
    with pytest.raises(WordspaceError, match="too few paragraphs"):
        resampled(prepared(tmp_path, "x y z\n" * 9), "x")


@pytest.mark.parametrize(
    ("words", "options", "message"),
    [
        (["a0", "absent"], {}, "'absent' is not in the vocabulary"),
        ("a0", {"min_count": 10_000}, "it needs 10000 uses"),
        ([], {}, "one or more words"),
        ("a0", {"resamples": 1}, "resamples must be"),
        ("a0", {"model": "other"}, "model must be"),
    ],
)
def test_bad_input_is_refused(corpus, words, options, message):
    with pytest.raises(WordspaceError, match=message):
        resampled(corpus, words, **options)
