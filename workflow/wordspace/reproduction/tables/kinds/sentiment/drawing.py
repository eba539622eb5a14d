"""Tables of classifiers on sentences, and the context profiles that PAR-RI learns in them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from wordspace.drawing.profiles import profile_chart
from wordspace.intervals import mean_over_sentences
from wordspace.reproduction.config.claims import Cell
from wordspace.reproduction.measurements import Result
from wordspace.reproduction.measurements.classification import Classification
from wordspace.reproduction.papers import paper_of, published
from wordspace.reproduction.products.base import Data
from wordspace.reproduction.report import charts, notes
from wordspace.reproduction.report.charts import Picture
from wordspace.reproduction.report.paper_profiles import agreement, paper_profiles
from wordspace.reproduction.report.sheet import (
    NOT_APPLICABLE,
    NOT_IN_PAPER,
    PERCENT,
    Entry,
    Line,
    Listing,
    Sheet,
    measured,
    theirs,
)
from wordspace.reproduction.scores.stored import Scores
from wordspace.reproduction.tables.kinds.sentiment import TFIDF, SentimentTable
from wordspace.reproduction.tables.rows import Row
from wordspace.reproduction.verdicts.departures import departures, reductions
from wordspace.reproduction.verdicts.samples import PROFILE_MEASURES, learned_theta, runs_of
from wordspace.tasks.theta.settings import positions

Classified = Scores[SentimentTable]
ABSENT, NOT_STORED = "not in this study", "not stored"
OVER_RUNS = ("max", "std", "min")
FORM_NOTES = {
    "bell": "The bell is a Gaussian whose deviation is a third of the window.",
    "shared": "Shared: after each epoch, every word gets the mean θ of the training text's running words.",
    "shrunk": "Shrunk: after each epoch, each θ moves a tenth of the way to the mean over the training text.",
    "unseen": "An unseen word is one that the training sentences lack. It gets a random index vector of unit length.",
}


def sheet(scores: Classified) -> Sheet:
    """Return the table, with a line for each classifier and row."""
    table, lines = scores.table, []
    for classifier, row in product(table.classifiers, table.rows):
        lines.append(_line(scores, row, classifier, partial(table.classifications, row, classifier)))
    if table.tfidf:
        lines.append(_line(scores, None, "linear", lambda data: [table.baseline(data)]))
    return notes.table_sheet(scores, lines, _notes(scores, lines), "embedding", "classifier")


def _line(scores: Classified, row: Row | None, classifier: str, results: Callable[[Data], Sequence[Result]]) -> Line:
    """Return the line of a row and a classifier, or without a row that of the TF-IDF baseline."""
    first, name = results(scores.table.present[0]), classifier.upper() if row else "Linear"
    reduced = reductions(scores, row, first[:1]) if row else ""
    entries = [
        notes.label_entry("embedding", "Embedding", row.label if row else "TF-IDF", reduced),
        Entry("classifier", name, "Classifier"),
        notes.corpus_entry(scores, row),
    ]
    paper = published(scores.name)
    for data in scores.table.datasets:
        printed = paper.printed(row.id, data.key, classifier) if paper and row else ()
        mean = printed[0] if printed else None
        if isinstance(data, Data):
            runs = runs_of(scores, results(data))
            spread = [float(value) for value in (runs.accuracies.max(), runs.accuracies.std(), runs.accuracies.min())]
            ours = mean_over_sentences([runs])
            entry = measured(f"{data.key}_mean", data.name, ours, PERCENT, 2, score=data.key, published=mean)
            entries += [
                replace(entry, aside=_spread_text(spread)),
                Entry("", ours.interval(possible=PERCENT), f"{data.name}: 95% interval", 2),
                *(Entry(f"{data.key}_{key}", value) for key, value in zip(OVER_RUNS, spread, strict=True)),
                Entry(f"{data.key}_coverage", scores[results(data)[0]]["coverage"]),
                *_positive_entries(scores, data, results(data)),
                *_movement_entries(scores, data, results(data)),
            ]
        else:
            entries.append(Entry(f"{data.key}_mean", ABSENT, data.name, 2))
            entries += [Entry(f"{data.key}_{key}", ABSENT) for key in (*OVER_RUNS, "coverage")]
        if paper:
            heading, aside = f"Paper's {data.key.upper()}", _spread_text(printed[1:]) if printed else ""
            entries.append(theirs(f"{data.key}_mean", heading, mean, paper.decimals, aside=aside, ranked=True))
            for key, value in zip(OVER_RUNS, printed[1:] or [None] * 3, strict=True):
                entries.append(theirs(f"{data.key}_{key}", "", value, paper.decimals))
    entries += [Entry("runs", len(scores[first[0]]["runs"])), Entry("seeds", len(first))]
    entries += notes.origin_entries(scores, row, reduced)
    group = classifier if row and not row.is_pretrained else None
    return Line(entries, row, name, group, reduced=bool(reduced), baseline=TFIDF)


def _positive_shares(scores: Classified, results: Iterable[Result]) -> list[float]:
    """Return the share of the test sentences that each run calls positive. Earlier releases stored none."""
    return [run["positive"] for result in results for run in scores[result]["runs"] if "positive" in run]


def _positive_entries(scores: Classified, data: Data, results: Sequence[Result]) -> Iterator[Entry]:
    if _positive_shares(scores, scores.table.results()):
        shares = _positive_shares(scores, results)
        yield Entry(f"{data.key}_positive_min", min(shares) if shares else NOT_STORED)
        yield Entry(f"{data.key}_positive_max", max(shares) if shares else NOT_STORED)


def _compares_movement(scores: Classified) -> bool:
    """Return whether the table has several rows, all of which learn θ for some of the figure's words."""
    table, words = scores.table, set(scores.table.figure_words)
    thetas = [scores[result].get("theta", {}) for result in table.results()]
    return len(table.rows) > 1 and all("last" in theta and words & set(theta["watched"]) for theta in thetas)


def _movement_entries(scores: Classified, data: Data, results: Sequence[Any]) -> Iterator[Entry]:
    """Yield how far the θ of the figure's words has moved at the best and the last epoch, if the table says so."""
    if _compares_movement(scores):
        for key, when in (("runs", "best"), ("last", "last")):
            thetas = [learned_theta(scores, result, key) for result in results]
            weights = np.vstack(
                [theta[word] for theta in thetas for word in scores.table.figure_words if word in theta]
            )
            moved = float(PROFILE_MEASURES["movement"][1](weights).mean())
            yield Entry(f"{data.key}_movement_{when}", moved, f"{data.name}: θ moves, {when} epoch", 3)


def _spread_text(values: Sequence[float]) -> str:
    return "↑{:.2f} ±{:.2f} ↓{:.2f}".format(*values)


def _notes(scores: Classified, lines: list[Line]) -> Iterator[str]:
    def either(key: str, form: str) -> str:
        found = (format(entry.value, form) for line in lines for entry in line.entries if entry.key == key)
        return " or ".join(dict.fromkeys(found))

    table = scores.table
    known = "; ".join(f"{data.name} {either(f'{data.key}_coverage', '.3f')}" for data in table.present)
    yield from notes.standard_notes(scores)
    yield (
        "Test accuracy in percent at the epoch with the best validation accuracy: "
        f"the mean of {either('runs', 'd')} runs (↑ maximum, ± standard deviation, ↓ minimum). "
        f"Unknown words are dropped. Coverage of the running words: {known}."
    )
    yield from (FORM_NOTES[form] for form in dict.fromkeys(row.form for row in table.rows) if form)
    for classifier in table.classifiers:
        own = (result for result in table.results() if getattr(result, "classifier", "") == classifier)
        if shares := _positive_shares(scores, own):
            called = f"{min(shares):.0%} to {max(shares):.0%} of the test sentences"
            yield f"The {classifier.upper()}'s runs call {called} positive."
    if _compares_movement(scores):
        yield f"θ moves: its mean distance from 1, over the runs and the positions of {', '.join(table.figure_words)}."
        paper = paper_of(scores.name)
        for plotted in filter(None, map(paper_profiles, paper.tables if paper else ())):
            if plotted.theta.keys() == set(table.figure_words):
                moved = PROFILE_MEASURES["movement"][1](np.array(list(plotted.theta.values()))).mean()
                yield f"In the paper's figure it is {moved:.3f}."
    if raw := [row.label for row in table.rows if not row.unit_length and row.update == "theta"]:
        yield f"In {'; '.join(raw)}, each word's matrix has a norm of 1, in the place of its sum over the positions."
    if raw := [row.label for row in table.rows if not row.unit_length and row.update != "theta"]:
        yield f"The vectors of {', '.join(raw)} keep their length, and all others are scaled to unit length."
    if any(row.update == "scalar" for row in table.rows):
        yield "Scalar: each word's vector has one learned factor, in the place of θ's one for each position."
    if table.tfidf:
        yield "TF-IDF: words and word pairs of the training sentences alone, with logistic regression."
    yield "The 95% interval of the mean is over the runs and the test sentences."
    if any(len(row.spaces) > 1 for row in table.rows):
        yield "A row with several training seeds has these runs for each, and its interval is over the seeds instead."


def profile_results(scores: Classified) -> Iterator[tuple[Row, Classification]]:
    """Yield the first PAR-RI row with each of its results, starting with the last classifier on the last data."""
    table = scores.table
    for row in [row for row in table.rows if row.update == "theta"][:1]:
        for classifier, data in product(reversed(table.classifiers), reversed(table.present)):
            yield row, table.classifications(row, classifier, data)[0]


def exhibits(scores: Classified, sheet: Sheet) -> Iterator[Picture | Listing]:
    """Yield the figures and the further CSV files that go with the table `sheet`."""
    # The baseline has no classifier of ours, so it stands in the panels of each.
    pairs = product(map(str.upper, scores.table.classifiers), sheet.lines)
    lines = [replace(line, variant=name) for name, line in pairs if line.variant == name or not line.row]
    chart = charts.dot_chart(charts.by_panel(lines), "Test accuracy, %")
    yield charts.table_picture(scores, sheet, "", "accuracy with intervals", chart)
    if scores.table.figure_words:
        yield from _profile_exhibits(scores, sheet)


def _profile_exhibits(scores: Classified, sheet: Sheet) -> Iterator[Picture | Listing]:
    """Yield a figure of the learned θ for each result, and the CSV files of their points and their agreement."""
    paper, table, words = paper_of(scores.name), published(scores.name), scores.table.figure_words
    stem, name, row_titles, in_paper = f"{sheet.stem}.profiles", sheet.title, [], ""
    if paper and table and table.figure:
        stem, name = f"{notes.folder_of(scores.name)}/{table.figure.name}", f"{paper.name} et al., {table.figure.title}"
        in_paper = f"{paper.name}, {table.figure.title}"
        if " ".join(table.figure.row_titles) == " ".join(words):
            row_titles = list(table.figure.row_titles.values())
    frames, agreements, plotted = [], [], paper_profiles(scores.name)
    for index, (row, result) in enumerate(profile_results(scores)):
        theta, window = learned_theta(scores, result), scores[result]["theta"]["window"]
        classifier, data = result.classifier, result.data
        title = f"{name}: context profiles learned by the {classifier.upper()} on {data.name}"
        caption = (
            "θ weighs the words at each position before (−) and after (+) the named word, and starts at 1, the dotted "
            f"line. Lines are means over {result.runs} runs, and bands their range."
        )
        names = {"classifier": classifier.upper(), "data": data.key}
        found = agreement(scores, result)
        if plotted and found:
            caption += f" The diamonds are the paper's points, read from its figure. {found.summary} {plotted.note}"
            measures = found._asdict().items()
            agreements.append(names | {key: NOT_APPLICABLE if value is None else value for key, value in measures})
        differences = departures(scores, [row], [result]) if paper else ""
        yield Picture(
            f"{stem}-{classifier}-{data.key}" if index else stem,
            notes.marked(title, reductions(scores, row, [result])),
            profile_chart({word: theta.get(word) for word in words}, window, row_titles, plotted if found else None),
            f"{caption} {notes.corpus_note(scores)} {differences}".rstrip(),
            name_in_paper="" if index else in_paper,
            learned_in=Cell((scores.name,), row.id, data.key, classifier),
        )
        for word in filter(theta.__contains__, words):
            place, runs = {"word": word, "position": positions(window)}, theta[word]
            ours = {"theta": runs.mean(0), "min": runs.min(0), "max": runs.max(0)}
            if plotted:
                ours["paper_theta"] = [plotted.points(word).get(at, NOT_IN_PAPER) for at in positions(window)]
            frames.append(pd.DataFrame(names | place | ours))
    if frames:
        yield Listing(stem, pd.concat(frames))
    if agreements:
        yield Listing(f"{stem}.agreement", pd.DataFrame(agreements))
