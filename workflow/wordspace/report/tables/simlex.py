"""Norlund's Table 2: the fit of theta to similarity scores, beside its two controls."""

from collections.abc import Iterator
from math import log10
from typing import Any

import pandas as pd

from wordspace.report.exhibits import Exhibit
from wordspace.report.figures.charts import CORRELATION, Panel, Plot, Point, Range, Series, fitted_axis
from wordspace.report.figures.panels import sweep_pictures, table_picture
from wordspace.report.notes import corpus_name, standard_notes
from wordspace.report.published import published
from wordspace.report.sheet import Sheet
from wordspace.report.statistics import Estimate
from wordspace.study.rows import Row
from wordspace.study.scores import Scores
from wordspace.study.tables.simlex import FitTable

RUN_NAMES = {"fitted": "Fitted pairs", "held_out": "Held-out pairs", "shuffled": "Shuffled scores"}
MEASURES = {"error": "error", "spearman": "ρ"}


STATES = {"initial": "Initial (θ = 1)", "final": "Optimised"}


def column_of(run: str, measure: str) -> str:
    return measure if run == "fitted" else f"{run}_{measure}"


def sheet(scores: Scores[FitTable]) -> Sheet:
    table, records, shown, coverage = scores.table, [], [], []
    fits = [(row, data) for row in table.rows for data in table.similarity]
    theirs = published("simlex", scores.name)
    for row, data in fits:
        fit = scores[table.fit(row, data)]
        prefix = f"{row.label} on {data.name}: " if len(fits) > 1 else ""
        coverage.append(f"{prefix}{fit['covered']:,} of {fit['pairs']:,} pairs are covered.")
        for state, point in zip(STATES.values(), (0, -1), strict=True):
            record: dict[str, Any] = {"theta": prefix + state}
            cells = {"θ": prefix + state}
            for run, run_name in RUN_NAMES.items():
                for measure, symbol in MEASURES.items():
                    value = fit["runs"][run][measure][point]
                    record[column_of(run, measure)] = value
                    cells[f"{run_name}: {symbol}"] = f"{value:.3f}"
                    if theirs and run == "fitted":
                        record[f"paper_{measure}"] = theirs[measure][point]
                        cells[f"Paper's {symbol}"] = f"{theirs[measure][point]:.2f}"
            records.append(record | {"coverage": fit["covered"] / fit["pairs"], "corpus": corpus_name(scores, [row])})
            shown.append(cells)
    method = (
        "ρ is Spearman's correlation, and the error is the mean absolute one. As in the paper, the first columns score "
        f"the pairs that θ was fitted to. The controls score held-out pairs ({table.simlex.folds} folds), and "
        "repeat the fit with the scores shuffled, which shows what it reaches with nothing to learn."
    )
    notes = [*standard_notes(scores), *coverage, method]
    headings = {column_of(run, "spearman"): f"{name}: ρ" for run, name in RUN_NAMES.items()}
    return Sheet(scores.stem, table.title, pd.DataFrame(records), pd.DataFrame(shown), notes, 1, ("theta",), headings)


def exhibits(scores: Scores[FitTable]) -> Iterator[Exhibit]:
    def measures(row: Row) -> dict[str, tuple[Estimate, Range]]:
        runs = {data.name: scores[scores.table.fit(row, data)]["runs"] for data in scores.table.similarity}
        return {
            f"{data}, {name.lower()}: ρ": (Estimate(own[run]["spearman"][-1], 0), CORRELATION)
            for data, own in runs.items()
            for run, name in RUN_NAMES.items()
        }

    method = f"{scores.table.rows[0].label} on {scores.table.similarity[0].name}. At epoch 0, θ is 1 everywhere."
    yield table_picture(scores, "", "the fit and its controls over the epochs", _fit_plot(scores), method)
    yield from sweep_pictures(scores, measures)


def _fit_plot(scores: Scores[FitTable]) -> Plot:
    fit = scores[scores.table.results()[0]]
    places = [log10(1 + epoch) for epoch in fit["epochs"]]
    series = [
        Series(name, list(map(Point, places, fit["runs"][run]["spearman"])), look, joined=True, marked=False)
        for look, (run, name) in zip((0, 2, 4), RUN_NAMES.items(), strict=True)
    ]
    if theirs := published("simlex", scores.name, "spearman"):
        series.append(Series("The paper's, fitted pairs", [Point(0, theirs[0]), Point(places[-1], theirs[1])], 1))
    epochs = [0, *(10**power for power in range(len(str(fit["epochs"][-1]))))]
    x = fitted_axis("Epoch (logarithmic)", places)._replace(ticks={log10(1 + epoch): str(epoch) for epoch in epochs})
    y = fitted_axis("Spearman's ρ", (point.y for one in series for point in one.points), CORRELATION)
    return Plot([Panel(x, y, series)])
