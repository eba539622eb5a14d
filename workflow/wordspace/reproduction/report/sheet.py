"""A table as typed values. The CSV file, the page, LaTeX, the plots and the claims all read the same entries."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import pandas as pd

from wordspace.data.exports import spreadsheet_cell
from wordspace.intervals import Estimate, Interval
from wordspace.reproduction.tables.rows import Row
from wordspace.tasks.sentiment.settings import CLASSIFIERS

SHARE, PERCENT, CORRELATION = (0.0, 1.0), (0.0, 100.0), (-1.0, 1.0)
NOT_APPLICABLE, NOT_IN_PAPER = "not applicable", "not in the paper"


def number_text(value: float, decimals: int, sign: str = "") -> str:
    """Print a number with a true minus sign. If `sign` is "+", a positive one gets that."""
    return f"{value:{sign}z.{decimals}f}".replace("-", "−")


def signed(value: float, decimals: int = 1) -> str:
    """Print a number with its sign."""
    return number_text(value, decimals, "+")


def anchor_of(name: str) -> str:
    """Turn a name into an anchor of the page, which also serves as a LaTeX label."""
    return re.sub(r"[^A-Za-z0-9_.-]", "-", name)


@dataclass(frozen=True)
class Entry:
    """One value of a table, with all that its forms need to know of it."""

    key: str  # its column in the CSV file, which leaves out an entry with none
    value: float | str | Interval
    heading: str = ""  # the printed table leaves out an entry with none
    decimals: int | None = None  # None in a column of text
    aside: str = ""  # in smaller type; by default the interval
    interval: Interval | None = None
    ranked: bool = False  # the highest number in its column is the best
    is_theirs: bool = False  # it is a paper's number
    score: str = ""  # what claims and plots find it by
    possible: tuple[float, float] = SHARE
    published: float | None = None  # the paper's number for the same cell

    @property
    def number(self) -> float | None:
        return None if isinstance(self.value, str | Interval) else float(self.value)

    @property
    def points(self) -> float:
        """Return the factor that turns the value into percentage points."""
        return 100 / self.possible[1]

    @property
    def text(self) -> str:
        """Return the value as it is printed."""
        return self.value if isinstance(self.value, str) else self._digits(self.value)

    def _digits(self, value: float | Interval) -> str:
        ends = value if isinstance(value, Interval) else [value]
        return " to ".join(number_text(end, self.decimals or 0) for end in ends)

    @property
    def small_text(self) -> str:
        """Return what is printed after the value in smaller type."""
        return self.aside or (f"({self._digits(self.interval)})" if self.interval else "")


def measured(
    key: str, heading: str, found: Estimate | str, possible: tuple[float, float], decimals: int, **more: Any
) -> Entry:
    """Return the entry for a score with its 95% interval. If `found` is a text, it says why the row has no score.

    The other arguments are fields of `Entry`.
    """
    value, interval = (found, None) if isinstance(found, str) else (found.value, found.interval(possible=possible))
    more.setdefault("ranked", True)
    return Entry(key, value, heading, decimals, interval=interval, possible=possible, **more)


def theirs(key: str, heading: str, value: float | None, decimals: int, **more: Any) -> Entry:
    """Return the entry for the paper's number that stands beside our column `key`. It is None if the paper has none."""
    return Entry(f"paper_{key}", NOT_IN_PAPER if value is None else value, heading, decimals, is_theirs=True, **more)


@dataclass(frozen=True)
class Line:
    """One line of a table. A row of the config can have several."""

    entries: Sequence[Entry]
    row: Row | None = None
    variant: str = ""  # tells apart the lines of one row, as a classifier's name does
    group: str | None = ""  # lines of one group compete for the best, and a line with None does not
    reduced: bool = False
    baseline: str = ""  # the id of a line that has no row
    repeated: bool = False  # it comes from another table, and so the CSV file leaves it out

    @property
    def row_id(self) -> str:
        return self.row.id if self.row else self.baseline

    @property
    def classifier(self) -> str:
        return self.variant.lower() if self.variant.lower() in CLASSIFIERS else ""

    @cached_property
    def printed(self) -> list[Entry]:
        """Return the entries that the printed table has."""
        return [entry for entry in self.entries if entry.heading]

    @property
    def scores(self) -> list[Entry]:
        """Return the printed entries that claims and plots can use."""
        return [entry for entry in self.printed if entry.score and entry.number is not None]


@dataclass(frozen=True)
class Sheet:
    """A table with its title and its notes."""

    stem: str  # where its files go, without a suffix
    title: str
    lines: Sequence[Line]
    notes: Sequence[str] = ()
    keys: tuple[str, ...] = ()  # the columns of the CSV file that name a line

    @property
    def anchor(self) -> str:
        return anchor_of(self.stem)

    @property
    def columns(self) -> list[Entry]:
        """Return the first line's printed entries, which stand for their columns."""
        return self.lines[0].printed

    def anchor_at(self, line: int, column: int) -> str:
        """Return the anchor of the cell at a `line` and a printed `column`, which both count from 0."""
        return f"{self.anchor}-r{line + 1}c{column + 1}"

    def find(self, row_id: str, score: str, classifier: str = "") -> tuple[int, int]:
        """Return the line and the printed column of a cell, as a claim names it. Raise KeyError if there is none."""
        for number, line in enumerate(self.lines):
            if line.row_id == row_id and not line.repeated and classifier in ("", line.classifier):
                for column, entry in enumerate(line.printed):
                    if entry.score == score:
                        return number, column
        raise KeyError((row_id, score, classifier))

    @cached_property
    def records(self) -> pd.DataFrame:
        """Return the rows of the CSV file. A column that has any interval is followed by one for each end."""
        lines = [line for line in self.lines if not line.repeated]
        bounded = {entry.key for line in lines for entry in line.entries if entry.interval}

        def fields(line: Line) -> Iterator[tuple[str, Any]]:
            for entry in (entry for entry in line.entries if entry.key):
                yield entry.key, entry.value
                if entry.key in bounded:
                    name = entry.key.removesuffix("_mean")
                    yield from zip((f"{name}_low", f"{name}_high"), entry.interval or (None, None), strict=True)

        return pd.DataFrame(dict(fields(line)) for line in lines)

    @cached_property
    def best(self) -> set[tuple[int, int]]:
        """Return the lines and columns of the bold numbers. Two that are printed alike are treated alike."""
        contests: dict[tuple[str, int], dict[int, float]] = {}
        for number, line in enumerate(self.lines):
            for column, entry in enumerate(line.printed):
                if entry.ranked and entry.number is not None and line.group is not None:
                    contests.setdefault((line.group, column), {})[number] = round(entry.number, entry.decimals)
        return {
            (number, column)
            for (_, column), values in contests.items()
            for number, value in values.items()
            if min(values.values()) < value == max(values.values())
        }

    @cached_property
    def breaks(self) -> set[int]:
        """Return the numbers of the lines that start a new block."""
        return {at for at in range(1, len(self.lines)) if self.lines[at].group != self.lines[at - 1].group}

    @property
    def all_notes(self) -> list[str]:
        """Return the notes, followed by one that explains any bold numbers."""
        block = " within a block of rows" if self.breaks else ""
        bold = [f"Bold marks a column's highest number{block}, which need not differ reliably."] if self.best else []
        return [*self.notes, *bold]

    @property
    def wording(self) -> str:
        """Return all the table's text, in which the glossary looks for terms."""
        texts = (f"{entry.heading} {entry.text} {entry.aside}" for line in self.lines for entry in line.printed)
        return " ".join([self.title, *texts, *self.notes])


class Listing(NamedTuple):
    """A CSV file that no page shows."""

    stem: str
    records: pd.DataFrame


def csv_text(records: pd.DataFrame) -> str:
    """Return the text of a CSV file, with its numbers rounded to four decimals."""
    return (
        records.astype(object)
        .map(spreadsheet_cell)
        .rename(columns=spreadsheet_cell)
        .to_csv(index=False, lineterminator="\n")
    )
