"""The table itself, for programs and for people."""

from typing import Any

import pandas as pd

from wordspace.report.departures import reductions
from wordspace.report.notes import corpus_cell, marked, origin_columns
from wordspace.report.published import SUBSETS
from wordspace.report.sheet import Sheet
from wordspace.report.tables.scores.added_columns import sentiment_columns
from wordspace.report.tables.scores.columns import analogy_columns, similarity_columns
from wordspace.report.tables.scores.notes import table_notes
from wordspace.report.tables.scores.table import Scored, ScoreTable, scored_spaces
from wordspace.study.measurements.scoring import Scoring
from wordspace.study.rows import Row
from wordspace.study.spaces import Oracle

UNRANKED = ("interval", "coverage", "covered only")


def sheet(scores: Scored) -> Sheet:
    table, records, shown = scores.table, [], []
    seeds = sorted({len(row.spaces) for row in table.rows} - {1})
    for row in table.rows:
        size, label = _size(scores, row), marked(row.label, reductions(scores, row))
        record: dict[str, Any] = {"model": row.label, "size": size}
        cells = {"Model": label, **corpus_cell(scores, row)} | ({} if table.is_narrow else {"Size": size})
        for more, more_cells in (
            *(analogy_columns(scores, row, data) for data in table.analogies),
            *(similarity_columns(scores, row, data) for data in table.similarity),
            *(sentiment_columns(scores, row, data) for data in table.sentiment),
        ):
            record, cells = record | more, cells | more_cells
        records.append(record | ({"seeds": len(row.spaces)} if seeds else {}) | origin_columns(scores, row))
        shown.append(cells)
    text_columns = 1 + len(corpus_cell(scores, table.rows[0]))
    headings = [heading for heading in list(shown[0])[text_columns:] if heading != "Size"]
    return Sheet(
        scores.stem,
        table.title,
        pd.DataFrame(records),
        pd.DataFrame(shown),
        table_notes(scores, seeds),
        text_columns,
        keys=("model",),
        heading_of={subset: _first_set_heading(table, subset) for subset in SUBSETS if table.analogies},
        ranked=tuple(heading for heading in headings if not heading.lower().endswith(UNRANKED)),
        groups=tuple(None if isinstance(row.space, Oracle) or row.is_pretrained else "" for row in table.rows),
    )


def _size(scores: Scored, row: Row) -> str:
    results = (result for result in scores.table.results() if isinstance(result, Scoring))
    dims = {result.space.name: scores[result]["space"]["dim"] for result in results}
    return "/".join(str(dims[space.name]) for space in scored_spaces(row.space))


def _first_set_heading(table: ScoreTable, subset: str) -> str:
    return subset.capitalize() if len(table.analogies) == 1 else f"{table.analogies[0].name}: {subset}"
