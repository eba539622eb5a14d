"""Score two spaces on the same questions and pairs, so that neither gains by knowing fewer words."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordspace.analysis.differences import accuracy_difference, spearman_difference
from wordspace.data.analogies import Questions
from wordspace.data.numbering import numbered
from wordspace.data.similarity import Pairs
from wordspace.errors import NotCovered, WordspaceError
from wordspace.intervals import Estimate
from wordspace.kernels.rows import Flags
from wordspace.progress import progress
from wordspace.spaces.loading import as_vectors
from wordspace.spaces.vectors import Vectors
from wordspace.storage.limits import thread_count
from wordspace.storage.outputs import PathLike
from wordspace.tasks.evaluate import Files, read_tests
from wordspace.tasks.similarity import pair_cosines, spearman

FEWEST_PAIRS = 4  # with fewer, a correlation has no interval


def compare(
    a: Vectors | PathLike,
    b: Vectors | PathLike,
    *,
    analogies: Files = None,
    similarity: Files = None,
    encoding: str = "utf-8",
    threads: int | None = None,
) -> list[dict[str, Any]]:
    """Score two spaces on the same items, and give each difference its 95% interval.

    The interval covers the choice of test words. It does not cover training: another seed gives other vectors.

    Args:
        a: The first vectors, or their path.
        b: The second vectors, or their path.
        analogies: This file, or list of files, holds questions of four words on a line.
        similarity: This file, or list of files, holds two words and a score on a line.
        encoding: The evaluation files are in this encoding.
        threads: This many threads do the work. By default there is one for each core.

    Returns:
        The list that `wordspace compare --json` prints. Each `score` has the values `a` and `b`, their
        `difference`, its interval from `low` to `high`, and whether it is `beyond_noise`.
    """
    tests: list[Any] = list(chain(*read_tests(analogies, similarity, encoding)))
    threads, spaces, scores = thread_count(threads), (as_vectors(a), as_vectors(b)), []
    with progress("comparing", len(tests), "file") as bar:
        for test in tests:
            found = [_similarity(spaces, test)] if isinstance(test, Pairs) else _analogies(spaces, test, threads)
            scores += [{"file": test.label, **score} for score in found]
            bar.update()
    return scores


def _analogies(spaces: Sequence[Vectors], questions: Questions, threads: int) -> Iterator[dict[str, Any]]:
    rows = [space.item_rows(questions.words) for space in spaces]
    covered = np.min(rows, axis=2) >= 0
    if not covered.any():
        raise NotCovered(f"{questions.label}: none of its questions has all four words in either of {_names(spaces)}")
    both, right = covered.all(axis=0), np.zeros_like(covered)
    for side, (space, other) in enumerate((spaces, spaces[::-1])):
        # A smaller vocabulary offers fewer wrong answers, so both spaces choose among the words that they share.
        candidates = other.rows(space.words) >= 0
        candidates[rows[side][both]] = True
        right[side] = _right(space, candidates, questions, both, threads)
        right[side] |= _right(space, np.ones(len(space), bool), questions, covered[side] & ~both, threads)
    pairs = numbered((frozenset(words[:2]), frozenset(words[2:])) for words in questions.words)
    for score, section, asked in _subsets(questions, both):
        own = right[:, asked]
        difference = accuracy_difference(own[0], own[1], pairs[asked])
        yield _score(score, section, int(asked.sum()), own.mean(axis=1), difference, covered[:, asked], widest=1)


def _right(space: Vectors, candidates: Flags, questions: Questions, asked: Flags, threads: int) -> Flags:
    from wordspace.tasks.analogies import answer  # loads numba

    right = np.zeros_like(asked)
    if asked.any():
        if not candidates.all():
            space = Vectors(list(compress(space.words, candidates)), space.matrix[candidates])
        right[asked] = answer(space, replace(questions, words=list(compress(questions.words, asked))), threads).right
    return right


def _subsets(questions: Questions, both: Flags) -> Iterator[tuple[str, str | None, Flags]]:
    """Name the whole file, and each of its parts that is neither empty nor the whole."""
    yield "overall", None, np.ones_like(both)
    syntactic, sections = questions.syntactic, np.array(questions.sections, object)
    parts: list[tuple[str, str | None, Flags]] = [
        ("accuracy_covered", None, both),
        ("semantic", None, ~syntactic),
        ("syntactic", None, syntactic),
        *(("section", name, sections == name) for name in dict.fromkeys(questions.sections)),
    ]
    yield from (part for part in parts if 0 < part[2].sum() < len(both))


def _similarity(spaces: Sequence[Vectors], pairs: Pairs) -> dict[str, Any]:
    rows = np.array([space.item_rows(pairs.for_vocabulary(space.folded_rows.__contains__).words) for space in spaces])
    covered = rows.min(axis=2) >= 0
    both = covered.all(axis=0)
    ratings = pairs.scores[both]
    if len(ratings) < FEWEST_PAIRS or np.ptp(ratings) == 0:
        raise NotCovered(
            f"{pairs.label}: {len(ratings)} of its {len(both):,} pairs are in both {_names(spaces)}, "
            f"and a comparison needs {FEWEST_PAIRS} whose scores are not all the same"
        )
    cosines = []
    for space, own in zip(spaces, rows[:, both], strict=True):
        cosines.append(pair_cosines(space, own))
        if np.ptp(cosines[-1]) == 0:
            raise WordspaceError(f"{pairs.label}: every shared pair has the same cosine in {space.label}")
    difference = spearman_difference(cosines[0], cosines[1], ratings, numbered(compress(pairs.words, both)))
    values = np.array([spearman(own, ratings) for own in cosines])
    return _score("spearman", None, len(ratings), values, difference, covered, widest=2)


def _names(spaces: Sequence[Vectors]) -> str:
    return " and ".join(str(space.path or name) for space, name in zip(spaces, "AB", strict=True))


def _score(
    score: str, section: str | None, items: int, values: NDArray, difference: Estimate, covered: Flags, widest: float
) -> dict[str, Any]:
    low, high = map(float, difference.interval(possible=(-widest, widest)))
    return {
        "score": score,
        "section": section,
        "items": items,
        "a": float(values[0]),
        "b": float(values[1]),
        "difference": difference.value,
        "low": low,
        "high": high,
        "beyond_noise": low > 0 or high < 0,
        "coverage_a": float(covered[0].mean()),
        "coverage_b": float(covered[1].mean()),
    }
