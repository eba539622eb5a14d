"""RI and DVRS against the package's plain equations, and GloVe against its loss."""

import subprocess
import sys
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from conftest import numeric_gradient, topic_gap
from numpy.testing import assert_allclose, assert_array_equal

import wordspace
from wordspace.data.stop_words import stop_list
from wordspace.kernels.rows import unit
from wordspace.models.dvrs import Dvrs
from wordspace.models.dvrs import equations as garten
from wordspace.models.dvrs import training as dvrs
from wordspace.models.glove import Glove
from wordspace.models.glove import training as glove
from wordspace.models.ppmi import training as ppmi
from wordspace.models.ri import RandomIndexing
from wordspace.models.ri import equations as norlund
from wordspace.models.ri import training as ri


def dense_index_vectors(corpus, settings):
    index, dense = ri.index_vectors(corpus.size, settings), np.zeros((corpus.size, settings.dim))
    np.put_along_axis(dense, index.columns.astype(int), index.signs, axis=1)
    return dense


def weighted_lines(corpus, settings):
    """Yield each line's words and their weights. The rare words are counted, and then left out."""
    seen = Counter()
    for start, end in pairwise(corpus.paragraphs if settings.unit == "paragraph" else corpus.sentences):
        words, weights = [], []
        for word in corpus.tokens[start:end]:
            seen[word] += 1
            counts = seen if settings.counts == "running" else corpus.counts
            if word < corpus.size:
                words.append(word)
                weights.append(norlund.weight(counts[word], len(counts), settings.damping))
        yield words, weights


def test_index_vectors_have_ten_signs(corpus):
    dense = dense_index_vectors(corpus, RandomIndexing(dim=12))
    assert_array_equal(np.abs(dense).sum(axis=1), 10)
    assert abs(dense.mean()) < 0.15


@pytest.mark.parametrize("options", [{}, {"counts": "final"}, {"unit": "sentence", "window": 5}, {"damping": 60}])
def test_ri_follows_equations_1_2_and_6(corpus, options):
    options = {"dim": 50, "damping": 1.5, **options}
    settings = RandomIndexing(**options)
    e = dense_index_vectors(corpus, settings)
    expected = sum(norlund.random_indexing(w, h, e, settings.window) for w, h in weighted_lines(corpus, settings))
    assert_allclose(wordspace.train("ri", corpus, **options).matrix, expected, atol=1e-5 * np.abs(expected).max())


def test_ri_is_the_convolution_of_equations_3_to_5(corpus):
    options = {"dim": 21, "window": 2, "damping": 0}
    index, text = dense_index_vectors(corpus, RandomIndexing(**options)), corpus.text()
    expected = np.zeros_like(index)
    for start, end in pairwise(text.paragraphs):
        np.add.at(expected, text.tokens[start:end], norlund.convolution(index[text.tokens[start:end]], 2))
    assert_array_equal(wordspace.train("ri", corpus, **options).matrix, expected)


def test_par_ri_follows_equations_7_to_13_and_is_ri_at_theta_one(corpus):
    options, words = {"dim": 40, "window": 3, "damping": 1.5}, np.array([7, 0, 30])
    settings, theta = RandomIndexing(**options), np.random.default_rng(0).normal(size=(corpus.size, 6))
    e, lines = dense_index_vectors(corpus, settings), list(weighted_lines(corpus, settings))
    vectors = sum(norlund.par_ri(w, h, e, 3, theta) for w, h in lines)
    matrices = ri.position_matrices(corpus, settings, words, threads=2)
    for word, found in zip(words, matrices, strict=True):
        expected = sum(norlund.position_matrix(word, w, h, e, 3) for w, h in lines)
        assert_allclose(norlund.embedding(expected, theta[word]), vectors[word], atol=1e-9)
        assert_allclose(found.T, expected / np.linalg.norm(expected.sum(axis=1)), atol=1e-6)
    assert_allclose(np.ones(6) @ matrices, unit(wordspace.train("ri", corpus, **options).matrix[words]), atol=1e-6)


@pytest.mark.parametrize(
    "options",
    [{}, {"unit": "sentence"}, {"context_weight": 0}, {"order_weight": 0}, {"sample": 0.03}, {"stop_words": "english"}],
)
def test_dvrs_follows_section_2_1(corpus, options):
    settings, text = Dvrs(dim=37, **options), corpus.text()
    e, s = (matrix[:, :37].astype(float) for matrix in dvrs.random_vectors(corpus.size, settings))
    assert -1 <= e.min() < -0.9 < 0.9 < e.max() < 1
    expected, stopped = np.zeros_like(e), [corpus.vocabulary.index("the")] if settings.stop_words == "english" else []
    if settings.sample:
        e *= np.minimum(1, np.sqrt(settings.sample / (np.bincount(text.tokens) / len(text.tokens))))[:, None]
    s = {j: s[j + 4] for j in norlund.window(4)}
    lines = text.lines(settings.unit)
    for start, end in pairwise(text.sentences):
        first, last = lines[np.searchsorted(lines, start, side="right") - 1 :][:2]
        for at, word in enumerate(text.tokens[start:end], start):
            c = garten.context(e, text.tokens[first:last], at - first, stopped)
            o = garten.order(e, s, text.tokens[start:end], at - start)
            expected[word] = garten.update(expected[word], c, o, settings.context_weight, settings.order_weight)
    assert_allclose(wordspace.train("dvrs", corpus, dim=37, stop_commonest=0, **options).matrix, expected, atol=1e-4)


def test_training_does_not_import_the_equations(corpus):
    program = "import sys, wordspace\nfor model in ('ri', 'dvrs'): wordspace.train(model, sys.argv[1], dim=16)\n"
    command = [sys.executable, "-c", program + "print(*sys.modules)", corpus.path]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "dvrs.training" in loaded and ".equations" not in loaded


@pytest.mark.parametrize("content", ["the", "\ufeff# a1 is a comment\r\n\r\nTHE | a2 too\r\n", '"unknown","The";'])
def test_a_stop_list_can_be_a_file(corpus, tmp_path, cli, content):
    (tmp_path / "list").write_text(content, encoding="utf-8")
    cli("train", "dvrs", corpus.path, "-o", tmp_path / "out", "--dim", 20, "--stop-words", tmp_path / "list")
    expected = wordspace.train("dvrs", corpus, dim=20, stop_words="english")  # of its words, the corpus has only "the"
    assert_array_equal(wordspace.load(tmp_path / "out").matrix, expected.matrix)


def test_the_list_for_the_tokenizer_az_has_every_digit():
    digits = "zero one two three four five six seven eight nine s".split()  # noqa: SIM905
    assert set(stop_list("english-az").split()) == {*stop_list("english").split(), *digits}


@pytest.mark.parametrize("model", ["dvrs", "word2vec"])
def test_a_models_own_min_count_gives_what_the_corpus_would(corpus, tmp_path, cli, model):
    cli("train", model, corpus.path, "-o", tmp_path / "out", "--dim", 20, "--min-count", 1, "--threads", 1)
    found, expected = (
        wordspace.load(tmp_path / "out"),
        wordspace.train(model, corpus.with_min_count(1), dim=20, threads=1),
    )
    assert found.words == corpus.types != corpus.vocabulary
    assert_array_equal(found.matrix, expected.matrix)
    with pytest.raises(wordspace.WordspaceError, match="no word occurs 100,000 times"):
        wordspace.train(model, corpus, min_count=100_000)


def test_the_commonest_words_can_be_the_stop_list(corpus, tmp_path):
    (tmp_path / "list").write_text(" ".join(corpus.vocabulary[: corpus.size // 10]), encoding="utf-8")
    expected = wordspace.train("dvrs", corpus, dim=20, stop_words=tmp_path / "list").matrix
    np.testing.assert_array_equal(wordspace.train("dvrs", corpus, dim=20, stop_commonest=1000).matrix, expected)
    assert not np.allclose(wordspace.train("dvrs", corpus, dim=20, stop_commonest=1).matrix, expected)


def test_a_stop_list_that_does_nothing_or_leaves_nothing_is_refused(corpus, tmp_path):
    for content, cause in (("der die das", "no word"), (" ".join(corpus.vocabulary), "every word")):
        (tmp_path / "list").write_text(content)
        with pytest.raises(wordspace.WordspaceError, match=cause):
            wordspace.train("dvrs", corpus, stop_words=tmp_path / "list")
    with pytest.raises(wordspace.WordspaceError, match="englsh: no such file"):
        wordspace.train("dvrs", corpus, stop_words="englsh")


@pytest.mark.parametrize("model", ["ri", "dvrs", "ppmi"])
def test_any_number_of_threads_gives_the_same_bits(larger_corpus, monkeypatch, model):
    monkeypatch.setattr({"ri": ri, "dvrs": dvrs, "ppmi": ppmi}[model], "SPAN_WORDS", 1000)
    assert_array_equal(*(wordspace.train(model, larger_corpus, dim=30, threads=n).matrix for n in (1, 5)))


def test_glove_counts_contexts_by_inverse_distance(corpus, monkeypatch):
    monkeypatch.setattr(glove, "SPAN_WORDS", 100)
    text, expected = corpus.text(), np.zeros((corpus.size, corpus.size))
    for start, end in pairwise(text.paragraphs):
        for distance in (1, 2, 3):
            line = text.tokens[start:end]
            np.add.at(expected, (line[:-distance], line[distance:]), 1 / distance)
    cells, found = glove.cooccurrences(corpus, Glove(window=3), threads=2), np.zeros_like(expected)
    found[cells["word"], cells["context"]] = cells["count"]
    assert len(cells) == np.count_nonzero(found)
    assert_allclose(found, expected + expected.T, rtol=1e-6)


@pytest.mark.parametrize(("count", "bias_factor"), [(2.5, 1), (40.0, 1), (2.5, 20)])
def test_a_glove_step_is_adagrad_on_the_gradient_of_its_loss(count, bias_factor):
    rng = np.random.default_rng(0)
    weights, squares = rng.normal(size=(4, 20)).astype(np.float32), rng.uniform(1, 3, (4, 20)).astype(np.float32)
    exact = weights.astype(float)

    def loss():
        word, context = exact[1], exact[2]
        return (
            min(1, (count / 10) ** 0.75) * (word[:-1] @ context[:-1] + word[-1] + context[-1] - np.log(count)) ** 2 / 2
        )

    step = 0.05 * numeric_gradient(loss, exact)
    step[:, -1] *= bias_factor
    expected = exact - step / np.sqrt(squares), squares + step**2
    glove.adagrad(np.array([(1, 0, count)], glove.CELL), weights, squares, *np.float32([10, 0.75, 0.05, bias_factor]))
    assert_allclose([weights, squares], expected, atol=1e-5)


def test_glove_finds_the_topics(larger_corpus):
    assert topic_gap(wordspace.train("glove", larger_corpus, dim=20, epochs=50)) > 0.3


def test_random_vectors_fill_their_range(corpus):
    matrix = wordspace.train("random", corpus).matrix
    assert_allclose([matrix.min(), matrix.mean(), matrix.max()], [-0.25, 0, 0.25], atol=0.003)


@pytest.mark.parametrize("model", ["ri", "ppmi", "glove"])
def test_the_wide_index_of_a_huge_corpus_gives_the_same_vectors(corpus, monkeypatch, model):
    narrow = wordspace.train(model, corpus, dim=20, threads=1)
    monkeypatch.setattr("wordspace.models.common.occurrences.MOST_IN_32_BITS", 0)
    np.testing.assert_allclose(wordspace.train(model, corpus, dim=20, threads=1).matrix, narrow.matrix, atol=1e-5)
