"""The figures of a table of scores, and its scores by section."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from wordspace.report.departures import reductions
from wordspace.report.exhibits import Exhibit, Listing
from wordspace.report.figures.charts import (
    CORRELATION,
    SHARE,
    Dot,
    Dots,
    Heat,
    Panel,
    Plot,
    Point,
    Range,
    Series,
    bounds,
    fitted_axis,
)
from wordspace.report.figures.panels import sweep_pictures, table_picture
from wordspace.report.notes import marked
from wordspace.report.published import SUBSETS, published
from wordspace.report.statistics import Estimate, mean_of_runs
from wordspace.report.tables.scores.measures import (
    SAMPLED,
    accuracy_of,
    outcomes,
    questions_of,
    similarity_scores,
)
from wordspace.report.tables.scores.table import Scored, has_vectors
from wordspace.study.products import Data
from wordspace.study.rows import Row
from wordspace.study.scores import BEYOND
from wordspace.study.spaces import Blended, models_of

MAX_PLOTTED_SECTIONS = 30


def exhibits(scores: Scored) -> Iterator[Exhibit]:
    rows = scores.table.rows
    for number, data in enumerate(scores.table.analogies):
        suffix, on = (f".{data.key}", f" on {data.name}") if number else ("", "")
        method = f"Bars are 95% intervals {SAMPLED}."
        yield table_picture(scores, suffix, f"accuracy{on} with intervals", _accuracy_plot(scores, data), method)
        sections = _sections(scores, data)
        yield Listing(f"{scores.stem}{suffix}.sections", sections)
        if 1 < len(sections) // len(rows) <= MAX_PLOTTED_SECTIONS:
            method, chart = "Each column is a section of the file of analogies.", _section_plot(scores, sections)
            yield table_picture(scores, f"{suffix}.sections", f"accuracy{on} by section", chart, method)
    timed = [(row, thread_seconds(scores, row)) for row in rows if not row.is_pretrained]
    if scores.part == BEYOND and scores.table.analogies and len(timed) > 1 and all(took for _, took in timed):
        method = "Time is the clock time of training, times its threads."
        yield table_picture(scores, ".cost", "accuracy against training time", _cost_plot(scores, timed), method)
    yield from sweep_pictures(scores, lambda row: _measures(scores, row))


def _measures(scores: Scored, row: Row) -> dict[str, tuple[Estimate, Range]]:
    table, measures = scores.table, {}
    for data in table.analogies:
        for subset in questions_of(scores, data).scored:
            name = f"{data.key}: {subset}" if len(table.analogies) > 1 else subset.capitalize()
            measures[f"{name} accuracy"] = accuracy_of(scores, row, data, subset), SHARE
    for data in table.similarity if has_vectors(row) else ():
        measures[f"{data.name} ρ"] = (
            mean_of_runs(similarity_scores(scores, row, data)["spearman"].to_numpy()),
            CORRELATION,
        )
    return measures


def _sections(scores: Scored, data: Data) -> pd.DataFrame:
    questions, frames = questions_of(scores, data), []
    for row in scores.table.rows:
        right, covered = (outcomes(scores, row, data, kind).mean(axis=0) for kind in ("right", "covered"))
        each = pd.DataFrame({"model": row.label, "section": questions.sections, "accuracy": right, "coverage": covered})
        each["section"] = pd.Categorical(each["section"], each["section"].unique())  # in the file's order
        grouped = each[questions.subsets["overall"]].groupby(["model", "section"], observed=True)
        frames.append(grouped.mean().assign(questions=grouped.size()))
    return pd.concat(frames).reset_index()


def thread_seconds(scores: Scored, row: Row) -> float | None:
    """What training a row's models took. None if any came from a file."""
    models = models_of(row.space)
    parts = [scores.made(part) for model in models for part in (model.parts if isinstance(model, Blended) else [model])]
    if not all("seconds" in part for part in parts):
        return None
    blends = [scores.made(model) for model in models if isinstance(model, Blended)]
    blending = sum(blend["blend_seconds"] * blend.get("threads", 1) for blend in blends)
    return blending + sum(part["seconds"] * part["threads"] for part in parts)


def _accuracy_plot(scores: Scored, data: Data) -> Dots:
    paper = (published("analogies", scores.name) if data is scores.table.analogies[0] else None) or {}

    def dot(row: Row, subset: str) -> Dot:
        ours, theirs = accuracy_of(scores, row, data, subset), paper.get(row.label, [None] * 3)[SUBSETS.index(subset)]
        return Dot(ours.value, bounds(ours, SHARE), theirs, bool(reductions(scores, row)))

    subsets = questions_of(scores, data).scored
    rows = {row.label: {subset.capitalize(): dot(row, subset) for subset in subsets} for row in scores.table.rows}
    return Dots(rows, "Accuracy", SHARE, decimals=3)


def _section_plot(scores: Scored, sections: pd.DataFrame) -> Heat:
    labels = [marked(row.label, reductions(scores, row)) for row in scores.table.rows]
    percents = 100 * sections["accuracy"].to_numpy().reshape(len(labels), -1)
    decimals = 1 if percents.max() < 10 else 0
    return Heat(percents, labels, list(sections["section"].unique()), "Model", "Section of the analogies", decimals)


def _cost_plot(scores: Scored, timed: list[tuple[Row, Any]]) -> Plot:
    points = [
        Point(took / 60, accuracy_of(scores, row, scores.table.analogies[0], "overall").value, name=row.label)
        for row, took in timed
    ]
    x = fitted_axis("Training time, thread-minutes", [0, *(point.x for point in points)], (0, np.inf))
    y = fitted_axis("Overall accuracy", [0, *(point.y for point in points)], SHARE)
    return Plot([Panel(x, y, [Series(point.name, [point], look) for look, point in enumerate(points)])])
