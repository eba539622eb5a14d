"""Each table with all that is shown beside it: its figures, its terms, and the rows that it is compared with."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from markupsafe import Markup

from wordspace.reproduction.config.claims import Cell
from wordspace.reproduction.papers import published
from wordspace.reproduction.report.charts import Picture, sweep_pictures
from wordspace.reproduction.report.commits import commit_note
from wordspace.reproduction.report.glossary import Term, terms_in
from wordspace.reproduction.report.kinds import Listing, kind_module
from wordspace.reproduction.report.notes import corpus_name, marked
from wordspace.reproduction.report.row_labels import row_labels
from wordspace.reproduction.report.sheet import Entry, Line, Sheet
from wordspace.reproduction.scores.stored import Scores
from wordspace.reproduction.verdicts.rule import Comparison


@dataclass(frozen=True)
class Display:
    sheet: Sheet
    pictures: Sequence[Picture] = ()
    listings: Sequence[Listing] = ()
    labels: Sequence[Term] = ()
    outdated: bool = False
    table: str = ""  # its name in the study, which a table of settings lacks
    short_name: str = ""  # in the contents; the page folds a table that has none

    @property
    def heading(self) -> str:
        return marked(self.sheet.title, "out of date" if self.outdated else "")

    @cached_property
    def terms(self) -> list[Term]:
        captions = (f"{picture.title} {picture.caption}" for picture in self.pictures)
        return [*self.labels, *terms_in(self.sheet.wording, *captions, *(label.meaning for label in self.labels))]


def link(anchor: str, text: str, title: str = "") -> Markup:
    return Markup('<a href="#{}"{}>{}</a>').format(anchor, title and Markup(' title="{}"').format(title), text)


class ShownCell(NamedTuple):
    """A cell where a table prints it."""

    sheet: Sheet
    line: int
    column: int

    @property
    def entry(self) -> Entry:
        return self.sheet.lines[self.line].printed[self.column]

    @property
    def name(self) -> str:
        line = self.sheet.lines[self.line]
        return ", ".join([*(entry.text for entry in line.entries if entry.key in self.sheet.keys), self.entry.heading])

    def link(self, text: str = "") -> Markup:
        return link(self.sheet.anchor_at(self.line, self.column), text or self.entry.text, self.name)


def shown_cell(shown: Mapping[str, Display], cell: Cell) -> ShownCell:
    """Raises KeyError if the study lacks it."""
    sheet = shown[cell.tables[0]].sheet
    return ShownCell(sheet, *sheet.find(cell.row, cell.score, cell.classifier))


def with_origin(display: Display, scores: Scores, changes: Sequence[str]) -> Display:
    """Add the notes that name the table's commits, and any `changes` of settings or data that put it out of date."""
    warnings = [f"Out of date: {'; '.join(changes)}."] if changes else []
    pictures = [replace(shown, small_print=" ".join([shown.small_print, *warnings])) for shown in display.pictures]
    sheet = replace(display.sheet, notes=[*warnings, *display.sheet.notes, commit_note(scores)])
    return replace(display, sheet=sheet, pictures=pictures, outdated=bool(changes))


def displays(tables: Mapping[str, Scores], comparisons: Iterable[Comparison]) -> dict[str, Display]:
    sheets = {name: kind_module(scores).sheet(scores) for name, scores in tables.items()}
    labels = {name: row_labels(scores) for name, scores in tables.items()}
    for (name, source), cells in _compared_rows(comparisons).items():
        lines = [sheets[source].lines[at] for at in sorted({sheets[source].find(*cell[1:4])[0] for cell in cells})]
        sheets[name] = _with_lines(sheets[name], lines, tables[source])
        labels[name] += [term for term in labels[source] if term.name in {line.printed[0].text for line in lines}]
    found = {}
    for name, scores in tables.items():
        exhibits = [*sweep_pictures(scores, sheets[name]), *kind_module(scores).exhibits(scores, sheets[name])]
        pictures = [one for one in exhibits if isinstance(one, Picture)]
        listings = [one for one in exhibits if isinstance(one, Listing)]
        found[name] = Display(sheets[name], pictures, listings, list(dict.fromkeys(labels[name])))
    return found


def _compared_rows(comparisons: Iterable[Comparison]) -> dict[tuple[str, str], list[Cell]]:
    """Find the papers' cells that each table of ours is compared with, by the names of both tables."""
    found: dict[tuple[str, str], list[Cell]] = {}
    for comparison in comparisons:
        for ours in {cell.tables[0] for cell in comparison.cells if not published(cell.tables[0])}:
            for cell in (cell for cell in comparison.cells if published(cell.tables[0])):
                found.setdefault((ours, cell.tables[0]), []).append(cell)
    return found


def _with_lines(sheet: Sheet, lines: Sequence[Line], source: Scores) -> Sheet:
    table = published(source.name)
    mark = f"from {table.short_name if table else source.name}"

    def repeated(line: Line) -> Line:
        own = {entry.heading: replace(entry, published=None) for entry in line.printed}
        label, *others = (own.get(one.heading, Entry("", "none", one.heading, one.decimals)) for one in sheet.columns)
        return replace(
            line, entries=[replace(label, aside=f"{label.aside} [{mark}]"), *others], group=None, repeated=True
        )

    note = f'Rows marked "{mark}" are repeated for comparison, and its notes apply. Corpus: {corpus_name(source)}.'
    return replace(sheet, lines=[*sheet.lines, *map(repeated, lines)], notes=[*sheet.notes, note])
