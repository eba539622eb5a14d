"""Vectors as text: a word and its numbers on each line, under an optional `COUNT DIM` or a row of column names."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import takewhile

import numpy as np

from wordspace.data.cells import MISSING, column_name, is_number
from wordspace.data.pieces import numbered_lines
from wordspace.data.table import DECORATION, MARKS, SPACES, DelimitedFile, FileRow, Layout, Line, Shape, split
from wordspace.errors import WordspaceError
from wordspace.kernels.rows import Floats

SIZES = re.compile(r'\s*"?(\d{1,18})"?[ \t,;|]+"?(\d{1,18})[\s,;|"]*')
FLORET_SIZES = re.compile(r"(\d+ ){6}\S \S\s*")
NOT_FINITE = re.compile(r"[-+]?(nan|inf|infinity)", re.IGNORECASE)
NUMBER_IN_WORD = re.compile(r"\d+([.,]\d{1,2})?|[1-9]\d*[.,]\d{3}")
WORD_COLUMNS = ("word", "words", "token", "term", "key", "index", "unnamed0", "")
NUMBERED_COLUMN = re.compile(r"([^\W\d]*)[ .-]?(\d{1,6})")
DECIMAL = r"[-+]?\d++\.\d*+(?:[eE][-+]?\d++)?|[-+]?\d++[eE][-+]?\d++"
ONE_CELL = re.compile(  # all numbers share a cell, as in `cat<TAB>0.5,1.5` or pandas' `cat,"[0.5, 1.5]"`
    rf'(?:\d++[\t,;](?=\S+[\t,;]"?\[))?'  # pandas' row number
    rf'(?P<word>"(?:[^"]|"")*+"|[^\t ,;|]++)(?P<after>[\t ,;|])(?P<open>"?\[? *+)'
    rf'(?P<values>(?:{DECIMAL})(?P<between>, ?| ++)(?:(?:{DECIMAL})[, ]*+)++)\]?"?\s*+'
)
OPEN_ARRAY = re.compile(r'"\[[-+\d.eE ]{20,}+$')
LONGEST_ROW = 2**21  # characters, which hold 100,000 numbers
MOST_EMPTY_ROWS = 2**22
TRUNCATED = "the file is truncated or corrupt"

Splitter = Callable[[str], tuple[str | None, Sequence[str | bytes]]]  # no word means a faulty row


def text_rows(chunks: Iterable[str], label: str) -> tuple[int | None, int, Iterator[tuple[str, Floats]]]:
    """Return the count that a header promises, the dimensions, and the rows."""
    shape = Shape((SPACES, *MARKS), _fit, _is_header, _is_title, sample_lines=30)
    table = DelimitedFile(_content(chunks, label), label, shape)
    separator, _, titles, header, rows = table.layout
    if rows and FLORET_SIZES.fullmatch((titles or rows)[0].text):
        raise WordspaceError(f"{label}: floret's table of hashes holds no words; use the .vec file that floret writes")
    count = dim = None
    if rows and (sizes := SIZES.fullmatch(rows[0].text)):
        count, dim, rows = int(sizes[1]), int(sizes[2]), rows[1:]
    if not rows and count is None and header:
        raise WordspaceError(f"{label}: holds no vectors")
    if header and separator != SPACES:
        word, values = _named_columns(header.cells) or (0, [])
        dim, splitter = len(values), partial(_split_named, separator, word, values, len(header.cells))
    elif 2 * sum(_has_one_cell(row.text) for row in rows) > len(rows):
        dim, splitter = dim or max(len(_split_one_cell(row.text)[1]) for row in rows), partial(_split_one_cell)
    else:
        dim, splitter, rows = _unnamed_columns(table, rows, dim)
    words = [splitter(row.text)[0] for row in rows]
    if len(words) > 1 and all(word == "" or (word and is_number(word) and not word.isdigit()) for word in words):
        raise WordspaceError(f"{table.where(rows[0])}: the rows have numbers and no words")
    above = {row.line for row in table.layout.rows[: len(table.layout.rows) - len(rows)]}
    start = rows[0].line if rows else max(above, default=0) + 1
    return count, dim, _vectors(table, start, splitter, dim)


def _vectors(table: DelimitedFile, start: int, splitter: Splitter, dim: int) -> Iterator[tuple[str, Floats]]:
    for number, line in table.lines:
        if number < start:
            continue
        word, values = splitter(line)
        if (vector := _vector(values)) is not None and word is not None and len(values) == dim:
            yield word, vector
            continue
        first, *rest = split(line, table.layout.separator)
        if not (first.isdigit() and rest and all(cell.lower() in MISSING for cell in rest)):
            odd = next((value for value in values if _vector([value]) is None), None)
            shown = odd.decode(errors="replace") if isinstance(odd, bytes) else odd
            cause = TRUNCATED if shown is None else f"{shown[:40]!r} is corrupt, or no plain number"
            raise WordspaceError(f"{table.label}, line {number}: the row is not one word and {dim} numbers: {cause}")
        table.skip(FileRow(number, [], line), "with empty cells")
    table.note_skipped()


def _vector(values: Sequence[str | bytes]) -> Floats | None:
    try:
        with np.errstate(over="ignore"):
            return np.array(values, np.float32)
    except ValueError:
        return None


def _content(chunks: Iterable[str], label: str) -> Iterator[Line]:
    rows, lines = 0, numbered_lines(chunks, label)
    for number, line in lines:
        if line.count('"[') and OPEN_ARRAY.search(line):  # NumPy prints a long array over several lines
            while "]" not in line[-4:] and len(line) <= LONGEST_ROW and (more := next(lines, None)):
                line = f"{line.rstrip()} {more[1].strip()}"
        if number - rows > MOST_EMPTY_ROWS:
            raise WordspaceError(f"{label}: more than the limit of {MOST_EMPTY_ROWS:,} empty rows")
        if len(line) > LONGEST_ROW:
            raise WordspaceError(f"{label}, line {number}: longer than the limit of {LONGEST_ROW:,} characters")
        if line.strip(' \t\n,;|"') and not DECORATION.fullmatch(line):
            rows += 1
            yield number, line.rstrip("\n")


def _fit(layout: Layout) -> tuple[bool, int]:
    """Rate a choice of separator. A header of named columns counts most, and then how many numbers the rows end in."""
    return bool(layout.header) and layout.separator != SPACES, sum(map(_numbers_at_end, layout.rows))


def _is_value(cell: str) -> bool:
    return is_number(cell.strip('"')) or bool(NOT_FINITE.fullmatch(cell))


def _numbers_at_end(row: FileRow) -> int:
    return sum(1 for _ in takewhile(_is_value, reversed(row.filled[1:])))


def _is_title(row: FileRow, width: int) -> bool:
    """Say whether the row is a title or an unfamiliar header. A row with a damaged number is neither."""
    values = [cell for cell in row.cells[1:] if _is_value(cell)]
    is_wordy = len(row.filled) > 2 * len(values) + 1 and len(values) < width - 1 and all(map(str.isdigit, values))
    return not (SIZES.fullmatch(row.text) or _has_one_cell(row.text)) and (not values or is_wordy)


def _is_header(rows: list[FileRow], at: int) -> bool:
    has_begun = any(SIZES.fullmatch(row.text) or re.search(r"\d[.,]\d", row.text) for row in rows[:at])
    return not has_begun and bool(_named_columns(rows[at].cells))


def _named_columns(names: list[str]) -> tuple[int, list[int]] | None:
    """Find the column of words and those of numbers, under a header such as `word, d1, d2`."""
    groups: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for at, name in enumerate(names):
        if match := NUMBERED_COLUMN.fullmatch(name):
            groups[match[1]].append((int(match[2]), at))
    numbered = sorted(groups[max(groups, key=lambda prefix: len(groups[prefix]), default="")])
    plain = [column_name(name) if column_name(name) or not name else None for name in names]
    word = next((plain.index(name) for name in WORD_COLUMNS if name in plain), None)
    if word is None or len(numbered) < 2 or not _count_up([str(number) for number, _ in numbered]):
        return None
    return word, [at for _, at in numbered]


def _count_up(cells: list[str]) -> bool:
    return cells in ([str(first + at) for at in range(len(cells))] for first in (0, 1))


def _unnamed_columns(table: DelimitedFile, rows: list[FileRow], dim: int | None) -> tuple[int, partial, list[FileRow]]:
    """Return the dimensions, a splitter and the rows of data, for a table without named columns.

    Each row ends in its numbers. pandas and R may add a first column and a first row that count.
    """
    widths = Counter(filter(None, map(_numbers_at_end, rows)))
    if dim is None and not widths:
        raise WordspaceError(
            f"{table.label}, line 1: not a word2vec, GloVe or .vec file, "
            "which starts with `COUNT DIM` or with a word and its numbers"
        )
    is_stated = dim is not None
    dim = widths.most_common(1)[0][0] if dim is None else dim
    if rows and len(top := rows[0].filled) >= dim and _count_up(top[-dim:]):
        is_names = dim > 4 or all(column_name(name) in WORD_COLUMNS and name != "," for name in top[:-dim])
        rows = rows[1:] if is_names else rows
    numbered = len(rows) > 1 and all(len(row.filled) == dim + 2 and row.cells[0].strip('"').isdigit() for row in rows)
    if table.layout.separator != SPACES:
        return dim, partial(_split_cells, table.layout.separator, dim, numbered), rows
    quoted = len(rows) > 1 and all(re.match(r'(\S+\s+)?".+"[ \t]', row.text) for row in rows)
    trusted = is_stated and any(len(row.cells) == dim + 1 for row in rows)  # the rows bear out the stated width
    return dim, partial(_split_spaces, dim, numbered, quoted, trusted), rows


def _split_spaces(dim: int, numbered: bool, quoted: bool, trusted: bool, line: str) -> tuple[str | None, list[bytes]]:
    """Split a line into its word and its numbers.

    A word may hold spaces, as some of GloVe's do. Bytes are split, since U+00A0 is a word too.
    """
    data = line.encode(errors="surrogateescape")
    if numbered:
        data = data.split(None, 1)[-1]
    first, *values = data.rsplit(None, dim) or [b""]
    if len(values) == dim - 1 and data[:1].isspace():
        first, values = b"", [first, *values]  # the empty word
    word, after = first.strip().decode(errors="surrogateescape"), data[len(first) : len(first) + 1]
    if b"," in data or b'"' in data:
        values = [value.strip(b'"').replace(b",", b".") for value in values]
    if (quoted or after == b"\t") and len(word) > 2 and word[0] == word[-1] == '"':
        return word[1:-1].replace('""', '"'), values
    if b"\t" in data[len(first) :]:
        return None if "\t" in word else word, values
    # A number at the end of the word, as in "route 66", is one number too many if it is written as the others are.
    _, space, last = word.rpartition(" ")
    if space and _is_value(last):
        is_part = NUMBER_IN_WORD.fullmatch(last) if trusted else "." not in last and data.count(b".") >= dim
        return word if is_part else None, values
    return word, values


def _split_cells(separator: str, dim: int, numbered: bool, line: str) -> tuple[str | None, list[str]]:
    cells = FileRow(0, split(line, separator)).filled[int(numbered) :]
    words, values = cells[:-dim], [value.replace(",", ".") for value in cells[-dim:]]
    return separator.join(words) if len(words) == 1 or (words and not any(words)) else None, values


def _split_named(separator: str, word: int, values: list[int], width: int, line: str) -> tuple[str | None, list[str]]:
    cells = split(line, separator)
    if any(cells[width:]) or len(cells) <= max(word, *values):
        return None, []
    return cells[word], [cells[at].replace(",", ".") for at in values]


def _has_one_cell(line: str) -> bool:
    match = ONE_CELL.fullmatch(line)
    return bool(match and (match["open"].strip() or (match["after"] == ",") != (match["between"][0] == ",")))


def _split_one_cell(line: str) -> tuple[str | None, list[str]]:
    if not (match := ONE_CELL.fullmatch(line)):
        return None, []
    word = match["word"]
    unquoted = word[1:-1].replace('""', '"') if len(word) > 2 and word[0] == '"' else word
    return unquoted, re.findall(DECIMAL, match["values"])
