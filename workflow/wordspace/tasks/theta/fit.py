"""Fit PAR-RI's theta to similarity scores (Norlund et al., Equations 14-19), with two controls.

models/ri/equations.py has the plain forms. A pair's cosine depends on its two matrices only through three small Gram
matrices, so the fit runs on those.
"""

from typing import Any, NamedTuple

import numpy as np

from wordspace.corpus.stored import Corpus
from wordspace.data.similarity import Pairs
from wordspace.errors import WordspaceError
from wordspace.kernels.compiled import Floats, Offsets, kernel
from wordspace.kernels.rows import Doubles
from wordspace.models.ri import RandomIndexing
from wordspace.models.ri.training import IndexVectors, position_matrices
from wordspace.tasks.similarity import covered_rows, spearman
from wordspace.tasks.theta.settings import SimlexFit

CURVE_POINTS = 25


class Grams(NamedTuple):
    pairs: Offsets  # the two words of each pair
    own: Doubles  # V_i' V_i for each word
    cross: Doubles  # V_i' V_j for each pair


def gram_matrices(matrices: Floats, pairs: Offsets) -> Grams:
    own = np.array([matrix.astype(float) @ matrix.T for matrix in matrices])
    return Grams(pairs, own, np.array([matrices[i].astype(float) @ matrices[j].T for i, j in pairs]))


@kernel
def cosine_and_gradients(grams: Grams, theta: Doubles, pair: int, gradients: Doubles) -> float:
    """Return Equation 15 (`equations.cosine`), and write Equation 18 for both words into `gradients`.

    Times the pair's error, those are Equations 16 and 17 (`equations.gradient`).
    """
    i, j = grams.pairs[pair, 0], grams.pairs[pair, 1]
    positions = theta.shape[1]
    own_i, own_j, cross_i, cross_j = np.zeros(positions), np.zeros(positions), np.zeros(positions), np.zeros(positions)
    square_i = square_j = product = 0.0
    for a in range(positions):
        for b in range(positions):
            own_i[b] += theta[i, a] * grams.own[i, a, b]
            own_j[b] += theta[j, a] * grams.own[j, a, b]
            cross_j[b] += theta[i, a] * grams.cross[pair, a, b]
            cross_i[a] += theta[j, b] * grams.cross[pair, a, b]
    for a in range(positions):
        square_i += theta[i, a] * own_i[a]
        square_j += theta[j, a] * own_j[a]
        product += theta[i, a] * cross_i[a]
    lengths = np.sqrt(square_i * square_j)
    for a in range(positions):
        gradients[0, a] = (cross_i[a] - own_i[a] * product / square_i) / lengths if lengths > 0 else 0
        gradients[1, a] = (cross_j[a] - own_j[a] * product / square_j) / lengths if lengths > 0 else 0
    return product / lengths if lengths > 0 else 0.0


@kernel
def descend(grams: Grams, theta: Doubles, order: Offsets, targets: Doubles, rate: float) -> None:
    """Apply Equation 19 (`equations.sgd_step`) once for each pair in `order`."""
    gradients = np.empty((2, theta.shape[1]))
    for pair in order:
        error = cosine_and_gradients(grams, theta, pair, gradients) - targets[pair]
        for side in range(2):
            for position in range(theta.shape[1]):
                theta[grams.pairs[pair, side], position] -= rate * error * gradients[side, position]


@kernel
def cosines(grams: Grams, theta: Doubles) -> Doubles:
    """Compute Equation 15 (`equations.cosine`) for every pair."""
    gradients, result = np.empty((2, theta.shape[1])), np.empty(len(grams.pairs))
    for pair in range(len(result)):
        result[pair] = cosine_and_gradients(grams, theta, pair, gradients)
    return result


def covered_grams(
    corpus: Corpus,
    pairs: Pairs,
    model: RandomIndexing,
    settings: SimlexFit,
    threads: int,
    index: IndexVectors | None = None,
) -> tuple[Grams, Doubles]:
    """Return the Gram matrices and the scaled score of each pair that the corpus covers."""
    known = {word: row for row, word in enumerate(corpus.vocabulary)}
    pairs = pairs.for_vocabulary(known.__contains__)
    rows = np.array([known.get(word, -1) for pair in pairs.words for word in pair])
    rows, scores = covered_rows(pairs, rows, str(corpus.path))
    if len(rows) < settings.folds:
        raise WordspaceError(f"{pairs.label}: {len(rows)} pairs are covered, fewer than the {settings.folds} folds")
    words, slots = np.unique(rows, return_inverse=True)
    matrices = position_matrices(corpus, model, words, threads, index)
    return gram_matrices(matrices, slots.reshape(-1, 2)), scores / settings.scale


def fit_with_controls(
    corpus: Corpus, pairs: Pairs, model: RandomIndexing, settings: SimlexFit, threads: int
) -> dict[str, Any]:
    """Score the paper's fit on its own pairs and on held-out pairs, and fit shuffled scores in the same way."""
    grams, targets = covered_grams(corpus, pairs, model, settings, threads)
    rng, everything = np.random.default_rng(settings.seed), np.arange(len(targets))
    epochs = np.unique([0, *np.geomspace(1, settings.epochs, CURVE_POINTS).round().astype(int)])

    def history(fitted_pairs: Offsets, wanted: Doubles) -> Doubles:
        theta, snapshots = np.ones(grams.own.shape[:2]), []
        for passes in np.diff(epochs, prepend=0):
            for _ in range(passes):
                descend(grams, theta, rng.permutation(fitted_pairs), wanted, settings.rate)
            snapshots.append(cosines(grams, theta))
        return np.array(snapshots)

    fitted, shuffled_targets = history(everything, targets), rng.permutation(targets)
    held_out = np.empty_like(fitted)
    for fold in np.array_split(rng.permutation(everything), settings.folds):
        held_out[:, fold] = history(np.setdiff1d(everything, fold), targets)[:, fold]
    shuffled = history(everything, shuffled_targets)
    runs = {"fitted": (fitted, targets), "held_out": (held_out, targets), "shuffled": (shuffled, shuffled_targets)}
    return {
        "pairs": len(pairs.words),
        "covered": len(targets),
        "epochs": epochs.tolist(),
        "runs": {name: _summary(*run) for name, run in runs.items()},
    }


def _summary(history: Doubles, targets: Doubles) -> dict[str, list[float]]:
    values = {
        "spearman": [spearman(row, targets) for row in history],
        "error": np.abs(history - targets).mean(axis=1),
        "targets": targets,
        "initial": history[0],
        "final": history[-1],
    }
    return {name: np.round(numbers, 4).tolist() for name, numbers in values.items()}
