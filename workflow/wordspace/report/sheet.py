"""A table for programs and for people, and its CSV form."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import pandas as pd

from wordspace.report.grid import Entry, Grid, anchor_of

NUMBER = r"[-+−]?\d+(?:\.\d+)?"
NUMBER_WITH_SPREAD, LABEL_WITH_MARK = re.compile(rf"({NUMBER}) ([±(].*)"), re.compile(r"(.+) (\[[^\[\]]*\])")


@dataclass(frozen=True)
class Sheet:
    stem: str
    title: str
    records: pd.DataFrame  # for programs: the CSV file
    shown: pd.DataFrame  # for people: the cells under their headings, row for row
    notes: list[str] = field(default_factory=list)
    text_columns: int = 1  # these come first, and are set flush left
    keys: tuple[str, ...] = ()  # the columns of `records` that name a row
    heading_of: Mapping[str, str] = field(default_factory=dict)  # each column of `records` that a claim may cite
    ranked: tuple[str, ...] = ()  # the headings under which the highest number is the best
    groups: tuple[str | None, ...] = ()  # rows of one group compete for the best, and a row with None does not

    @property
    def anchor(self) -> str:
        return anchor_of(self.stem)

    def row_of(self, keys: tuple[str, ...]) -> int:
        """A table of several fits puts a prefix before each name. Claims are about the first."""
        names = list(zip(*(self.records[key] for key in self.keys), strict=True))
        return names.index(keys) if keys in names else [own[0].rpartition(": ")[2] for own in names].index(keys[0])

    @cached_property
    def grid(self) -> Grid:
        cells = [
            [_split(str(cell), column < self.text_columns) for column, cell in enumerate(row)]
            for row in self.shown.to_numpy()
        ]
        groups = self.groups or ("",) * len(cells)
        best = {
            (row, column)
            for column, heading in enumerate(self.shown)
            if heading in self.ranked
            for row in _best_rows([row[column][0] for row in cells], groups)
        }
        rows = [
            [
                Entry([text], aside, (row, column) in best, f"{self.anchor}-r{row + 1}c{column + 1}")
                for column, (text, aside) in enumerate(own)
            ]
            for row, own in enumerate(cells)
        ]
        breaks = frozenset(row for row in range(1, len(groups)) if groups[row] != groups[row - 1])
        return Grid(list(map(str, self.shown)), rows, self.text_columns, breaks)

    @property
    def all_notes(self) -> list[str]:
        bold = any(entry.best for row in self.grid.rows for entry in row)
        block = " within a block of rows" if self.grid.breaks else ""
        return self.notes + [f"Bold marks a column's highest number{block}, which need not differ reliably."] * bold


def _split(cell: str, is_text: bool) -> tuple[str, str]:
    cell = cell if is_text else re.sub(r"^-(?=\d)", "−", cell)
    found = (LABEL_WITH_MARK if is_text else NUMBER_WITH_SPREAD).fullmatch(cell)
    return (found[1], found[2]) if found else (cell, "")


def _best_rows(texts: list[str], groups: tuple[str | None, ...]) -> list[int]:
    """By the printed numbers, so that two that look alike are treated alike."""
    contests: dict[str, dict[int, float]] = {}
    for row, (text, group) in enumerate(zip(texts, groups, strict=True)):
        if group is not None and re.fullmatch(NUMBER, text):
            contests.setdefault(group, {})[row] = float(text.replace("−", "-"))
    return [
        row
        for values in contests.values()
        for row, value in values.items()
        if min(values.values()) < value == max(values.values())
    ]


def csv_text(records: pd.DataFrame) -> str:
    def cell(value: Any) -> Any:
        if isinstance(value, float):
            return round(float(value), 4)
        # A spreadsheet would run these as formulas.
        return f"'{value}" if isinstance(value, str) and value.startswith(tuple("=+-@\t\r")) else value

    return records.astype(object).map(cell).rename(columns=cell).to_csv(index=False, lineterminator="\n")
