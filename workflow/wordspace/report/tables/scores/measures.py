"""A row's outcomes and scores, from the tracked results."""

import numpy as np
import pandas as pd

from wordspace.report.questions import Flags, Questions
from wordspace.report.statistics import Estimate, mean_over_questions
from wordspace.report.tables.scores.table import Scored, scored_spaces
from wordspace.study.measurements.scoring import Scoring
from wordspace.study.measurements.string_edits import StringEdits
from wordspace.study.products import Data
from wordspace.study.rows import Row
from wordspace.study.scores import Stamp
from wordspace.study.spaces import Edited, Stored

SAMPLED = "over the word pairs that the questions are built from, and over the seeds of a row that has several"


def questions_of(scores: Scored, data: Data) -> Questions:
    return Questions(scores.questions[data.key], scores.table.split)


def outcomes(scores: Scored, row: Row, data: Data, kind: str = "right") -> Flags:
    """For each seed and question, whether it is "right" or "covered". An oracle takes the best of its spaces."""
    questions = questions_of(scores, data)

    def flags(space: Stored) -> Flags:
        result = Scoring(task="analogies", corpus=row.corpus, space=space, data=data)
        own = questions.unpack(scores[result]["outcomes"][kind])
        if isinstance(row.space, Edited) and kind == "right":
            edits = scores[StringEdits(corpus=row.corpus, space=space, data=data)]
            return np.where(questions.unpack(edits["answered"]), questions.unpack(edits["right"]), own)
        return own

    return np.array([np.any([flags(part) for part in scored_spaces(space)], axis=0) for space in row.spaces])


def accuracy_of(scores: Scored, row: Row, data: Data, subset: str) -> Estimate:
    questions = questions_of(scores, data)
    asked = questions.subsets[subset]
    return mean_over_questions([outcomes(scores, row, data)[:, asked]], questions.pairs[asked])


def accuracy_covered(scores: Scored, row: Row, data: Data) -> dict[str, float]:
    """For each subset, over the questions whose words the row's vectors know."""
    right, covered = outcomes(scores, row, data), outcomes(scores, row, data, "covered")
    known = {subset: covered & asked for subset, asked in questions_of(scores, data).subsets.items()}
    return {subset: float(right[own].sum() / max(own.sum(), 1)) for subset, own in known.items()}


def similarity_results(scores: Scored, row: Row, data: Data) -> list[Stamp]:
    results = [Scoring(task="similarity", corpus=row.corpus, space=space, data=data) for space in row.spaces]  # type: ignore[arg-type]
    return [scores[result] for result in results]


def similarity_scores(scores: Scored, row: Row, data: Data) -> pd.DataFrame:
    """Spearman's correlation and the coverage, for each seed."""
    return pd.DataFrame([result["similarity"] for result in similarity_results(scores, row, data)])
