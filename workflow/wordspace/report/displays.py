"""Each table with all that is shown beside it: its figures, its terms, and the rows that it is compared with."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import pandas as pd

from wordspace.report.claims.verdicts import Cited, Claim
from wordspace.report.exhibits import Exhibit, Picture
from wordspace.report.figures.charts import Dots
from wordspace.report.glossary import Term, terms_in
from wordspace.report.kinds import kind_module
from wordspace.report.notes import corpus_name, marked
from wordspace.report.published import published
from wordspace.report.row_labels import row_labels
from wordspace.report.sheet import Sheet
from wordspace.study.scores import Scores


@dataclass(frozen=True)
class Display:
    sheet: Sheet
    exhibits: list[Exhibit] = field(default_factory=list)
    labels: list[Term] = field(default_factory=list)

    @property
    def pictures(self) -> list[Picture]:
        return [one for one in self.exhibits if isinstance(one, Picture)]

    @cached_property
    def terms(self) -> list[Term]:
        captions = (f"{picture.title} {picture.caption}" for picture in self.pictures)
        meanings = (label.meaning for label in self.labels)
        return terms_in(self.sheet.title, self.sheet.grid.wording, *self.sheet.notes, *captions, *meanings)


def is_the_papers(name: str) -> bool:
    """One of a paper's own tables, under either reading. All others are ours."""
    return published("rows", name) is not None


def short_name(name: str) -> str:
    """Of a paper's table: "Table 1" for garten-table1."""
    return name.split("-", 1)[1].replace("table", "Table ").replace("-as-written", ", as written")


def displays(tables: Mapping[str, Scores], claims: Sequence[Claim]) -> dict[str, Display]:
    found = {}
    for name, scores in tables.items():
        kind = kind_module(scores.table.kind)
        found[name] = Display(kind.sheet(scores), list(kind.exhibits(scores)), row_labels(scores))
    for (name, source), rows in _compared_rows(claims).items():
        found[name] = _with_rows(found[name], found[source], rows, tables[source])
    return found


def _compared_rows(claims: Sequence[Claim]) -> dict[tuple[str, str], list[Cited]]:
    """For a table of ours and one of the paper's, the cells of the latter that share a comparison with the former."""
    found: dict[tuple[str, str], list[Cited]] = {}
    for cells in (comparison.cells for claim in claims for comparison in claim.comparisons):
        for ours in {cell.table for cell in cells if not is_the_papers(cell.table)}:
            for cell in (cell for cell in cells if is_the_papers(cell.table)):
                found.setdefault((ours, cell.table), []).append(cell)
    return found


def _with_rows(display: Display, source: Display, cells: list[Cited], scores: Scores) -> Display:
    """The rows go under the table and into its plot. Its CSV file keeps to what the table itself measured."""
    sheet, mark = display.sheet, f"from {short_name(scores.name)}"
    rows = source.sheet.shown.iloc[sorted({source.sheet.row_of(cell.row) for cell in cells})]
    rows = rows.reindex(columns=sheet.shown.columns, fill_value="none")
    rows.iloc[:, 0] = [
        f"{label[:-1]}; {mark}]" if label.endswith("]") else marked(label, mark) for label in rows.iloc[:, 0]
    ]
    note = f'Rows marked "{mark}" are repeated for comparison, and its notes apply. Corpus: {corpus_name(scores)}.'
    sheet = replace(
        sheet,
        shown=pd.concat([sheet.shown, rows]),
        notes=[*sheet.notes, note],
        groups=(*sheet.groups, *[None] * len(rows)),
    )
    labels, (plot, *others) = dict.fromkeys(cell.row[0] for cell in cells), display.exhibits
    theirs = source.pictures[0].figure
    assert isinstance(plot, Picture) and isinstance(plot.figure, Dots) and isinstance(theirs, Dots)
    dots = {
        marked(label, mark): {panel: dot._replace(theirs=None) for panel, dot in theirs.rows[label].items()}
        for label in labels
    }
    plot = replace(plot, figure=replace(plot.figure, rows={**plot.figure.rows, **dots}))
    return Display(sheet, [plot, *others], display.labels + [term for term in source.labels if term.name in labels])
