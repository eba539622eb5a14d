"""Look-ups as in gensim, the union of vocabularies, and training that cannot learn."""

import numpy as np
import pytest
from conftest import prepared
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import ortho_group

import wordspace
from wordspace import Vectors, WordspaceError
from wordspace.kernels.rows import unit

WORDS = [f"w{number}" for number in range(60)]
SPACE = Vectors(WORDS, np.random.default_rng(0).normal(size=(60, 8)))


def test_lookups_agree_with_gensim(tmp_path, cli):
    theirs = SPACE.to_gensim()
    assert (len(SPACE), list(SPACE), "W3" in SPACE, "x" in SPACE, 3 in SPACE) == (60, WORDS, True, False, False)
    assert_array_equal(SPACE["W3"], theirs["w3"])
    assert_array_equal(SPACE[["w3", "w1"]], theirs[["w3", "w1"]])
    assert SPACE.similarity("w1", "w2") == pytest.approx(theirs.similarity("w1", "w2"), abs=1e-6)
    SPACE.save(tmp_path / "v")
    expected = [f"{word}\t{cosine:.3f}" for word, cosine in theirs.most_similar(["w2", "w3"], ["w1"], topn=4)]
    assert cli("analogy", tmp_path / "v", "w1", "w2", "w3", "-n", 4).splitlines() == expected
    assert "'x' is not in" in cli("analogy", tmp_path / "v", "w1", "x", "w3", fails=True)
    with pytest.raises(KeyError):
        SPACE["x"]


def test_the_same_spelling_wins_over_another_case():
    assert Vectors(["us", "US"], np.eye(2))[["US", "Us"]].tolist() == [[0, 1], [1, 0]]


@pytest.mark.parametrize("method", ["add", "concat"])
@pytest.mark.parametrize("weights", [[1, 1, 1], [1, 0, 2]])
def test_a_union_of_turned_copies_restores_the_space(method, weights):
    spans = [slice(0, 40), slice(20, 50), slice(25, 60)]
    parts = [
        Vectors(WORDS[span], SPACE.matrix[span] @ ortho_group.rvs(8, random_state=seed))
        for seed, span in enumerate(spans)
    ]
    union = wordspace.combine(parts, method=method, weights=weights, vocabulary="union")
    assert union.words == WORDS
    assert_allclose(union.matrix @ union.matrix.T, unit(SPACE.matrix) @ unit(SPACE.matrix).T, atol=1e-4)


def test_a_concatenated_union_keeps_the_shared_words_as_they_were(tmp_path, cli):
    SPACE.save(tmp_path / "general")
    Vectors(["own", *map(str.upper, WORDS[:20])], SPACE.matrix[30:51, :5]).save(tmp_path / "domain")
    parts = [tmp_path / "general", tmp_path / "domain"]
    assert "kept 61 words" in cli("combine", *parts, "--vocabulary", "union", "-o", tmp_path / "both")
    assert_allclose(wordspace.load(tmp_path / "both").matrix[:20], wordspace.combine(parts).matrix, atol=1e-6)
    with pytest.raises(WordspaceError, match="no word in common"):
        wordspace.combine([SPACE, Vectors(["own"], np.ones((1, 8)))], vocabulary="union")


@pytest.mark.parametrize("model", ["ri", "dvrs", "word2vec", "fasttext", "ppmi", "glove"])
def test_a_word_on_each_line_is_refused(tmp_path, cli, model):
    corpus = prepared(tmp_path, "\n".join(WORDS * 6))
    assert "each paragraph holds one word" in cli("train", model, corpus.path, "-o", tmp_path / "v", fails=True)
    assert not (tmp_path / "v").exists()


@pytest.mark.parametrize(
    ("text", "model", "settings", "cause"),
    [
        ("\n".join(f"w{n % 2} rare{n}" for n in range(20)), "dvrs", {}, "lower --min-count"),
        ("a " * 50, "dvrs", {}, "one word"),
        ("a. b. " * 50, "ri", {"unit": "sentence"}, "each sentence holds one word"),
        ("a b\n" * 5, "word2vec", {"epochs": 1}, "--sample 0"),
        ("a b\n" * 500, "ri", {"counts": "final"}, "every vector is zero.*--damping"),
    ],
    ids=["rare", "one", "sentences", "subsampled", "damped"],
)
def test_other_ways_to_learn_nothing_are_refused(tmp_path, text, model, settings, cause):
    with pytest.raises(WordspaceError, match=cause):
        wordspace.train(model, prepared(tmp_path, text), dim=20, threads=1, **settings)


def test_learning_little_is_noted(tmp_path, corpus, capsys):
    wordspace.train("dvrs", prepared(tmp_path, "w1 w2\n" + "\n".join(WORDS * 6)), dim=8, threads=1)
    assert "about 58 of the 60 words" in capsys.readouterr().err
    wordspace.train("word2vec", corpus, dim=8, rate=1e-6, threads=1)
    assert "random start" in capsys.readouterr().err
    wordspace.train("word2vec", corpus, dim=8, sample=0, threads=1)
    assert not capsys.readouterr().err


def test_build_takes_a_corpus(corpus, tmp_path):
    from_text = wordspace.build(corpus.path.parent / "text.txt", tmp_path / "a", dim=8, threads=1)
    assert_array_equal(wordspace.build(corpus, tmp_path / "b", dim=8, threads=1).matrix, from_text.matrix)
    with pytest.raises(WordspaceError, match="too late for min_count"):
        wordspace.build(corpus, tmp_path / "c", min_count=1)


@pytest.mark.parametrize("info", [{}, *({"corpus": {"tokenizer": name}} for name in ("icu", "unicode", "az"))], ids=str)
def test_a_typed_word_is_read_as_the_corpus_was(info):
    words = ["mr", "love", "mrs", "hate", "c"]
    vectors = wordspace.Vectors(words, np.random.default_rng(0).normal(size=(5, 3)), info)
    assert "Mr." in vectors and "c++" not in vectors and "mr love" not in vectors
    np.testing.assert_array_equal(vectors[["Mr.", "love,"]], vectors.matrix[:2])
    assert vectors.similarity("Mr.", "love,") == vectors.similarity("mr", "love")
    assert vectors.neighbours("“love”") == vectors.neighbours("love")
    assert vectors.analogy("Mr.", "Mrs.", "love,") == vectors.analogy("mr", "mrs", "love")
    with pytest.raises(KeyError, match=r"'Dr\.'"):
        vectors["Dr."]
