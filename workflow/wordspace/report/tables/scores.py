"""Tables of analogy and similarity scores, such as Garten's three."""

from collections.abc import Iterator
from typing import Annotated, Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pydantic import model_validator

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
from wordspace.report.notes import NOT_IN_PAPER, corpus_cell, interval_cell, marked, origin_columns, standard_notes
from wordspace.report.published import SUBSETS, published
from wordspace.report.questions import Flags, Questions, Split
from wordspace.report.scores import BEYOND, Scores
from wordspace.report.sheet import Sheet
from wordspace.report.statistics import Estimate, mean_of_runs, mean_over_questions
from wordspace.study.products import Data
from wordspace.study.results import Edits, Result, Scoring
from wordspace.study.rows import Row
from wordspace.study.spaces import Blended, Edited, Oracle, Space, Stored, models_of
from wordspace.study.tables import NamedData, Table, one_or_more

MAX_PLOTTED_SECTIONS = 30
NOT_APPLICABLE = "not applicable"
UNRANKED = ("interval", "coverage", "covered only")
SAMPLED = "over the word pairs that the questions are built from, and over the seeds of a row that has several"
STRING_EDIT = (
    "A string edit gives c the change of ending or beginning that turns a into b. Where that makes no other word of "
    "the vocabulary, the row's vectors answer."
)


class ScoreTable(Table):
    row_keys = frozenset({"oracle", "string_edit", "seeds"})

    analogies: Annotated[tuple[NamedData, ...], one_or_more] = ()
    similarity: tuple[NamedData, ...] = ()
    split: Split = "test"

    @model_validator(mode="after")
    def _has_data(self) -> Self:
        if not (self.analogies or self.similarity):
            raise ValueError("it has no data to score on; give `analogies`, `similarity`, or `datasets` with a `kind`")
        if self.split == "development" and not (self.analogies and all(data.development for data in self.analogies)):
            raise ValueError("`split: development` needs analogies with `development` questions")
        return self

    def check(self, row: Row) -> None:
        if not (_has_vectors(row) or self.analogies):
            kind = "an oracle" if isinstance(row.space, Oracle) else "a string edit"
            raise ValueError(f"{kind} applies only to analogies")

    def analogy_sets(self) -> tuple[Data, ...]:
        return self.analogies

    def results(self) -> Iterator[Result]:
        for row in self.rows:
            for space in (part for seeded in row.spaces for part in _scored(seeded)):
                yield from (Scoring(task="analogies", corpus=row.corpus, space=space, data=d) for d in self.analogies)
                if isinstance(row.space, Edited):
                    yield from (Edits(corpus=row.corpus, space=space, data=data) for data in self.analogies)
                    continue
                yield from (Scoring(task="similarity", corpus=row.corpus, space=space, data=d) for d in self.similarity)


TABLE = ScoreTable
Scored = Scores[ScoreTable]


def _scored(space: Space) -> tuple[Stored, ...]:
    return space.parts if isinstance(space, Oracle | Edited) else (space,)  # type: ignore[return-value]


def _has_vectors(row: Row) -> bool:
    return not isinstance(row.space, Oracle | Edited)


def questions_of(scores: Scored, data: Data) -> Questions:
    return Questions(scores.questions[data.key], scores.table.split)


def outcomes(scores: Scored, row: Row, data: Data, kind: str = "right") -> Flags:
    """For each seed and question, whether it is "right" or "covered". An oracle takes the best of its spaces."""
    questions = questions_of(scores, data)

    def flags(space: Stored) -> Flags:
        result = Scoring(task="analogies", corpus=row.corpus, space=space, data=data)
        own = questions.unpack(scores[result]["outcomes"][kind])
        if isinstance(row.space, Edited) and kind == "right":
            edits = scores[Edits(corpus=row.corpus, space=space, data=data)]
            return np.where(questions.unpack(edits["answered"]), questions.unpack(edits["right"]), own)
        return own

    return np.array([np.any([flags(part) for part in _scored(space)], axis=0) for space in row.spaces])


def _similarity(scores: Scored, row: Row, data: Data) -> pd.DataFrame:
    """Spearman's correlation and the coverage, for each seed."""
    results = [Scoring(task="similarity", corpus=row.corpus, space=space, data=data) for space in row.spaces]  # type: ignore[arg-type]
    return pd.DataFrame([scores[result]["similarity"] for result in results])


def _size(scores: Scored, row: Row) -> str:
    results = (result for result in scores.table.results() if isinstance(result, Scoring))
    dims = {result.space.name: scores[result]["space"]["dim"] for result in results}
    return "/".join(str(dims[space.name]) for space in _scored(row.space))


def _over_seeds(scores: Scored, name: str, values: NDArray) -> tuple[dict[str, Any], str]:
    """A score's columns and its cell. Where a table has several seeds, they hold the 95% interval of their mean."""
    mean = mean_of_runs(values)
    if all(len(row.spaces) == 1 for row in scores.table.rows):
        return {name: mean.value}, f"{mean.value:.3f}"
    if len(values) == 1:
        return {name: mean.value, f"{name}_low": "one seed", f"{name}_high": "one seed"}, f"{mean.value:.3f}"
    margin = mean.margin(0.95) if mean.error else 0.0
    columns = {name: mean.value, f"{name}_low": mean.value - margin, f"{name}_high": mean.value + margin}
    return columns, f"{mean.value:.3f} ± {margin:.3f}"


def _analogy_columns(scores: Scored, row: Row, data: Data) -> tuple[dict[str, Any], dict[str, str]]:
    questions, right = questions_of(scores, data), outcomes(scores, row, data)
    asked = questions.subsets["overall"]
    covered = outcomes(scores, row, data, "covered") & asked
    paper = published("analogies", scores.name) if data is scores.table.analogies[0] else None
    theirs = dict(zip(SUBSETS, (paper or {}).get(row.label, ()), strict=False))
    record, cells = dict[str, Any](), dict[str, str]()
    for subset in questions.scored:
        columns, cells[subset.capitalize()] = _over_seeds(scores, subset, right[:, questions.subsets[subset]].mean(1))
        record |= columns
        if subset == "overall":
            cells["95% interval"] = interval_cell(bounds(_accuracy(scores, row, data, subset), SHARE), 3)
        if paper:
            decimals = published("decimals", scores.name)
            cells[f"Paper's {subset}"] = f"{theirs[subset]:.{decimals}f}" if theirs else NOT_IN_PAPER
    record["coverage"] = float(covered[:, asked].mean())
    record["accuracy_covered"] = float(right[covered].sum() / max(covered.sum(), 1))
    record["questions"] = int(asked.sum())
    cells |= {"Coverage": f"{record['coverage']:.3f}", "Covered only": f"{record['accuracy_covered']:.3f}"}
    if paper:
        record |= {f"paper_{subset}": theirs.get(subset, NOT_IN_PAPER) for subset in SUBSETS}
    if len(scores.table.analogies) == 1:
        return record, cells
    return {f"{data.key}_{k}": v for k, v in record.items()}, {f"{data.name}: {k.lower()}": v for k, v in cells.items()}


def _similarity_columns(scores: Scored, row: Row, data: Data) -> tuple[dict[str, Any], dict[str, str]]:
    heading, name = f"{data.name} ρ (coverage)", f"{data.key}_spearman"
    if not _has_vectors(row):
        columns = [*_over_seeds(scores, name, np.zeros(1))[0], f"{data.key}_coverage"]
        return dict.fromkeys(columns, NOT_APPLICABLE), {heading: NOT_APPLICABLE}
    found = _similarity(scores, row, data)
    (record, cell), coverage = _over_seeds(scores, name, found["spearman"].to_numpy()), found["coverage"].mean()
    return record | {f"{data.key}_coverage": coverage}, {heading: f"{cell} ({coverage:.3f})"}


def sheet(scores: Scored) -> Sheet:
    table, records, shown = scores.table, [], []
    seeds = sorted({len(row.spaces) for row in table.rows} - {1})
    for row in table.rows:
        size, label = _size(scores, row), marked(row.label, reductions(scores, row))
        record: dict[str, Any] = {"model": row.label, "size": size}
        cells = {"Model": label, **corpus_cell(scores, row), "Size": size}
        for more, more_cells in (
            *(_analogy_columns(scores, row, data) for data in table.analogies),
            *(_similarity_columns(scores, row, data) for data in table.similarity),
        ):
            record, cells = record | more, cells | more_cells
        records.append(record | ({"seeds": len(row.spaces)} if seeds else {}) | origin_columns(scores, row))
        shown.append(cells)
    notes = standard_notes(scores)
    if table.analogies:
        asked = " and ".join(
            f"{questions_of(scores, data).subsets['overall'].sum():,} {table.split} questions ({data.name})"
            for data in table.analogies
        )
        unknown = 'A question with an unknown word is wrong; the column "Covered only" leaves such questions out.'
        notes.insert(1, f"Accuracy by 3CosAdd on {asked}. {unknown}")
        notes.insert(2, f"The 95% interval is that of the overall accuracy, {SAMPLED}.")
    if any(isinstance(row.space, Edited) for row in table.rows):
        notes.append(STRING_EDIT)
    if seeds:
        counts = " or ".join(map(str, seeds))
        notes.append(f"± gives the 95% interval of the mean over {counts} training seeds alone, on this very test set.")
    text_columns = 1 + len(corpus_cell(scores, table.rows[0]))
    headings = list(shown[0])[text_columns + 1 :]
    return Sheet(
        scores.stem,
        table.title,
        pd.DataFrame(records),
        pd.DataFrame(shown),
        notes,
        text_columns,
        keys=("model",),
        heading_of={subset: _first_set_heading(table, subset) for subset in SUBSETS if table.analogies},
        ranked=tuple(heading for heading in headings if not heading.lower().endswith(UNRANKED)),
        groups=tuple(None if isinstance(row.space, Oracle) or row.is_pretrained else "" for row in table.rows),
    )


def _first_set_heading(table: ScoreTable, subset: str) -> str:
    return subset.capitalize() if len(table.analogies) == 1 else f"{table.analogies[0].name}: {subset}"


def _accuracy(scores: Scored, row: Row, data: Data, subset: str) -> Estimate:
    questions = questions_of(scores, data)
    asked = questions.subsets[subset]
    return mean_over_questions([outcomes(scores, row, data)[:, asked]], questions.pairs[asked])


def _measures(scores: Scored, row: Row) -> dict[str, tuple[Estimate, Range]]:
    table, measures = scores.table, {}
    for data in table.analogies:
        for subset in questions_of(scores, data).scored:
            name = f"{data.key}: {subset}" if len(table.analogies) > 1 else subset.capitalize()
            measures[f"{name} accuracy"] = _accuracy(scores, row, data, subset), SHARE
    for data in table.similarity if _has_vectors(row) else ():
        measures[f"{data.name} ρ"] = mean_of_runs(_similarity(scores, row, data)["spearman"].to_numpy()), CORRELATION
    return measures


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
        ours, theirs = _accuracy(scores, row, data, subset), paper.get(row.label, [None] * 3)[SUBSETS.index(subset)]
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
        Point(took / 60, _accuracy(scores, row, scores.table.analogies[0], "overall").value, name=row.label)
        for row, took in timed
    ]
    x = fitted_axis("Training time, thread-minutes", [0, *(point.x for point in points)], (0, np.inf))
    y = fitted_axis("Overall accuracy", [0, *(point.y for point in points)], SHARE)
    return Plot([Panel(x, y, [Series(point.name, [point], look) for look, point in enumerate(points)])])
