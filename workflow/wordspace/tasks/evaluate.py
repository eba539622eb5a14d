"""Score a space on analogies and word similarity."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordspace.data.analogies import Questions, read_questions
from wordspace.data.similarity import read_pairs
from wordspace.errors import WordspaceError
from wordspace.spaces.vectors import Vectors, as_vectors
from wordspace.storage.limits import thread_count
from wordspace.storage.outputs import PathLike
from wordspace.storage.packing import pack_flags
from wordspace.tasks.similarity import score_pairs

Files = PathLike | Sequence[PathLike] | None


def evaluate(
    vectors: Vectors | PathLike,
    *,
    analogies: Files = None,
    similarity: Files = None,
    encoding: str = "utf-8",
    threads: int | None = None,
) -> dict[str, Any]:
    """Score every question and pair of the given files. The result is what `wordspace evaluate --json` prints.

    `encoding` is that of the evaluation files. A share of no questions is None. If either task has several files,
    the key "files" lists the scores of each, and the task's own key holds those of its last.
    """
    return evaluate_in_detail(vectors, analogies, similarity, encoding, threads)[0]


def evaluate_in_detail(
    vectors: Vectors | PathLike,
    analogies: Files,
    similarity: Files,
    encoding: str,
    threads: int | None,
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The scores, and what paired tests need: how the space was made, and the outcome of each question."""
    question_sets = [read_questions(path, encoding) for path in _paths(analogies)]
    pair_sets = [read_pairs(path, encoding) for path in _paths(similarity)]
    if not (question_sets or pair_sets):
        raise WordspaceError("name an analogy file, a similarity file, or both")
    space, files = as_vectors(vectors), []
    details = {"space": {**space.info, "dim": space.dim, "words": len(space.words)}}
    for questions in question_sets:
        found, details["outcomes"] = _score_questions(space, questions, threads)
        files.append({"file": questions.label, "analogies": found})
    files += [{"file": pairs.label, "similarity": score_pairs(space, pairs)} for pairs in pair_sets]
    scores: dict[str, Any] = {task: found for file in files for task, found in file.items() if task != "file"}
    return scores | ({"files": files} if len(files) > len(scores) else {}), details


def _paths(files: Files) -> list[Path]:
    return [Path(file) for file in ([files] if isinstance(files, str | os.PathLike) else files or [])]


def _score_questions(space: Vectors, questions: Questions, threads: int | None) -> tuple[dict, dict]:
    from wordspace.tasks.analogies import answer  # loads numba

    outcomes = answer(space, questions, thread_count(threads))
    right, sections, syntactic = outcomes.right, np.array(questions.sections), questions.syntactic
    scores = {
        "overall": _share(right),
        "semantic": _share(right[~syntactic]),
        "syntactic": _share(right[syntactic]),
        "coverage": _share(outcomes.covered),
        "questions": len(right),
        "accuracy_covered": _share(right[outcomes.covered]),
        "sections": {name: _share(right[sections == name]) for name in dict.fromkeys(questions.sections)},
    }
    return scores, {"right": pack_flags(right), "covered": pack_flags(outcomes.covered)}


def _share(flags: NDArray[np.bool_]) -> float | None:
    return float(flags.mean()) if len(flags) else None
