"""How two versions of a study's numbers differ."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from wordspace.report.exhibits import main_table
from wordspace.report.scores import Scores


class Change(NamedTuple):
    table: str
    row: str
    column: str
    old: float | None
    new: float | None

    def __str__(self) -> str:
        old, new = ("absent" if value is None else f"{value:.4f}" for value in (self.old, self.new))
        return f"{self.table}, {self.row}, {self.column}: {old} -> {new}"


def _numbers(tables: Mapping[str, Scores]) -> Iterator[tuple[tuple[str, str, str], float]]:
    for name, scores in tables.items():
        table = main_table(scores)
        for record in table.records:
            row = " ".join(list(record.values())[: table.key_columns or table.text_columns])
            for column, value in record.items():
                if isinstance(value, float) and not column.startswith("paper_"):
                    yield (name, row, column), round(value, 4)


def changes(old: Mapping[str, Scores], new: Mapping[str, Scores]) -> list[Change]:
    before, after = dict(_numbers(old)), dict(_numbers(new))
    return [
        Change(*key, before.get(key), after.get(key)) for key in before | after if before.get(key) != after.get(key)
    ]
