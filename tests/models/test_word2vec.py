import itertools
from contextlib import ExitStack
from threading import Barrier

import numpy as np
import pytest
from conftest import topic_gap
from numpy.testing import assert_allclose, assert_array_equal

import wordspace
from wordspace import WordspaceError
from wordspace.data.bundled import bundled_file
from wordspace.models.common.job import Job
from wordspace.models.word2vec import Word2vec, batched
from wordspace.models.word2vec.hot_rows import FEW_USES, MANY_USES, SMALLEST_SHARE, SharedTable
from wordspace.models.word2vec.position_weights import even_weights
from wordspace.models.word2vec.reference import untrained
from wordspace.models.word2vec.sampling import Noise, draw_windows, keep_probabilities

WIKIPEDIA = "enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2"
ARCHITECTURES = ["skipgram", "cbow"]


def test_position_weights_learn_which_place_predicts_the_word(tmp_path, monkeypatch):
    rng, weights = np.random.default_rng(0), even_weights(3, 64)
    lines = [[f"{kind}{number}" for number in rng.integers(20, size=10) for kind in "ab"] for _ in range(2000)]
    monkeypatch.setattr(batched, "even_weights", lambda *_: weights)
    corpus = wordspace.Corpus.from_texts(lines, tmp_path / "corpus")
    options = {"architecture": "cbow", "dim": 16, "window": 3, "sample": 0, "epochs": 3, "threads": 1}
    wordspace.train("word2vec", corpus, position_rate=0.1, **options)
    sizes = np.linalg.norm(weights[:, :16], axis=1)
    assert min(sizes[[2, 4]]) > 2 * max(sizes[[0, 6]])  # only a word's direct neighbours say which it is
    assert_allclose(np.square(weights).sum(axis=0), 6, rtol=1e-4)


def test_place_weights_keep_the_changes_of_every_thread(larger_corpus, monkeypatch):
    def learned(threads):
        started, calls = Barrier(threads), itertools.count()

        def train_cbow(span, brakes, by_position, rng):
            if next(calls) < threads:
                started.wait(60)
            by_position.weights[0] += 0.001

        weights = even_weights(1, 64)
        monkeypatch.setattr(batched, "even_weights", lambda *_: weights)
        monkeypatch.setattr(batched, "train_cbow", train_cbow)
        options = {"dim": 16, "window": 1, "epochs": 1, "position_rate": 0.1, "threads": threads}
        wordspace.train("word2vec", larger_corpus, architecture="cbow", **options)
        return weights[0, 0] - weights[2, 0], next(calls)

    for threads in (1, 8):
        gap, spans = learned(threads)
        assert gap == pytest.approx(0.001 * spans, rel=0.02)


@pytest.mark.parametrize("threads", [1, 2, 16])
@pytest.mark.parametrize("cbow, shared", [(True, [1, 3]), (False, [1, 2, 3])])
def test_every_threads_change_reaches_the_table_and_the_commonest_rows_take_a_share(threads, cbow, shared):
    uses = np.array([0, MANY_USES, FEW_USES, 9 * MANY_USES, 0.1])
    table, expected = SharedTable(uses, 16, threads, cbow), np.arange(5.0 * 16).reshape(5, 16)
    table.rows[...] = expected
    for _ in range(2):
        with ExitStack() as spans:
            everyones = [spans.enter_context(table.own_places(True)) for _ in range(threads)]
            assert_allclose([table.with_copies[places] for places in everyones], [expected] * threads, rtol=1e-6)
            for places in everyones:
                table.with_copies[places] += 1
        table.merge_all()
        expected += threads * np.where(np.isin(range(5), shared) & (threads > 1), SMALLEST_SHARE, 1)[:, None]
        assert_allclose(table.rows, expected, rtol=1e-6)


@pytest.mark.parametrize("epochs", [1, 3])
def test_decay_shrinks_an_untrained_vector_by_its_exponential(corpus, monkeypatch, epochs):
    monkeypatch.setattr(batched, "train_skipgram", lambda *_: None)
    plain, decayed = (wordspace.train("word2vec", corpus, dim=8, epochs=epochs, decay=decay) for decay in (0, 2))
    assert_allclose(decayed.matrix, np.exp(-2) * plain.matrix, rtol=1e-4)


@pytest.mark.parametrize("count", [1, 16, 1000])
def test_an_epochs_rounds_read_each_line_once_at_a_falling_rate(count):
    lines = np.cumsum([0, *np.random.default_rng(0).integers(1, 50, 300)])
    pieces = [piece for own in batched._rounds(lines, count) for piece in own]
    assert sorted(line for first, last, _ in pieces for line in range(first, last)) == list(range(300))
    assert_allclose([done for *_, done in pieces], (np.arange(len(pieces)) + 0.5) / len(pieces), atol=0.04)


def test_negatives_follow_the_smoothed_counts():
    counts = np.arange(100, 0, -1)
    drawn = Noise(counts, 0.5).draw(2000, 32, np.random.default_rng(0))
    assert_allclose(np.bincount(drawn.ravel()) / drawn.size, counts**0.5 / np.sum(counts**0.5), atol=2e-4)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [({"position_rate": 0.1}, "needs the architecture cbow"), ({"engine": "gensim", "decay": 1}, "engine batched")],
)
def test_a_setting_that_would_be_ignored_is_refused(corpus, settings, cause):
    with pytest.raises(WordspaceError, match=cause):
        wordspace.train("word2vec", corpus, **settings)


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
            sizes.append([np.square(table[:2000].mean(axis=0)).sum() for table in state[:2]])

    monkeypatch.setattr(Job, "run_epochs", run_epochs)
    wordspace.train("word2vec", corpus, dim=32, epochs=1000, rate=0.05)
    assert_allclose(sizes[-1], sizes[2], rtol=0.5)


def test_a_non_finite_value_stops_the_run(corpus, tmp_path, monkeypatch):
    monkeypatch.setattr(batched, "train_skipgram", lambda span, *_: span.inputs.__setitem__((3, 0), np.nan))
    with pytest.raises(WordspaceError, match="non-finite in epoch 1"):
        wordspace.train("word2vec", corpus, tmp_path / "vectors", dim=8, sample=0)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("architecture", "least"), [("skipgram", 0.95), ("cbow", 0.6)])
def test_one_epoch_on_skewed_clicks_finds_the_clusters(tmp_path, architecture, least):
    """Item i is in cluster i % 10, and one item has a third of all clicks."""
    rng, shares = np.random.default_rng(0), (1 / np.arange(1, 501) ** 1.4).reshape(50, 10)
    clusters = rng.choice(10, 20_000, p=shares.sum(axis=0) / shares.sum())
    items = np.array([10 * rng.choice(50, 20, p=shares[:, own] / shares[:, own].sum()) + own for own in clusters])
    noise = rng.choice(500, items.shape, p=shares.ravel() / shares.sum())
    visits = np.where(rng.random(items.shape) < 0.2, noise, items).astype(str).tolist()
    corpus = wordspace.Corpus.from_texts(visits, tmp_path / "corpus")
    vectors = wordspace.train("word2vec", corpus, architecture=architecture, sample=0, epochs=1, threads=1)
    near = vectors.neighbours(vectors.words)
    assert np.mean([item[-1] == other[-1] for item in near for other, _ in near[item]]) > least
