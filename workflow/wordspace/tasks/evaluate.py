"""Score a space on analogies and word similarity."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordspace.data.analogies import Questions, read_questions
from wordspace.data.similarity import Pairs, read_pairs
from wordspace.errors import NotCovered, WordspaceError
from wordspace.spaces.loading import as_vectors
from wordspace.spaces.vectors import Vectors
from wordspace.storage.limits import thread_count
from wordspace.storage.outputs import PathLike
from wordspace.storage.packing import pack_flags
from wordspace.tasks.similarity import pair_details, score_pairs
from wordspace.tasks.unseen import ngrams_apply, score_unseen_pairs, score_unseen_questions

Files = PathLike | Sequence[PathLike] | None
TASKS = ("analogies", "similarity")


def evaluate(
    vectors: Vectors | PathLike,
    *,
    analogies: Files = None,
    similarity: Files = None,
    encoding: str = "utf-8",
    threads: int | None = None,
) -> dict[str, Any]:
    """Score vectors on every question and pair of the given files.

    Args:
        vectors: These vectors, or those at this path, are scored.
        analogies: This file, or list of files, holds questions of four words on a line.
        similarity: This file, or list of files, holds two words and a score on a line.
        encoding: The evaluation files are in this encoding.
        threads: This many threads do the work. By default there is one for each core.

    Returns:
        What `wordspace evaluate --json` prints: the scores under "analogies" and "similarity". A share of no
        questions is None. If either task has several files, the only key is "files", which lists the scores of each.
        For vectors with n-grams, "unseen" holds each task's scores when words outside the vocabulary get a vector too,
        provided that the vocabulary has a third of the file's words.
    """
    return evaluate_in_detail(vectors, analogies, similarity, encoding, threads)[0]


def evaluate_in_detail(
    vectors: Vectors | PathLike,
    analogies: Files,
    similarity: Files,
    encoding: str,
    threads: int | None,
    strict: bool = False,
) -> tuple[dict[str, Any], dict[str, Any]]:
    """Return the scores, and what paired tests need: how the space was made, and each question's and pair's outcome.

    With `strict`, a file that only the n-grams cover is refused: a study's tables need the vocabulary's scores.
    """
    question_sets, pair_sets = read_tests(analogies, similarity, encoding)
    space, files = as_vectors(vectors), []
    pair_sets = [pairs.for_vocabulary(space.folded_rows.__contains__) for pairs in pair_sets]
    details: dict[str, Any] = {"space": {**space.info, "dim": space.dim, "words": len(space.words)}}
    for questions in question_sets:
        found, details["outcomes"] = _score_questions(space, questions, thread_count(threads), strict)
        files.append({"file": questions.label, **found})
    files += [{"file": pairs.label, **_score_pairs(space, pairs, strict)} for pairs in pair_sets]
    if pair_sets:
        details["pairs"] = pair_details(space, pair_sets[-1])
    if max(len(question_sets), len(pair_sets)) > 1:
        return {"files": files}, details
    scores: dict[str, Any] = {task: found for file in files for task, found in file.items() if task in TASKS}
    if unseen := {task: found for file in files for task, found in file.get("unseen", {}).items()}:
        scores["unseen"] = unseen
    return scores, details


def read_tests(analogies: Files, similarity: Files, encoding: str) -> tuple[list[Questions], list[Pairs]]:
    question_sets = [read_questions(path, encoding) for path in _listed(analogies)]
    pair_sets = [read_pairs(path, encoding) for path in _listed(similarity)]
    if not (question_sets or pair_sets):
        raise WordspaceError("name an analogy file, a similarity file, or both")
    return question_sets, pair_sets


def _listed(files: Files) -> list[Path]:
    return [Path(file) for file in ([files] if isinstance(files, str | os.PathLike) else files or [])]


def _score_pairs(space: Vectors, pairs: Pairs, strict: bool) -> dict[str, Any]:
    unseen = score_unseen_pairs(space, pairs) if ngrams_apply(space, pairs.words) else None
    found: Mapping[str, float | None]
    try:
        found = score_pairs(space, pairs)
    except NotCovered:
        if strict or not unseen or unseen["spearman_all"] is None:
            raise
        count = len(pairs.words)
        found = {"spearman": None, "coverage": (count - unseen["pairs"]) / count, "pairs": count}
    return {"similarity": found} | ({"unseen": {"similarity": unseen}} if unseen else {})


def _score_questions(space: Vectors, questions: Questions, threads: int, strict: bool) -> tuple[dict, dict]:
    from wordspace.tasks.analogies import Outcomes, answer  # loads numba

    refusal = None
    try:
        outcomes = answer(space, questions, threads)
    except NotCovered as error:
        refusal, outcomes = error, Outcomes(*np.zeros((2, len(questions.words)), bool))
    spelled = ngrams_apply(space, questions.words)
    unseen = score_unseen_questions(space, questions, outcomes.right, threads) if spelled else None
    if refusal and (strict or not unseen or not unseen["coverage"]):
        raise refusal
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
    found = {"analogies": scores} | ({"unseen": {"analogies": unseen}} if unseen else {})
    return found, {"right": pack_flags(right), "covered": pack_flags(outcomes.covered)}


def _share(flags: NDArray[np.bool_]) -> float | None:
    return float(flags.mean()) if len(flags) else None
