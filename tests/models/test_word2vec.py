import numba
import numpy as np
import pytest
from conftest import numeric_gradient, topic_gap
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import expit, log_expit

import wordspace
from wordspace import WordspaceError
from wordspace.data.bundled import bundled_file
from wordspace.kernels.simd import LANES, product, transpose
from wordspace.models.common.job import Job
from wordspace.models.word2vec import batched
from wordspace.models.word2vec.block import MAX_STEP, run_blocks, scratch, sigmoid, whole_words
from wordspace.models.word2vec.reference import untrained
from wordspace.models.word2vec.sampling import Noise, Windows, draw_windows, keep_probabilities
from wordspace.models.word2vec.settings import Word2vec

WIKIPEDIA = "enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2"
ARCHITECTURES = ["skipgram", "cbow"]


def test_the_sigmoid_is_the_logistic_function():
    scores = np.linspace(-5.99, 5.99, 200, dtype=np.float32)
    assert_allclose([sigmoid(score) for score in scores], expit(scores), atol=1e-4)


def test_the_tiled_product_is_numpys():
    multiply, rng = numba.njit(lambda a, b, out: product(a, b, out)), np.random.default_rng(0)
    for width in range(LANES, 6 * LANES, LANES):
        a, b, out = (rng.standard_normal(shape, np.float32) for shape in [(8, 21), (21, width), (8, width)])
        multiply(a, b, out)
        assert_allclose(out, a @ b, atol=1e-5)


def test_the_tiled_transpose_is_numpys():
    turn, rng = numba.njit(lambda source, target: transpose(source, target)), np.random.default_rng(0)
    for shape in [(4, 4), (32, 16), (12, 304)]:
        source, target = rng.standard_normal(shape, np.float32), np.empty(shape[::-1], np.float32)
        turn(source, target)
        assert_array_equal(target, source.T)


@pytest.mark.parametrize("cbow", [False, True])
def test_a_block_steps_down_the_gradient_of_word2vecs_loss(cbow):
    rng, rate, negatives = np.random.default_rng(0), 1e-4, 5
    tables = rng.normal(0, 0.3, (2, 12, 16)).astype(np.float32)
    text = draw_windows(
        rng.integers(12, size=30, dtype=np.int32), np.array([0, 11, 30]), np.ones(12, np.float32), 3, rng
    )
    drawn = rng.integers(12, size=(1, 32), dtype=np.int32)
    exact = tables.astype(float)

    def loss():
        total = 0
        for position, (word, start, end) in enumerate(zip(*text, strict=True)):
            context = np.delete(text.words[start:end], position - start)
            hidden = exact[0][word]
            if cbow:  # the mean's value, with the gradient of a sum, as in the C tool
                hidden = tables[0][context].mean(axis=0) + (exact[0][context] - tables[0][context]).sum(axis=0)
            for target in [word] if cbow else context:
                noise = exact[1][drawn[0][drawn[0] != target]]
                total -= log_expit(exact[1][target] @ hidden) + negatives / 32 * log_expit(-noise @ hidden).sum()
        return total

    brakes = rng.normal(0, 0.15, (2, 16)).astype(np.float32)
    gradient = numeric_gradient(loss, exact) @ [np.eye(16) - np.outer(brake, brake) for brake in brakes]
    run_blocks(*tables, whole_words(12), text, drawn, negatives, np.float32(rate), cbow, scratch(32, 32, 3, brakes))
    assert_allclose((exact - tables) / rate, gradient, atol=0.003 * np.abs(gradient).max())


def test_no_row_moves_further_than_the_cap():
    tables = np.random.default_rng(0).normal(0, 2, (2, 40, 16)).astype(np.float32)
    before, text = tables.copy(), Windows(*np.array([[0, 1], [0, 0], [2, 2]], np.int32))
    run_blocks(
        *tables,
        whole_words(40),
        text,
        np.arange(2, 34, dtype=np.int32)[None],
        25,
        np.float32(1),
        False,
        scratch(32, 32, 1, np.zeros((2, 16), np.float32)),
    )
    assert_allclose(np.linalg.norm(tables - before, axis=2)[1, 2:].max(), MAX_STEP, rtol=1e-4)


def test_sampling_has_gensims_probabilities(larger_corpus):
    counts, reference = larger_corpus.counts[: larger_corpus.size], untrained(larger_corpus, Word2vec(sample=0.01), 1)
    assert reference.wv.index_to_key == larger_corpus.vocabulary
    assert_allclose(keep_probabilities(counts, 0.01), reference.wv.expandos["sample_int"] / 2**32, atol=1e-6)
    drawn = Noise(counts).draw(2000, 32, np.random.default_rng(0))
    assert_allclose(np.bincount(drawn.ravel()) / drawn.size, np.diff(reference.cum_table, prepend=0) / 2**31, atol=2e-4)


def test_windows_shrink_evenly_and_end_with_the_line():
    tokens = np.repeat(np.arange(40, dtype=np.int32), 500)
    text = draw_windows(tokens, np.arange(0, 20_001, 500), np.full(40, 0.5, np.float32), 4, np.random.default_rng(0))
    assert_allclose(len(text.words), 10_000, rtol=0.03)
    assert_array_equal(text.words[text.starts], text.words[text.ends - 1])
    assert_allclose(np.bincount(text.ends - np.arange(len(text.words)) - 1)[1:] / len(text.words), 0.25, atol=0.02)


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_it_finds_the_topics_as_gensim_does(larger_corpus, architecture):
    options = {
        "architecture": architecture,
        "dim": 20,
        "window": 5,
        "negatives": 5,
        "sample": 0,
        "epochs": 3,
        "threads": 1,
    }
    ours, theirs = (
        topic_gap(wordspace.train("word2vec", larger_corpus, engine=e, **options)) for e in ("batched", "gensim")
    )
    assert theirs > 0.3
    assert ours > theirs - 0.1


@pytest.mark.parametrize("architecture", ARCHITECTURES)
@pytest.mark.parametrize(
    ("dim", "negatives", "epochs", "threads"), [(50, 25, 15, 8), (1024, 5, 1, 1), (1024, 25, 2, 8)]
)
def test_it_is_stable_at_the_corners(larger_corpus, architecture, dim, negatives, epochs, threads):
    # With 41 words and no down-sampling, each block updates the same rows many times: the hardest case.
    options = {"dim": dim, "negatives": negatives, "epochs": epochs, "threads": threads, "sample": 0}
    vectors = wordspace.train("word2vec", larger_corpus, architecture=architecture, **options)
    assert np.linalg.norm(vectors.matrix, axis=1).max() < 50
    assert topic_gap(vectors) > 0.3


def test_neither_table_grows_at_the_others_expense(tmp_path, monkeypatch):
    # With gensim the two means keep about their size. Biased brakes let one grow without end, which shows only
    # after millions of steps on real text; a high rate shows it sooner.
    corpus, sizes = wordspace.prepare(bundled_file(WIKIPEDIA), tmp_path / "corpus"), []

    def run_epochs(job, settings, epochs, state, step):
        for epoch in range(8):
            step(epoch, lambda share: None)
            sizes.append([np.square(table[:2000].mean(axis=0)).sum() for table in state])

    monkeypatch.setattr(Job, "run_epochs", run_epochs)
    wordspace.train("word2vec", corpus, dim=32, epochs=1000, rate=0.05)
    assert_allclose(sizes[-1], sizes[2], rtol=0.5)


def test_a_non_finite_value_stops_the_run(corpus, tmp_path, monkeypatch):
    monkeypatch.setattr(batched, "run_blocks", lambda inputs, *rest: inputs.__setitem__((3, 0), np.nan))
    with pytest.raises(WordspaceError, match="non-finite in epoch 1"):
        wordspace.train("word2vec", corpus, tmp_path / "vectors", dim=8, sample=0)
    assert not list(tmp_path.iterdir())
