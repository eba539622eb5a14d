"""A comparison's numbers as they are printed, so that they agree with the table cells behind it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from math import isfinite

from wordspace.report.claims.verdicts import LEVEL, NOT_RUN, Cited, Comparison, refuting_level
from wordspace.report.grid import Entry, Link, Text
from wordspace.report.published import SUBSETS
from wordspace.report.sheet import Sheet

NOT_GIVEN = "not given"
DECIMALS = {"points": 2, "ρ": 3, "θ": 4}
SIGNS = (1, -1, -1, 1)  # of the cells of a difference, or of a difference between two differences
MOST_DECIMALS = 6


def signed(value: float | Decimal, decimals: int) -> str:
    return f"{value:+z.{decimals}f}".replace("-", "−")


def span(values: Collection[float], decimals: int) -> str:
    return " to ".join(dict.fromkeys(signed(end, decimals) for end in (min(values), max(values))))


def papers_effect(comparison: Comparison) -> str:
    """With no more digits than the paper's table gives."""
    if comparison.theirs is None:
        return NOT_GIVEN
    if comparison.cells and not _is_of_shares(comparison):
        return signed(comparison.theirs, 2)
    return f"{round(comparison.theirs, 6):+zg}".replace("-", "−")


def _is_of_shares(comparison: Comparison) -> bool:
    """Analogy tables print shares, and their differences are in points."""
    return any(cell.column in SUBSETS for cell in comparison.cells)


def _decimals(comparison: Comparison) -> int:
    return 1 if _is_of_shares(comparison) else DECIMALS[comparison.unit]


def interval_text(comparison: Comparison, level: float = LEVEL) -> str:
    """An end gets more digits where rounding would hide on which side of a bound it lies."""

    def end(value: float) -> str:
        enough = range(_decimals(comparison), MOST_DECIMALS)
        return signed(value, next((n for n in enough if round(value, n) not in comparison.bounds), MOST_DECIMALS))

    if not comparison.ours:
        return NOT_RUN
    low, high = comparison.interval(level)
    return f"{end(low)} to {end(high)}" if isfinite(low) else "unbounded"


def corrected_text(comparison: Comparison, among: int) -> str:
    """The wider interval that it takes to count against a claim of `among` comparisons."""
    return f"corrected: {interval_text(comparison, refuting_level(among))}"


@dataclass(frozen=True)
class Cells:
    sheets: Mapping[str, Sheet] = field(default_factory=dict)  # by the table's name
    figures: Mapping[Cited, Link] = field(default_factory=dict)  # of the θ that was learned in a cell

    def entry(self, cited: Cited) -> Entry:
        sheet = self.sheets[cited.table]
        return sheet.grid.rows[sheet.row_of(cited.row)][sheet.grid.headings.index(sheet.heading_of[cited.column])]

    def link(self, cited: Cited, text: str = "") -> Link:
        entry, sheet = self.entry(cited), self.sheets[cited.table]
        place = f"{sheet.title}. Row: {', '.join(cited.row)}. Column: {sheet.heading_of[cited.column]}"
        return Link(text or entry.text, entry.anchor, place)

    def effect(self, comparison: Comparison) -> str:
        """The difference of the printed cells. One in θ has no cells, but a figure."""
        if not comparison.ours:
            return NOT_RUN
        if comparison.unit == "θ" or not self.sheets:
            return signed(comparison.ours.value, _decimals(comparison))
        printed = (sign * Decimal(self.entry(cell).text) for sign, cell in zip(SIGNS, comparison.cells, strict=False))
        return signed(sum(printed) * (100 if _is_of_shares(comparison) else 1), _decimals(comparison))

    def evidence(self, comparison: Comparison) -> Text:
        """The sum that gives the effect, each cell as a link."""
        if not comparison.cells:
            return [NOT_RUN]
        if comparison.unit == "θ":
            (cell,) = comparison.cells
            figure: Text = [self.figures[cell], ", "] if cell in self.figures else []
            return [*figure, self.link(cell, "table")]
        first, second, *others = map(self.link, comparison.cells)
        if others:
            return ["(", first, " − ", second, ") − (", others[0], " − ", others[1], ")"]
        return [first, " − ", second]
