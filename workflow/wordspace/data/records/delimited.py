"""CSV and TSV of any size, as spreadsheets and scripts write them."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from wordspace.data.pieces import check_unbroken, numbered_lines
from wordspace.data.records.fields import SAMPLE_CHARACTERS, SAMPLE_RECORDS, Record
from wordspace.data.rows import FENCE, TEXT_COLUMNS, Row, column_name, is_number
from wordspace.errors import WordspaceError
from wordspace.storage.limits import MAX_UNBROKEN_CHARACTERS

SUFFIXES = (".csv", ".tsv", ".tab")
SEPARATORS = ("\t", ",", ";", "|")
ONE_COLUMN = "\0"  # a separator that no text holds
TITLE_ROWS = 10
NAME = re.compile(r"(\S+( \S+){0,3}(?<![.!,]))?")

Lines = Iterable[tuple[int, str]]


class _Layout(NamedTuple):
    separator: str
    names: list[str]  # with no header, the columns count from "1"
    first_line: int


def delimited_records(
    chunks: Iterable[str], label: str, asked: Sequence[str] = (), may_be_cut: bool = False
) -> Iterator[Record]:
    """Each row under the header, by column name. `asked` names columns that help to find the header."""
    csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_UNBROKEN_CHARACTERS))
    lines, head, length = numbered_lines(chunks, label), [], 0
    for line in lines:
        head.append(line)
        if len(head) == SAMPLE_RECORDS or (length := length + len(line[1])) > 4 * SAMPLE_CHARACTERS:
            break
    separator, names, first_line = _layout(head, {*map(column_name, asked)}, label)
    keys = [name if name and name not in names[:at] else str(at + 1) for at, name in enumerate(names)]
    head = [line for line in head if line[0] >= first_line]
    text_is_last = _text_is_last(_sample(head, separator, label), names)
    for number, fields in _rows(chain(head, lines), separator, label, may_be_cut):
        if (fields == names and names != ["1"]) or (fields[0].startswith("# ") and len(fields) < len(names)):
            continue
        if any(fields[len(names) :]):
            fields = _narrowed(fields, len(names), separator, text_is_last, f"{label}, line {number}")
        yield dict(zip(keys, fields, strict=False))


def is_table(head: str) -> bool:
    """Whether a file with this start is a table under a header, whatever its suffix says. Prose is never one."""
    lines = list(enumerate(head.splitlines(keepends=True)[:SAMPLE_RECORDS], 1))
    separator, names, first_line = _layout(lines, set(), "")
    rows = _sample(lines[first_line - 1 :], separator, "")
    is_named = separator == "\t" or bool({*map(column_name, names)} & {*TEXT_COLUMNS})
    is_even = sum(_fits(row, len(names)) for row in rows) >= max(0.9 * (len(rows) - 1), 1)
    return len(names) > 1 and names[0] != "1" and is_named and is_even


def _narrowed(fields: list[str], width: int, separator: str, text_is_last: bool, where: str) -> list[str]:
    """Unquoted separators in a last column of text belong to the text. Anywhere else they are ambiguous."""
    if not text_is_last:
        raise WordspaceError(f"{where}: {len(fields)} fields under {width} columns; put the text in quotation marks")
    return [*fields[: width - 1], f"{separator} ".join(fields[width - 1 :])]


def _text_is_last(rows: list[Row], names: list[str]) -> bool:
    """Whether the last column has the most words, in the rows that fit the header, or is named as text is."""
    whole = [row.fields for row in rows if _fits(row, len(names))]
    spaces = [sum(fields[column].count(" ") for fields in whole) for column in range(len(names))]
    return column_name(names[-1]) in TEXT_COLUMNS or spaces[-1] > max(spaces[:-1], default=-1)


def _layout(head: list[tuple[int, str]], asked: set[str], label: str) -> _Layout:
    head = [(number, line) for number, line in head if not re.fullmatch(r'"?sep=.?"?\s*', line, re.IGNORECASE)]
    tables = {separator: _sample(head, separator, label) for separator in SEPARATORS}
    for known in ({name for name in asked if not name.isdigit()}, {*TEXT_COLUMNS}):
        headers = [
            (separator, row)
            for separator, rows in tables.items()
            for row in rows[:TITLE_ROWS]
            if known & {*map(column_name, row.fields)} and _are_names(row.fields) and not _is_comment(row)
        ]
        if headers:
            separator, header = max(headers, key=lambda pair: (len(pair[1].fields) > 1, -pair[1].line))
            return _Layout(separator if len(header.fields) > 1 else ONE_COLUMN, header.fields, header.line + 1)
    layouts = (_unknown_columns(separator, rows) for separator, rows in tables.items())
    return next(filter(None, layouts), None) or _one_column(_sample(head, ONE_COLUMN, label))


def _one_column(rows: list[Row]) -> _Layout:
    if len(rows) > 1 and rows[0].fields[0].isidentifier() and all(" " in row.fields[0] for row in rows[1:4]):
        return _Layout(ONE_COLUMN, rows[0].fields, rows[0].line + 1)
    return _Layout(ONE_COLUMN, ["1"], rows[0].line if rows else 1)


def _is_like_its_column(top: Row, rest: list[Row]) -> bool:
    """Whether a cell recurs below, or has several words and is about as long as those below. No header's is."""
    for at, cell in enumerate(top.fields):
        below = [row.fields[at] for row in rest if at < len(row.fields) and row.fields != top.fields]
        words = [len(other.split()) for other in below]
        if cell and (cell in below or (" " in cell and words and 1 < sum(words) / len(words) < 2 * len(cell.split()))):
            return True
    return False


def _unknown_columns(separator: str, rows: list[Row]) -> _Layout | None:
    """Columns of unknown names, or of none, if the separator gives a header or gives nearly all rows one width."""
    rows = [row for row in rows if not _is_comment(row)]
    width = Counter(len(row.fields) for row in rows if len(row.fields) > 1).most_common(1)
    first = next((at for at, row in enumerate(rows[:TITLE_ROWS]) if sum(map(bool, row.fields)) > 1), None)
    if first is None:
        return None
    first = next((at for at, row in enumerate(rows[:TITLE_ROWS]) if at >= first and _fits(row, width[0][0])), first)
    top, *rest = rows[first:]
    is_split = sum(len(row.fields) > 1 for row in rest) > 0.9 * len(rest)
    if is_split and _are_names(top.fields) and not _is_like_its_column(top, rest):
        return _Layout(separator, top.fields, top.line + 1)
    if 1 + sum(_fits(row, len(top.fields)) for row in rest) >= 0.9 * len(rows[first:]) and len(rest) >= first:
        return _Layout(separator, [str(at + 1) for at in range(len(top.fields))], top.line)
    return None


def _fits(row: Row, width: int) -> bool:
    return len(row.fields) == width


def _is_comment(row: Row) -> bool:
    return row.fields[0].startswith("# ")


def _are_names(fields: list[str]) -> bool:
    pandas_default = fields in (["", "0"], ["0"])
    return pandas_default or all(NAME.fullmatch(field) and not is_number(field) for field in fields)


def _sample(head: Lines, separator: str, label: str) -> list[Row]:
    """The rows up to the first that this separator cannot read."""
    rows = []
    try:
        for row in _rows(head, separator, label, may_be_cut=True):
            rows.append(row)
    except WordspaceError:
        pass
    return rows


def _rows(lines: Lines, separator: str, label: str, may_be_cut: bool) -> Iterator[Row]:
    """The rows that hold anything. Where quotation marks are usually just text, they never swallow other rows."""
    source, lenient = iter(lines), separator in ("\t", ONE_COLUMN)
    again: deque[tuple[int, str]] = deque()
    held: list[tuple[int, str]] = []

    def feed() -> Iterator[str]:
        length = 0
        while line := again.popleft() if again else next(source, None):
            length = len(line[1]) + length * bool(held)
            held.append(line)
            check_unbroken(length, f"{label}, line {held[0][0]}", "in one row; is a quotation mark left open?")
            yield line[1]

    def reader() -> Iterator[list[str]]:
        return csv.reader(feed(), delimiter=separator, skipinitialspace=True, strict=True)

    rows = reader()
    while True:
        try:
            if (fields := next(rows, None)) is None:
                return
            if len(held) > 1 and separator == "\t" and any("\t" in field and "\n" in field for field in fields):
                raise csv.Error("a quotation mark swallowed a row")
        except csv.Error as error:
            at_end = "end of data" in str(error)
            if at_end and may_be_cut and not lenient:
                return
            if not lenient and (len(held) > 1 or at_end):
                raise WordspaceError(f"{label}, line {held[0][0]}: a quotation mark is not closed") from None
            fields = held[0][1].split(separator) if lenient else next(csv.reader([held[0][1]], delimiter=separator))
            again.extendleft(reversed(held[1:]))
            rows = reader()
        if any(fields := [field.strip() for field in fields]) and not FENCE.fullmatch(held[0][1]):
            yield Row(held[0][0], fields)
        held.clear()
