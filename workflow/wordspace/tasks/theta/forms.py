"""Norlund et al.'s open questions: other starts for theta, and theta shared between words, on held-out pairs."""

import numpy as np
from scipy.optimize import minimize

from wordspace.kernels.compiled import Offsets, kernel
from wordspace.kernels.rows import Doubles
from wordspace.tasks.theta.fit import Grams, cosine_and_gradients, cosines, descend
from wordspace.tasks.theta.settings import SimlexFit

SHRINKING = (0.01, 0.1)  # the share of its distance from the shared theta that a word loses after each epoch


@kernel
def shared_loss(shared: Doubles, grams: Grams, fitted: Offsets, targets: Doubles) -> tuple[float, Doubles]:
    """Sum Equation 14 (`loss` in models/ri/equations.py) and its gradient, when all words have the `shared` theta."""
    theta, gradients = np.zeros((len(grams.own), 1)) + shared, np.empty((2, len(shared)))
    loss, gradient = 0.0, np.zeros(len(shared))
    for pair in fitted:
        error = cosine_and_gradients(grams, theta, pair, gradients) - targets[pair]
        loss += error * error / 2
        gradient += error * (gradients[0] + gradients[1])
    return loss, gradient


def _as_long_as_ones(theta: Doubles) -> Doubles:
    """Scale theta to the length of a vector of ones. A cosine ignores that length, but a step's size does not."""
    return theta / np.sqrt(np.square(theta).mean())


def bell(positions: int) -> Doubles:
    distances = np.abs(np.arange(positions) - (positions - 1) / 2) + 0.5
    return _as_long_as_ones(np.exp(-np.square(6 * distances / positions) / 2))


def held_out_cosines(grams: Grams, targets: Doubles, settings: SimlexFit) -> dict[str, Doubles]:
    """For each form, give each pair its cosine from the fold that held it out. The first form is plain RI."""
    rng, everything = np.random.default_rng(settings.seed), np.arange(len(targets))
    words, positions = grams.own.shape[:2]
    flat = np.ones(positions)

    def per_word(start: Doubles, fitted: Offsets, epochs: int = settings.epochs, shrinking: float = 0) -> Doubles:
        theta = np.tile(start, (words, 1))
        for _ in range(epochs):
            descend(grams, theta, rng.permutation(fitted), targets, settings.rate)
            theta -= shrinking * (theta - start)
        return cosines(grams, theta)

    found: dict[str, Doubles] = {}
    for fold in np.array_split(rng.permutation(everything), settings.folds):
        fitted = np.setdiff1d(everything, fold)
        shared = _as_long_as_ones(minimize(shared_loss, flat, (grams, fitted, targets), "L-BFGS-B", jac=True).x)
        forms = {
            "1, not fitted": per_word(flat, fitted, epochs=0),
            "A bell, not fitted": per_word(bell(positions), fitted, epochs=0),
            "Per word, from 1": per_word(flat, fitted),
            "Per word, from the bell": per_word(bell(positions), fitted),
            "Shared by all words": per_word(shared, fitted, epochs=0),
        } | {
            f"Per word, shrunk to the shared by {share}": per_word(shared, fitted, shrinking=share)
            for share in SHRINKING
        }
        for name, values in forms.items():
            found.setdefault(name, np.empty(len(targets)))[fold] = values[fold]
    return found
