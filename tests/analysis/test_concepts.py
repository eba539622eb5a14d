"""`score`, against plain NumPy, SciPy's intervals and gensim."""

import json

import numpy as np
import pandas as pd
import pytest
from conftest import topical_text
from scipy import stats

import wordspace
from wordspace import Vectors, WordspaceError

TABLE = pd.DataFrame({"who": np.arange(80) // 8, "topic": list("abcd") * 20, "text": topical_text(80, 3).split("\n")})


@pytest.fixture(scope="module")
def vectors(corpus, tmp_path_factory):
    return wordspace.train("ppmi", corpus, tmp_path_factory.mktemp("concepts") / "vectors", dim=10)


def test_a_score_is_the_cosine_of_a_documents_mean_vector(vectors):
    peer = vectors.to_gensim()
    documents = [peer.get_mean_vector(vectors.lookup.words(text), post_normalize=True) for text in TABLE.text]
    concept, other = (peer.get_mean_vector(words, post_normalize=True) for words in (["a0", "a1"], ["b0"]))
    for against, axis in ((None, concept), ("b0", concept - other)):
        found = pd.DataFrame(wordspace.score(vectors, TABLE, ["A0", "a1"], against=against)["documents"])
        assert found.score.tolist() == pytest.approx(documents @ axis / np.linalg.norm(axis), abs=1e-5)
        assert found.topic.tolist() == TABLE.topic.tolist()


def test_a_groups_interval_is_students_over_its_units(vectors):
    found = wordspace.score(vectors, TABLE, "a0", by="topic", unit="who")
    means = pd.DataFrame(found["documents"]).groupby(["topic", "who"]).score.mean()
    assert [(own["group"], own["units"], own["documents"]) for own in found["groups"]] == [(t, 10, 20) for t in "abcd"]
    for own in found["groups"]:
        interval = stats.ttest_1samp(means[own["group"]], 0).confidence_interval()
        assert [own["low"], own["high"]] == pytest.approx(interval)


def test_a_document_without_known_words_keeps_its_row_and_has_no_score():
    table = pd.DataFrame({"score": [5, 4, 3], "text": ["up up down", None, "unknown"]})
    rows = wordspace.score(Vectors(["up", "down"], np.eye(2)), table, "up")["documents"]
    assert [list(row.values()) for row in rows] == [["5", 3, pytest.approx(0.8**0.5)], ["4", 0, None], ["3", 0, None]]
    assert list(rows[0]) == ["their_score", "words", "score"]


def test_the_command_writes_the_table_and_the_figure(vectors, tmp_path, cli):
    TABLE.assign(note="=1+1").to_csv(texts := tmp_path / "t.csv", index=False)
    command = "score", vectors.path, texts, "--words", "a0", "a1", "--against", "b0", "--by", "topic"
    expected = wordspace.score(vectors, texts, ["a0", "a1"], against="b0", by="topic")
    assert json.loads(cli(*command, "--json")) == expected
    printed = cli(*command, "-o", tmp_path / "s.csv", "--figure", tmp_path / "s.png")
    assert printed.splitlines()[1].startswith(f"a\t{expected['groups'][0]['mean']:.3f}")
    written = pd.read_csv(tmp_path / "s.csv")
    assert written.score.tolist() == pytest.approx([row["score"] for row in expected["documents"]], abs=1e-4)
    assert set(written.note) == {"'=1+1"} and (tmp_path / "s.png").read_bytes().startswith(b"\x89PNG")
    assert "t.csv" in cli(*command, "-o", texts, fails=True)


@pytest.mark.parametrize(
    ("words", "options", "message"),
    [
        ([], {}, "one or more words"),
        ("absent", {}, "not in the vocabulary"),
        ("a0", {"against": "A0"}, "no axis"),
        ("a0", {"unit": "who"}, "with --by"),
    ],
)
def test_bad_input_is_refused(vectors, words, options, message):
    with pytest.raises(WordspaceError, match=message):
        wordspace.score(vectors, TABLE, words, **options)


def test_neighbours_of_a_vector_or_of_added_words_are_gensims(vectors, cli):
    peer = vectors.to_gensim()
    for found, expected in [
        (vectors.neighbours("a0", plus=["b0", "b1"], minus="c0"), peer.most_similar(["a0", "b0", "b1"], ["c0"])),
        (vectors.neighbours(3 * vectors["a0"]), peer.most_similar([vectors["a0"]])),
    ]:
        assert dict(found) == pytest.approx(dict(expected), abs=1e-5)
    printed = cli("neighbours", vectors.path, "a0", "--plus", "b0", "b1", "--minus", "c0")
    assert printed.split()[::2] == [word for word, _ in peer.most_similar(["a0", "b0", "b1"], ["c0"])]
    with pytest.raises(WordspaceError, match="10 finite numbers"):
        vectors.neighbours(np.ones(3))
