"""Norlund's Table 2: the fit of theta to similarity scores, beside its two controls."""

from collections.abc import Iterator
from typing import Annotated, Any

import pandas as pd
from matplotlib.figure import Figure
from pydantic import Field

from wordspace.report.exhibits import Exhibit
from wordspace.report.figures.panels import sweep_pictures, table_figure, table_picture
from wordspace.report.figures.style import BLUE, GREEN, ORANGE
from wordspace.report.notes import corpus_name, standard_notes
from wordspace.report.published import published
from wordspace.report.scores import Scores
from wordspace.report.sheet import Sheet
from wordspace.report.statistics import Estimate
from wordspace.study.products import Data
from wordspace.study.results import Fit
from wordspace.study.rows import Row
from wordspace.study.scope import Scope
from wordspace.study.tables import NamedData, Table, require_random_indexing
from wordspace.tasks.theta.settings import SimlexFit

RUN_NAMES = {"fitted": "Fitted pairs", "held_out": "Held-out pairs", "shuffled": "Shuffled scores"}
MEASURES = {"error": "error", "spearman": "ρ"}


STATES = {"initial": "Initial (θ = 1)", "final": "Optimised"}


class FitTable(Table):
    similarity: Annotated[tuple[NamedData, ...], Field(min_length=1)]
    simlex: SimlexFit

    @classmethod
    def from_study(cls, scope: Scope) -> dict[str, Any]:
        return {"simlex": scope.settings["simlex"]}

    def check(self, row: Row) -> None:
        require_random_indexing(row)

    def fit(self, row: Row, data: Data) -> Fit:
        return Fit(corpus=row.corpus, space=row.space, data=data, settings=self.simlex)

    def results(self) -> list[Fit]:
        return [self.fit(row, data) for row in self.rows for data in self.similarity]


TABLE = FitTable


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
    return Sheet(scores.stem, table.title, pd.DataFrame(records), pd.DataFrame(shown), notes, 1, ("theta",))


def exhibits(scores: Scores[FitTable]) -> Iterator[Exhibit]:
    def measures(row: Row) -> dict[str, Estimate]:
        runs = {data.name: scores[scores.table.fit(row, data)]["runs"] for data in scores.table.similarity}
        return {
            f"{data}, {name.lower()}: ρ": Estimate(own[run]["spearman"][-1], 0)
            for data, own in runs.items()
            for run, name in RUN_NAMES.items()
        }

    yield table_picture(scores, "", "the fit and its controls over the epochs", _fit_plot(scores))
    yield from sweep_pictures(scores, measures)


def _fit_plot(scores: Scores[FitTable]) -> Figure:
    fit = scores[scores.table.results()[0]]
    figure = table_figure(scores, 8, 4.8, "")
    panel = figure.subplots()
    for (run, name), colour, style in zip(RUN_NAMES.items(), (BLUE, GREEN, ORANGE), ("-", "--", "-."), strict=True):
        panel.plot(fit["epochs"], fit["runs"][run]["spearman"], style, color=colour, label=name)
    if theirs := published("simlex", scores.name, "spearman"):
        ends = [0, fit["epochs"][-1]]
        panel.plot(ends, theirs, "D", color="black", markerfacecolor="none", label="The paper's, fitted pairs")
    panel.set_xscale("symlog", linthresh=1, linscale=0.4)
    panel.xaxis.set_major_formatter("{x:g}")
    panel.set(xlabel="epoch", ylabel="Spearman's ρ")
    panel.legend()
    return figure
