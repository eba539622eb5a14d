"""Sentiment tables, such as Norlund's Table 7, and the context profiles that PAR-RI learns in them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from wordspace.report.claims.verdicts import Cited
from wordspace.report.departures import departures, reductions
from wordspace.report.exhibits import Exhibit, Listing, Picture
from wordspace.report.figures.charts import PERCENT, Dot, Dots, Range, bounds
from wordspace.report.figures.panels import sweep_pictures, table_picture
from wordspace.report.figures.profiles import positions, profile_chart
from wordspace.report.notes import (
    NOT_IN_PAPER,
    corpus_cell,
    corpus_note,
    interval_cell,
    marked,
    origin_columns,
    standard_notes,
)
from wordspace.report.published import STATISTICS, published
from wordspace.report.sheet import Sheet
from wordspace.report.statistics import Estimate, Runs, accuracy
from wordspace.storage.packing import unpack_flags, unpack_theta
from wordspace.study.entries import Classifier
from wordspace.study.measurements import Result
from wordspace.study.measurements.classification import Classification
from wordspace.study.products import Data
from wordspace.study.rows import Row
from wordspace.study.scores import Scores, Stamp
from wordspace.study.tables.sentiment import SentimentTable

ABSENT = "not in this study"
TFIDF = ("TF-IDF", "Linear")
FORM_NOTES = {
    "bell": "The bell is a Gaussian whose deviation is a third of the window.",
    "shared": "Shared: after each epoch, every word gets the mean θ of the training text's running words.",
    "shrunk": "Shrunk: after each epoch, each θ moves a tenth of the way to the mean over the training text.",
    "unseen": "An unseen word is one that the training sentences lack. It gets a random index vector of unit length.",
}


Classified = Scores[SentimentTable]


def runs_of(scores: Scores, cells: Sequence[Result]) -> Runs:
    """The cells are one row's, a seed each."""
    runs = [scores[cell]["runs"] for cell in cells]
    accuracies, sentences = 100 * np.array([[run["test"] for run in own] for own in runs]), runs[0][0]["sentences"]
    flags = [unpack_flags(run["right"], sentences) for own in runs for run in own if "right" in run]
    return Runs(accuracies, 100 * np.mean(flags, axis=0) if flags else None, sentences)


def _accuracy(scores: Classified, row: Row, classifier: Classifier, data: Data) -> Estimate:
    return accuracy(runs_of(scores, scores.table.cells(row, classifier, data)))


def _summary(values: list[float]) -> str:
    return "{:.2f} (↑{:.2f} ±{:.2f} ↓{:.2f})".format(*values)


def _columns(key: str, values: list[float] | None, otherwise: str) -> dict[str, Any]:
    return {f"{key}_{name}": values[index] if values else otherwise for index, name in enumerate(STATISTICS)}


def _line(
    scores: Classified, label: str, classifier: str, results: Callable[[Data], Sequence[Result]]
) -> tuple[dict[str, Any], dict[str, str]]:
    """One line's columns and cells for all data sets."""
    record, cells = dict[str, Any](), dict[str, str]()
    for data in scores.table.datasets:
        if isinstance(data, Data):
            runs = runs_of(scores, results(data))
            found, margin = runs.accuracies, accuracy(runs).margin(0.95)
            ours = [float(value) for value in (found.mean(), found.max(), found.std(), found.min())]
            record |= _columns(data.key, ours, ABSENT) | {f"{data.key}_coverage": scores[results(data)[0]]["coverage"]}
            cells[data.name] = _summary(ours)
            cells[f"{data.name}: 95% interval"] = interval_cell(bounds(accuracy(runs), PERCENT), 2)
            if any(len(row.spaces) > 1 for row in scores.table.rows):
                record |= {f"{data.key}_low": ours[0] - margin, f"{data.key}_high": ours[0] + margin}
        else:
            record |= _columns(data.key, None, ABSENT) | {f"{data.key}_coverage": ABSENT}
            cells[data.name] = ABSENT
        if published("sentiment", scores.name):
            theirs = published("sentiment", scores.name, classifier, label, data.key)
            record |= _columns(f"paper_{data.key}", theirs, NOT_IN_PAPER)
            cells[f"Paper's {data.key.upper()}"] = _summary(theirs) if theirs else NOT_IN_PAPER
    return record, cells


def sheet(scores: Classified) -> Sheet:
    table, records, shown, groups = scores.table, [], [], list[str | None]()
    seeds = sorted({len(row.spaces) for row in table.rows} - {1})
    for classifier, row in product(table.classifiers, table.rows):
        first = table.cells(row, classifier, table.present[0])[0]
        reduced = reductions(scores, row, first)
        record, cells = _line(scores, row.label, classifier, partial(table.cells, row, classifier))
        record |= {"runs": first.runs} | ({"seeds": len(row.spaces)} if seeds else {})
        records.append(
            {"embedding": row.label, "classifier": classifier.upper(), **record, **origin_columns(scores, row, reduced)}
        )
        names = {"Embedding": marked(row.label, reduced), "Classifier": classifier.upper()}
        shown.append(names | corpus_cell(scores, row) | cells)
        groups.append(None if row.is_pretrained else classifier)
    if table.tfidf:
        record, cells = _line(scores, *TFIDF, lambda data: [table.baseline(data)])
        own = {"embedding": TFIDF[0], "classifier": TFIDF[1], "runs": table.runs, "seeds": 1, "reduced": "no", **record}
        records.append({key: own.get(key, "none") for key in records[0]})
        shown.append(dict.fromkeys(shown[0], "none") | {"Embedding": TFIDF[0], "Classifier": TFIDF[1], **cells})
        groups.append(None)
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
    if raw := [row.label for row in table.rows if not row.unit_length]:
        notes.append(f"The vectors of {', '.join(raw)} keep their length, and all others are scaled to unit length.")
    if any(row.update == "scalar" for row in table.rows):
        notes.append("Scalar: each word's vector has one learned factor, in the place of θ's one for each position.")
    if table.tfidf:
        notes.append("TF-IDF: words and word pairs of the training sentences alone, with logistic regression.")
    if seeds:
        notes.append(
            f"A row with {' or '.join(map(str, seeds))} training seeds has these runs for each, and its 95% interval "
            "is over the seeds and the test sentences. Any other row's is over the runs and the test sentences."
        )
    else:
        notes.append("The 95% interval of the mean is over the runs and the test sentences.")
    return Sheet(
        scores.stem,
        table.title,
        frame,
        pd.DataFrame(shown),
        notes,
        text_columns=2 + len(corpus_cell(scores, table.rows[0])),
        keys=("embedding", "classifier"),
        heading_of={f"{data.key}_mean": data.name for data in table.present},
        ranked=tuple(name for data in table.datasets for name in (data.name, f"Paper's {data.key.upper()}")),
        groups=tuple(groups),
    )


@dataclass(frozen=True)
class Profiles:
    """The theta that one classifier learned on one data set."""

    row: Row
    cell: Classification
    stored: Stamp
    runs: dict[str, NDArray]  # (run, position) for each watched word that the task has


def profiles(scores: Classified) -> Iterator[Profiles]:
    """Those of the first PAR-RI row. The last classifier on the last data set comes first: the CNN on SST."""
    for row in [row for row in scores.table.rows if row.update == "theta"][:1]:
        for classifier, data in product(reversed(scores.table.classifiers), reversed(scores.table.present)):
            cell = scores.table.cells(row, classifier, data)[0]
            theta = scores[cell]["theta"]
            runs = unpack_theta(theta["runs"], (cell.runs, len(theta["watched"]), 2 * theta["window"]))
            yield Profiles(row, cell, theta, dict(zip(theta["watched"], runs.swapaxes(0, 1), strict=True)))


def exhibits(scores: Classified) -> Iterator[Exhibit]:
    def measures(row: Row) -> dict[str, tuple[Estimate, Range]]:
        return {
            f"{classifier.upper()}, {data.name}: accuracy, %": (_accuracy(scores, row, classifier, data), PERCENT)
            for classifier, data in product(scores.table.classifiers, scores.table.present)
        }

    method = "Bars are the table's 95% intervals."
    yield table_picture(scores, "", "accuracy with intervals", _accuracy_plot(scores), method)
    yield from sweep_pictures(scores, measures)
    if scores.table.figure_words:
        yield from _profile_exhibits(scores)


def _accuracy_plot(scores: Classified) -> Dots:
    table, rows = scores.table, dict[str, dict[str, Dot]]()
    for classifier, data in product(table.classifiers, table.present):
        panel = f"{classifier.upper()}, {data.name}"
        for row in table.rows:
            ours = _accuracy(scores, row, classifier, data)
            theirs = (published("sentiment", scores.name, classifier, row.label, data.key) or [None])[0]
            reduced = bool(reductions(scores, row, table.cells(row, classifier, data)[0]))
            rows.setdefault(row.label, {})[panel] = Dot(ours.value, bounds(ours, PERCENT), theirs, reduced)
        if table.tfidf:
            ours = accuracy(runs_of(scores, [table.baseline(data)]))
            rows.setdefault(f"{TFIDF[0]}, linear classifier", {})[panel] = Dot(ours.value, bounds(ours, PERCENT))
    return Dots(rows, "Test accuracy, %", PERCENT, decimals=2)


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
        caption = (
            "θ weighs the words at each position before (−) and after (+) the named word, and starts at 1, the dotted "
            f"line. Lines are means over {cell.runs} runs, and bands their range. {corpus_note(scores)}"
        )
        if scores.of_a_paper:
            caption += f" {departures(scores, [learned.row], [cell])}"
        title = marked(title, reductions(scores, learned.row, cell))
        if is_figure1:
            caption += " The paper's curves are not available as numbers, so none is drawn."
        own_stem = f"{stem}-{cell.classifier}-{cell.data.key}" if index else stem
        cited = Cited(scores.name, (learned.row.label, cell.classifier.upper()), f"{cell.data.key}_mean")
        chart = profile_chart(shown, window)
        yield Picture(own_stem, title, chart, ("png", "pdf"), is_figure1 and not index, caption, learned_in=cited)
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
