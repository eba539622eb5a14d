"""The groups and units of documents, as their columns give them, and a group's mean with its interval."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordspace.analysis.corpora import require_whole
from wordspace.corpus.stored import Corpus
from wordspace.data.cells import MISSING, column_name
from wordspace.data.folding import fold
from wordspace.data.records.fields import Record, listed
from wordspace.errors import WordspaceError
from wordspace.intervals import LEVEL, Spread
from wordspace.progress import note

Numbers = NDArray[np.int64]
MOST_GROUPS, MOST_PERIODS = 50, 25
DOCUMENT, PASSAGE = "document", "passage"
WHOLE_NUMBER = re.compile(r"(-?\d{1,15})(?:\.0|(?<=\d{4})([-/]\d\d\b.*))?")  # a date counts as its year


class Groups(NamedTuple):
    """Each document has the number of its group and of its unit. One that is left out has the group -1."""

    by: str | None  # the column, unless each of two corpora is a group
    names: list[str]
    of_document: Numbers
    units: Numbers
    unit: str  # the column that says what is sampled, DOCUMENT or PASSAGE
    is_unit_named: bool
    are_periods: bool


@dataclass(frozen=True)
class Grouping:
    """The options that say what is compared."""

    by: str | None
    unit: str | None
    step: int | None
    chosen: Sequence[str]

    def __post_init__(self) -> None:
        if self.step is not None:
            require_whole("step", self.step, 1)
        if not self.by and (self.step or self.chosen):
            raise WordspaceError("--step and --groups are for the values of a column; name it with --by")

    def of(self, sides: Sequence[Corpus]) -> Groups:
        """Group one corpus's documents by the column, or take each of two corpora for a group."""
        label, sizes = " and ".join(str(side.path) for side in sides), [len(side.documents) - 1 for side in sides]
        rows = [row for side in sides for row in side.columns()] if self.by or self.unit else []
        if self.by:
            names, numbers, are_periods = self._by_column(rows, self.by, label)
        else:
            names, numbers, are_periods = ["A", "B"], np.repeat([0, 1], sizes), False
        is_column = self.unit not in (DOCUMENT, PASSAGE) or any(self.unit in row for row in rows)
        units = _levels(rows, self.unit, label)[1] if self.unit and is_column else np.arange(sum(sizes))
        # A unit that has documents in several groups counts in each.
        in_group = units * len(names) + numbers
        return Groups(
            self.by,
            names,
            np.where(units < 0, -1, numbers),
            in_group,
            self.unit or DOCUMENT,
            bool(self.unit),
            are_periods,
        )

    def _by_column(self, rows: list[Record], by: str, label: str) -> tuple[list[str], Numbers, bool]:
        names, numbers = _levels(rows, by, label)
        matches = [WHOLE_NUMBER.fullmatch(name) for name in names]
        is_stepped = bool(self.step) or (len(names) > MOST_PERIODS and not self.chosen)
        if are_periods := all(matches) and (is_stepped or not any(match[2] for match in matches if match)):
            names, periods = _periods([int(match[1]) for match in matches if match], self.step or (not is_stepped))
            numbers = np.append(periods, -1)[numbers]
        elif self.step:
            other = names[matches.index(None)]
            raise WordspaceError(
                f"{label}: --step needs whole numbers or dates like 2020-03-01, and {by} has {other!r}"
            )
        if self.chosen:
            known = {fold(name): number for number, name in enumerate(names)}
            if unknown := [name for name in self.chosen if fold(name) not in known]:
                raise WordspaceError(f"{label}: {by} has no group {listed(unknown)}; it has {listed(names)}")
            names, numbers = kept(names, numbers, list(dict.fromkeys(known[fold(name)] for name in self.chosen)))
        if len(names) > MOST_GROUPS:
            advice = "choose some with --groups, or join numbers with --step"
            raise WordspaceError(f"{label}: {by} has {len(names):,} groups, and the limit is {MOST_GROUPS}; {advice}")
        return names, numbers, are_periods


def kept(names: list[str], numbers: Numbers, chosen: Sequence[int]) -> tuple[list[str], Numbers]:
    """Leave out all groups but the chosen ones, and number those anew."""
    new = np.full(len(names) + 1, -1)
    new[list(chosen)] = range(len(chosen))
    return [names[number] for number in chosen], new[numbers]


def _levels(rows: list[Record], asked: str, label: str) -> tuple[list[str], Numbers]:
    """List a column's values, whatever their case and spacing, and give each row's number, or -1 if it has none."""
    columns = list(dict.fromkeys(name for row in rows for name in row))
    if not (spellings := [name for name in columns if column_name(name) == column_name(asked)]):
        has = f"they have {listed(columns)}" if columns else "they have none, so give a table, or prepare it again"
        raise WordspaceError(f"{label}: its documents have no column {asked!r}; {has}")
    cells = [" ".join(next(filter(None, map(row.get, spellings)), "").split()) for row in rows]
    spelled = {fold(cell): cell for cell in sorted({*cells}, reverse=True) if fold(cell) not in MISSING}
    if not spelled:
        raise WordspaceError(f"{label}: the column {asked!r} is empty")
    number = {key: at for at, key in enumerate(sorted(spelled))}
    numbers = np.array([number.get(fold(cell), -1) for cell in cells])
    if missing := np.count_nonzero(numbers < 0):
        note(f"{label}: {missing:,} documents have no {asked}, and are in no group")
    return [spelled[key] for key in number], numbers


def _periods(numbers: list[int], step: int) -> tuple[list[str], Numbers]:
    """Name the periods and give each value's. A step of 0 means the least round one that leaves few enough."""
    values, steps = np.array(numbers), (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = step or next(size for size in steps if len(np.unique(values // size)) <= MOST_PERIODS)
    starts, periods = np.unique(values // step * step, return_inverse=True)
    return [f"{start}-{start + step - 1}" if step > 1 else str(start) for start in starts], periods


def mean_of_units(values: NDArray, weights: NDArray) -> dict[str, Any]:
    """Give the weighted mean of the units' values, with Student's 95% interval. One unit gives no interval."""
    if len(values) < 2:
        return {"mean": float(values[0]) if len(values) else None, "low": None, "high": None}
    shares = weights / weights.sum()
    mean = float(shares @ values)
    # The sandwich estimate. With equal weights it is the usual one.
    variance = float(np.sum((shares * (values - mean)) ** 2 / (1 - shares)))
    margin = Spread(variance, max(1 / float(shares @ shares) - 1, 1)).margin(LEVEL)
    return {"mean": mean, "low": mean - margin, "high": mean + margin}
