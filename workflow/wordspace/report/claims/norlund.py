"""The claims of Norlund et al., from the SimLex fit, the sentiment runs and the learned context profiles."""

from collections.abc import Callable, Mapping
from itertools import product

import numpy as np
from numpy.typing import NDArray

from wordspace.report.claims.verdicts import CONTROL, Claim, Comparison
from wordspace.report.departures import reductions
from wordspace.report.published import published
from wordspace.report.scores import Scores
from wordspace.report.statistics import correlation_gap, mean_of_runs, mean_over_runs_and_words
from wordspace.report.tables.sentiment import SentimentTable, accuracies, profiles
from wordspace.report.tables.simlex import FitTable
from wordspace.study.results import Cell
from wordspace.study.rows import Row

FIT, SENTIMENT, CONTROLS = "norlund-table2", "norlund-table7", "norlund-controls"
CLASSIFIERS, DATASETS = ("mlp", "cnn"), ("pl05", "sst")
TRAINED = ("RI", "SGD-RI", "PAR-RI", "SGNS", "GloVe")
NEGLIGIBLE_POINTS = 0.5  # "does not help" cannot be shown for a gain of exactly 0
Study = Mapping[str, Scores]


def norlund_claims(study: Study) -> list[Claim]:
    def beats(
        winners: list[str], losers: list[str], classifiers: tuple[str, ...] = CLASSIFIERS, bound: float = 0
    ) -> list[Comparison]:
        cases = product(classifiers, DATASETS, winners, losers)
        return [_accuracy_gap(study, *case, bound) for case in cases if case[2] != case[3]]

    before, after = published("simlex", FIT, "spearman")
    claims = {
        ("6", "Fitting θ raises the SimLex correlation, on the pairs that it is fitted to"): [
            _fit_gap(study, "Fitted pairs: after − before", ("fitted", "final"), ("fitted", "initial"), after - before)
        ],
        (CONTROL, "The SimLex gain carries over to held-out pairs"): [
            _fit_gap(study, "Held-out pairs: after − before", ("held_out", "final"), ("held_out", "initial"))
        ],
        (CONTROL, "The fit reaches more on the real scores than on shuffled ones"): [
            _fit_gap(study, "After the fit: real − shuffled scores", ("fitted", "final"), ("shuffled", "final"))
        ],
        ("7", "Every embedding beats RAND"): beats(list(TRAINED), ["RAND"]),
        ("7", "PAR-RI is best for the MLP"): beats(["PAR-RI"], list(TRAINED), ("mlp",)),
        ("7", "SGNS is best for the CNN"): beats(["SGNS"], list(TRAINED), ("cnn",)),
        ("7", "GloVe trails SGNS and PAR-RI"): beats(["SGNS", "PAR-RI"], ["GloVe"]),
        ("7", "SGD-RI helps the MLP"): beats(["SGD-RI"], ["RI"], ("mlp",)),
        ("7", f"SGD-RI does not help the CNN (by {NEGLIGIBLE_POINTS} points or more)"): beats(
            ["RI"], ["SGD-RI"], ("cnn",), -NEGLIGIBLE_POINTS
        ),
        (CONTROL, "PAR-RI beats RI at an equal window"): beats(["PAR-RI k=2"], ["RI"]) + beats(["PAR-RI"], ["RI k=10"]),
        ("8", "Adjectives weigh the next word"): _shapes(
            study, "θ(+1) − the other positions", _excess_at(+1), "adjectives"
        ),
        ("8", "Determiners weigh the word before"): _shapes(
            study, "θ(−1) − the other positions", _excess_at(-1), "determiners"
        ),
        ("8", "Nouns barely move: less than adjectives and determiners"): [
            one
            for moving in ("adjectives", "determiners")
            for one in _shapes(study, "mean |θ − 1|", _movement, moving, "nouns")
        ],
    }
    return [Claim("Norlund", section, statement, comparisons) for (section, statement), comparisons in claims.items()]


def _fit_gap(
    study: Study, description: str, first: tuple[str, str], second: tuple[str, str], theirs: float | None = None
) -> Comparison:
    ours = None
    if (scores := study.get(FIT)) and type(scores.table) is FitTable:
        runs = scores[scores.table.results()[0]]["runs"]
        ours = correlation_gap(*((runs[run][state], runs[run]["targets"]) for run, state in (first, second)))
    return Comparison(description, "ρ", theirs, ours)


def _cells(study: Study, label: str, classifier: str, data: str | None = None) -> list[tuple[Scores, Row, Cell]]:
    tables = [
        scores
        for name in (SENTIMENT, CONTROLS)
        if isinstance((scores := study.get(name)) and scores.table, SentimentTable)
    ]
    return [
        (scores, row, scores.table.cells(row, classifier, own)[0])
        for scores in tables
        if scores and (row := scores.table.row(label)) and classifier in scores.table.classifiers
        for own in scores.table.present
        if data in (None, own.key)
    ]


def _runs(study: Study, label: str, classifier: str, data: str) -> NDArray | None:
    found = _cells(study, label, classifier, data)
    return next((accuracies(scores, row, cell.classifier, cell.data).mean(axis=0) for scores, row, cell in found), None)


def _reduced(study: Study, classifier: str, *labels: str) -> bool:
    return any(reductions(*found) for label in labels for found in _cells(study, label, classifier))


def _accuracy_gap(study: Study, classifier: str, data: str, winner: str, loser: str, bound: float) -> Comparison:
    first, second = (_runs(study, label, classifier, data) for label in (winner, loser))
    # Run i has the same split in every cell, so a cell with fewer runs pairs with the other's first ones.
    ours = None if first is None or second is None else mean_of_runs(first[: len(second)] - second[: len(first)])
    cells = [published("sentiment", SENTIMENT, classifier, label, data) for label in (winner, loser)]
    theirs = cells[0][0] - cells[1][0] if all(cells) else None
    description = f"{classifier.upper()} on {data.upper()}: {winner} − {loser}"
    return Comparison(description, "points", theirs, ours, bound, _reduced(study, classifier, winner, loser))


def _excess_at(offset: int) -> Callable[[NDArray], NDArray]:
    def excess(theta: NDArray) -> NDArray:
        index = theta.shape[-1] // 2 + offset - (offset > 0)
        return theta[..., index] - np.delete(theta, index, axis=-1).mean(axis=-1)

    return excess


def _movement(theta: NDArray) -> NDArray:
    return np.abs(theta - 1).mean(axis=-1)


def _shapes(study: Study, what: str, measure: Callable[[NDArray], NDArray], *classes: str) -> list[Comparison]:
    """For each cell, a measure of the first word class, less that of the second if there is one."""
    learned: dict[tuple[str, str], dict[str, NDArray]] = (
        {(found.cell.classifier, found.cell.data.key): found.runs for found in profiles(study[SENTIMENT])}
        if SENTIMENT in study and isinstance(study[SENTIMENT].table, SentimentTable)
        else {}
    )
    comparisons = []
    for classifier, data in product(CLASSIFIERS, DATASETS):
        ours = None
        if runs := learned.get((classifier, data)):
            groups = [
                [runs[word] for word in getattr(study[SENTIMENT].table.word_classes, name) if word in runs]
                for name in classes
            ]
            if all(groups):
                signed = [sign * measure(np.stack(group, axis=1)) for sign, group in zip((1, -1), groups, strict=False)]
                ours = mean_over_runs_and_words(*signed)
        description = f"{classifier.upper()} on {data.upper()}, {' − '.join(classes)}: {what}"
        reduced = _reduced(study, classifier, "PAR-RI")
        comparisons.append(Comparison(description, "θ", None, ours, has_reduced_cell=reduced))
    return comparisons
