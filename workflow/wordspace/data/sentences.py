"""Sentences with one of two labels: PL05 and SST as published, fastText's format, or a delimited file."""

import csv
import io
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from wordspace.data.archives import is_archive, members
from wordspace.data.folding import fold
from wordspace.data.rows import SEPARATORS, Row, column_name, content_lines, read_one, read_text
from wordspace.errors import WordspaceError

LABEL_COLUMNS = ("label", "sentiment", "class", "polarity", "target")
TEXT_COLUMNS = ("text", "sentence", "review", "phrase", "content")
HEADER_ADVICE = "add a header that names the columns label and text"
FASTTEXT_LINE = re.compile(r"\s*__label__(\S+)\s+(.*)", re.IGNORECASE)
TREE_LEAF = re.compile(r"\(\d ([^()]+)\)")
PL05_MEMBERS = {"rt-polarity.neg": "negative", "rt-polarity.pos": "positive"}
SST_MEMBERS = {"train.txt": "train", "dev.txt": "validation", "test.txt": "test"}
SST_CLASSES = {"0": "negative", "1": "negative", "3": "positive", "4": "positive"}


@dataclass(frozen=True)
class Sentences:
    label: str
    texts: list[str]
    labels: list[str]
    splits: list[str] | None = None  # "train", "validation" or "test", where the data set fixes them


def read_sentences(path: Path, encoding: str = "utf-8") -> Sentences:
    if is_archive(path) or path.is_dir():
        return _published(path)
    text = read_one(path, encoding)
    lines = list(content_lines(text))
    if any(FASTTEXT_LINE.match(line) for _, line in lines[:10]):
        rows, columns = _fasttext_rows(lines), (0, 1)
    else:
        rows, columns = _table(path, text)
    for line, fields in rows:
        if len(fields) <= max(columns) or not all(fields[column] for column in columns):
            raise WordspaceError(f"{path}, line {line}: expected a label and a sentence")
    labels = [fold(fields[columns[0]]) for _, fields in rows]
    classes = [name for name, _ in Counter(labels).most_common(3)]
    if len(classes) != 2:
        where = f", line {rows[labels.index(classes[2])].line}" if len(classes) > 2 else ""
        found = ", ".join(map(repr, classes)) or "none"
        raise WordspaceError(f"{path}{where}: the classifiers need exactly two labels, and found {found}")
    return Sentences(str(path), [fields[columns[1]] for _, fields in rows], labels)


def _published(path: Path) -> Sentences:
    files = {}
    for member in members(path):
        name = Path(member.name).name
        if name in PL05_MEMBERS or name in SST_MEMBERS:
            text = read_text(member, "cp1252" if name in PL05_MEMBERS else "utf-8")
            files[name] = [line for line in text.split("\n") if line.strip()]
    if files.keys() >= PL05_MEMBERS.keys():
        pairs = [(line.strip(), label) for name, label in PL05_MEMBERS.items() for line in files[name]]
        return Sentences(str(path), [text for text, _ in pairs], [label for _, label in pairs])
    trees = [(tree, split) for name, split in SST_MEMBERS.items() for tree in files.get(name, [])]
    if files.keys() >= SST_MEMBERS.keys() and all(re.match(r"\([0-4] ", tree) for tree, _ in trees):
        polar = [(tree, split) for tree, split in trees if tree[1] in SST_CLASSES]
        texts = [_tree_text(tree) for tree, _ in polar]
        return Sentences(str(path), texts, [SST_CLASSES[tree[1]] for tree, _ in polar], [split for _, split in polar])
    raise WordspaceError(f"{path}: holds neither PL05 nor SST; name one file of labelled sentences")


def _tree_text(tree: str) -> str:
    # Undo the treebank's spellings, which would give the words "lrb" and "n".
    return " ".join(TREE_LEAF.findall(tree)).replace("-LRB-", "(").replace("-RRB-", ")").replace(" n't", "n't")


def _fasttext_rows(lines: list[tuple[int, str]]) -> list[Row]:
    matches = [(number, FASTTEXT_LINE.match(line)) for number, line in lines]
    first = next(index for index, (_, match) in enumerate(matches) if match)
    return [Row(number, [match[1], match[2].strip()] if match else []) for number, match in matches[first:]]


def _table(path: Path, text: str) -> tuple[list[Row], tuple[int, int]]:
    """The rows, and the columns of labels and sentences. With no header, the shortest labels pick the separator."""
    tables = {separator: _records(text, separator) for separator in SEPARATORS}
    for separator, rows in tables.items():
        for index, header in enumerate(rows[:10]):
            names = [column_name(field) for field in header.fields]
            label, sentence = ([names.index(n) for n in known if n in names] for known in (LABEL_COLUMNS, TEXT_COLUMNS))
            if label and sentence:
                body = [row for row in rows[index + 1 :] if row.fields != header.fields]
                return _checked_width(path, body, len(names), sentence[0], separator), (label[0], sentence[0])
    guesses = [(guess, separator) for separator, rows in tables.items() if (guess := _guess_columns(rows))]
    if not guesses:
        raise WordspaceError(f"{path}: cannot find a column of labels and a column of sentences; {HEADER_ADVICE}")
    guess, separator = min(guesses, key=lambda pair: len(pair[0].rows[0].fields[pair[0].labels[0]]))
    if len(guess.labels) > 1:
        raise WordspaceError(
            f"{path}, line {guess.rows[0].line}: several columns could hold the labels; {HEADER_ADVICE}"
        )
    return _checked_width(path, guess.rows, guess.width, guess.text, separator), (guess.labels[0], guess.text)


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


def _checked_width(path: Path, rows: list[Row], width: int, text_column: int, separator: str) -> list[Row]:
    """Unquoted separators in a last column of text belong to the text. Anywhere else they are ambiguous."""
    for line, fields in rows:
        if any(fields[width:]):
            if text_column != width - 1:
                raise WordspaceError(
                    f"{path}, line {line}: more than {width} fields; put the sentence in quotation marks"
                )
            fields[text_column:] = [f"{separator} ".join(fields[text_column:])]
    return rows
