"""Each table with all that is shown beside it: its figures, its terms, and the rows that it is compared with."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from importlib import import_module
from types import ModuleType

from markupsafe import Markup

from wordspace.reproduction.config.claims import Cell
from wordspace.reproduction.papers import paper_of, published
from wordspace.reproduction.report.charts import Picture, sweep_pictures
from wordspace.reproduction.report.commits import commits
from wordspace.reproduction.report.glossary import Term, terms_in
from wordspace.reproduction.report.notes import corpus_name, marked
from wordspace.reproduction.report.row_labels import row_labels
from wordspace.reproduction.report.sheet import Entry, Line, Listing, Sheet
from wordspace.reproduction.scores.stored import Scores
from wordspace.reproduction.verdicts.rule import Comparison


@dataclass(frozen=True)
class Display:
    """A table with its figures, its further CSV files, and the meanings of its rows' labels."""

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
        """Return the meanings of the rows' labels, and of the terms in the table and its captions."""
        captions = (f"{picture.title} {picture.caption}" for picture in self.pictures)
        return [*self.labels, *terms_in(self.sheet.wording, *captions, *(label.meaning for label in self.labels))]


def link(anchor: str, text: str, title: str = "") -> Markup:
    """Return a link to an `anchor` of the page, which shows `text` and has any `title` as its tooltip."""
    return Markup('<a href="#{}"{}>{}</a>').format(anchor, title and Markup(' title="{}"').format(title), text)


def cell_entry(shown: Mapping[str, Display], cell: Cell) -> Entry:
    """Return the entry that prints a cell. Raise KeyError if the study lacks it."""
    sheet = shown[cell.tables[0]].sheet
    line, column = sheet.find(cell.row, cell.score, cell.classifier)
    return sheet.lines[line].printed[column]


def cell_link(shown: Mapping[str, Display], cell: Cell, text: str = "") -> Markup:
    """Return a link to a cell, whose tooltip names its row and column. It shows `text`, or else the cell's number."""
    sheet, entry = shown[cell.tables[0]].sheet, cell_entry(shown, cell)
    line, column = sheet.find(cell.row, cell.score, cell.classifier)
    labels = [label.text for label in sheet.lines[line].entries if label.key in sheet.keys]
    return link(sheet.anchor_at(line, column), text or entry.text, ", ".join([*labels, entry.heading]))


def kind_module(scores: Scores) -> ModuleType:
    """Return the module that draws this kind of table, with its functions `sheet` and `exhibits`."""
    return import_module(f"wordspace.reproduction.tables.kinds.{scores.table.kind}.drawing")


def with_origin(display: Display, scores: Scores, changes: Sequence[str]) -> Display:
    """Add the notes that name the table's commits, and any `changes` of settings or data that put it out of date."""
    warnings = [f"Out of date: {'; '.join(changes)}."] if changes else []
    pictures = [replace(shown, small_print=" ".join([shown.small_print, *warnings])) for shown in display.pictures]
    names = commits(scores)
    made_by = f"{'Commits' if len(names) > 1 else 'Commit'}: {', '.join(names)}."
    sheet = replace(display.sheet, notes=[*warnings, *display.sheet.notes, made_by])
    return replace(display, sheet=sheet, pictures=pictures, outdated=bool(changes))


def displays(tables: Mapping[str, Scores], comparisons: Iterable[Comparison]) -> dict[str, Display]:
    """Return each table's display by its name. A control repeats the papers' rows that `comparisons` set it against."""
    sheets = {name: kind_module(scores).sheet(scores) for name, scores in tables.items()}
    labels = {name: row_labels(scores) for name, scores in tables.items()}
    for (name, source), cells in _compared_rows(comparisons).items():
        lines = [sheets[source].lines[at] for at in sorted({sheets[source].find(*cell[1:4])[0] for cell in cells})]
        sheets[name] = _with_lines(sheets[name], lines, tables[source])
        labels[name] += [term for term in labels[source] if term.name in {line.printed[0].text for line in lines}]
    found = {}
    for name, scores in tables.items():
        exhibits = list(kind_module(scores).exhibits(scores, sheets[name]))
        pictures = list(sweep_pictures(scores, sheets[name]))
        pictures += [exhibit for exhibit in exhibits if isinstance(exhibit, Picture) and not _is_side_table(name)]
        listings = [exhibit for exhibit in exhibits if isinstance(exhibit, Listing)]
        found[name] = Display(sheets[name], pictures, listings, list(dict.fromkeys(labels[name])))
    return found


def _is_side_table(name: str) -> bool:
    """Say whether a table is a twin or a control of a paper's, whose figures would only repeat that one's."""
    theirs = published(name)
    return bool(theirs.twin_of if theirs else paper_of(name))


def _compared_rows(comparisons: Iterable[Comparison]) -> dict[tuple[str, str], list[Cell]]:
    """Find the papers' cells that each table of ours is compared with, by the names of both tables."""
    found: dict[tuple[str, str], list[Cell]] = {}
    for comparison in comparisons:
        for ours in {cell.tables[0] for cell in comparison.cells if not published(cell.tables[0])}:
            for cell in (cell for cell in comparison.cells if published(cell.tables[0])):
                found.setdefault((ours, cell.tables[0]), []).append(cell)
    return found


def _with_lines(sheet: Sheet, lines: Sequence[Line], source: Scores) -> Sheet:
    """Return the sheet with some `lines` of the table `source` repeated below its own."""
    table = published(source.name)
    mark = f"from {table.short_name if table else source.name}"

    def repeated(line: Line) -> Line:
        own = {entry.heading: replace(entry, published=None) for entry in line.printed}
        blanks = (Entry("", "none", column.heading, column.decimals) for column in sheet.columns)
        label, *others = (own.get(blank.heading, blank) for blank in blanks)
        label = replace(label, aside=f"{label.aside} [{mark}]")
        return replace(line, entries=[label, *others], group=None, repeated=True)

    note = f'Rows marked "{mark}" are repeated for comparison, and its notes apply. Corpus: {corpus_name(source)}.'
    return replace(sheet, lines=[*sheet.lines, *map(repeated, lines)], notes=[*sheet.notes, note])
