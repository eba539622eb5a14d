"""The classifiers against plain NumPy losses, whose gradients come from finite differences."""

import os
import subprocess
import sys

import numpy as np
import pytest
from conftest import numeric_gradient, topical_text
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.special import expit, log_expit
from sklearn.model_selection import cross_val_score

import wordspace
from wordspace.data.sentences import Sentences
from wordspace.kernels.short_rows import new_sum, rounded, sum_rows
from wordspace.models.ri import RandomIndexing
from wordspace.models.ri.training import position_matrices
from wordspace.storage.packing import unpack_flags
from wordspace.tasks.sentiment import experiment, mlp
from wordspace.tasks.sentiment.cnn import CnnModel
from wordspace.tasks.sentiment.embedding import from_matrices, from_vectors
from wordspace.tasks.sentiment.forms import FORMS
from wordspace.tasks.sentiment.inputs import Encoded, ParRi, Task, encode
from wordspace.tasks.sentiment.projection import project
from wordspace.tasks.sentiment.settings import Cnn, Mlp
from wordspace.tasks.sentiment.tfidf import tfidf_runs

WORDS = [[0, 1, 2, 1, 3], [4], [], [2, 0, 5]]
SENTENCES = Encoded(np.array([word for words in WORDS for word in words], np.int32), np.cumsum([0, *map(len, WORDS)]))
LABELS = np.array([1, 0, 1, 0], np.float32)
UPDATES = ["none", "vectors", "theta"]


def randomised(model_class, settings, update):
    """A model; its parameters; float64 copies of them; and the word vectors as a function of the copies."""
    rng = np.random.default_rng(0)
    matrices = rng.normal(0, 0.2, (6, 6, 5)).astype(np.float32)
    embedding = (
        from_matrices(matrices) if update == "theta" else from_vectors(matrices[:, 0].copy(), update == "vectors")
    )
    model = model_class(embedding, settings, np.random.default_rng(1))
    for weights in model.weights:
        weights[...] = rng.normal(0, 0.5, weights.shape)
    live = [*model.weights, *{"none": [], "vectors": [embedding.vectors], "theta": [embedding.theta]}[update]]
    exact = [values.astype(float) for values in live]
    vectors = {
        "none": lambda: embedding.vectors,
        "vectors": lambda: exact[4],
        "theta": lambda: np.einsum("wp,wpd->wd", exact[4], matrices),
    }
    return model, live, exact, vectors[update]


def cross_entropy(logit, label):
    return -log_expit(logit if label else -logit)


@pytest.mark.parametrize("update", UPDATES)
def test_the_mlp_is_plain_sgd_with_batch_one(update):
    model, live, exact, vectors = randomised(mlp.MlpModel, Mlp(hidden=5, rate=0.2, l2=0.1), update)
    chosen = np.arange(2 * mlp.BLOCK + 24) % 4  # several blocks, and enough decay for a rescaling

    def logit(sentence):
        return expit(exact[0] @ vectors()[WORDS[sentence]].sum(axis=0) + exact[1]) @ exact[2] + exact[3][0]

    assert_allclose(model.logits(model.embedding.vectors, SENTENCES), [logit(i) for i in range(4)], atol=1e-5)
    for sentence in chosen[np.random.default_rng(2).permutation(len(chosen))]:

        def loss(i=sentence):
            return cross_entropy(logit(i), LABELS[i]) + 0.1 * ((exact[0] ** 2).sum() + (exact[2] ** 2).sum())

        for values, gradient in [(values, numeric_gradient(loss, values)) for values in exact]:
            values -= 0.2 * gradient
    model.rng = np.random.default_rng(2)
    model.train_epoch(SENTENCES.take(chosen), LABELS[chosen])
    for found, expected in zip(live, exact, strict=True):
        assert_allclose(found, expected, atol=2e-5)
    assert_allclose(model.embedding.vectors, vectors(), atol=1e-4)


def test_the_mlp_starts_and_orders_as_the_authors_does():
    def model(**settings):
        return mlp.MlpModel(
            from_vectors(np.ones((6, 480), np.float32), False), Mlp(**settings), np.random.default_rng(0)
        )

    for weights, bound in ((model().weights.hidden, np.sqrt(6 / 600)), (model().weights.output, np.sqrt(6 / 121))):
        assert 0.9 * bound < np.abs(weights).max() <= bound
    assert_allclose(model(start="sigmoid").weights.hidden, 4 * model().weights.hidden, rtol=1e-6)
    fixed, shuffled = model(order="fixed"), model()
    assert list(fixed.next_order(50)) == list(fixed.next_order(50)) != list(range(50))
    assert list(shuffled.next_order(50)) != list(shuffled.next_order(50))


def test_the_default_mlp_leans_toward_neither_class_where_the_authors_does():
    """Long sentences share a large mean and hint weakly at their class, as real ones do."""
    rng, labels = np.random.default_rng(0), np.arange(600) % 2
    vectors = wordspace.Vectors([f"w{row}" for row in range(40)], rng.normal(1, 0.5, (40, 10)))
    texts = [" ".join(rng.choice(vectors.words[4 * label : 36 + 4 * label], 25)) for label in labels]

    def leaning(**settings):
        models = [
            wordspace.SentimentClassifier(vectors, settings={"seed": seed, "epochs": 1, "rate": 0.05, **settings})
            for seed in range(6)
        ]
        return max(abs(model.fit(texts, labels).predict_proba(texts)[:, 1].mean() - 0.5) for model in models)

    assert leaning() < 0.03 and leaning(order="fixed", threshold="sgd") > 0.15


@pytest.mark.parametrize(("update", "bound"), [*((update, "output") for update in UPDATES), ("none", "filters")])
def test_the_cnn_is_adadelta_on_kims_network(update, bound):
    model, live, exact, vectors = randomised(
        CnnModel, Cnn(filters=2, min_height=2, max_height=3, max_norm=1.5, bound=bound), update
    )
    filters = np.split(exact[0], [2, 4, 7])  # views

    def logit(sentence, mask):
        features = []
        for weights, bias in zip(filters, exact[1][0], strict=True):
            padded = np.pad(vectors()[WORDS[sentence]], [(len(weights) - 1,) * 2, (0, 0)])
            windows = [padded[start : start + len(weights)] for start in range(len(padded) - len(weights) + 1)]
            features.append(max(0, *((window * weights).sum() + bias for window in windows)))
        scores = exact[2] @ (mask * np.array(features)) + exact[3][0]
        return scores[1] - scores[0]

    assert_allclose(model.logits(model.embedding.vectors, SENTENCES), [logit(i, 0.5) for i in range(4)], atol=1e-4)
    averages = [np.zeros((2, *values.shape)) for values in exact]
    short_filters = rounded(model.weights.filters)
    for number, batch in enumerate([[0, 1, 2, 3], [1], [1, 2], [3, 0]]):  # some words sit out two batches
        masks = np.random.default_rng(number).random((len(batch), 4)) > 0.3

        def loss(batch=batch, masks=masks):
            return np.mean([cross_entropy(logit(i, mask), LABELS[i]) for i, mask in zip(batch, masks, strict=True)])

        gradients = [numeric_gradient(loss, values) for values in exact]
        for values, gradient, (squares, steps) in zip(exact, gradients, averages, strict=True):
            squares[...] = 0.95 * squares + 0.05 * gradient**2
            step = gradient * np.sqrt((steps + 1e-6) / (squares + 1e-6))
            steps[...] = 0.95 * steps + 0.05 * step**2
            values -= step
        for weights in [*exact[2], *(filters if bound == "filters" else [])]:
            weights *= min(1, 1.5 / np.linalg.norm(weights))
        model.train_batch(short_filters, SENTENCES.take(np.array(batch)), LABELS[batch], masks)
    # Adadelta's first steps hardly depend on a gradient's size, so its averages are checked too.
    assert_allclose(model.filter_averages.gradients, averages[0][0], rtol=1e-3, atol=1e-9)
    if update != "none":
        assert_allclose(model.input_averages.gradients[0], averages[4][0][0], rtol=1e-3, atol=1e-9)
    for found, expected in zip(live, exact, strict=True):
        assert_allclose(found, expected, atol=1e-5)
    assert_allclose(model.embedding.vectors, vectors(), atol=1e-4)


def rows_of_any_size(rng, count, dim):
    return (rng.normal(size=(count, dim)) * 10.0 ** rng.integers(-6, 7, (count, 1))).astype(np.float32)


@given(st.integers(0, 90), st.integers(1, 9), st.sampled_from([1, 2, 7, 300, 2001]), st.integers(0, 99))
def test_the_integer_product_is_close_to_the_real_one(words, count, dim, seed):
    rng = np.random.default_rng(seed)
    heights = rng.integers(1, 13, count)
    inputs, filters = rows_of_any_size(rng, words, dim), rows_of_any_size(rng, heights.sum(), dim)
    inputs[:1], inputs[1:2], inputs[2:3, 1:] = -filters[0], 0, 0  # the largest sum, no length, the largest entry
    lengths = np.outer(np.linalg.norm(filters, axis=1), np.linalg.norm(inputs, axis=1))
    needed, left, right = rng.random((count, words)) < rng.choice([0.1, 0.5, 1]), rounded(filters), rounded(inputs)
    found = project(left.shorts, np.cumsum([0, *heights]), right.shorts, needed) * np.outer(left.scales, right.scales)
    close = np.abs(found - filters.astype(float) @ inputs.T) <= 1e-4 * lengths
    assert close[needed.repeat(heights, axis=0)].all()


@given(st.integers(0, 25), st.sampled_from([1, 7, 32, 33, 300]), st.booleans(), st.integers(0, 99))
def test_a_sum_of_short_rows_is_close_to_the_real_one(count, dim, alike, seed):
    rng, found = np.random.default_rng(seed), new_sum(dim)
    matrix, factors = rows_of_any_size(rng, 6, dim), rows_of_any_size(rng, count, 1)[:, 0].copy()
    if alike:  # the largest sums
        matrix[:], factors[:] = np.eye(1, dim), 1
    chosen, rows, found.values[:] = rng.integers(6, size=count, dtype=np.int32), rounded(matrix), 1
    sum_rows(rows, chosen, factors, found, rows.shorts)
    size = np.abs(factors) @ np.linalg.norm(matrix[chosen], axis=1)
    assert_allclose(found.values[:dim], factors.astype(float) @ matrix[chosen], atol=1e-4 * size)
    assert not found.values[dim:].any()


@given(st.integers(1, 12), st.integers(0, 99))
def test_skipping_what_dropout_drops_changes_no_feature_that_it_keeps(count, seed):
    rng = np.random.default_rng(seed)
    offsets = np.cumsum([0, *rng.integers(0, 15, count)])
    sentences = Encoded(rng.integers(200, size=offsets[-1], dtype=np.int32), offsets)
    vectors, kept = rng.standard_normal((200, 9), np.float32), rng.random((count, 30)) < 0.5
    model = CnnModel(from_vectors(vectors, False), Cnn(filters=10), rng)
    whole, skipping = (
        model.pool(rounded(model.weights.filters), vectors, sentences, mask) for mask in (kept | True, kept)
    )
    assert (skipping.features == whole.features * kept).all()


@pytest.mark.parametrize("bad", [np.nan, np.inf])
@pytest.mark.parametrize("where", ["filters", "vectors"])
def test_the_integers_do_not_hide_a_diverged_row(bad, where):
    model, *_ = randomised(CnnModel, Cnn(filters=2), "vectors")
    rows = {"filters": model.weights.filters, "vectors": model.embedding.vectors}[where]
    rows[0, 1], found = bad, new_sum(5)
    sum_rows(rounded(rows), np.arange(3, dtype=np.int32), np.ones(3, np.float32), found, rounded(rows).shorts)
    assert not np.isfinite(found.values).any()
    with np.errstate(invalid="ignore"):
        assert not np.isfinite(model.logits(model.embedding.vectors, SENTENCES)[0])


def test_theta_starts_from_the_position_matrices_in_16_bits(corpus):
    settings, words = RandomIndexing(dim=50, window=3, damping=1), np.array([1, 2, 7])
    embedding, expected = ParRi(corpus, settings).embedding(words, 2), position_matrices(corpus, settings, words, 1)
    shorts, scales = embedding.matrices
    assert_allclose((shorts[:, :50] * scales[:, None]).reshape(expected.shape), expected, atol=2e-5)
    assert_allclose(embedding.vectors, expected.sum(axis=1), atol=1e-4)


@pytest.mark.parametrize("form", ["bell", "shared", "shrunk"])
def test_a_form_of_theta_keeps_equation_13(form):
    rng = np.random.default_rng(0)
    matrices = rng.normal(0, 0.2, (6, 6, 5)).astype(np.float32)
    embedding = from_matrices(matrices)
    embedding.theta[...] = before = rng.normal(size=(6, 6))
    words, mean = np.array([0, 0, 0, 4]), 0.75 * before[0] + 0.25 * before[4]
    FORMS[form].start(embedding, words, 1)
    FORMS[form].end_epoch(embedding, words)
    gaussian = np.exp(-np.square([3, 2, 1, 1, 2, 3]) / 2)
    expected = {
        "bell": gaussian * np.sqrt(6) / np.linalg.norm(gaussian),
        "shared": mean,
        "shrunk": 0.9 * before + 0.1 * mean,
    }
    assert_allclose(embedding.theta, np.broadcast_to(expected[form], (6, 6)), atol=1e-6)
    assert_allclose(embedding.vectors, np.einsum("wp,wpd->wd", embedding.theta, matrices), atol=1e-4)


def test_only_words_that_training_lacks_become_index_vectors():
    task = Task([], SENTENCES, from_vectors(np.full((6, 40), 0.1, np.float32), True), 1)
    split = experiment.Split(np.array([0]), np.array([1]), np.array([3]))
    fitted = experiment.fit(task, LABELS, split, Mlp(epochs=1), 0, lambda: None, FORMS["unseen"])
    vectors = fitted.model.embedding.vectors
    assert np.count_nonzero(vectors, axis=1).tolist() == [40, 40, 40, 40, 10, 10]
    assert_allclose(np.linalg.norm(vectors[4:], axis=1), 1, rtol=1e-6)
    assert (task.embedding.vectors == np.float32(0.1)).all()  # the next run starts afresh


def test_each_run_keeps_its_prediction_for_each_test_sentence(corpus):
    texts = topical_text(80, seed=5).split("\n")
    data = Sentences(
        "", texts, ["good", "bad"] * 39 + ["bad", "good"], ["train"] * 50 + ["validation"] * 10 + ["test"] * 20
    )
    task = encode(texts, wordspace.train("dvrs", corpus, dim=30), False, 1)
    for run in (*experiment.run_cell(task, data, Mlp(rate=0.1, epochs=20), 1, 1)[0], *tfidf_runs(data, 1, 1)):
        right = unpack_flags(run["right"], run["sentences"])
        assert right.mean() == run["test"] >= 0.8
        assert not right[-2:].any()  # their labels are swapped


def test_cross_validation_keeps_one_test_quarter():
    splits = experiment.splits(Sentences("", [""] * 100, []), runs=10, seed=1)
    for split in splits:
        assert list(map(len, split)) == [60, 15, 25]
        assert sorted(np.concatenate(split)) == list(range(100))
        assert set(split.test) == set(splits[0].test)
    assert len({sentence for split in splits[:5] for sentence in split.validation}) == 75
    assert set(splits[0].validation) != set(splits[5].validation)


def test_patience_extends_to_twice_the_best_epoch_whose_weights_are_kept(monkeypatch):
    def train_epoch(model, *_):
        model.weights.output_bias[0] += 1

    def logits(model, *_):
        return np.where(LABELS, 1.0, -1.0) * (1 if model.weights.output_bias[0] == 15 else -1)

    monkeypatch.setattr(mlp.MlpModel, "train_epoch", train_epoch)
    monkeypatch.setattr(mlp.MlpModel, "logits", logits)
    task = Task([], SENTENCES, from_vectors(np.ones((6, 2), np.float32), False), 1)
    fitted = experiment.fit(task, LABELS, experiment.Split(*[np.arange(4)] * 3), Mlp(threshold="sgd"), 0, lambda: None)
    assert (fitted.best_epoch, fitted.epochs, fitted.model.weights.output_bias[0]) == (15, 30, 15)


@pytest.mark.parametrize("update", UPDATES)
@pytest.mark.parametrize(("classifier", "settings"), [("mlp", {"rate": 0.05}), ("cnn", {"filters": 4, "batch": 5})])
def test_the_estimator_works_in_scikit_learn(corpus, classifier, settings, update):
    texts, labels = topical_text(160, seed=5).split("\n"), ["good", "bad"] * 80
    source = corpus.path if update == "theta" else wordspace.train("dvrs", corpus, dim=30)
    model = wordspace.SentimentClassifier(
        source, classifier=classifier, update=update, settings={"epochs": 8, **settings}, ri={"dim": 60, "damping": 1}
    )
    assert cross_val_score(model, texts, labels, cv=2).min() > 0.85
    assert model.fit(texts, labels).predict(["A1 a2, a3!", "b1 b2 b3"]).tolist() == ["good", "bad"]
    assert_allclose(model.predict_proba(["nothing known", ""]).sum(axis=1), 1, rtol=1e-6)


def test_profile_prints_and_plots_theta(corpus, tmp_path, cli):
    rows = [f"{'pos' if number % 2 else 'neg'}\t{text}" for number, text in enumerate(topical_text(60).split("\n"))]
    (tmp_path / "s.tsv").write_text("\n".join(rows))
    options = ["-o", tmp_path / "p.png", "--dim", 40, "--window", 2, "--classifier", "cnn", "--epochs", 2]
    known, unknown = cli("profile", corpus.path, tmp_path / "s.tsv", "A1,", r"$\frac{$", *options).splitlines()
    assert len(known.split()) == 5
    assert "not in the sentences" in unknown
    assert (tmp_path / "p.png").read_bytes().startswith(b"\x89PNG")


def test_the_integer_products_are_right_in_registers_of_the_other_width(tmp_path):
    """LLVM splits a register that the processor lacks, so any processor can run the tiles of any other."""
    arguments = [__file__, "-q", "-k", "close_to_the_real_one", "-p", "no:cacheprovider"]
    program = (
        "import pytest; from wordspace.kernels import simd; simd.WIDE_REGISTERS = not simd.WIDE_REGISTERS; "
        f"raise SystemExit(pytest.main({arguments!r}))"
    )
    subprocess.run([sys.executable, "-c", program], env={**os.environ, "NUMBA_CACHE_DIR": str(tmp_path)}, check=True)


def test_the_products_for_processors_that_add_no_pairs_are_close_too():
    check = (
        f"import sys; sys.path[:0] = {sys.path!r}; import conftest, {__name__} as tests;"
        "from wordspace.kernels.instructions import ADDS_PAIRS; assert not ADDS_PAIRS;"
        "tests.test_the_integer_product_is_close_to_the_real_one();"
        "tests.test_a_sum_of_short_rows_is_close_to_the_real_one()"
    )
    subprocess.run([sys.executable, "-c", check], env=os.environ | {"NUMBA_CPU_NAME": "generic"}, check=True)
