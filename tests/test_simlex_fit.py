import numpy as np
from conftest import numeric_gradient
from numpy.testing import assert_allclose

from wordspace.data.similarity import Pairs
from wordspace.settings import RandomIndexing, SimlexFit
from wordspace.tasks.simlex_fit import cosines, descend, fit_with_controls, gram_matrices


def test_the_fit_follows_equations_14_to_19():
    rng = np.random.default_rng(0)
    matrices, theta = rng.normal(size=(3, 4, 30)).astype(np.float32), rng.uniform(0.5, 1.5, (3, 4))
    grams = gram_matrices(matrices, np.array([[0, 2]]))

    def cosine():
        a, b = theta[0] @ matrices[0], theta[2] @ matrices[2]
        return a @ b / np.linalg.norm(a) / np.linalg.norm(b)

    assert_allclose(cosines(grams, theta), [cosine()])
    expected = theta - 0.7 * numeric_gradient(lambda: (cosine() - 0.9) ** 2 / 2, theta)
    descend(grams, theta, np.array([0]), np.array([0.9]), 0.7)
    assert_allclose(theta, expected, atol=1e-8)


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
