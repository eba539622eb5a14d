"""The classifier and the transformer among scikit-learn's tools."""

import pickle

import numpy as np
import pandas as pd
import pytest
from conftest import topical_text
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.linalg import fractional_matrix_power
from sklearn.exceptions import DataConversionWarning, NotFittedError
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import normalize
from sklearn.utils import estimator_checks

import wordspace
from wordspace import Corpus, SentenceVectorizer, SentimentClassifier, Vectors
from wordspace.corpus.remembered import numbered_words

TEXTS, TOPICS = topical_text(160, seed=5).split("\n"), list("abcd") * 40
QUICK = {"epochs": 8, "rate": 0.1}
# The other checks feed an estimator numbers.
CHECKS = [
    "check_estimator_cloneable",
    "check_estimator_repr",
    "check_estimator_tags_renamed",
    "check_valid_tag_types",
    "check_no_attributes_set_in_init",
    "check_do_not_raise_errors_in_init_or_set_params",
    "check_parameters_default_constructible",
    "check_get_params_invariance",
    "check_set_params",
    "check_mixin_order",
]


@pytest.fixture(scope="module")
def vectors(corpus):
    return wordspace.train("dvrs", corpus, dim=30, threads=1)


@pytest.mark.parametrize("check", CHECKS)
@pytest.mark.parametrize("kind", [SentimentClassifier, SentenceVectorizer])
def test_scikit_learns_checks(kind, check):
    assert getattr(estimator_checks, check)(kind.__name__, kind("vectors")) is None


@pytest.mark.parametrize(
    ("classifier", "update", "settings"),
    [("mlp", "none", QUICK), ("mlp", "theta", QUICK), ("cnn", "vectors", {"epochs": 8, "filters": 4, "batch": 5})],
)
def test_four_classes(corpus, vectors, classifier, update, settings):
    source, ri = corpus if update == "theta" else vectors, {"dim": 60, "damping": 1}
    model = SentimentClassifier(source, classifier=classifier, update=update, settings=settings, ri=ri, threads=1)
    model = pickle.loads(pickle.dumps(model.fit(TEXTS, TOPICS)))
    new = topical_text(80, seed=6).split("\n")
    shares = model.predict_proba(new)
    assert model.score(new, TOPICS[:80]) > 0.85
    assert_allclose(shares.sum(axis=1), 1, rtol=1e-5)
    assert_array_equal(model.classes_[shares.argmax(axis=1)], model.predict(new))
    assert_allclose(model.predict_proba(new[5:6]), shares[5:6], atol=1e-4)


def test_profile_takes_more_than_two_labels(corpus, tmp_path, cli):
    (tmp_path / "s.tsv").write_text("".join(f"{topic}\t{text}\n" for topic, text in zip(TOPICS, TEXTS, strict=True)))
    options = ["-o", tmp_path / "p.png", "--dim", 40, "--window", 2, "--epochs", 2, "--threads", 1]
    assert len(cli("profile", corpus.path, tmp_path / "s.tsv", "a1", *options).split()) == 1 + 4


def test_a_grid_search_reaches_each_setting(vectors):
    typed = dict(QUICK)
    model = SentimentClassifier(vectors, settings=typed, threads=1)
    search = GridSearchCV(model, {"settings__rate": [1e-6, 0.2], "source": [vectors]}, cv=2).fit(TEXTS, TOPICS)
    assert (search.best_estimator_.settings, typed) == (QUICK | {"rate": 0.2}, QUICK)
    model.set_params(settings__filters=3, classifier="cnn", ri__window=4)
    assert (model.get_params()["settings__filters"], model.ri) == (3, {"window": 4})
    with pytest.raises(ValueError, match="settings__hidden"):
        model.set_params(settings__hidden=3)


def test_columns_are_read_and_tables_refused(vectors):
    model, table = SentimentClassifier(vectors, settings=QUICK, threads=1), pd.DataFrame({"a1": TEXTS})
    with pytest.raises(NotFittedError):
        model.predict(TEXTS)
    expected = model.fit(TEXTS, TOPICS).predict(TEXTS)
    with pytest.warns(DataConversionWarning):
        model.fit(table, np.array(TOPICS)[:, None])
    assert_array_equal(model.predict(table), expected)
    assert model.predict([]).shape == (0,)
    for X in (table.assign(b=1), "one string", {"text": TEXTS}, [7]):
        with pytest.raises(ValueError, match="sentences"):
            model.predict(X)
    for y in (None, np.ones((160, 2)), np.linspace(0, 1, 160), ["a", None] * 80, [1, np.nan] * 80, ["a"] * 160):
        with pytest.raises(wordspace.WordspaceError):
            model.fit(TEXTS, y)


def test_sentence_vectors_pool_the_unit_vectors_of_known_words(vectors):
    space, texts = Vectors(["a", "b"], [[3, 0], [0, 2]]), ["A, a b? x", "x", ""]
    assert_allclose(
        SentenceVectorizer(space, pooling="mean").fit_transform(iter(texts)),
        [[2 / 3, 1 / 3], [0, 0], [0, 0]],
        rtol=1e-6,
    )
    summing = SentenceVectorizer(space, pooling="sum").set_output(transform="pandas").fit(texts)
    assert summing.transform(texts[:1]).to_dict("list") == {"sentencevectorizer0": [2], "sentencevectorizer1": [1]}
    assert summing.transform(["x"]).to_numpy().tolist() == [[0, 0]]
    pipeline = make_pipeline(SentenceVectorizer(vectors), LogisticRegression())
    assert pipeline.fit(TEXTS[:80], TOPICS[:80]).score(TEXTS[80:], TOPICS[80:]) > 0.85


def test_sentences_are_split_as_the_corpus_was(tmp_path):
    corpus = Corpus.from_texts([["C++", "US", "us"]], tmp_path / "corpus", min_count=1)
    space = wordspace.combine([wordspace.train("random", corpus, dim=3, seed=seed) for seed in (1, 2)])
    assert_allclose(
        SentenceVectorizer(space, pooling="sum").fit_transform(["c++", "US", "us"]), space.matrix, atol=1e-6
    )


def test_weighted_pooling_is_tf_idf_over_whitened_words(vectors):
    fitted, new = TEXTS[:3], ["a1 a1 b2 d3", "c0 the"]  # the topic d is not among the fitted ones
    tfidf = TfidfVectorizer(vocabulary=vectors.words, use_idf=False, norm=None)
    holding, words = (tfidf.fit_transform(fitted).toarray() > 0).sum(axis=0), normalize(vectors.matrix.astype(float))
    trust = np.count_nonzero(holding) / (np.count_nonzero(holding) + 100)
    words -= trust * np.average(words, axis=0, weights=holding**0.5)
    moments = words.T * holding**0.5 @ words / (holding**0.5).sum()
    words = normalize(
        words @ fractional_matrix_power(trust * moments + (1 - trust) * moments.trace() / 30 * np.eye(30), -0.25)
    )
    expected = 7 * normalize(
        tfidf.transform(new).toarray() * TfidfVectorizer(vocabulary=vectors.words).fit(fitted).idf_ ** 0.7 @ words
    )
    model = pickle.loads(pickle.dumps(SentenceVectorizer(vectors).fit(fitted)))
    assert_allclose(model.transform(new), expected, atol=1e-4)
    assert_allclose(model.transform(["", new[1]]), [np.zeros(30), expected[1]], atol=1e-4)
    assert np.isfinite(SentenceVectorizer(vectors).fit_transform(["the"])).all()


PIECES = [
    "New",
    "york",
    "c++",
    "Don't",
    "3.5",
    ". ",
    " ",
    " ",
    "\n",
    "\r",
    "\0",
    "\x1e",
    "&amp;lt;",
    "<b>",
    "学生",
    "a@b.org",
]


@pytest.mark.parametrize("tokenizer", ["icu", "az", "unicode", "whitespace", "function", None])
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=8).map("".join), max_size=4), st.booleans())
def test_many_sentences_are_split_as_each_alone(tokenizer, texts, has_phrases):
    corpus = {"tokenizer": tokenizer} | ({"phrase_threshold": 10} if has_phrases else {})
    lookup = Vectors(["new_york", "c++", "don't"], np.eye(3), {"corpus": corpus}).lookup
    words, ids, offsets = numbered_words(texts, lookup)
    found = [[words[at] for at in own] for own in np.split(ids, offsets)[1:-1]]
    assert found == [lookup.words(text.replace("\0", " ")) for text in texts]


@pytest.mark.parametrize("update", ["none", "vectors"])
def test_long_documents_are_classified_though_their_words_all_point_one_way(update):
    rng, words = np.random.default_rng(0), [f"w{number}" for number in range(200)]
    space, labels = Vectors(words, rng.normal(1, 1, (200, 50))), np.arange(300) % 2
    tastes = rng.dirichlet(np.full(200, 10), 2)
    texts = [" ".join(rng.choice(words, rng.integers(500, 1500), p=tastes[label])) for label in labels]
    model = SentimentClassifier(space, update=update, threads=1).fit(texts[:200], labels[:200])
    assert model.score(texts[200:], labels[200:]) > 0.95


def test_many_classes_get_a_note_and_the_same_networks_on_any_threads(vectors, capsys):
    single, double = (
        SentimentClassifier(vectors, settings=QUICK, threads=threads).fit(TEXTS, np.arange(160) % 12)
        for threads in (1, 2)
    )
    assert "training 12 networks" in capsys.readouterr().err
    assert_allclose(single.decision_function(TEXTS), double.decision_function(TEXTS), atol=1e-4)
