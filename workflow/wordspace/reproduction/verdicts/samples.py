"""The raw outcomes behind a table's cells. Tables and claims take their intervals from these alone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordspace.data.analogies import is_syntactic
from wordspace.intervals import Estimate, Runs, correlation, correlation_gap
from wordspace.reproduction.measurements import Result
from wordspace.reproduction.measurements.classification import Classification
from wordspace.reproduction.measurements.scoring import Scoring
from wordspace.reproduction.measurements.string_edits import StringEdits
from wordspace.reproduction.products.base import Data
from wordspace.reproduction.products.spaces import Edited, WithVectors
from wordspace.reproduction.scores.stored import Scores
from wordspace.reproduction.tables.base import SUBSETS
from wordspace.reproduction.tables.kinds.scores import ScoreTable, has_vectors, scored_spaces
from wordspace.reproduction.tables.kinds.simlex import START
from wordspace.reproduction.tables.rows import Row
from wordspace.storage.packing import unpack_flags, unpack_numbers, unpack_theta
from wordspace.tasks.theta.settings import positions

Flags = NDArray[np.bool_]
FEWEST_PAIRS = 3  # the correlation of two is always 1 or -1


@dataclass(frozen=True)
class QuestionSet:
    """What the scores keep of a set of analogies, and the split that a table asks."""

    layout: dict[str, Any]
    split: str = "test"

    @cached_property
    def sections(self) -> NDArray[np.str_]:
        """Return the name of each question's section."""
        names, counts = zip(*self.layout["sections"], strict=True)
        return np.repeat(names, counts)

    @cached_property
    def pairs(self) -> NDArray[np.int64]:
        """Return the numbers of each question's two word pairs. If none are stored, no questions share a pair."""
        if "pairs" not in self.layout:
            return np.arange(len(self.sections)).repeat(2).reshape(-1, 2)
        return unpack_numbers(self.layout["pairs"]).reshape(2, -1).cumsum(axis=1).T

    def unpack(self, flags: str) -> Flags:
        """Unpack stored `flags` into one for each question."""
        return unpack_flags(flags, sum(count for _, count in self.layout["sections"]))

    @cached_property
    def subsets(self) -> dict[str, Flags]:
        """Flag the questions of the split, by subset. Semantic and syntactic ones are listed only if it has both."""
        development = self.unpack(self.layout["development"])
        asked = development if self.split == "development" else ~development
        subsets = dict(zip(SUBSETS, self._by_kind(asked), strict=True))
        return subsets if all(subset.any() for subset in subsets.values()) else {"overall": asked}

    @cached_property
    def held_out(self) -> dict[str, Flags]:
        """Flag, by the same subsets, the questions that are held out by word pair, whichever split they are in."""
        return dict(zip(self.subsets, self._by_kind(self.unpack(self.layout["held_out"])), strict=False))

    def _by_kind(self, chosen: Flags) -> tuple[Flags, Flags, Flags]:
        """Give all the chosen questions, the semantic ones and the syntactic ones."""
        names, counts = zip(*self.layout["sections"], strict=True)
        syntactic = np.repeat(list(map(is_syntactic, names)), counts)
        return chosen, chosen & ~syntactic, chosen & syntactic


def questions_of(scores: Scores, data: Data) -> QuestionSet:
    """Return the questions of the analogies `data`, as a table asks them."""
    return QuestionSet(scores.questions[data.key], getattr(scores.table, "split", "test"))


def outcomes(scores: Scores, row: Row, data: Data, kind: str = "right") -> Flags:
    """Flag each (seed, question) that a row gets "right", or has "covered", as `kind` says.

    An oracle has a flag wherever any of its parts has one.
    """
    questions = questions_of(scores, data)

    def flags(space: WithVectors) -> Flags:
        result = Scoring(task="analogies", corpus=row.corpus, space=space, data=data)
        own = questions.unpack(scores[result]["outcomes"][kind])
        if isinstance(row.space, Edited) and kind == "right":
            edits = scores[StringEdits(corpus=row.corpus, space=space, data=data)]
            return np.where(questions.unpack(edits["answered"]), questions.unpack(edits["right"]), own)
        return own

    return np.array([np.any([flags(part) for part in scored_spaces(space)], axis=0) for space in row.spaces])


class RatedPairs(NamedTuple):
    """A row's (seed, pair) cosines, the people's ratings, and which of the pairs count."""

    cosines: NDArray
    ratings: NDArray
    counted: Flags
    words: NDArray | None


def pair_words(stored: dict[str, Any]) -> NDArray | None:
    """Return the numbers of each rated pair's two words, or None if the `stored` result lacks them."""
    return unpack_numbers(stored["words"]).reshape(-1, 2) if "words" in stored else None


def fit_pairs(result: dict[str, Any], score: str) -> RatedPairs:
    """Return the rated pairs behind one `score` of a fit's `result`, which names a run and its start or its end."""
    run = result["runs"][score.removesuffix(START)]
    cosines = np.array([run["initial" if score.endswith(START) else "final"]])
    return RatedPairs(cosines, np.array(run["targets"]), np.ones(cosines.size, bool), pair_words(result))


def correlation_of(*terms: RatedPairs) -> Estimate | None:
    """Estimate one row's correlation, or the difference of several, on the pairs that count for all.

    Return None if the `terms` have different pairs, or share too few.
    """
    if len({len(term.ratings) for term in terms}) > 1:  # fits on corpora that cover different pairs
        return None
    shared = np.all([term.counted for term in terms], axis=0)
    if shared.sum() < FEWEST_PAIRS:
        return None
    words = next((term.words[shared] for term in terms if term.words is not None), None)
    return correlation_gap([(term.cosines[:, shared], term.ratings[shared]) for term in terms], words)


@dataclass(frozen=True)
class SharedPairs:
    """A table's scores on one set of word pairs. A pair counts only if every row has both of its words.

    Common words are easier, so a row that was scored on its own pairs would gain by knowing fewer words.
    """

    scores: Scores[ScoreTable]
    data: Data

    def results(self, row: Row) -> list[dict[str, Any]]:
        """Return a row's stored result for each seed. A row with no vectors of its own has none."""
        spaces = (space for seeded in row.spaces for space in scored_spaces(seeded) if has_vectors(row))
        return [self.scores[Scoring(task="similarity", corpus=row.corpus, space=s, data=self.data)] for s in spaces]

    @cached_property
    def _all(self) -> list[dict[str, Any]]:
        return [result for row in self.scores.table.rows for result in self.results(row)]

    @property
    def has_cosines(self) -> bool:
        """Return whether each pair's cosine is stored. Formats 1 and 2 keep only each row's correlation."""
        return all("pairs" in result for result in self._all)

    @cached_property
    def shared(self) -> Flags:
        """Flag the pairs that every row covers."""
        stored = (result["pairs"] for result in self._all)
        return np.all([unpack_flags(pairs["covered"], pairs["count"]) for pairs in stored], axis=0)

    @property
    def are_the_same(self) -> bool:
        """Return whether all rows are scored on the same pairs. Without cosines, equal coverage is taken for that."""
        return self.has_cosines or len({result["similarity"]["coverage"] for result in self._all}) == 1

    def count(self, row: Row) -> int:
        """Return how many pairs a row is scored on."""
        if self.has_cosines:
            return int(self.shared.sum())
        return round(self.coverage(row) * self._all[0]["similarity"]["pairs"])

    def rated(self, row: Row, held_out: bool = False) -> RatedPairs | None:
        """Return a row's cosines and the ratings, or None if none are stored. `held_out` counts only those pairs."""
        if not (self.has_cosines and (found := [result["pairs"] for result in self.results(row)])):
            return None
        counted = self.shared & unpack_flags(found[0]["held_out"], found[0]["count"]) if held_out else self.shared
        cosines = np.array([unpack_numbers(own["cosines"]) for own in found])
        return RatedPairs(cosines, unpack_numbers(found[0]["ratings"]), counted, pair_words(found[0]))

    def coverage(self, row: Row) -> float:
        """Return the share of all the pairs whose words a row knows."""
        return float(np.mean([result["similarity"]["coverage"] for result in self.results(row)]))

    def estimate(self, row: Row, held_out: bool = False) -> Estimate | None:
        """Estimate a row's correlation, on the `held_out` pairs if asked. Return None if it has none."""
        if rated := self.rated(row, held_out):
            return correlation_of(rated)
        results = self.results(row)
        found = [result["held_out_spearman"] if held_out else result["similarity"]["spearman"] for result in results]
        if not found or None in found:
            return None
        return correlation(np.array(found), self.count(row) // 2 if held_out else self.count(row))


def runs_of(scores: Scores, results: Sequence[Result]) -> Runs:
    """Return a classifier's runs from the `results` of one row, a seed each."""
    runs = [scores[result]["runs"] for result in results]
    accuracies, sentences = 100 * np.array([[run["test"] for run in own] for own in runs]), runs[0][0]["sentences"]
    flags = [unpack_flags(run["right"], sentences) for own in runs for run in own if "right" in run]
    return Runs(accuracies, 100 * np.mean(flags, axis=0) if flags else None, sentences)


def learned_theta(scores: Scores, result: Classification, key: str = "runs") -> dict[str, NDArray]:
    """Return the (run, position) weights of each watched word that the task has.

    They are those of the best epoch, or with the `key` "last" those of the last.
    """
    theta = scores[result]["theta"]
    runs = unpack_theta(theta[key], (result.runs, len(theta["watched"]), 2 * theta["window"]))
    return dict(zip(theta["watched"], runs.swapaxes(0, 1), strict=True))


def _excess_at(offset: int, theta: NDArray) -> NDArray:
    """Return how far θ at the position `offset` exceeds its mean at the others."""
    here = positions(theta.shape[-1] // 2) == offset
    return theta[..., here].mean(axis=-1) - theta[..., ~here].mean(axis=-1)


def _bell(theta: NDArray) -> NDArray:
    """Return how far the mean θ of the inner half of the window exceeds that of the outer half."""
    distances = np.abs(positions(theta.shape[-1] // 2))
    inner, outer = distances <= distances.mean(), distances >= distances.mean()
    return theta[..., inner].mean(axis=-1) - theta[..., outer].mean(axis=-1)


# What a claim's `profile` can measure of theta, whose last axis is the position.
PROFILE_MEASURES: dict[str, tuple[str, Callable[[NDArray], NDArray]]] = {
    "next": ("θ(+1) − the other positions", partial(_excess_at, +1)),
    "previous": ("θ(−1) − the other positions", partial(_excess_at, -1)),
    "bell": ("inner − outer half of the window", _bell),
    "movement": ("mean |θ − 1|", lambda theta: np.abs(theta - 1).mean(axis=-1)),
    "l1": ("L1 norm", lambda theta: np.abs(theta).sum(axis=-1)),
}
