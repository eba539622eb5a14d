"""Sentences with one label each: a published set, fastText's format, a delimited file, JSON Lines or Parquet."""

import re
from collections import Counter
from collections.abc import Iterable, Set
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wordspace.data.archives import format_suffix, is_archive, member_names, members
from wordspace.data.folding import fold
from wordspace.data.records import json_values
from wordspace.data.records.fields import flattened
from wordspace.data.records.parquet import parquet_rows
from wordspace.data.rows import Row, check_evaluation_size, content_lines, read_one
from wordspace.data.sentence_sets import TREE, Example, polar_trees, published
from wordspace.data.sentence_tables import labelled_table, named_columns
from wordspace.errors import WordspaceError
from wordspace.progress import note

FASTTEXT_LABEL = re.compile(r"(?<!\S)__label__(\S+)", re.IGNORECASE)
SEVERAL_LABELS = "the line has several labels, and the classifiers take one for each sentence"


@dataclass(frozen=True)
class Sentences:
    label: str
    texts: list[str]
    labels: list[str]
    splits: list[str] | None = None  # "train", "validation" or "test", where the data set fixes them


def read_sentences(path: Path, encoding: str = "utf-8") -> Sentences:
    """Sentences with exactly two labels, as the papers' protocol needs."""
    data, lines = _read(path, encoding)
    classes = [name for name, _ in Counter(data.labels).most_common(3)]
    if len(classes) != 2:
        where = f", line {lines[data.labels.index(classes[2])]}" if len(classes) > 2 and lines else ""
        found = ", ".join(map(repr, classes)) or "none"
        raise WordspaceError(f"{path}{where}: the classifiers need exactly two labels, and found {found}")
    return data


def read_classes(path: Path, encoding: str = "utf-8") -> Sentences:
    """Sentences with two labels or more. Among more, one that occurs once is taken for a slip."""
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
    """True of "good,cheap" and of "good cheap" beside their parts, and not of "very good"."""
    parts = set(re.findall(r"[^\s,;|'\"\[\]]+", label))
    return len(parts) > 1 and (bool(re.search("[,;|]", label)) or parts <= classes)


def _read(path: Path, encoding: str) -> tuple[Sentences, list[int]]:
    """The sentences, and the line of each if they come from one file of rows."""
    if path.is_dir() or (is_archive(path) and len(member_names(path)) != 1):
        return _gathered(path, published(path, encoding)), []
    if format_suffix(path.name) == ".parquet":
        with closing(members(path)) as found:
            return _labelled(path, _record_rows(path, enumerate(parquet_rows(next(found)), 1)), (0, 1))
    text = read_one(path, encoding)
    lines = list(content_lines(text))
    if lines and all(TREE.fullmatch(line) for _, line in lines):
        return _gathered(path, list(polar_trees([line for _, line in lines]))), []
    if json_values.START.match(text):
        return _labelled(path, _record_rows(path, json_values.json_values([text], str(path))), (0, 1))
    if any(FASTTEXT_LABEL.search(line) for _, line in lines[:10]):
        return _labelled(path, _fasttext_rows(path, lines), (0, 1))
    return _labelled(path, *labelled_table(path, text))


def _gathered(path: Path, examples: list[Example]) -> Sentences:
    splits = [example.split for example in examples if example.split] or None
    return Sentences(str(path), [e.text for e in examples], [e.label for e in examples], splits)


def _labelled(path: Path, rows: list[Row], columns: tuple[int, int]) -> tuple[Sentences, list[int]]:
    padding = [""] * (max(columns) + 1)
    cells = [(line, (fields + padding)[columns[0]], (fields + padding)[columns[1]]) for line, fields in rows]
    whole = [(line, fold(label), text) for line, label, text in cells if label and text]
    classes = {label for _, label, _ in whole}
    for line, label, text in cells:
        # With no sentence, an unknown label is more likely a sentence that lacks its separator.
        if (text and not label) or (label and not text and fold(label) not in classes):
            raise WordspaceError(f"{path}, line {line}: expected a label and a sentence")
    if empty := [line for line, _, text in cells if not text]:
        note(f"{path}: skipped {len(empty):,} of {len(cells):,} rows for an empty sentence, first in line {empty[0]}")
    return _gathered(path, [Example(text, label) for _, label, text in whole]), [line for line, _, _ in whole]


def _fasttext_rows(path: Path, lines: list[tuple[int, str]]) -> list[Row]:
    """As in fastText, a label may stand anywhere in its line."""
    rows: list[Row] = []
    for number, line in lines:
        labels = {label.rstrip(",") for label in FASTTEXT_LABEL.findall(line)}
        if len(labels) > 1:
            raise WordspaceError(f"{path}, line {number}: {SEVERAL_LABELS}")
        if labels or rows:  # else a title
            rows.append(Row(number, ["".join(labels), FASTTEXT_LABEL.sub("", line).strip()]))
    return rows


def _record_rows(path: Path, values: Iterable[tuple[int, Any]]) -> list[Row]:
    rows, length = [], 0
    for line, value in values:
        record = flattened(value)
        if not (columns := named_columns(record)):
            raise WordspaceError(f"{path}, line {line}: expected the fields label and text")
        name = list(record)[columns[0]]
        if isinstance(given := value.get(name) if isinstance(value, dict) else None, list) and len(given) > 1:
            raise WordspaceError(f"{path}, line {line}: {SEVERAL_LABELS}")
        rows.append(Row(line, [list(record.values())[at].strip() for at in columns]))
        check_evaluation_size(str(path), length := length + len(rows[-1].fields[1]), len(rows))
    return rows
