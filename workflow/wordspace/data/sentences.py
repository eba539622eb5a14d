"""Sentences with one label each: a published set, fastText's format, a delimited file, JSON Lines or Parquet."""

import re
from collections import Counter
from collections.abc import Iterable, Set
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wordspace.data.archives import format_suffix, is_archive, member_names, members
from wordspace.data.cells import TEXT_COLUMNS, column_name
from wordspace.data.folding import fold
from wordspace.data.pieces import numbered_lines
from wordspace.data.records import columnar, json_values
from wordspace.data.records.fields import flattened
from wordspace.data.sentence_sets import TREE, Example, polar_trees, published
from wordspace.data.small_files import check_evaluation_size, read_one
from wordspace.data.table import DECORATION, FIRST_SPACE, MARKS, DelimitedFile, FileRow, Layout, Line, Shape
from wordspace.errors import WordspaceError
from wordspace.progress import note

LABEL_COLUMNS = ("label", "sentiment", "class", "polarity", "target", "labels", "category")
FASTTEXT_LABEL = re.compile(r"(?<!\S)__label__(\S+)", re.IGNORECASE)
SEVERAL_LABELS = "the line has several labels, and the classifiers take one for each sentence"


@dataclass(frozen=True)
class Sentences:
    label: str
    texts: list[str]
    labels: list[str]
    splits: list[str] | None = None  # "train", "validation" or "test", where the data set fixes them


def read_sentences(path: Path, encoding: str = "utf-8") -> Sentences:
    """Read sentences with exactly two labels, as the papers' protocol needs."""
    data, lines = _read(path, encoding)
    classes = [name for name, _ in Counter(data.labels).most_common(3)]
    if len(classes) != 2:
        where = f", line {lines[data.labels.index(classes[2])]}" if len(classes) > 2 and lines else ""
        found = ", ".join(map(repr, classes)) or "none"
        raise WordspaceError(f"{path}{where}: the classifiers need exactly two labels, and found {found}")
    return data


def read_classes(path: Path, encoding: str = "utf-8") -> Sentences:
    """Read sentences with two labels or more. Among more, one that occurs once is taken for a slip."""
    data, lines = _read(path, encoding)
    counts = Counter(data.labels)
    for line, label in zip(lines, data.labels, strict=False):
        if len(counts) > 2 and _joins_labels(label, counts.keys()):
            raise WordspaceError(f"{path}, line {line}: {SEVERAL_LABELS}")
        if len(counts) > 2 and counts[label] == 1:
            raise WordspaceError(f"{path}, line {line}: no other sentence has the label {label[:40]!r}")
    if len(counts) < 2:
        raise WordspaceError(f"{path}: the classifiers need two labels or more, and found {len(counts)}")
    return data


def _joins_labels(label: str, classes: Set[str]) -> bool:
    """Say whether the label is like "good,cheap", or "good cheap" beside its parts. "very good" is one label."""
    parts = set(re.findall(r"[^\s,;|'\"\[\]]+", label))
    return len(parts) > 1 and (bool(re.search("[,;|]", label)) or parts <= classes)


def _read(path: Path, encoding: str) -> tuple[Sentences, list[int]]:
    """Return the sentences, and the line of each if they come from one file of rows."""
    if path.is_dir() or (is_archive(path) and len(member_names(path)) != 1):
        return _gathered(path, published(path, encoding)), []
    if format_suffix(path.name) == ".parquet":
        with closing(members(path)) as found:
            records = columnar.rows(next(found), "parquet")
            return _labelled(path, _record_rows(path, enumerate(records, 1)))
    text = read_one(path, encoding)
    lines = list(numbered_lines([text], str(path)))
    if any(json_values.START.match(start) for start in (text, *(line for _, line in lines[:10]))):
        return _labelled(path, _record_rows(path, json_values.json_values([text], str(path))))
    content = [(number, line) for number, line in lines if _has_content(line)]
    if content and all(TREE.fullmatch(line) for _, line in content):
        return _gathered(path, list(polar_trees([line for _, line in content]))), []
    if any(FASTTEXT_LABEL.search(line) for _, line in content[:10]):
        return _labelled(path, _fasttext_rows(path, content))
    return _labelled(path, _table_rows(path, lines))


def _has_content(line: str) -> bool:
    is_comment = line.lstrip().startswith("#") and not FASTTEXT_LABEL.search(line)
    return bool(line.strip(' \t\n;,"')) and not is_comment and not DECORATION.fullmatch(line)


def _gathered(path: Path, examples: list[Example]) -> Sentences:
    splits = [example.split for example in examples if example.split] or None
    return Sentences(str(path), [e.text for e in examples], [e.label for e in examples], splits)


def _labelled(path: Path, rows: list[FileRow]) -> tuple[Sentences, list[int]]:
    """Turn rows of a label and a sentence into sentences, and return the line of each too."""
    cells = [(row.line, row.cells[0], row.cells[1]) for row in rows]
    whole = [(line, fold(label), text) for line, label, text in cells if label and text]
    classes = {label for _, label, _ in whole}
    for line, label, text in cells:
        # With no sentence, an unknown label is more likely a sentence that lacks its separator.
        if (text and not label) or (label and not text and fold(label) not in classes):
            raise WordspaceError(f"{path}, line {line}: expected a label and a sentence")
    if empty := [line for line, _, text in cells if not text]:
        note(f"{path}: skipped {len(empty):,} of {len(cells):,} rows for an empty sentence, first in line {empty[0]}")
    return _gathered(path, [Example(text, label) for _, label, text in whole]), [line for line, _, _ in whole]


def _fasttext_rows(path: Path, lines: list[Line]) -> list[FileRow]:
    """Split each line into its label and its sentence. As in fastText, a label may stand anywhere in its line."""
    rows: list[FileRow] = []
    for number, line in lines:
        labels = {label.rstrip(",") for label in FASTTEXT_LABEL.findall(line)}
        if len(labels) > 1:
            raise WordspaceError(f"{path}, line {number}: {SEVERAL_LABELS}")
        if labels or rows or "__label__" in line:
            rows.append(FileRow(number, ["".join(labels), FASTTEXT_LABEL.sub("", line).strip()]))
        else:
            note(f"{path}, line {number}: skipped as a title, since it has no label")
    return rows


def _record_rows(path: Path, values: Iterable[tuple[int, Any]]) -> list[FileRow]:
    rows, length = [], 0
    for line, value in values:
        record = flattened(value)
        if not (columns := _named_columns(record)):
            raise WordspaceError(f"{path}, line {line}: expected the fields label and text")
        name = list(record)[columns[0]]
        if isinstance(given := value.get(name) if isinstance(value, dict) else None, list) and len(given) > 1:
            raise WordspaceError(f"{path}, line {line}: {SEVERAL_LABELS}")
        rows.append(FileRow(line, [list(record.values())[at].strip() for at in columns]))
        check_evaluation_size(str(path), length := length + len(rows[-1].cells[1]), len(rows))
    return rows


def _table_rows(path: Path, lines: list[Line]) -> list[FileRow]:
    first_words = Counter(fold(word) for _, line in lines[:1000] for word in line.split(None, 1)[:1])

    def is_title(row: FileRow, width: int) -> bool:
        is_prose = not any(mark in row.text for mark in MARKS) and first_words[fold(row.cells[0])] == 1
        return sum(map(bool, row.cells)) < 2 or (is_prose and len(first_words) < first_words.total() - 1)

    shape = Shape(
        (*MARKS, FIRST_SPACE),
        _fit,
        is_header=lambda rows, at: bool(_named_columns(rows[at].cells)),
        is_title=is_title,
        comments=("# ",),
    )
    table = DelimitedFile(lines, str(path), shape)
    rows, separator = list(table), table.layout.separator
    if columns := _named_columns(table.names):
        (label, text), width = columns, len(table.names)
    else:
        labels, text, width = _unnamed_columns(rows)
        values = {at: Counter(filter(None, _column(rows, at))) for at in labels}
        labels = [at for at in labels if len(values[at]) > 1]
        if len(labels := [at for at in labels if min(values[at].values()) > 1] or labels) != 1:
            cause = "several columns could hold the labels" if labels else "cannot find the labels and the sentences"
            raise WordspaceError(f"{path}: {cause}; add a header that names the columns label and text")
        label = labels[0]
    found, longer = [], []
    for row in rows:
        cells = row.cells + [""] * width
        # After a tab or a quoted sentence, more cells are more columns and not the rest of the sentence.
        if any(cells[width:]) and (separator == "\t" or '"{}"'.format(cells[text].replace('"', '""')) in row.text):
            longer.append(row.line)
        elif any(cells[width:]):
            cells = table.fitted(row, width, text == width - 1)
        found.append(FileRow(row.line, [cells[label], cells[text]]))
    if longer:
        note(f"{path}: ignored the fields after column {width} in {len(longer):,} rows, first in line {longer[0]}")
    return found


def _fit(layout: Layout) -> tuple[bool, bool]:
    """Rate a choice of separator. A header counts most, and then a column of labels."""
    rows = [row for row in layout.rows if len(row.cells) > 1]
    labels = _unnamed_columns(rows)[0]
    # In "pos fine, really" and "neg dull, really", the comma only ends a clause.
    if all(" " in row.cells[0] and row.text.startswith(f"{row.cells[0]}{layout.separator} ") for row in rows):
        starts_alike = len({row.text.split()[0] for row in rows}) == 1
        labels = [at for at in labels if len(set(_column(rows, at))) > 1 and (at > 0 or starts_alike)]
    return bool(layout.header), bool(labels) and 2 * len(rows) > len(layout.titles) + len(layout.rows)


def _named_columns(header: Iterable[str]) -> tuple[int, int] | None:
    """Find the column of labels and that of sentences."""
    names = [column_name(name) for name in header]
    label, sentence = ([names.index(n) for n in known if n in names] for known in (LABEL_COLUMNS, TEXT_COLUMNS))
    return (label[0], sentence[0]) if label and sentence else None


def _unnamed_columns(rows: list[FileRow]) -> tuple[list[int], int, int]:
    """Return the columns whose values repeat as labels do, the column of the longest texts, and the table's width."""
    rows = [row for row in rows if sum(map(bool, row.cells)) > 1]
    width = min((len(row.cells) for row in rows), default=1)
    text = max(range(width), key=lambda at: sum(map(len, _column(rows, at))))
    labels = [at for at in range(width) if at != text and len({*_column(rows, at)}) <= max(len(rows) // 2, 2)]
    return labels, text, width


def _column(rows: list[FileRow], at: int) -> list[str]:
    return [fold(row.cells[at]) for row in rows if at < len(row.cells)]
