"""Scores on the development word pairs, which are all that a choice may see."""

from dataclasses import replace
from functools import cache
from itertools import compress
from statistics import mean

import numpy as np

from benchmarks.shared import source
from wordspace.data.analogies import Questions, is_development_pair, read_questions, split_by_pair
from wordspace.data.similarity import Pairs, read_pairs
from wordspace.spaces.vectors import Vectors
from wordspace.tasks.analogies import answer
from wordspace.tasks.similarity import score_pairs


@cache
def questions(name: str = "questions-words") -> Questions:
    whole = read_questions(source(name))
    kept = split_by_pair(whole) == "development"
    return replace(whole, words=list(compress(whole.words, kept)), sections=list(compress(whole.sections, kept)))


@cache
def pairs(name: str) -> Pairs:
    whole = read_pairs(source(name))
    kept = np.array([is_development_pair(*pair) for pair in whole.words])
    return replace(whole, words=list(compress(whole.words, kept)), scores=whole.scores[kept])


def scores(vectors: Vectors) -> dict[str, float]:
    """`mean` is what a choice goes by. It leaves out the syntactic score, which counts through the overall one."""
    right, syntactic = answer(vectors, questions(), 1).right, questions().syntactic
    found = {"overall": right.mean(), "semantic": right[~syntactic].mean()}
    found |= {name: score_pairs(vectors, pairs(name))["spearman"] for name in ("simlex", "men")}
    found |= {"mean": mean(found.values()), "syntactic": right[syntactic].mean()}
    return {name: round(float(value), 4) for name, value in found.items()}


def german_scores(vectors: Vectors) -> dict[str, float]:
    found = {name: answer(vectors, questions(f"german-{name}"), 1).right.mean() for name in ("semantic", "syntactic")}
    found |= {name: score_pairs(vectors, pairs(f"german-{name}"))["spearman"] for name in ("simlex", "wordsim")}
    return {name: round(float(value), 4) for name, value in found.items()}
