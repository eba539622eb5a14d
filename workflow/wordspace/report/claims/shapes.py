"""What Norlund et al. read off their Figure 1, tested on the profiles that the CNN learns."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from wordspace.report.claims.verdicts import CONTROL, Cited, Claim, Comparison, Reading
from wordspace.report.departures import has_other_settings, reductions
from wordspace.report.figures.profiles import positions
from wordspace.report.statistics import mean_of_runs, mean_over_runs_and_words
from wordspace.report.tables.sentiment import SentimentTable, profiles
from wordspace.study.scores import Scores

Measure = Callable[[NDArray], NDArray]  # of theta, whose last axis is the position
DATASETS = ("pl05", "sst")
# The rows of the figure. The paper calls the second "determiners".
ADJECTIVES = ("good", "reliable", "positive", "bad")
DETERMINERS = ("the", "and", "of", "but")
NOUNS = ("tolkien", "show", "tv", "warfare")
FIGURE = (
    "The paper does not say which run its figure shows. Its curves are the CNN's, so both of those cells are tested."
)


def excess_at(offset: int) -> Measure:
    def excess(theta: NDArray) -> NDArray:
        here = positions(theta.shape[-1] // 2) == offset
        return theta[..., here].mean(axis=-1) - theta[..., ~here].mean(axis=-1)

    return excess


def movement(theta: NDArray) -> NDArray:
    return np.abs(theta - 1).mean(axis=-1)


def bell(theta: NDArray) -> NDArray:
    """The inner half of the window, less the outer half."""
    distances = np.abs(positions(theta.shape[-1] // 2))
    return theta[..., distances <= distances.mean()].mean(axis=-1) - theta[..., distances >= distances.mean()].mean(
        axis=-1
    )


def l1_norm(theta: NDArray) -> NDArray:
    return np.abs(theta).sum(axis=-1)


def shape_claims(scores: Scores | None) -> list[Claim]:
    table = scores.table if scores and isinstance(scores.table, SentimentTable) else None
    found = (
        {one.cell.data.key: one for one in profiles(scores) if one.cell.classifier == "cnn"} if scores and table else {}
    )

    def compare(what: str, measure: Measure, *groups: Sequence[str] | str) -> list[Comparison]:
        """A measure of the first group, less that of the second. The words of a class, by name, count as a sample."""
        sampled = isinstance(groups[0], str)
        words = [
            (getattr(table.word_classes, group) if table else ()) if isinstance(group, str) else group
            for group in groups
        ]
        names = " − ".join(group if isinstance(group, str) else f"({', '.join(group)})" for group in groups)
        comparisons = []
        for data in DATASETS:
            description, learned = f"CNN on {data.upper()}, {names}: {what}", found.get(data)
            runs = (
                [[learned.runs[word] for word in group if word in learned.runs] for group in words] if learned else []
            )
            if not (scores and learned and all(runs)):
                comparisons.append(Comparison(description, "θ", None, None))
                continue
            signed = [sign * measure(np.stack(group, axis=1)) for sign, group in zip((1, -1), runs, strict=False)]
            by_run = np.sum([group.mean(axis=1) for group in signed], axis=0)
            comparisons.append(
                Comparison(
                    description,
                    "θ",
                    None,
                    mean_over_runs_and_words(*signed) if sampled else mean_of_runs(by_run),
                    cells=(Cited(scores.name, (learned.row.label, "CNN"), f"{data}_mean"),),
                    has_reduced_cell=bool(reductions(scores, learned.row, learned.cell)),
                    has_other_settings=has_other_settings(scores, learned.row, learned.cell),
                )
            )
        return comparisons

    after, before, moved = "θ(+1) − the other positions", "θ(−1) − the other positions", "mean |θ − 1|"
    claims = {
        ("8", "The four adjectives tend to weigh the next word"): compare(after, excess_at(+1), ADJECTIVES),
        ("8", '"The", "and", "of" and "but" weigh the word before'): compare(before, excess_at(-1), DETERMINERS),
        ("8", "Those four words move more than the four nouns"): compare(moved, movement, DETERMINERS, NOUNS),
        ("8", '"Good" and "bad" move more than "reliable" and "positive"'): compare(
            moved, movement, ("good", "bad"), ("reliable", "positive")
        ),
        ("8", '"And", "of", "good" and "bad" are partly bell-shaped'): compare(
            "inner − outer half of the window", bell, ("and", "of", "good", "bad")
        ),
        ("8", 'θ has a larger L1 norm for "good" and "bad" than for "the" and "of"'): compare(
            "L1 norm", l1_norm, ("good", "bad"), ("the", "of")
        ),
        (CONTROL, "Adjectives in general weigh the next word"): compare(after, excess_at(+1), "adjectives"),
        (CONTROL, "True determiners weigh the word before"): compare(before, excess_at(-1), "determiners"),
        (CONTROL, "Nouns in general move less than adjectives and determiners"): [
            one for moving in ("adjectives", "determiners") for one in compare(moved, movement, moving, "nouns")
        ],
    }
    return [
        Claim("Norlund", section, statement, [Reading("", comparisons)], "" if section == CONTROL else FIGURE)
        for (section, statement), comparisons in claims.items()
    ]
