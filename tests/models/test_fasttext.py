import re
import sys

import numpy as np
import pytest
from conftest import prepared, topic_gap, topical_text
from numpy.testing import assert_allclose, assert_array_equal

import wordspace
from wordspace import WordspaceError
from wordspace.kernels.rows import unit

ENGINES = ["batched", "gensim", "authors"]
QUICK = {"dim": 20, "window": 5, "negatives": 5, "sample": 0, "epochs": 3, "buckets": 500_000, "threads": 1}
STEMS = ["walk", "jump", "sing", "burn"]


@pytest.fixture(scope="module")
def inflected(tmp_path_factory):
    """Each line holds the forms of one stem."""
    rng, endings = np.random.default_rng(0), [a + b for a in "aeiou" for b in "dlmrst"]
    lines = (" ".join(STEMS[line % 4] + ending for ending in rng.choice(endings, 12)) for line in range(1200))
    return prepared(tmp_path_factory.mktemp("inflected"), "\n".join(lines))


def trained(corpus, engine="batched", output=None, **settings):
    if engine == "authors":
        pytest.importorskip("fasttext_pybind")
    return wordspace.train("fasttext", corpus, output, engine=engine, **QUICK | settings)


@pytest.mark.parametrize("architecture", ["skipgram", "cbow"])
def test_it_finds_the_topics_as_gensim_does(larger_corpus, architecture):
    ours, theirs = (topic_gap(trained(larger_corpus, engine, architecture=architecture)) for engine in ENGINES[:2])
    assert theirs > 0.3
    assert ours > theirs - 0.1


@pytest.mark.parametrize("keep", ["word", "context", "both"])
@pytest.mark.parametrize("engine", ENGINES)
def test_an_unseen_word_lies_among_the_forms_of_its_stem(inflected, engine, keep):
    vectors = trained(inflected, engine, keep=keep)
    stems = np.array([STEMS.index(word[:4]) for word in vectors.words])
    centres = unit(np.array([vectors.matrix[stems == stem].mean(axis=0) for stem in range(4)]))
    cosines = unit(vectors.subwords.vectors([f"{stem}yz" for stem in STEMS])) @ centres.T
    assert_array_equal(cosines.argmax(axis=1), range(4))
    assert cosines.diagonal().min() > 0.9


@pytest.mark.parametrize("engine", ENGINES)
def test_a_word_is_the_mean_of_its_ngrams_and_a_row_of_its_own(inflected, engine):
    # Words of six letters have 7 + 6 n-grams of these lengths. At this rate a row stays at its start.
    vectors = trained(inflected, engine, shortest=2, longest=3, rate=1e-6, epochs=1)
    own = 14 * vectors.matrix - 13 * vectors.subwords.vectors(vectors.words)
    assert 0.9 < np.abs(own).max() * vectors.dim < 1.01
    assert_array_equal(vectors.subwords.used, np.unique(vectors.subwords.ngrams.of(vectors.words)[0]))


@pytest.mark.parametrize("engine", ENGINES)
def test_one_thread_repeats_itself_and_the_ngrams_are_stored(inflected, tmp_path, engine):
    trained(inflected, engine, tmp_path / "vectors", epochs=1)
    stored, again = wordspace.load(tmp_path / "vectors"), trained(inflected, engine, epochs=1)
    assert_array_equal(stored.matrix, again.matrix)
    assert_array_equal(stored.subwords.matrix, again.subwords.matrix)
    assert not np.array_equal(stored.matrix, trained(inflected, engine, epochs=1, seed=2).matrix)


def test_without_any_ngram_it_is_word2vec(corpus):
    vectors, plain = trained(corpus, shortest=9, longest=9), {key: QUICK[key] for key in QUICK if key != "buckets"}
    assert vectors.subwords is None
    assert_allclose(vectors.matrix, wordspace.train("word2vec", corpus, **plain).matrix, atol=1e-6)


def test_skipgram_is_stable_when_all_ngrams_share_a_row(larger_corpus):
    runs = [trained(larger_corpus, buckets=1, dim=100, window=10, negatives=25, seed=seed) for seed in range(1, 6)]
    # The one row swings widely from seed to seed.
    assert np.median([np.linalg.norm(vectors.matrix, axis=1).max() for vectors in runs]) < 20
    assert np.median(list(map(topic_gap, runs))) > 0.9


@pytest.mark.parametrize("architecture", ["skipgram", "cbow"])
def test_it_is_stable_when_all_words_share_most_ngrams(tmp_path, architecture):
    corpus = prepared(tmp_path, re.sub(r"\w+", r"productnumber\g<0>", topical_text(2500)))
    vectors = trained(corpus, architecture=architecture, buckets=1000, dim=100, window=10, negatives=25)
    assert np.linalg.norm(vectors.matrix, axis=1).max() < 15
    assert topic_gap(vectors, prefix="productnumber") > 0.9


def test_bad_settings_are_refused(corpus):
    with pytest.raises(WordspaceError, match=r"shortest \(5\) cannot exceed longest \(4\)"):
        trained(corpus, shortest=5, longest=4)
    with pytest.raises(WordspaceError, match="needs --buckets 419431 or more"):
        trained(corpus, "authors", buckets=1000)
    with pytest.raises(WordspaceError, match="CBOW on the batched engine needs --buckets 1000 or more"):
        trained(corpus, architecture="cbow", buckets=999)


def test_the_authors_engine_names_its_missing_package(corpus, tmp_path, cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "fasttext_pybind", None)
    message = cli("train", "fasttext", corpus.path, "--engine", "authors", "-o", tmp_path / "v", fails=True)
    assert "pip install fasttext" in message
    assert not list(tmp_path.iterdir())
