"""The context profiles that a paper plots, and how far ours agree with them."""

from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from wordspace.drawing.profiles import PaperProfiles
from wordspace.reproduction.measurements.classification import Classification
from wordspace.reproduction.papers import FOLDER, paper_of, published
from wordspace.reproduction.report.sheet import number_text
from wordspace.reproduction.scores.stored import Scores
from wordspace.reproduction.verdicts.samples import learned_theta
from wordspace.tasks.theta.settings import positions


class Agreement(NamedTuple):
    """Our mean θ against the paper's, on the points that both have. What is undefined is None."""

    points: int
    correlation: float | None  # Pearson's
    correlation_within_words: float | None  # with each word's mean taken out, which leaves the shapes
    slope: float | None  # of the least-squares line that gives the paper's θ from ours
    movement: float  # the mean distance from 1
    paper_movement: float
    movement_ratio: float | None  # the paper's over ours

    @property
    def summary(self) -> str:
        """Return the sentences for a figure's caption."""
        distances = f"On average theirs lie {self.paper_movement:.3f} from 1, and ours {self.movement:.3f}."
        if self.correlation is None or self.correlation_within_words is None or self.slope is None:
            return distances
        return (
            f"Over {self.points} points theirs correlate {number_text(self.correlation, 2)} with ours, and "
            f"{number_text(self.correlation_within_words, 2)} within words. By a least-squares line, theirs move "
            f"{number_text(self.slope, 1)} times as far as ours. {distances}"
        )


@cache
def paper_profiles(table: str) -> PaperProfiles | None:
    """Return the points of the paper's figure that belongs to a table, or None if there is no such figure."""
    paper, theirs = paper_of(table), published(table)
    if paper and theirs and theirs.figure and (file := FOLDER / paper.key / f"{theirs.figure.name}.json").exists():
        return PaperProfiles.model_validate_json(file.read_bytes())
    return None


def agreement(scores: Scores, result: Classification) -> Agreement | None:
    """Compare the θ that a `result` learned with the paper's figure. Return None if they share no point."""
    if not (plotted := paper_profiles(scores.name)):
        return None
    theta, window = learned_theta(scores, result), scores[result]["theta"]["window"]
    shared = [
        (word, float(weight), plotted.points(word)[at])
        for word in filter(theta.__contains__, scores.table.figure_words)
        for at, weight in zip(positions(window), theta[word].mean(axis=0), strict=True)
        if at in plotted.points(word)
    ]
    if not shared:
        return None
    points = pd.DataFrame(shared, columns=["word", "ours", "theirs"]).set_index("word")
    overall, within = points - points.mean(), points - points.groupby("word").transform("mean").to_numpy()
    slope = _ratio((overall.ours * overall.theirs).sum(), (overall.ours**2).sum())
    ours, theirs = map(float, (points - 1).abs().mean())
    correlations = _correlation(overall), _correlation(within)
    return Agreement(len(shared), *correlations, slope, ours, theirs, _ratio(theirs, ours))


def _correlation(centred: pd.DataFrame) -> float | None:
    return _ratio((centred.ours * centred.theirs).sum(), np.linalg.norm(centred, axis=0).prod())


def _ratio(above: float, below: float) -> float | None:
    """Divide, or return None if the divisor is 0 but for rounding, as it is for a θ that never moved."""
    return float(above / below) if below > 1e-9 else None
