"""Spearman's correlation between cosines and people's scores, on the pairs that a space covers."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wordspace.data.analogies import is_development_pair
from wordspace.data.similarity import Pairs
from wordspace.errors import NotCovered, WordspaceError
from wordspace.kernels.rows import unit
from wordspace.spaces.vectors import Vectors
from wordspace.storage.packing import pack_flags, pack_numbers

COSINE_STEPS = 1e7  # a stored cosine is a whole number of these parts of 1


def spearman(a: ArrayLike, b: ArrayLike) -> float:
    from scipy.stats import spearmanr  # half a second to import, which most commands can save

    return float(spearmanr(a, b).statistic)


def covered_rows(pairs: Pairs, rows: NDArray[np.int64], space: str) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    """Given the row of every word in turn, return the two rows and the score of each pair that has both."""
    rows = rows.reshape(-1, 2)
    covered = (rows >= 0).all(axis=1)
    if len(set(pairs.scores[covered])) < 2:
        raise NotCovered(
            f"{pairs.label}: {covered.sum()} of its {len(rows):,} pairs have both words in {space}, "
            "and a correlation needs two with different scores"
        )
    return rows[covered], pairs.scores[covered]


def score_pairs(vectors: Vectors, pairs: Pairs) -> dict[str, float]:
    rows, scores = covered_rows(pairs, vectors.item_rows(pairs.words), vectors.label)
    cosines = pair_cosines(vectors, rows)
    if np.ptp(cosines) == 0:
        raise WordspaceError(f"{pairs.label}: every covered pair has the same cosine in {vectors.label}")
    return {"spearman": spearman(cosines, scores), "coverage": len(rows) / len(pairs.words), "pairs": len(pairs.words)}


def pair_details(vectors: Vectors, pairs: Pairs) -> dict[str, int | str]:
    """Pack what a table needs to compare spaces on the same pairs. Neither words nor scores can be read from it."""
    rows = vectors.item_rows(pairs.words)
    covered, cosines = rows.min(axis=1) >= 0, np.zeros(len(rows))
    cosines[covered] = pair_cosines(vectors, rows[covered])
    return {
        "count": len(rows),
        "covered": pack_flags(covered),
        "held_out": pack_flags(np.array([not is_development_pair(*pair) for pair in pairs.words])),
        "ratings": pack_numbers(np.unique(pairs.scores, return_inverse=True)[1] + 1),
        "cosines": pack_numbers(np.round(COSINE_STEPS * cosines)),
    }


def pair_cosines(vectors: Vectors, rows: NDArray[np.int64]) -> NDArray[np.float32]:
    return np.einsum("ij,ij->i", unit(vectors.matrix[rows[:, 0]]), unit(vectors.matrix[rows[:, 1]]))
