"""Find the numbers that differ between two versions of a study."""

from collections.abc import Iterator, Mapping
from math import isnan
from typing import NamedTuple

from wordspace.reproduction.report.displays import kind_module
from wordspace.reproduction.scores.stored import Scores


class Change(NamedTuple):
    """A number that differs. It is None in a version that lacks it."""

    table: str
    row: str
    column: str
    old: float | None
    new: float | None

    def __str__(self) -> str:
        old, new = ("absent" if value is None else f"{value:.4f}" for value in (self.old, self.new))
        return f"{self.table}, {self.row}, {self.column}: {old} -> {new}"


def numbers(tables: Mapping[str, Scores]) -> Iterator[tuple[tuple[str, str, str], float]]:
    """Yield our own numbers, each under its table, row and column."""
    for name, scores in tables.items():
        sheet = kind_module(scores).sheet(scores)
        for record in sheet.records.to_dict("records"):
            row = " ".join(record[key] for key in sheet.keys)
            for column, value in record.items():
                if isinstance(value, float) and not isnan(value) and "paper_" not in column:
                    yield (name, row, column), round(value, 4)


def compared(old: Mapping[str, Scores], new: Mapping[str, Scores]) -> tuple[list[Change], int]:
    """Return the numbers of `old` and `new` that differ to four decimals, and the count of all that were compared."""
    before, after = dict(numbers(old)), dict(numbers(new))
    pairs = [Change(*key, before.get(key), after.get(key)) for key in before | after]
    return [pair for pair in pairs if pair.old != pair.new], len(pairs)
