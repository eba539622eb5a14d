"""Scores with words outside the vocabulary given vectors by their n-grams. They are reported apart from the others."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordspace.data.analogies import Questions
from wordspace.data.similarity import Pairs
from wordspace.kernels.rows import unit
from wordspace.spaces.vectors import Vectors
from wordspace.tasks.similarity import spearman

LEAST_KNOWN = 1 / 3


def ngrams_apply(space: Vectors, items: Sequence[Sequence[str]]) -> bool:
    """Say whether to score the file with n-grams too.

    N-grams give a word of any language a vector, so a file must have enough known words to be in the right one.
    """
    return bool(space.subwords and np.mean(space.item_rows(items) >= 0) >= LEAST_KNOWN)


def number_unseen(words: list[str], rows: NDArray[np.int64], space: Vectors) -> NDArray[np.float32]:
    """Give each unseen word that has n-grams a row past the vocabulary's, in `rows`, and return the new rows."""
    unseen, which = np.unique(np.array(words, object)[rows < 0], return_inverse=True)
    spelled = space.from_spelling(list(unseen))
    has_vector = spelled.any(axis=1)
    rows[rows < 0] = np.where(has_vector, len(space) + np.cumsum(has_vector) - 1, -1)[which]
    return spelled[has_vector]


class _Items:
    """Each word of the questions or pairs gets a row. An unseen word's lies past the vocabulary's, or is -1."""

    def __init__(self, space: Vectors, items: Sequence[Sequence[str]], written: Mapping[str, str]) -> None:
        words = [word for item in items for word in item]
        rows = space.rows(words)
        self.hold_unseen = rows.reshape(len(items), -1).min(axis=1) < 0
        self._space, self._spelled = space, number_unseen([written.get(word, word) for word in words], rows, space)
        self.rows = rows.reshape(len(items), -1)
        self.have_vectors = self.rows.min(axis=1) >= 0

    def directions(self, rows: NDArray[np.int64]) -> NDArray[np.float32]:
        size = len(self._space)
        vectors = self._space.matrix[rows.clip(max=size - 1)]
        vectors[rows >= size] = self._spelled[rows[rows >= size] - size]
        return unit(vectors)


def score_unseen_questions(space: Vectors, questions: Questions, right: NDArray[np.bool_], threads: int) -> dict:
    """Score the questions when unseen words get a vector from their n-grams.

    `right` holds the outcomes without n-grams. Only the vocabulary can answer, so an unseen answer is wrong.
    """
    from wordspace.tasks.analogies import best_answers, canonical_rows  # loads numba

    items, right = _Items(space, questions.words, questions.written), right.copy()
    answerable = items.have_vectors & (items.rows[:, 3] < len(space))
    if (asked := answerable & items.hold_unseen).any():
        words, slots = np.unique(items.rows[asked, :3], return_inverse=True)
        queries, canonical = items.directions(words), canonical_rows(space)
        known = words[words < len(space)]  # they come first, and only they have to be kept from the answers
        answers = best_answers(
            lambda block: (queries @ unit(space.matrix[block]).T)[None], 1, known, slots, canonical, threads
        )
        right[asked] = canonical[answers[0]] == items.rows[asked, 3]
    return {
        "questions": int(items.hold_unseen.sum()),
        "accuracy": float(right[items.hold_unseen].mean()) if items.hold_unseen.any() else None,
        "accuracy_all": float(right.mean()),
        "coverage": float(answerable.mean()),
    }


def score_unseen_pairs(space: Vectors, pairs: Pairs) -> dict[str, Any]:
    """Score the pairs when unseen words get a vector from their n-grams.

    A pair is left out if one of its words has no vector even so.
    """
    items = _Items(space, pairs.words, pairs.written)
    kept = items.have_vectors
    cosines = np.einsum("ij,ij->i", *map(items.directions, items.rows[kept].T))
    scores, unseen = pairs.scores[kept], items.hold_unseen[kept]
    return {
        "pairs": int(items.hold_unseen.sum()),
        "spearman": _correlation(cosines[unseen], scores[unseen]),
        "spearman_all": _correlation(cosines, scores),
        "coverage": float(kept.mean()),
    }


def _correlation(cosines: NDArray, scores: NDArray) -> float | None:
    """Return Spearman's correlation, or None for under three pairs, since that of two is always 1 or -1."""
    return spearman(cosines, scores) if len(scores) > 2 and np.ptp(cosines) and np.ptp(scores) else None
