"""Labelled sentences in a delimited file: its separator, and its columns of labels and of sentences."""

import csv
import io
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from wordspace.data.rows import SEPARATORS, TEXT_COLUMNS, Row, column_name, content_lines
from wordspace.errors import WordspaceError
from wordspace.progress import note

LABEL_COLUMNS = ("label", "sentiment", "class", "polarity", "target", "labels", "category")
HEADER_ADVICE = "add a header that names the columns label and text"


def named_columns(header: Iterable[str]) -> tuple[int, int] | None:
    names = [column_name(field) for field in header]
    label, sentence = ([names.index(n) for n in known if n in names] for known in (LABEL_COLUMNS, TEXT_COLUMNS))
    return (label[0], sentence[0]) if label and sentence else None


def labelled_table(path: Path, text: str) -> tuple[list[Row], tuple[int, int]]:
    """The rows, and the columns of labels and sentences. With no header, the shortest labels pick the separator."""
    tables = {separator: _records(text, separator) for separator in SEPARATORS}
    for separator, rows in tables.items():
        for index, header in enumerate(rows[:10]):
            if columns := named_columns(header.fields):
                body = [row for row in rows[index + 1 :] if row.fields != header.fields]
                return _checked_width(path, text, body, len(header.fields), columns[1], separator), columns
    guesses = [(guess, separator) for separator, rows in tables.items() if (guess := _guess_columns(rows))]
    if not guesses:
        raise WordspaceError(f"{path}: cannot find a column of labels and a column of sentences; {HEADER_ADVICE}")
    guess, separator = min(guesses, key=lambda pair: len(pair[0].rows[0].fields[pair[0].labels[0]]))
    if len(guess.labels) > 1:
        raise WordspaceError(
            f"{path}, line {guess.rows[0].line}: several columns could hold the labels; {HEADER_ADVICE}"
        )
    return _checked_width(path, text, guess.rows, guess.width, guess.text, separator), (guess.labels[0], guess.text)


def _records(text: str, separator: str) -> list[Row]:
    content = dict(content_lines(text))
    if separator == " ":
        return [Row(number, line.split(None, 1)) for number, line in content.items()]
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    rows, line = [], 1
    try:
        for fields in reader:
            rows.append(Row(line, fields))
            line = reader.line_num + 1
    except csv.Error:
        rows = []
    # In a tab-separated file a quotation mark is usually just text, and must not swallow the rows after it.
    if not rows or any(separator == "\t" and "\t" in field and "\n" in field for row in rows for field in row.fields):
        rows = [Row(number, line.split(separator)) for number, line in enumerate(text.split("\n"), 1)]
    rows = [Row(line, [field.strip() for field in fields]) for line, fields in rows]
    # A sentence may start with "#", so such a line is a comment only if it has no second field.
    return [
        row
        for row in rows
        if row.line in content or (sum(map(bool, row.fields)) > 1 and not row.fields[0].startswith("# "))
    ]


class _Guess(NamedTuple):
    rows: list[Row]
    width: int
    labels: list[int]
    text: int


def _guess_columns(rows: list[Row]) -> _Guess | None:
    """The longest column holds the sentences, and one whose values repeat holds the labels."""
    full = [row for row in rows if sum(map(bool, row.fields)) > 1]
    if len(full) < 2 or 2 * len(full) <= len(rows):
        return None
    width = min(len(row.fields) for row in full)
    columns = [[row.fields[column].lower() for row in full] for column in range(width)]
    text = max(range(width), key=lambda column: sum(map(len, columns[column])))
    labels = [at for at in range(width) if at != text and 1 < len(set(columns[at])) <= max(len(full) // 2, 2)]
    return _Guess([row for row in rows if row.line >= full[0].line], width, labels, text) if labels else None


def _checked_width(path: Path, text: str, rows: list[Row], width: int, text_column: int, separator: str) -> list[Row]:
    """Fields past the last column are extra columns after a tab or a quoted sentence.

    Else they are the rest of an unquoted sentence in the last column, and anywhere else they are ambiguous.
    """
    lines, ignored = text.split("\n"), []
    for line, fields in rows:
        if not any(fields[width:]):
            continue
        if separator == "\t" or '"{}"{}'.format(fields[text_column].replace('"', '""'), separator) in lines[line - 1]:
            ignored.append(line)
        elif text_column == width - 1:
            fields[text_column:] = [f"{separator} ".join(fields[text_column:])]
        else:
            raise WordspaceError(f"{path}, line {line}: more than {width} fields; put the sentence in quotation marks")
    if ignored:
        note(f"{path}: ignored the fields after column {width} in {len(ignored):,} rows, first in line {ignored[0]}")
    return rows
