"""A row's columns for one set of analogies or word pairs."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordspace.report.figures.charts import (
    SHARE,
    bounds,
)
from wordspace.report.notes import NOT_IN_PAPER, interval_cell
from wordspace.report.published import SUBSETS, published
from wordspace.report.statistics import mean_of_runs
from wordspace.report.tables.scores.added_columns import (
    NOT_APPLICABLE,
    Columns,
    held_out_columns,
    held_out_correlation,
)
from wordspace.report.tables.scores.measures import (
    accuracy_covered,
    accuracy_of,
    outcomes,
    questions_of,
    similarity_results,
    similarity_scores,
)
from wordspace.report.tables.scores.table import Scored, has_vectors
from wordspace.study.products import Data
from wordspace.study.rows import Row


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


def analogy_columns(scores: Scored, row: Row, data: Data) -> Columns:
    questions, right = questions_of(scores, data), outcomes(scores, row, data)
    asked = questions.subsets["overall"]
    paper = published("analogies", scores.name) if data is scores.table.analogies[0] else None
    theirs = dict(zip(SUBSETS, (paper or {}).get(row.label, ()), strict=False))
    record, cells = dict[str, Any](), dict[str, str]()
    for subset in questions.scored:
        columns, cells[subset.capitalize()] = _over_seeds(scores, subset, right[:, questions.subsets[subset]].mean(1))
        record |= columns
        if subset == "overall" and not scores.table.held_out:
            cells["95% interval"] = interval_cell(bounds(accuracy_of(scores, row, data, subset), SHARE), 3)
        if paper:
            decimals = published("decimals", scores.name)
            cells[f"Paper's {subset}"] = f"{theirs[subset]:.{decimals}f}" if theirs else NOT_IN_PAPER
    record["coverage"] = float(outcomes(scores, row, data, "covered")[:, asked].mean())
    record["accuracy_covered"] = accuracy_covered(scores, row, data)["overall"]
    record["questions"] = int(asked.sum())
    if not scores.table.is_narrow:
        cells |= {"Coverage": f"{record['coverage']:.3f}", "Covered only": f"{record['accuracy_covered']:.3f}"}
    if scores.table.held_out:
        more, more_cells = held_out_columns(questions, right)
        record, cells = record | more, cells | more_cells
    if paper:
        record |= {f"paper_{subset}": theirs.get(subset, NOT_IN_PAPER) for subset in SUBSETS}
    if len(scores.table.analogies) == 1:
        return record, cells
    return {f"{data.key}_{k}": v for k, v in record.items()}, {f"{data.name}: {k.lower()}": v for k, v in cells.items()}


def similarity_columns(scores: Scored, row: Row, data: Data) -> Columns:
    table, name, held_out = scores.table, f"{data.key}_spearman", f"{data.key}_held_out_spearman"
    heading = f"{data.name} ρ" + (" (held out)" if table.held_out else "" if table.is_narrow else " (coverage)")
    if not has_vectors(row):
        columns = [*_over_seeds(scores, name, np.zeros(1))[0], f"{data.key}_coverage", *[held_out] * table.held_out]
        return dict.fromkeys(columns, NOT_APPLICABLE), {heading: "" if table.is_narrow else NOT_APPLICABLE}
    found = similarity_scores(scores, row, data)
    record, cell = _over_seeds(scores, name, found["spearman"].to_numpy())
    record[f"{data.key}_coverage"] = coverage = found["coverage"].mean()
    aside = "" if table.is_narrow else f" ({coverage:.3f})"
    if table.held_out:
        by_seed = [result["held_out_spearman"] for result in similarity_results(scores, row, data)]
        record[held_out], aside = held_out_correlation(by_seed)
    return record, {heading: cell + aside}
