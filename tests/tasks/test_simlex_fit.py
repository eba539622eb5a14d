import numpy as np
from conftest import numeric_gradient
from numpy.testing import assert_allclose

from wordspace.data.similarity import Pairs
from wordspace.models.ri import RandomIndexing, equations
from wordspace.models.ri.training import IndexVectors, index_vectors, position_matrices
from wordspace.tasks.theta.fit import cosines, descend, fit_with_controls, gram_matrices
from wordspace.tasks.theta.forms import held_out_cosines, shared_loss
from wordspace.tasks.theta.settings import SimlexFit


def test_equations_16_to_18_are_the_gradients_of_equation_14():
    rng = np.random.default_rng(0)
    first, second = ((rng.normal(size=(30, 4)), rng.uniform(0.5, 1.5, 4)) for _ in range(2))
    for word, other in ((first, second), (second, first)):
        expected = numeric_gradient(lambda: equations.loss(*first, *second, 0.9), word[1])
        assert_allclose(equations.gradient(*word, *other, 0.9), expected, atol=1e-8)


def test_the_fit_follows_equations_15_and_19():
    rng = np.random.default_rng(0)
    matrices, theta = rng.normal(size=(3, 4, 30)).astype(np.float32), rng.uniform(0.5, 1.5, (3, 4))
    grams, expected = gram_matrices(matrices, np.array([[0, 2]])), theta.copy()
    first, second = (matrices[0].T, theta[0]), (matrices[2].T, theta[2])
    assert_allclose(cosines(grams, theta), equations.cosine(equations.embedding(*first), equations.embedding(*second)))
    expected[[0, 2]] = equations.sgd_step(*first, *second, 0.9, 0.7)
    descend(grams, theta, np.array([0]), np.array([0.9]), 0.7)
    assert_allclose(theta, expected, atol=1e-12)


def test_held_out_pairs_are_never_fitted(corpus):
    # No word is in two pairs, so fitting the other folds cannot move a held-out pair.
    words = list(zip(corpus.vocabulary[:20], corpus.vocabulary[20:40], strict=True))
    pairs = Pairs("pairs", [*words, ("the", "unknown")], np.random.default_rng(0).uniform(0, 10, 21))
    fit = fit_with_controls(corpus, pairs, RandomIndexing(dim=50, window=5, damping=1), SimlexFit(epochs=200), 1)
    runs = fit["runs"]
    assert (fit["covered"], fit["pairs"], fit["epochs"][-1]) == (20, 21, 200)
    assert runs["held_out"]["final"] == runs["fitted"]["initial"]
    assert runs["fitted"]["error"][-1] < runs["fitted"]["error"][0] / 2
    assert runs["shuffled"]["targets"] != runs["fitted"]["targets"]
    assert sorted(runs["shuffled"]["targets"]) == sorted(runs["fitted"]["targets"])


def separate_pairs(count):
    """No word is in two pairs."""
    matrices = np.random.default_rng(0).normal(size=(2 * count, 4, 6)).astype(np.float32)
    return gram_matrices(matrices, np.arange(2 * count).reshape(-1, 2))


def test_the_shared_theta_has_the_gradient_of_its_loss():
    V, pairs = np.random.default_rng(0).normal(size=(6, 9, 4)), np.arange(6).reshape(3, 2)
    grams = gram_matrices(V.transpose(0, 2, 1), pairs)
    shared, targets = np.array([0.5, 1.2, 0.9, 1.4]), np.array([0.1, 0.9, 0.4])

    def loss():
        return sum(equations.loss(V[i], shared, V[j], shared, targets[at]) for at, (i, j) in enumerate(pairs[:2]))

    value, gradient = shared_loss(shared, grams, np.arange(2), targets)
    assert_allclose(value, loss())
    assert_allclose(gradient, numeric_gradient(loss, shared), atol=1e-8)


def test_only_a_shared_theta_carries_over_to_other_words():
    grams = separate_pairs(40)
    targets = cosines(grams, np.tile([0.1, 1, 2, 0.3], (80, 1)))
    forms = held_out_cosines(grams, targets, SimlexFit(epochs=20, folds=4))
    assert_allclose(forms["Shared by all words"], targets, atol=0.01)
    assert_allclose(forms["Per word, from 1"], forms["1, not fitted"])
    assert not np.allclose(forms["1, not fitted"], targets, atol=0.1)


def test_dense_context_vectors_can_stand_for_the_index_vectors(corpus):
    settings, words = RandomIndexing(dim=20, damping=1), np.arange(5)
    sparse, dense = index_vectors(corpus.size, settings), np.zeros((corpus.size, 20), np.float32)
    np.put_along_axis(dense, sparse.columns, sparse.signs, axis=1)
    reversed_dense = IndexVectors(np.tile(np.arange(20, dtype=np.int16), (corpus.size, 1)), dense[:, ::-1].copy())
    found = position_matrices(corpus, settings, words, 1, reversed_dense)
    assert_allclose(found[..., ::-1], position_matrices(corpus, settings, words, 1), atol=1e-6)
