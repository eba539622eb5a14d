"""Vectors as text: a word and its numbers on each line, under an optional `COUNT DIM` or a row of column names."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, takewhile
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordspace.data.pieces import numbered_lines
from wordspace.data.rows import FENCE, column_name, is_number, opens_quote, split
from wordspace.data.vector_files.listed import is_listed, listed_cells
from wordspace.data.vector_files.named_columns import WORD_COLUMNS, named_columns
from wordspace.errors import WordspaceError

SEPARATORS = (" ", ",", ";")  # the first stands for any run of spaces and tabs
HEADER = re.compile(r'\s*"?(\d{1,18})"?[ \t,;]+"?(\d{1,18})[\s,;"]*')
NOT_FINITE = re.compile(r"[-+]?(nan|inf|infinity)", re.IGNORECASE)
SAMPLE_LINES, SAMPLE_CHARACTERS, TITLE_LINES = 30, 2**20, 10
LONGEST_ROW = 2**21  # characters, which hold 100,000 numbers
MOST_EMPTY_ROWS = 2**22

Line = tuple[int, str]
Splitter = Callable[[str], tuple[str | None, Sequence[str | bytes]]]  # no word means a faulty row


class _Layout(NamedTuple):
    separator: str
    dim: int
    numbered: bool = False  # by a first column, as pandas and R add one
    quoted: bool = False


def text_rows(chunks: Iterable[str], label: str) -> tuple[int | None, int, Iterator[tuple[str, NDArray[np.float32]]]]:
    """The count that a header promises, the dimensions, and the rows."""
    lines, head, length = _content(chunks, label), [], 0
    for line in lines:
        head.append(line)
        if len(head) == SAMPLE_LINES or (length := length + len(line[1])) > SAMPLE_CHARACTERS:
            break
    count, dim, head, splitter = _named(head) or _listed(head) or _unnamed(head, label)
    words = [splitter(line)[0] for _, line in head]
    if len(words) > 1 and all(word == "" or (word and is_number(word) and not word.isdigit()) for word in words):
        raise WordspaceError(f"{label}, line {head[0][0]}: the rows have numbers and no words")
    if not head and count is None:
        raise WordspaceError(f"{label}: holds no vectors")
    return count, dim, (_row(*splitter(line), dim, f"{label}, line {number}") for number, line in chain(head, lines))


def _named(head: list[Line]) -> tuple[None, int, list[Line], Splitter] | None:
    for at, (_, line) in enumerate(head[:TITLE_LINES]):
        if columns := named_columns(line):
            return None, len(columns.values), head[at + 1 :], columns.cells
        if re.search(r"\d[.,]\d", line) or HEADER.fullmatch(line):
            break  # the data has begun
    return None


def _listed(head: list[Line]) -> tuple[int | None, int, list[Line], Splitter] | None:
    header = HEADER.fullmatch(head[0][1]) if head else None
    rows = head[1:] if header or (head and not re.search(r"\d", head[0][1])) else head
    if not rows or 2 * sum(is_listed(line) for _, line in rows) <= len(rows):
        return None
    count, dim = map(int, header.groups()) if header else (None, max(len(listed_cells(line)[1]) for _, line in rows))
    return count, dim or 0, rows, listed_cells


def _unnamed(head: list[Line], label: str) -> tuple[int | None, int, list[Line], Splitter]:
    """Each row ends in its numbers. The separator is the one that gives most of them."""
    separator = max(SEPARATORS, key=lambda mark: sum(_numbers_at_end(split(line, mark)) for _, line in head))
    widths = Counter(filter(None, (_numbers_at_end(split(line, separator)) for _, line in head)))
    titles = list(takewhile(lambda line: _is_title(line[1], separator, max(widths, default=0)), head[:TITLE_LINES]))
    head = head[len(titles) :]
    if not head or not widths:
        raise WordspaceError(
            f"{label}, line 1: not a word2vec, GloVe or .vec file, which starts with `COUNT DIM` or with a word and "
            "its numbers (pickles and fastText .bin models are not read)"
        )
    if header := HEADER.fullmatch(head[0][1]):
        count, dim, head = int(header[1]), int(header[2]), head[1:]
    else:
        count, dim = None, widths.most_common(1)[0][0]
    if head and _is_column_names(split(head[0][1], separator), dim):
        head = head[1:]
    rows = [split(line, separator) for _, line in head]
    numbered = len(rows) > 1 and all(len(row) == dim + 2 and row[0].strip('"').isdigit() for row in rows)
    quoted = separator == " " and all(re.match(r'(\S+\s+)?".+"[ \t]', line) for _, line in head) and len(head) > 1
    layout = _Layout(separator, dim, numbered, quoted)
    return count, dim, head, partial(_split_spaces if separator == " " else _split_cells, layout=layout)


def _content(chunks: Iterable[str], label: str) -> Iterator[Line]:
    rows = 0
    for number, line in numbered_lines(chunks, label):
        if number - rows > MOST_EMPTY_ROWS:
            raise WordspaceError(f"{label}: more than the limit of {MOST_EMPTY_ROWS:,} empty rows")
        if len(line) > LONGEST_ROW:
            raise WordspaceError(f"{label}, line {number}: longer than the limit of {LONGEST_ROW:,} characters")
        if line.strip(' \t\n,;"') and not FENCE.fullmatch(line):
            rows += 1
            yield number, line.rstrip("\n")


def _is_value(field: str) -> bool:
    return is_number(field.strip('"')) or bool(NOT_FINITE.fullmatch(field))


def _numbers_at_end(fields: list[str]) -> int:
    return sum(1 for _ in takewhile(_is_value, reversed(fields[1:])))


def _is_title(line: str, separator: str, widest: int) -> bool:
    """A title, a comment, or names of columns. A row with a damaged number is none of these."""
    values = [field for field in split(line, separator)[1:] if _is_value(field)]
    wordy = len(split(line, separator)) > 2 * len(values) + 1 and len(values) < widest
    return not (HEADER.fullmatch(line) or opens_quote(line)) and (
        not values or (wordy and all(value.isdigit() for value in values))
    )


def _is_column_names(fields: list[str], dim: int) -> bool:
    counts = fields[-dim:] in ([str(at + first) for at in range(dim)] for first in (0, 1))
    return counts and (dim > 4 or all(column_name(name) in WORD_COLUMNS and name != "," for name in fields[:-dim]))


def _row(word: str | None, values: Sequence[str | bytes], dim: int, where: str) -> tuple[str, NDArray[np.float32]]:
    try:
        if word is not None and len(values) == dim:
            with np.errstate(over="ignore"):
                return word, np.array(values, np.float32)
    except ValueError:
        pass
    raise WordspaceError(f"{where}: the row is not one word and {dim} numbers: the file is truncated or corrupt")


def _split_spaces(line: str, layout: _Layout) -> tuple[str | None, list[bytes]]:
    """A word may hold spaces, as some of GloVe's do. Bytes are split, since U+00A0 is a word too."""
    data = line.encode(errors="surrogateescape")
    if layout.numbered:
        data = data.split(None, 1)[-1]
    first, *values = data.rsplit(None, layout.dim) or [b""]
    if len(values) == layout.dim - 1 and data[:1].isspace():
        first, values = b"", [first, *values]  # the empty word
    word, after = first.strip().decode(errors="surrogateescape"), data[len(first) : len(first) + 1]
    if b"," in data or b'"' in data:
        values = [value.strip(b'"').replace(b",", b".") for value in values]
    if (layout.quoted or after == b"\t") and len(word) > 2 and word[0] == word[-1] == '"':
        return word[1:-1].replace('""', '"'), values
    # A number at the end of the word is one number too many, unless a tab ends the word and none is inside.
    pieces = split(word, " ")
    too_long = "\t" in word if b"\t" in data[len(first) :] else len(pieces) > 1 and _is_value(pieces[-1])
    return None if too_long else word, values


def _split_cells(line: str, layout: _Layout) -> tuple[str | None, list[str]]:
    fields = split(line, layout.separator)[layout.numbered :]
    words, values = fields[: -layout.dim], [value.replace(",", ".") for value in fields[-layout.dim :]]
    return layout.separator.join(words) if len(words) == 1 or (words and not any(words)) else None, values
