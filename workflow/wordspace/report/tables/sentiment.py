"""Sentiment tables, such as Norlund's Table 7, and the context profiles that PAR-RI learns in them."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import Annotated, Any, Self

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from numpy.typing import NDArray
from pydantic import Field, model_validator

from wordspace.report.departures import departures, reductions
from wordspace.report.exhibits import Exhibit, Listing, Picture
from wordspace.report.figures.panels import dot_panel, sweep_pictures, table_figure, table_picture
from wordspace.report.figures.profiles import MAX_PANELS, positions, profile_figure
from wordspace.report.notes import NOT_IN_PAPER, corpus_cell, corpus_note, marked, origin_columns, standard_notes
from wordspace.report.published import STATISTICS, published
from wordspace.report.scores import Scores, Stamp
from wordspace.report.sheet import Sheet
from wordspace.report.statistics import Estimate, mean_of_runs
from wordspace.storage.packing import unpack_theta
from wordspace.study.entries import Classifier, WordClasses
from wordspace.study.products import Data
from wordspace.study.results import Cell
from wordspace.study.rows import Row
from wordspace.study.scope import Scope
from wordspace.study.spaces import Over
from wordspace.study.tables import NamedDataOrAbsent, Table, require_random_indexing
from wordspace.tasks.sentiment.settings import Cnn, Mlp

ABSENT = "not in this study"
FORM_NOTES = {
    "bell": "The bell is a Gaussian whose deviation is a third of the window.",
    "shared": "Shared: after each epoch, every word gets the mean θ of the training text's running words.",
    "shrunk": "Shrunk: after each epoch, each θ moves a tenth of the way to the mean over the training text.",
    "unseen": "An unseen word is one that the training sentences lack. It gets a random index vector of unit length.",
}


class SentimentTable(Table):
    row_keys = frozenset({"update", "form", "runs", "contexts", "seeds"})

    datasets: Annotated[tuple[NamedDataOrAbsent, ...], Field(min_length=1)]
    classifiers: Annotated[tuple[Classifier, ...], Field(min_length=1)] = ("mlp", "cnn")
    figure_words: Annotated[tuple[str, ...], Field(max_length=MAX_PANELS)] = ()
    mlp: Mlp = Mlp()
    cnn: Cnn = Cnn()
    runs: int
    word_classes: WordClasses = WordClasses()

    @classmethod
    def from_study(cls, scope: Scope) -> dict[str, Any]:
        settings = {name: scope.settings[name] for name in ("mlp", "cnn")}
        return settings | {"runs": scope.entry.runs, "word_classes": scope.entry.word_classes}

    @model_validator(mode="after")
    def _has_data(self) -> Self:
        if not self.present:
            raise ValueError("it has no data to score on, since the study sets all its `datasets` to null")
        return self

    def check(self, row: Row) -> None:
        if row.update == "theta":
            require_random_indexing(row)
        elif isinstance(row.space, Over):
            raise ValueError("`contexts` needs a table of `kind: theta`, or `update: theta`")
        if row.form and row.update != (needed := "vectors" if row.form == "unseen" else "theta"):
            raise ValueError(f"`form: {row.form}` needs `update: {needed}`")

    @property
    def present(self) -> list[Data]:
        return [data for data in self.datasets if isinstance(data, Data)]

    def watched_words(self) -> tuple[str, ...]:
        return *self.figure_words, *(word for _, words in self.word_classes for word in words)

    def cells(self, row: Row, classifier: Classifier, data: Data) -> list[Cell]:
        """One for each seed."""
        how = {"classifier": classifier, "settings": getattr(self, classifier), "update": row.update, "form": row.form}
        runs = row.runs.get(classifier, self.runs)
        return [Cell(corpus=row.corpus, space=space, data=data, runs=runs, **how) for space in row.spaces]

    def results(self) -> list[Cell]:
        cases = product(self.classifiers, self.rows, self.present)
        return [cell for classifier, row, data in cases for cell in self.cells(row, classifier, data)]


TABLE = SentimentTable
Classified = Scores[SentimentTable]


def accuracies(scores: Classified, row: Row, classifier: Classifier, data: Data) -> NDArray:
    """In percent, for each seed and run."""
    cells = scores.table.cells(row, classifier, data)
    return 100 * np.array([[run["test"] for run in scores[cell]["runs"]] for cell in cells])


def _mean(found: NDArray) -> Estimate:
    """Over the seeds, where there are several."""
    return mean_of_runs(found.mean(axis=1) if len(found) > 1 else found[0])


def _summary(values: list[float]) -> str:
    return "{:.2f} (↑ {:.2f}, ± {:.2f}, ↓ {:.2f})".format(*values)


def _columns(key: str, values: list[float] | None, otherwise: str) -> dict[str, Any]:
    return {f"{key}_{name}": values[index] if values else otherwise for index, name in enumerate(STATISTICS)}


def sheet(scores: Classified) -> Sheet:
    table, records, shown = scores.table, [], []
    seeds = sorted({len(row.spaces) for row in table.rows} - {1})
    for classifier, row in product(table.classifiers, table.rows):
        record: dict[str, Any] = {"embedding": row.label, "classifier": classifier.upper()}
        cells = {"Embedding": row.label, "Classifier": classifier.upper(), **corpus_cell(scores, row)}
        first = table.cells(row, classifier, table.present[0])[0]
        reduced = reductions(scores, row, first)
        for data in table.datasets:
            if isinstance(data, Data):
                found = accuracies(scores, row, classifier, data)
                ours = [float(value) for value in (found.mean(), found.max(), found.std(), found.min())]
                coverage = scores[table.cells(row, classifier, data)[0]]["coverage"]
                record |= _columns(data.key, ours, ABSENT) | {f"{data.key}_coverage": coverage}
                cells[data.name] = marked(_summary(ours), reduced)
                if seeds:
                    margin = _mean(found).margin(0.95)
                    record |= {f"{data.key}_low": ours[0] - margin, f"{data.key}_high": ours[0] + margin}
                    bounds = f"{ours[0] - margin:.2f} to {ours[0] + margin:.2f}" if margin < np.inf else "unbounded"
                    cells[f"{data.name}: interval"] = bounds
            else:
                record |= _columns(data.key, None, ABSENT) | {f"{data.key}_coverage": ABSENT}
                cells[data.name] = ABSENT
            if published("sentiment", scores.name):
                theirs = published("sentiment", scores.name, classifier, row.label, data.key)
                record |= _columns(f"paper_{data.key}", theirs, NOT_IN_PAPER)
                cells[f"Paper's {data.key.upper()}"] = _summary(theirs) if theirs else NOT_IN_PAPER
        record |= {"runs": first.runs} | ({"seeds": len(row.spaces)} if seeds else {})
        records.append(record | origin_columns(scores, row, reduced))
        shown.append(cells)
    frame = pd.DataFrame(records)
    known = "; ".join(
        f"{data.name} {' or '.join(frame[f'{data.key}_coverage'].map('{:.3f}'.format).unique())}"
        for data in table.present
    )
    counts = " or ".join(map(str, frame["runs"].unique()))
    method = (
        "Test accuracy in percent at the epoch with the best validation accuracy: "
        f"the mean of {counts} runs (↑ maximum, ± standard deviation, ↓ minimum). "
        f"Unknown words are dropped. Coverage of the running words: {known}."
    )
    notes = [*standard_notes(scores), method]
    notes += [FORM_NOTES[form] for form in dict.fromkeys(row.form for row in table.rows) if form]
    if seeds:
        notes.append(
            f"A row with {' or '.join(map(str, seeds))} training seeds has these runs for each, and its 95% interval "
            "is over the seeds. Any other row's is over the runs."
        )
    text_columns = 2 + len(corpus_cell(scores, table.rows[0]))
    return Sheet(scores.stem, table.title, frame, pd.DataFrame(shown), notes, text_columns, ("embedding", "classifier"))


@dataclass(frozen=True)
class Profiles:
    """The theta that one classifier learned on one data set."""

    row: Row
    cell: Cell
    stored: Stamp
    runs: dict[str, NDArray]  # (run, position) for each watched word that the task has


def profiles(scores: Classified) -> Iterator[Profiles]:
    """Those of the first PAR-RI row. The first classifier on the last data set, the MLP on SST, comes first."""
    for row in [row for row in scores.table.rows if row.update == "theta"][:1]:
        for classifier, data in product(scores.table.classifiers, reversed(scores.table.present)):
            cell = scores.table.cells(row, classifier, data)[0]
            theta = scores[cell]["theta"]
            runs = unpack_theta(theta["runs"], (cell.runs, len(theta["watched"]), 2 * theta["window"]))
            yield Profiles(row, cell, theta, dict(zip(theta["watched"], runs.swapaxes(0, 1), strict=True)))


def exhibits(scores: Classified) -> Iterator[Exhibit]:
    def measures(row: Row) -> dict[str, Estimate]:
        return {
            f"{classifier.upper()}, {data.name}: accuracy, %": _mean(accuracies(scores, row, classifier, data))
            for classifier, data in product(scores.table.classifiers, scores.table.present)
        }

    yield table_picture(scores, "", "accuracy with intervals", _accuracy_plot(scores))
    yield from sweep_pictures(scores, measures)
    if scores.table.figure_words:
        yield from _profile_exhibits(scores)


def _accuracy_plot(scores: Classified) -> Figure:
    table, labels = scores.table, [row.label for row in scores.table.rows]
    cases = list(product(table.classifiers, table.present))
    figure = table_figure(scores, 11, 0.3 * len(labels) + 2.5, "Bars are 95% intervals of the mean over the runs.")
    panels = figure.subplots(1, len(cases), sharey=True, squeeze=False)[0]
    for panel, (classifier, data) in zip(panels, cases, strict=True):
        ours = [_mean(accuracies(scores, row, classifier, data)) for row in table.rows]
        theirs = [(published("sentiment", scores.name, classifier, label, data.key) or [None])[0] for label in labels]
        dot_panel(panel, labels, ours, theirs, f"{classifier.upper()}, {data.name}")
        panel.set_xlabel("test accuracy, %")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside right center")
    return figure


def _profile_exhibits(scores: Classified) -> Iterator[Exhibit]:
    is_figure1 = scores.name == "norlund-table7"
    stem, name = (
        ("norlund/figure1", "Norlund et al., Figure 1")
        if is_figure1
        else (f"{scores.stem}.profiles", scores.table.title)
    )
    frames = []
    for index, learned in enumerate(profiles(scores)):
        cell, window = learned.cell, learned.stored["window"]
        shown = {word: learned.runs.get(word) for word in scores.table.figure_words}
        title = f"{name}: context profiles learned by the {cell.classifier.upper()} on {cell.data.name}"
        footnote = f"θ starts at 1. Lines are means over the runs, and bands their range. {corpus_note(scores)}"
        if scores.of_a_paper:
            footnote += f" {departures(scores, [learned.row], [cell])}"
        own_stem = f"{stem}-{cell.classifier}-{cell.data.key}" if index else stem
        figure = profile_figure(shown, window, title, footnote)
        yield Picture(own_stem, title, figure, ("png", "pdf"), is_figure1 and not index)
        frames += [
            pd.DataFrame(
                {
                    "classifier": cell.classifier.upper(),
                    "data": cell.data.key,
                    "word": word,
                    "position": positions(window),
                }
                | {"theta": runs.mean(axis=0), "min": runs.min(axis=0), "max": runs.max(axis=0)}
            )
            for word, runs in shown.items()
            if runs is not None
        ]
    if frames:
        yield Listing(stem, pd.concat(frames))
