"""The records of a CSV or TSV file of any size, whose columns may have any names, or none."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import takewhile

from wordspace.data.cells import TEXT_COLUMNS, column_name, is_number
from wordspace.data.pieces import numbered_lines
from wordspace.data.records.fields import Record, listed
from wordspace.data.table import MARKS, ONE_COLUMN, TITLE_ROWS, DelimitedFile, FileRow, Layout, Shape, continues
from wordspace.errors import WordspaceError
from wordspace.progress import note

SUFFIXES = (".csv", ".tsv", ".tab")
NAME = re.compile(r"(\S+( \S+){0,3}(?<![.!,]))?")
ID = r"[^\s\d_,;]*+[\d_][^\s,;]*+"
ID_AND_TEXT = re.compile(rf'{ID}(?:\t|[,;]["A-Z])|[^\t]++\t{ID}\s*$')
NAMES_TEXT = re.compile(r"\b(text|body|comment|content|description|message|post|review|title|tweet)s?\b", re.IGNORECASE)


def delimited_records(
    chunks: Iterable[str], label: str, asked: Sequence[str] = (), may_be_cut: bool = False
) -> Iterator[Record]:
    """Each row by column name. With no header, the columns count from "1". `asked` helps to find the header."""
    table = DelimitedFile(numbered_lines(chunks, label), label, _shape(asked), may_be_cut)
    _, width, _, header, sample = table.layout
    if not header and (header := _unfamiliar_header(sample)):
        width, sample = len(header.cells), sample[sample.index(header) + 1 :]
        if not any(is_number(cell) for row in sample[:1] for cell in row.cells):  # else it is plainly no data
            note(f"{table.where(header)}: took {listed(header.cells)} for the header")
    names = header.cells if header else [""] * width
    keys = [name if name and name not in names[:at] else str(at + 1) for at, name in enumerate(names)]
    text_is_last = column_name(names[-1]) in TEXT_COLUMNS or _wordiest(sample, width) == [width - 1]
    for row in table:
        if not header or row.line > header.line:
            yield dict(zip(keys, table.fitted(row, width, text_is_last), strict=False))
        elif row.line < header.line:
            table.skip(row, "above the table")


def is_table(head: str) -> bool:
    """Whether a file with this start is a table under a header, or ids with their texts. Prose is never one."""
    have_ids = [bool(ID_AND_TEXT.match(line)) for line in head.split("\n")[:-1] if line.strip()]
    if have_ids and all(have_ids[min(len(have_ids) // 4, TITLE_ROWS) :]):
        return True
    try:
        separator, width, _, header, rows = DelimitedFile(
            numbered_lines([head], ""), "", _shape(), may_be_cut=True
        ).layout
    except WordspaceError:
        return False
    header = header or (_unfamiliar_header(rows) if separator == "\t" else None)
    is_even = sum(len(row.cells) == width for row in rows) >= max(0.9 * (len(rows) - 1), 1)  # the last may be cut
    return bool(header and sum(map(bool, header.cells)) > 1 and is_even)


def _shape(asked: Sequence[str] = ()) -> Shape:
    is_header = partial(_is_header, {column_name(name) for name in asked if not name.isdigit()})
    return Shape((ONE_COLUMN, *MARKS), _fit, is_header, _is_title)


def _is_title(row: FileRow, width: int) -> bool:
    return width > 1 and (len(row.cells) < width or row.text.startswith("# "))


def _fit(layout: Layout) -> tuple[bool, int, bool]:
    """A familiar header counts most, then the rows that fit the columns, and then not looking like punctuation."""
    separator, width, titles, header, rows = layout
    if separator == ONE_COLUMN:
        return bool(header), 0, True
    is_named = header or _unfamiliar_header(rows)
    fitting = sum(len(row.cells) > 1 if is_named else len(row.cells) == width for row in rows)
    needed = max(0.8 * len(rows), min(len(titles), 1)) if header else max(0.9 * len(rows), len(titles) + 1)
    if width == 1 or fitting < needed:
        return False, 0, False
    is_punctuation = 2 * sum(row.text.startswith(f"{row.cells[0]}{separator} ") for row in rows) > len(rows)
    return bool(header), fitting + bool(header), not is_punctuation


def _is_header(asked: set[str], rows: list[FileRow], at: int) -> bool:
    """Whether the row has a name that was asked for, or a usual name for text above the column of most words."""
    cells, below = rows[at].cells, rows[at + 1 :]
    names = [column_name(cell) for cell in cells]
    if not _are_names(cells):
        return False
    if asked & {*names}:
        return True
    if at and len(cells) > 1 and continues(rows[at - 1], rows[at]) and not rows[at - 1].text.startswith("# "):
        return False
    named = {column for column, name in enumerate(names) if name in TEXT_COLUMNS}
    return bool(named and named & {*_wordiest(below, len(cells))} and not _recurs(cells, below, named))


def _unfamiliar_header(rows: list[FileRow]) -> FileRow | None:
    """The first row, if it holds names and is unlike the rows below. In doubt it is data, so that no text is lost."""
    padded_titles = takewhile(lambda row: len(row.filled) == 1 < len(row.cells), rows[:TITLE_ROWS])
    rows = rows[len(list(padded_titles)) :]
    if len(rows) < 2 or not _are_names(cells := rows[0].cells) or _recurs(cells, rows[1:]):
        return None
    if len(rows[0].filled) == 1:
        is_word = len(cells) == 1 and cells[0].isidentifier()
        return rows[0] if is_word and all(" " in row.cells[0] for row in rows[1:4]) else None
    above_text = cells[_wordiest(rows[1:], len(cells))[0]]
    mean_words = sum(row.text.count(" ") + 1 for row in rows[1:]) / len(rows[1:])
    above_numbers = any(cell and is_number(below) for cell, below in zip(cells, rows[1].cells, strict=False))
    is_name = " " not in above_text or NAMES_TEXT.search(above_text)
    # "Star rating,Customer feedback" is a header, unless the texts below are as short.
    is_heading = not any(cell[:1].islower() for cell in cells) and 2 * len(above_text.split()) <= mean_words
    return rows[0] if above_numbers or is_name or is_heading else None


def _are_names(cells: list[str]) -> bool:
    pandas_default = cells in (["", "0"], ["0"])
    return pandas_default or all(NAME.fullmatch(cell) and not is_number(cell) for cell in cells)


def _recurs(cells: list[str], below: list[FileRow], ignored: Iterable[int] = ()) -> bool:
    """Whether a cell comes again in its column, as a label does and a column's name does not."""
    columns = [at for at, cell in enumerate(cells) if cell and at not in ignored]
    return any(row.cells[at : at + 1] == [cells[at]] for row in below if row.cells != cells for at in columns)


def _wordiest(rows: list[FileRow], width: int) -> list[int]:
    """The columns with the most spaces, in the rows of this width."""
    spaces = [sum(row.cells[at].count(" ") for row in rows if len(row.cells) == width) for at in range(width)]
    most = max(spaces)
    return [at for at in range(width) if spaces[at] == most]
