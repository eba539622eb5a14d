"""The columns that a table of scores can add: held-out word pairs, and a downstream task."""

from typing import Any

import numpy as np

from wordspace.report.figures.charts import PERCENT, SHARE, Range, bounds
from wordspace.report.notes import interval_cell
from wordspace.report.questions import Flags, Questions
from wordspace.report.statistics import Estimate, accuracy, mean_over_questions
from wordspace.report.tables.scores.table import Scored
from wordspace.report.tables.sentiment import runs_of
from wordspace.study.products import Data
from wordspace.study.rows import Row

Columns = tuple[dict[str, Any], dict[str, str]]  # for the CSV file, and as printed
NOT_APPLICABLE = "not applicable"


def _with_interval(found: Estimate, possible: Range, decimals: int) -> tuple[tuple[Any, Any], str]:
    span = bounds(found, possible)
    return span or ("unbounded", "unbounded"), f"{found.value:.{decimals}f} ({interval_cell(span, decimals)})"


def held_out_columns(questions: Questions, right: Flags) -> Columns:
    """`right` is (seed, question)."""
    asked = questions.held_out["overall"]
    overall = mean_over_questions([right[:, asked]], questions.pairs[asked])
    (low, high), cell = _with_interval(overall, SHARE, 3)
    record = {"held_out_overall": overall.value, "held_out_overall_low": low, "held_out_overall_high": high}
    cells = {"Overall, held out": cell}
    for subset in questions.scored[1:]:
        own = right[:, questions.held_out[subset]]
        record[f"held_out_{subset}"] = float(own.mean()) if own.size else NOT_APPLICABLE
        cells[f"{subset.capitalize()}, held out"] = f"{own.mean():.3f}" if own.size else ""
    return record | {"held_out_questions": int(asked.sum())}, cells


def held_out_correlation(by_seed: list[float | None]) -> tuple[float | str, str]:
    """Its value, and what the cell of the whole set adds."""
    known = [value for value in by_seed if value is not None]
    return (float(np.mean(known)), f" ({np.mean(known):.3f})".replace("-", "−")) if known else (NOT_APPLICABLE, "")


def sentiment_columns(scores: Scored, row: Row, data: Data) -> Columns:
    names, heading = [f"{data.key}_{name}" for name in ("mean", "low", "high")], f"{data.name}, %"
    if not (cells := scores.table.cells(row, data)):
        return dict.fromkeys(names, NOT_APPLICABLE), {heading: ""}
    found = accuracy(runs_of(scores, cells))
    span, cell = _with_interval(found, PERCENT, 1)
    return dict(zip(names, (found.value, *span), strict=True)), {heading: cell}
