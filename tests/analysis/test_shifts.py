"""`shift`, on made-up text whose changes are known."""

import json
from collections import Counter

import numpy as np
import pytest
from scipy.spatial.distance import cosine

import wordspace
from wordspace import Corpus, WordspaceError
from wordspace.analysis.corpora import pooled
from wordspace.analysis.noise_floor import split_distances
from wordspace.analysis.uses import DIM, WINDOW, Uses
from wordspace.corpus.stored import spell

SWAP = {"a0": "b0", "b0": "a0", "c1": "d1", "d1": "c1"}


def documents(count, seed):
    """Each line draws on one of six topics. Each document has its own tastes in words, as real ones do."""
    rng, lines = np.random.default_rng(seed), []
    for tastes in rng.dirichlet(np.full(20, 0.5), (count, 6)):
        for topic in rng.integers(6, size=20):
            lines.append([f"{'abcdef'[topic]}{index}" for index in rng.choice(20, 10, p=tastes[topic])])
    return lines


A, B = documents(60, 1), documents(60, 2)
SWAPPED = [[SWAP.get(word, word) for word in line] for line in B]


def written(path, lines, end="\n"):
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(" ".join(line) + end for line in lines))
    return path


@pytest.fixture
def shift(tmp_path):
    def run(a, b, end="\n", **options):
        sides = written(tmp_path / "a.txt", a, end), written(tmp_path / "b.txt", b, end)
        return wordspace.shift(*sides, **{"threads": 1} | options)

    return run


def marked(rows):
    return {row["word"] for row in rows if row["beyond_noise"]}


@pytest.mark.parametrize(("lines_of_a", "end"), [(1200, "\n"), (1200, " "), (300, "\n")])
def test_swapped_words_lead_with_the_neighbours_of_each_side(shift, lines_of_a, end):
    rows = shift(A[:lines_of_a], SWAPPED, end)
    assert marked(rows[:4]) == set(SWAP)
    for row in rows[:4]:
        assert {word[0] for word in row["neighbours_a"]} == {row["word"][0]}
        assert {word[0] for word in row["neighbours_b"]} <= {SWAP[row["word"]][0]}
    counts = [Counter(word for line in side for word in line) for side in (A[:lines_of_a], SWAPPED)]
    for row in rows:
        assert [row["count_a"], row["count_b"]] == [side[row["word"]] for side in counts]
        assert row["shift"] == pytest.approx(row["distance"] - row["floor"])
    assert [row["shift"] for row in rows] == sorted((row["shift"] for row in rows), reverse=True)


@pytest.mark.parametrize("documents_of_b", [60, 12])
def test_few_words_are_marked_between_documents_of_one_source(shift, documents_of_b):
    rows = [row for seed in (3, 4, 5) for row in shift(A, documents(documents_of_b, seed))]
    assert len(rows) > 300 and np.mean([row["beyond_noise"] for row in rows]) < 0.04


def test_words_that_only_became_rare_are_not_marked(shift):
    rng, rare = np.random.default_rng(0), {f"{topic}{index}" for topic in "abcdef" for index in (0, 1)}
    rows = shift(A, [[word for word in line if word not in rare or rng.random() < 0.1] for line in B])
    assert len(rare & {row["word"] for row in rows}) >= 10 and len(rare & marked(rows)) <= 1


def test_the_same_text_twice_gives_no_distance_and_a_note(shift, capsys):
    rows = shift(A, A)
    assert {row["distance"] for row in rows} == {0} and not marked(rows)
    assert "the same text" in capsys.readouterr().err


def test_files_folders_and_corpora_give_what_the_command_prints(shift, tmp_path, cli):
    rows = shift(A, SWAPPED)
    parts = [written(tmp_path / "folder" / f"{start}.txt", A[start : start + 600]) for start in (0, 600)]
    corpus = wordspace.prepare(tmp_path / "b.txt", tmp_path / "corpus", min_count=100)
    assert wordspace.shift(parts, corpus, threads=1) == rows
    command = "shift", tmp_path / "folder", corpus.path, "--threads", 1
    assert json.loads(cli(*command, "--json")) == rows
    assert json.loads(cli(*command, "--json", "-n", 3)) == rows[:3]
    lines = cli(*command, "-n", 1).splitlines()
    assert lines[3] == f"{rows[0]['word']}  +{rows[0]['shift']:.3f}, beyond noise"
    assert lines[5].endswith(" ".join(rows[0]["neighbours_b"]))
    assert lines[-1].startswith(f"{len(marked(rows))} of 120 words")


def test_threads_do_not_change_the_result(shift, monkeypatch):
    monkeypatch.setattr("wordspace.analysis.shifts.WORDS_AT_ONCE", 16)
    single, double = ({row["word"]: row["shift"] for row in shift(A, SWAPPED, threads=threads)} for threads in (1, 2))
    assert single == pytest.approx(double, abs=1e-3)


@pytest.mark.parametrize(
    ("b", "options", "message"),
    [
        ([], {}, r"b\.txt: the corpus is empty"),
        ([["a0", "a1"]] * 6, {}, r"b\.txt: has 12 uses"),
        ([["x", "y"]] * 60, {}, "no word occurs 5 times beside another in each"),
        ([["a0"], ["a1"]] * 60, {}, "no word occurs 5 times beside another in each"),
        (B, {"seed": -1}, "seed must be"),
        (B, {"min_count": 1.5}, "min_count must be"),
        (B, {"window": 2}, "window is no option"),
    ],
)
def test_bad_input_is_refused(shift, b, options, message):
    with pytest.raises(WordspaceError, match=message):
        shift(A, b, **options)


def test_sides_must_exist_and_be_tokenised_alike(tmp_path, cli):
    text = written(tmp_path / "a.txt", A)
    corpus = wordspace.prepare(text, tmp_path / "corpus", tokenizer="whitespace").path
    assert "`--tokenizer whitespace`" in cli("shift", text, corpus, fails=True)
    assert "prepared already" in cli("shift", corpus, corpus, "--keep-case", fails=True)
    assert "absent: no such file" in cli("shift", text, tmp_path / "absent", fails=True)


def test_pooling_keeps_the_text_but_for_phrases_that_one_side_lacks(tmp_path):
    sides = A + [["new", "york"]] * 6 + [["los", "angeles"]] * 6, B + [["new", "york"]] * 6 + [["los", "a0"]]
    a, b = (
        Corpus.from_texts(side, tmp_path / name, phrases=True, min_count=1)
        for side, name in zip(sides, "ab", strict=True)
    )
    assert {"new_york", "los_angeles"} <= set(a.types)
    both, words_of_a = pooled(a, b, 1)
    lines = list(spell(both.types, both.tokens, both.paragraphs))
    assert ["_".join(line) for line in lines] == ["_".join(line) for side in sides for line in side]
    assert "new_york" in both.types and "los_angeles" not in both.types
    assert words_of_a == sum(map(len, lines[: len(sides[0])]))
    assert both.counts.tolist() == np.bincount(both.tokens).tolist() == sorted(both.counts, reverse=True)


def test_a_use_sums_the_words_around_it_within_its_line(corpus):
    uses, text, word = Uses(corpus, 1, 1), corpus.text(), 3
    expected = np.zeros((3, DIM))
    for line in np.split(text.tokens, text.paragraphs[1:-1]):
        for at in np.flatnonzero(line == word):
            before, after = line[:at][::-1][:WINDOW], line[at + 1 :][:WINDOW]
            parts = uses.adjacent[before[:1]], uses.adjacent[after[:1]], uses.around[[*before, *after]]
            expected += [part.sum(axis=0) for part in parts]
    positions = uses.of(word)
    assert uses.sums([positions], [np.zeros(len(positions), int)], 1).ravel() == pytest.approx(
        expected.ravel(), abs=1e-3
    )


def test_distances_from_products_are_those_of_the_summed_sides():
    rng = np.random.default_rng(0)
    sums, in_a = rng.normal(size=(5, 8, 6)), rng.permuted(np.tile(np.arange(8) < 3, (7, 1)), axis=1)
    expected = [[cosine(word[split].sum(axis=0), word[~split].sum(axis=0)) for split in in_a] for word in sums]
    assert split_distances(sums, in_a.astype(float)) == pytest.approx(np.array(expected))
