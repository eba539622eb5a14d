"""The one reader of delimited text, as spreadsheets and scripts write it.

It finds the separator, the header and the titles, and the `csv` module splits the cells. A caller describes its kind of
table with a `Shape`, and chooses the columns. A note counts the lines with content that are skipped.
"""

import csv
import re
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, takewhile
from typing import Any, NamedTuple

from wordspace.data.cells import MISSING, column_name
from wordspace.data.pieces import check_unbroken
from wordspace.errors import WordspaceError
from wordspace.progress import note
from wordspace.storage.limits import MAX_UNBROKEN_CHARACTERS

MARKS = ("\t", ";", ",", "|")
SPACES, FIRST_SPACE, ONE_COLUMN = "any spaces", "the first space", "\0"  # no text holds NUL
TITLE_ROWS, SAMPLE_CHARACTERS = 10, 2**22
COMMENT = re.compile(r"#(?!\w)")  # a hashtag is none
# Excel's hint of the separator, and Markdown's fence and its rule under the header.
DECORATION = re.compile(r'("?sep=.?"?|```\w*|\|? ?:?---+:? ?\|[-:| ]*+)\s*', re.IGNORECASE)

Line = tuple[int, str]


class FileRow(NamedTuple):
    line: int
    cells: list[str]
    text: str = ""

    @property
    def last_line(self) -> int:
        return self.line + self.text.removesuffix("\n").count("\n")

    @property
    def filled(self) -> list[str]:
        """These are the cells up to the last that holds anything."""
        return self.cells[: next((at for at in range(len(self.cells), 0, -1) if self.cells[at - 1]), 0)]


class Layout(NamedTuple):
    """The start of a file, as one separator divides it. `rows` leaves out comments."""

    separator: str
    width: int
    titles: list[FileRow]
    header: FileRow | None
    rows: list[FileRow]


class Shape(NamedTuple):
    """What one kind of table looks like."""

    separators: Sequence[str]
    fit: Callable[[Layout], Any]  # the first separator with the greatest fit is taken
    is_header: Callable[[list[FileRow], int], bool]  # whether the row at this index names the columns
    is_title: Callable[[FileRow, int], bool]  # whether a row at the top of a table of this width is no data
    comments: tuple[str, ...] = ()  # how they start; a line that starts with "# " and lacks cells is always one
    sample_lines: int = 1000


class DelimitedFile:
    def __init__(self, lines: Iterable[Line], label: str, shape: Shape, may_be_cut: bool = False) -> None:
        csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_UNBROKEN_CHARACTERS))
        self.label, self._shape, self._may_be_cut = label, shape, may_be_cut
        self._skipped: dict[str, tuple[int, FileRow]] = {}
        lines, head, length = iter(lines), [], 0
        for line in lines:
            head.append(line)
            if len(head) == shape.sample_lines or (length := length + len(line[1])) > SAMPLE_CHARACTERS:
                break
        self.layout = max((self._layout(head, separator) for separator in shape.separators), key=shape.fit)
        _, width, titles, header, _ = self.layout
        self.names = [column_name(cell) for cell in header.cells] if header else []
        if header and titles and continues(titles[-1], header) and not shape.is_title(titles[-1], width):
            raise WordspaceError(
                f"{self.where(header)}: this looks like a header, but line {titles[-1].line} above it looks like data; "
                "make the header the first line, or put '# ' before a title"
            )
        for row in titles:
            self.skip(row, "above the table")
        above = max((row.last_line for row in [*titles, header] if row), default=0)
        # The lines under the header, for a caller that has a faster way to split them.
        self.lines = chain((line for line in head if line[0] > above), lines)

    def _layout(self, head: list[Line], separator: str) -> Layout:
        rows = []
        with suppress(WordspaceError):  # a wrong separator may meet a quotation mark that it cannot close
            for row in _parsed(head, separator, self.label, may_be_cut=True):
                rows.append(row)
        width = max(Counter(len(row.cells) for row in rows if len(row.cells) > 1).most_common(1), default=(1,))[0]
        rows = [row for row in rows if not self._is_comment(row, width)]
        for at, row in enumerate(rows[:TITLE_ROWS]):
            if not row.text.startswith("# ") and self._shape.is_header(rows, at):
                titles = [title for title in rows[:at] if not title.text.startswith("# ")]
                return Layout(separator, len(row.cells), titles, row, rows[at + 1 :])
        titles = list(takewhile(lambda row: self._shape.is_title(row, width), rows[:TITLE_ROWS]))
        return Layout(separator, width, titles, None, rows[len(titles) :])

    def _is_comment(self, row: FileRow, width: int) -> bool:
        is_marked = row.text.lstrip(' "').startswith(self._shape.comments)
        return is_marked or (bool(COMMENT.match(row.text)) and len(row.cells) < width)

    def __iter__(self) -> Iterator[FileRow]:
        separator, width, _, header, _ = self.layout
        for row in _parsed(self.lines, separator, self.label, self._may_be_cut):
            if header and width > 1 and row.cells == header.cells:
                self.skip(row, "that repeat the header")
            elif not self._is_comment(row, width):
                yield row
            elif not self._shape.comments or (len(row.cells) == width and not self._shape.is_title(row, width)):
                self.skip(row, "that start with #")
        self.note_skipped()

    def chosen(self, row: FileRow, columns: Sequence[int]) -> list[str] | None:
        """Return the cells of these columns. A row that has nothing in them, but only its number, is skipped."""
        cells = [row.cells[at] if at < len(row.cells) else "" for at in columns]
        if len({cell.lower() for cell in cells}) == 1 and cells[0].lower() in MISSING:
            self.skip(row, "with empty cells")
            return None
        return cells

    def fitted(self, row: FileRow, width: int, text_is_last: bool) -> list[str]:
        """Fit a row to the table's width.

        Unquoted separators in a last column of text belong to the text. Anywhere else they are ambiguous.
        """
        if not any(row.cells[width:]):
            return row.cells
        if not text_is_last:
            found = f"{len(row.cells)} fields under {width} columns"
            raise WordspaceError(f"{self.where(row)}: {found}; put the text in quotation marks")
        return [*row.cells[: width - 1], f"{self.layout.separator} ".join(row.cells[width - 1 :])]

    def where(self, row: FileRow) -> str:
        return f"{self.label}, line {row.line}"

    def skip(self, row: FileRow, why: str) -> None:
        count, first = self._skipped.get(why, (0, row))
        self._skipped[why] = count + 1, first

    def note_skipped(self) -> None:
        for why, (count, row) in self._skipped.items():
            note(f"{self.label}: skipped lines {why}: {count:,}, first line {row.line}, {row.text.strip()[:60]!r}")


def continues(above: FileRow, header: FileRow) -> bool:
    """Say whether a row stands right above a header and is as full, as a title or a preamble is not."""
    return above.last_line + 1 == header.line and sum(map(bool, above.cells)) >= sum(map(bool, header.cells))


def _parsed(lines: Iterable[Line], separator: str, label: str, may_be_cut: bool) -> Iterator[FileRow]:
    """Yield the rows that hold anything."""
    if separator in (SPACES, FIRST_SPACE):
        rows: Iterator[FileRow] = (
            FileRow(at, split(line, separator), line) for at, line in lines if line.strip(' \t\n;,"')
        )
    else:
        rows = _csv_rows(iter(lines), separator, label, may_be_cut)
    return (row for row in rows if any(row.cells) and not DECORATION.fullmatch(row.text))


def split(line: str, separator: str) -> list[str]:
    """Return the trimmed cells of one line. Quotation marks that break the rules of CSV are text."""
    if separator == SPACES:
        cells = re.findall(r"[^ \t\n]+", line)
        return cells if len(cells) > 1 else line.split() or cells  # U+00A0 separates only where nothing else does
    if separator == FIRST_SPACE:
        return line.strip().split(None, 1)
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        cells = line.split(separator)
    return [cell.strip() for cell in cells]


def _csv_rows(lines: Iterator[Line], separator: str, label: str, may_be_cut: bool) -> Iterator[FileRow]:
    """Split lines into rows.

    Between tabs and in one column, quotation marks are usually just text, so there they never swallow a row.
    """
    again: deque[Line] = deque()
    held: list[Line] = []  # the lines of the row that is being read
    escape: str | None = None

    def feed() -> Iterator[str]:
        nonlocal escape
        length = 0
        while line := again.popleft() if again else next(lines, None):
            text, length = line[1], len(line[1]) + (length if held else 0)
            if not escape and ('""' in text or '\\"' in text):
                escape = _escape(f'"{text}' if held else text, separator)
            if escape == "\\" and (held or '"' in text):
                text = re.sub(r'\\(["\\])', lambda match: '""' if match[1] == '"' else "\\", text)
            held.append(line)
            check_unbroken(length, f"{label}, line {held[0][0]}", "in one row; is a quotation mark left open?")
            yield text

    while True:
        try:
            for cells in csv.reader(feed(), delimiter=separator, skipinitialspace=True, strict=True):
                if len(held) > 1 and separator == "\t" and any("\t" in cell and "\n" in cell for cell in cells):
                    raise csv.Error("a quotation mark swallowed a row")
                yield FileRow(held[0][0], [cell.strip() for cell in cells], "".join(line for _, line in held))
                held.clear()
            return
        except csv.Error as error:
            (number, text), is_open = held[0], len(held) > 1 or "end of data" in str(error)
            if separator in ("\t", ONE_COLUMN):
                cells = text.split(separator)
            elif not is_open:
                cells = next(csv.reader([text], delimiter=separator))
            elif may_be_cut and "end of data" in str(error):
                return
            else:
                raise WordspaceError(f"{label}, line {number}: a quotation mark is not closed") from None
            yield FileRow(number, [cell.strip() for cell in cells], text)
            again.extendleft(reversed(held[1:]))
            held.clear()


def _escape(line: str, separator: str) -> str | None:
    """Return the character that escapes a quotation mark, if the line shows it: a second mark, or Spark's backslash."""
    mark, quoted = re.escape(separator), r'"(?:[^"\\]|\\.)*+'
    cell = rf'(?:{quoted}"|[^"{mark}\n]*+)'
    if not (spark := re.fullmatch(rf"(?:{cell}{mark})*+(?:{cell}\n?|(?P<open>{quoted}))", line, re.DOTALL)):
        return '"' if '""' in line else None
    # If the last cell stays open, the quotation mark may instead close a cell that ends in a backslash.
    return "\\" if re.search(rf'(?<!\\)\\"[^"{mark}\n]' if spark["open"] else r'(?<!\\)\\"', line) else None


def words_shape(width: int, is_header: Callable[[FileRow], bool], is_title: Callable[[FileRow, int], bool]) -> Shape:
    """Describe a table of words and numbers with `width` columns or more, in which spaces can be separators too."""

    def fit(layout: Layout) -> float:
        wide = sum(len(row.filled) >= width for row in layout.rows)
        return float("inf") if wide and 2 * wide >= len(layout.titles) + len(layout.rows) else wide

    return Shape((*MARKS, SPACES, ":"), fit, lambda rows, at: is_header(rows[at]), is_title, ("#",))
