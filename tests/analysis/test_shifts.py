"""`shift`, on made-up text whose changes are known."""

import json
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import wordspace
from wordspace import Corpus, WordspaceError
from wordspace.analysis.corpora import pooled
from wordspace.analysis.noise_floor import InUnits, between_groups, random_splits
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
    assert {row["word"] for row in rows[:4]} == set(SWAP) and len(marked(rows[:4])) >= 3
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
    parts = [written(tmp_path / "folder" / "a.txt", A)]
    corpus = wordspace.prepare(tmp_path / "b.txt", tmp_path / "corpus", min_count=100)
    assert wordspace.shift(parts, corpus, threads=1) == rows
    command = "shift", tmp_path / "folder", corpus.path, "--threads", 1
    assert json.loads(cli(*command, "--json")) == rows
    assert json.loads(cli(*command, "--json", "-n", 3)) == rows[:3]
    lines = cli(*command, "-n", 1).splitlines()
    assert lines[3].startswith(f"{rows[0]['word']}  +{rows[0]['shift']:.3f}, beyond noise, p = ")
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
        ([["a0", "a1"]] * 6, {}, "B has 2;"),
        ([[f"x{a}", f"x{b}"] for a in range(9) for b in range(9)], {}, "no word occurs 5 times beside another in each"),
        (B, {"seed": -1}, "seed must be"),
        (B, {"min_count": 1.5}, "min_count must be"),
        (B, {"by": "party"}, "either two texts"),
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
    both = pooled([a, b])
    lines = list(spell(both.types, both.tokens, both.paragraphs))
    assert ["_".join(line) for line in lines] == ["_".join(line) for side in sides for line in side]
    assert "new_york" in both.types and "los_angeles" not in both.types
    assert both.documents[len(sides[0])] == sum(map(len, lines[: len(sides[0])]))
    assert both.counts.tolist() == np.bincount(both.tokens).tolist() == sorted(both.counts, reverse=True)


def test_a_use_sums_the_words_around_it_within_its_line(corpus):
    uses, text, word = Uses(corpus, 1, 1), corpus.text(), 3
    expected = np.zeros((3, DIM))
    for line in np.split(text.tokens, text.paragraphs[1:-1]):
        for at in np.flatnonzero(line == word):
            before, after = line[:at][::-1][:WINDOW], line[at + 1 :][:WINDOW]
            parts = uses.adjacent[before[:1]], uses.adjacent[after[:1]], uses.around[[*before, *after]]
            expected += [part.sum(axis=0) for part in parts]
    positions, _ = uses.of(word)
    assert uses.sums(positions, np.zeros(len(positions), int), 1).ravel() == pytest.approx(expected.ravel(), abs=1e-3)


def test_the_ratio_from_products_is_that_of_an_analysis_of_variance():
    means, groups = np.random.default_rng(0).normal(size=(12, 1)).astype(np.float32), np.arange(12) % 3
    splits = random_splits(groups, 1)
    _, ratios = between_groups(InUnits(np.arange(12), np.full(12, 7), means), splits)
    expected = [stats.f_oneway(*(means[own > 0, 0] for own in split.T)).statistic for split in splits.swapaxes(0, 1)]
    assert ratios == pytest.approx(expected, rel=1e-3, abs=1e-4)


def speeches(speakers=16, seed=0, swap_from=np.inf):
    """Each speaker has tastes in words, and keeps them in six speeches. From one speaker on, some words are swapped."""
    rng, rows = np.random.default_rng(seed), []
    for speaker, tastes in enumerate(rng.dirichlet(np.full(20, 2), (speakers, 6))):
        swap = SWAP if speaker >= swap_from else {}
        for topics in rng.integers(6, size=(6, 25)):
            lines = [[f"{'abcdef'[topic]}{at}" for at in rng.choice(20, 10, p=tastes[topic])] for topic in topics]
            text = "\n".join(" ".join(swap.get(word, word) for word in line) for line in lines)
            rows.append(
                {
                    "Speaker": f"s{speaker}",
                    "party": "LR"[2 * speaker // speakers],
                    "year": 1900 + 5 * speaker,
                    "text": text,
                }
            )
    return pd.DataFrame(rows)


TABLE = speeches(swap_from=8)


def by_party(table, **options):
    return wordspace.shift(table, **{"by": "party", "unit": "speaker", "threads": 1} | options)


def test_groups_of_a_table_are_compared_by_its_units_in_any_order_and_with_repeats(tmp_path, cli):
    rows = by_party(TABLE)
    assert marked(rows[:4]) == set(SWAP) and {word[0] for word in marked(rows)} <= set("abcd")
    assert {(row["unit"], row["units"], row["group_a"], row["group_b"]) for row in rows} == {("speaker", 16, "L", "R")}
    is_found = stats.false_discovery_control([row["p"] for row in rows]) <= 0.05
    assert [row["beyond_noise"] for row in rows] == is_found.tolist()
    assert by_party(TABLE.sample(frac=1, random_state=0)) == rows
    twice = by_party(pd.concat([TABLE, TABLE]))
    assert marked(twice[:4]) == set(SWAP)
    assert {(row["word"], row["count_a"]) for row in twice} == {(row["word"], row["count_a"]) for row in rows}
    TABLE.to_csv(tmp_path / "t.csv", sep=";", index=False)
    command = "shift", tmp_path / "t.csv", "--by", "party", "--unit", "speaker", "--threads", 1
    assert json.loads(cli(*command, "--json")) == rows
    assert cli(*command).endswith("The unit is the speaker, and there are 16.\n")


@pytest.mark.parametrize("unit", ["speaker", None])
def test_groups_that_do_not_differ_have_no_small_p_values(unit):
    runs = [by_party(speeches(seed=seed), unit=unit) for seed in range(1, 6)]
    assert np.mean([row["p"] < 0.05 for rows in runs for row in rows]) < 0.08
    assert sum(len(marked(rows)) for rows in runs) <= (1 if unit else 6)


def test_too_few_units_mark_nothing(capsys):
    rows = by_party(speeches(6, swap_from=3))
    assert {(row["p"], row["beyond_noise"]) for row in rows} == {(None, False)}
    assert "too few" in capsys.readouterr().err


def test_a_chosen_word_has_its_uses_and_its_course_through_periods(tmp_path):
    changed, same = by_party(TABLE, by="year", step=20, words=["e3", "A0"], figure=tmp_path / "f.svg")
    assert (changed["word"], changed["beyond_noise"], same["beyond_noise"]) == ("a0", True, False)
    assert [own["group"] for own in changed["course"]] == ["1900-1919", "1920-1939", "1940-1959", "1960-1979"]
    assert [own["mean"] for own in changed["course"]] == pytest.approx([-1, -1, 1, 1], abs=0.3)
    assert all(own["low"] < own["mean"] < own["high"] for own in changed["course"])
    text = "\n".join(TABLE.text)
    assert all("a0" in use and use in text for use in changed["uses_a"] + changed["uses_b"]) and changed["uses_b"]
    assert (tmp_path / "f.svg").read_text().endswith("</svg>\n")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"by": "side"}, "no column 'side'; they have 'Speaker', 'party', 'year'"),
        ({"groups": ["L", "X"]}, "no group 'X'"),
        ({"step": 10}, "--step needs whole numbers"),
        ({"words": "absent"}, "'absent' is not in the vocabulary"),
        ({"figure": "f.png"}, "with --words"),
    ],
)
def test_bad_groups_are_refused(options, message):
    with pytest.raises(WordspaceError, match=message):
        by_party(TABLE, **options)
