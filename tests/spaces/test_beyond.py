"""The spaces and combinations that go past the papers, against plain NumPy and gensim."""

from itertools import pairwise

import numpy as np
import pytest
from conftest import topic_gap
from gensim.models import KeyedVectors

import wordspace
from wordspace.kernels.rows import centred, unit
from wordspace.models.ri import RandomIndexing
from wordspace.models.ri.training import index_vectors
from wordspace.tasks.search import search, solved


def plain_ppmi(corpus, window, smoothing):
    text, counts = corpus.text(), np.zeros((corpus.size, corpus.size))
    for start, end in pairwise(text.paragraphs):
        for i in range(start, end):
            for j in range(max(start, i - window), min(end, i + window + 1)):
                counts[text.tokens[i], text.tokens[j]] += (i != j) * (window + 1 - abs(i - j)) / window
    contexts = counts.sum(axis=0) ** smoothing
    return np.log(np.maximum(counts / counts.sum(axis=1)[:, None] / (contexts / contexts.sum()), 1))


@pytest.mark.parametrize("dim", [4, 60])  # fewer and more than the words
def test_ppmi_svd_is_the_svd_of_the_plain_matrix(corpus, dim):
    left, values, _ = np.linalg.svd(plain_ppmi(corpus, 3, 0.75))
    expected = (left * np.sqrt(values))[:, :dim]
    found = wordspace.train("ppmi", corpus, dim=dim, window=3).matrix
    assert found.shape == (corpus.size, dim)
    np.testing.assert_allclose(found @ found.T, expected @ expected.T, atol=0.02)


def test_ppmi_ri_is_the_plain_matrix_times_the_index_vectors(corpus):
    index, dense = index_vectors(corpus.size, RandomIndexing(dim=30)), np.zeros((corpus.size, 30))
    np.put_along_axis(dense, index.columns, index.signs, axis=1)
    found = wordspace.train("ppmi", corpus, reduction="ri", dim=30, smoothing=1).matrix
    np.testing.assert_allclose(found, plain_ppmi(corpus, 5, 1) @ dense, atol=1e-4)


@pytest.mark.parametrize("engine", ["batched", "gensim"])
def test_both_tables_of_word2vec_are_centred_and_added(larger_corpus, engine):
    word, context, both = (
        wordspace.train("word2vec", larger_corpus, engine=engine, dim=20, epochs=1, sample=0, keep=keep, threads=1)
        for keep in ("word", "context", "both")
    )
    assert not np.allclose(word.matrix, context.matrix)
    np.testing.assert_allclose(both.matrix, centred(word.matrix) + centred(context.matrix), atol=1e-6)


def test_fasttext_learns_the_topics(larger_corpus):
    settings = {"dim": 20, "epochs": 2, "sample": 0, "negatives": 5, "buckets": 1000}
    assert topic_gap(wordspace.train("fasttext", larger_corpus, threads=1, **settings)) > 0.5


def random_parts(dims, words=700):
    rng = np.random.default_rng(0)
    return [unit(rng.standard_normal((words, dim), np.float32)) for dim in dims]


@pytest.mark.filterwarnings("ignore:Call to deprecated")  # by gensim itself
@pytest.mark.parametrize(("rule", "method"), [("3CosAdd", "most_similar"), ("3CosMul", "most_similar_cosmul")])
def test_weighted_answers_are_gensims_on_the_concatenation(rule, method):
    parts, lengths = random_parts((8, 12, 5)), np.array([[1, 0.5, 0.7], [0, 1, 0]])
    keyed = KeyedVectors(25)
    keyed.add_vectors(
        list(map(str, range(700))), np.hstack([w * part for w, part in zip(lengths[0], parts, strict=True)])
    )
    given = np.random.default_rng(1).permutation(700)[:150].reshape(-1, 3)
    answers = [getattr(keyed, method)([str(b), str(c)], [str(a)], topn=1)[0][0] for a, b, c in given]
    right = solved(parts, lengths, np.column_stack([given, list(map(int, answers))]), 2, rule)
    assert right[0].all()
    assert right[1].mean() < 0.5


def test_the_search_joins_noisy_views_and_leaves_out_pure_noise():
    rng = np.random.default_rng(0)
    truth = (rng.standard_normal((40, 1, 30)) + rng.standard_normal((1, 10, 30))).reshape(400, 30)
    parts = [unit(seen * truth + 0.9 * rng.standard_normal(truth.shape)).astype(np.float32) for seen in (1, 0, 1, 1)]
    stems, forms = np.array([(rng.permutation(40)[:2], rng.permutation(10)[:2]) for _ in range(400)]).swapaxes(0, 1)
    found = search(parts, (10 * stems[:, :, None] + forms[:, None, :]).reshape(-1, 4), 1)
    assert [length > 0 for length in found["choices"]["The best weights"]] == [True, False, True, True]
    assert max(pair["right"] for pair in found["pairs"]) > max(found["singles"])
