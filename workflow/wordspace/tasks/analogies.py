"""3CosAdd over the whole vocabulary, from one matrix of similarities to the questions' words."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordspace.data.analogies import Questions
from wordspace.errors import NotCovered
from wordspace.kernels.compiled import F, Floats, Offsets, leaf, threaded
from wordspace.kernels.rows import unit
from wordspace.spaces.vectors import Vectors

BLOCK = 512  # candidates at a time, so that the rows of one section stay in the cache


class Outcomes(NamedTuple):
    """Each question has one entry. A question with an unknown word is not covered, and is wrong."""

    right: NDArray[np.bool_]
    covered: NDArray[np.bool_]


def answer(vectors: Vectors, questions: Questions, threads: int) -> Outcomes:
    """Answer every question by 3CosAdd."""
    rows = {word: vectors.folded_rows.get(word, -1) for word in set().union(*questions.words)}
    asked = np.array([rows[word] for question in questions.words for word in question]).reshape(-1, 4)
    covered = asked.min(axis=1) >= 0
    if not covered.any():
        raise NotCovered(
            f"{questions.label}: none of its {len(asked):,} questions has all four words in {vectors.label}"
        )
    canonical = canonical_rows(vectors)
    right = np.zeros(len(asked), bool)
    right[covered] = canonical[predict(vectors.matrix, asked[covered, :3], canonical, threads)] == asked[covered, 3]
    return Outcomes(right, covered)


def canonical_rows(vectors: Vectors) -> Offsets:
    """Map each row to the first row of its word. As in gensim, spellings that differ only in case are one word."""
    own = np.arange(len(vectors))
    first = own if len(vectors.folded_rows) == len(vectors) else vectors.rows(vectors.words)
    return np.where(first < 0, own, first)


def predict(matrix: Floats, given: Offsets, canonical: Offsets, threads: int) -> Offsets:
    """For each row (a, b, c), find the other word x with the largest cos(x, b) - cos(x, a) + cos(x, c)."""
    words, slots = np.unique(given, return_inverse=True)
    queries = unit(matrix[words])
    return best_answers(lambda block: (queries @ unit(matrix[block]).T)[None], 1, words, slots, canonical, threads)[0]


def best_answers(
    similarities: Callable[[slice], Floats],
    spaces: int,
    words: Offsets,
    slots: Offsets,
    canonical: Offsets,
    threads: int,
) -> Offsets:
    """Predict in several spaces at once, as (space, question). The questions are `words[slots]`.

    `similarities` compares a block of candidates with `words`, as (space, word, candidate).
    """
    slots, slot_of_row = slots.reshape(-1, 3), np.full(len(canonical), -1)
    slot_of_row[words] = np.arange(len(words))
    slot_of_row, shape = slot_of_row[canonical], (spaces, len(slots))

    def scan(starts: Offsets) -> tuple[Floats, Offsets]:
        best, winners = np.full(shape, -np.inf, F), np.zeros(shape, np.int64)
        for start in starts:
            block = slice(start, start + BLOCK)
            for space, cosines in enumerate(similarities(block)):
                _raise_best(cosines, slots, slot_of_row[block], start, best[space], winners[space])
        return best, winners

    shares = np.array_split(np.arange(0, len(canonical), BLOCK), threads)
    best, winners = map(np.array, zip(*threaded(scan, shares, threads), strict=True))
    return np.take_along_axis(winners, best.argmax(axis=0)[None], axis=0)[0]


@leaf
def _raise_best(cosines: Floats, slots: Offsets, own_slot: Offsets, start: int, best: Floats, winners: Offsets) -> None:
    """Score a block of candidates by 3CosAdd (`three_cos_add` in models/dvrs/equations.py), and keep each best answer.

    `cosines` is given words x candidates, and the first candidate is row `start` of the vocabulary. `own_slot` says
    which given word a candidate is, or -1, since a question's own words cannot answer it.
    """
    for question in range(len(slots)):
        a, b, c = slots[question, 0], slots[question, 1], slots[question, 2]
        to_a, to_b, to_c = cosines[a], cosines[b], cosines[c]
        # Most blocks hold nothing better, and counting runs in SIMD where searching does not.
        record, better = best[question], np.int32(0)
        for x in range(len(to_a)):
            better = np.int32(better + np.int32(to_b[x] - to_a[x] + to_c[x] > record))
        if better:
            for x in range(len(to_a)):
                score = to_b[x] - to_a[x] + to_c[x]
                if score > record and own_slot[x] != a and own_slot[x] != b and own_slot[x] != c:
                    record, winners[question] = score, start + x
            best[question] = record
