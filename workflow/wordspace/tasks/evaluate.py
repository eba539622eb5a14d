"""Score a space on analogies and word similarity."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordspace.data.analogies import read_questions
from wordspace.data.similarity import read_pairs
from wordspace.errors import WordspaceError
from wordspace.spaces.vectors import Vectors, as_vectors
from wordspace.storage.limits import thread_count
from wordspace.storage.outputs import PathLike
from wordspace.storage.packing import pack_flags
from wordspace.tasks.similarity import score_pairs


def evaluate(
    vectors: Vectors | PathLike,
    *,
    analogies: PathLike | None = None,
    similarity: PathLike | None = None,
    encoding: str = "utf-8",
    threads: int | None = None,
) -> dict[str, Any]:
    """Score every question and pair of the given files. The result is what `wordspace evaluate --json` prints.

    `encoding` is that of the evaluation files. A share of no questions is None.
    """
    return evaluate_in_detail(vectors, analogies, similarity, encoding, threads)[0]


def evaluate_in_detail(
    vectors: Vectors | PathLike,
    analogies: PathLike | None,
    similarity: PathLike | None,
    encoding: str,
    threads: int | None,
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The scores, and what paired tests need: how the space was made, and the outcome of each question."""
    if analogies is None and similarity is None:
        raise WordspaceError("name an analogy file, a similarity file, or both")
    questions = None if analogies is None else read_questions(Path(analogies), encoding)
    pairs = None if similarity is None else read_pairs(Path(similarity), encoding)
    space = as_vectors(vectors)
    scores: dict[str, Any] = {}
    details = {"space": {**space.info, "dim": space.dim, "words": len(space.words)}}
    if questions:
        from wordspace.tasks.analogies import answer  # loads numba

        outcomes = answer(space, questions, thread_count(threads))
        right, sections, syntactic = outcomes.right, np.array(questions.sections), questions.syntactic
        scores["analogies"] = {
            "overall": _share(right),
            "semantic": _share(right[~syntactic]),
            "syntactic": _share(right[syntactic]),
            "coverage": _share(outcomes.covered),
            "questions": len(right),
            "accuracy_covered": _share(right[outcomes.covered]),
            "sections": {name: _share(right[sections == name]) for name in dict.fromkeys(questions.sections)},
        }
        details["outcomes"] = {"right": pack_flags(right), "covered": pack_flags(outcomes.covered)}
    if pairs:
        scores["similarity"] = score_pairs(space, pairs)
    return scores, details


def _share(flags: NDArray[np.bool_]) -> float | None:
    return float(flags.mean()) if len(flags) else None
