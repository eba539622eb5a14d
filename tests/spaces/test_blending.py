"""A blend's projection and its second reading of the corpus, against plain NumPy."""

import os
from itertools import pairwise

import numpy as np
import pytest
from conftest import topic_gap
from threadpoolctl import threadpool_info

import wordspace
from wordspace.kernels.rows import centred, unit
from wordspace.kernels.simd import LANES
from wordspace.spaces import blending, projection, second_reading
from wordspace.spaces.blending import READING_OFFSETS, Blend, blend
from wordspace.spaces.projection import COMMON_WORDS, projected
from wordspace.spaces.spelling import fit_ngrams


def random_rows(count, dim, seed=0):
    return unit(np.random.default_rng(seed).standard_normal((count, dim), np.float32))


@pytest.mark.parametrize("whitening", [0, 0.6])
def test_a_blend_is_the_weighted_pca_of_the_concatenation(whitening):
    words, parts = [f"w{number}" for number in range(700)], [random_rows(700, 6), random_rows(700, 9, 1)]
    whole = np.hstack([centred(parts[0]), 0.5 * centred(parts[1])])
    _, values, directions = np.linalg.svd(whole / np.sqrt(1 + np.arange(700) / COMMON_WORDS)[:, None])
    expected = unit(whole @ directions[:8].T / values[:8] ** whitening)
    spaces = [wordspace.Vectors(words, parts[0]), wordspace.Vectors(words[::-1], parts[1][::-1])]
    found = blend(spaces, [1, 0.5], Blend(dim=8, whitening=whitening)).matrix
    np.testing.assert_allclose(found @ found.T, expected @ expected.T, atol=1e-3)


def test_whitening_does_not_blow_up_the_directions_that_few_words_leave_empty():
    found = projected([random_rows(5, 20)], 12, 1)
    assert found.shape == (5, 12)
    np.testing.assert_allclose(found @ found.T, np.eye(5), atol=1e-4)
    assert not found[:, 5:].any()


def test_a_sample_of_the_rare_words_stands_for_all_of_them(monkeypatch):
    monkeypatch.setattr(projection, "BLOCK_ROWS", 256)
    rows = np.random.default_rng(0).standard_normal((20_000, 3), np.float32)
    rows[:1000, 0] *= 4
    rows[5000:, 1] *= 2
    expected = np.linalg.svd(rows / np.sqrt(1 + np.arange(len(rows)) / COMMON_WORDS)[:, None], compute_uv=False)
    np.testing.assert_allclose(projection.principal_axes(rows.__getitem__, len(rows), 3)[1], expected, rtol=0.05)


@pytest.mark.parametrize(("common_forms", "factor"), [(10**6, 1), (1, 0.25)])
def test_word_order_counts_less_where_the_commonest_forms_leave_much_text(corpus, monkeypatch, common_forms, factor):
    monkeypatch.setattr(blending, "COMMON_FORMS", common_forms)
    ordered = wordspace.Vectors(corpus.vocabulary, random_rows(corpus.size, 4), {"settings": {"position_rate": 0.01}})
    parts = [ordered, wordspace.Vectors(corpus.vocabulary, random_rows(corpus.size, 4, 1))]
    found = blend(parts, [1, 1], Blend(positions=1, paragraphs=1, inflected=0.25), corpus)
    expected = blend(parts, [factor, 1], Blend(positions=factor, paragraphs=1), corpus)
    np.testing.assert_allclose(found.matrix, expected.matrix, atol=1e-6)


def test_a_rare_word_leans_more_on_its_spelling(tmp_path):
    counts = {"walking": 270, "talking": 30, "walked": 10, "talked": 2}
    corpus = wordspace.Corpus.from_texts([[word] * n for word, n in counts.items()], tmp_path / "corpus", min_count=1)
    part = wordspace.Vectors(list(counts), centred(random_rows(4, 6)))
    plain, lengths = blend([part], [1], Blend()).matrix, 0.1 + 0.8 * np.array([[0.1], [0.5], [0.75], [0.9375]])
    found = blend([part], [1], Blend(spelling=0.1, rare_spelling=0.8), corpus).matrix
    np.testing.assert_allclose(found, unit(plain + lengths * unit(fit_ngrams(list(counts), plain)[0])), atol=1e-5)


@pytest.mark.parametrize("offset", READING_OFFSETS)
def test_a_position_sums_the_vectors_by_their_positive_pmi(corpus, offset):
    text, counts, vectors = corpus.text(), corpus.counts[: corpus.size], random_rows(corpus.size, LANES)
    pairs = np.zeros((corpus.size, corpus.size))
    for start, end in pairwise(text.paragraphs):
        for at in range(max(start, start - offset), min(end, end - offset)):
            pairs[text.tokens[at], text.tokens[at + offset]] += 1
    weights = np.log(np.maximum(pairs / counts[:, None] / (counts**0.75 / np.sum(counts**0.75)), 1))
    found = dict(
        zip(READING_OFFSETS, second_reading.by_position(text, counts, vectors, READING_OFFSETS, 2), strict=True)
    )
    np.testing.assert_allclose(found[offset], weights @ vectors, atol=1e-4)


def test_a_paragraph_gives_each_word_the_direction_of_the_others(corpus):
    text, counts, vectors = corpus.text(), corpus.counts[: corpus.size], random_rows(corpus.size, LANES)
    weighted, expected = vectors * (1e-4 / (1e-4 + counts / counts.sum()))[:, None], np.zeros(vectors.shape)
    for start, end in pairwise(text.paragraphs):
        words = text.tokens[start:end]
        np.add.at(expected, words, unit(weighted[words].sum(axis=0) - weighted[words]))
    np.testing.assert_allclose(unit(second_reading.by_paragraph(text, counts, vectors, 2)), unit(expected), atol=1e-4)


def test_centring_in_place_is_centring(monkeypatch):
    monkeypatch.setattr(second_reading, "BLOCK_ROWS", 7)
    sums = 3 * random_rows(30, 5) + 1
    np.testing.assert_allclose(second_reading._centre(sums.copy(), 0.5), 0.5 * centred(sums), atol=1e-6)


@pytest.mark.parametrize("step", ["positions", "paragraphs"])
def test_the_corpus_is_matched_to_the_parts_by_word(larger_corpus, step):
    trained = wordspace.train("ppmi", larger_corpus, dim=2)
    words = ["stranger", *trained.words[::-1]]
    part = wordspace.Vectors(words, np.vstack([np.ones(2), trained.matrix[::-1]]))
    found = blend([part], [1], Blend(**{step: 1}), larger_corpus)
    assert found.dim == 4
    assert not found["stranger"][2:].any()
    assert topic_gap(wordspace.Vectors(words[1:], found.matrix[1:, 2:])) > 0.3


def test_a_blend_never_gives_blas_more_threads_than_cores(monkeypatch):
    def project(pieces, *_):
        allowed.extend(pool["num_threads"] for pool in threadpool_info())
        return pieces[0]

    allowed = []
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0}, raising=False)
    monkeypatch.setattr(blending, "projected", project)
    blend([wordspace.Vectors(["a", "b"], np.eye(2))], [1], Blend(dim=2), threads=16)
    assert set(allowed) == {1}
