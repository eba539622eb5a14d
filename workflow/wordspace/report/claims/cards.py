"""Each claim as a reader meets it: the verdict, what qualifies it, and the comparisons behind it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import inf
from typing import NamedTuple

from wordspace.report.claims.audit import cautions
from wordspace.report.claims.cells import Cells, corrected_text, interval_text, papers_effect
from wordspace.report.claims.verdicts import (
    AGAINST,
    ALIKE,
    CONTROL,
    FAILS,
    HOLDS,
    NOT_RUN,
    UNCLEAR,
    Claim,
    Comparison,
    Reading,
)
from wordspace.report.glossary import Term, terms_in
from wordspace.report.grid import Entry, Grid, Link

HEADINGS = ["Difference", "Outcome", "From", "Ours", "95% interval", "Paper's"]
UNITS = {"points": "percentage points of accuracy", "ρ": "Spearman's ρ", "θ": "units of θ"}


class ShownReading(NamedTuple):
    name: str
    verdict: str
    tally: str
    grid: Grid

    @property
    def summary(self) -> str:
        return f"{self.name.capitalize()}: {self.verdict}; {self.tally}" if self.name else self.tally


@dataclass(frozen=True)
class Card:
    number: int
    claim: Claim
    verdict: str
    notes: list[str]
    test: str
    readings: list[ShownReading]

    @property
    def is_ours(self) -> bool:
        return self.claim.section == CONTROL

    @property
    def anchor(self) -> str:
        return f"claim-{self.number}"

    @property
    def link(self) -> Link:
        return Link(self.claim.statement, self.anchor)

    @property
    def tallies(self) -> str:
        return " ".join(f"{reading.summary}." for reading in self.readings)

    @cached_property
    def targets(self) -> set[str]:
        """The anchors of its cells and figures."""
        entries = (entry for reading in self.readings for row in reading.grid.rows for entry in row)
        return {part.anchor for entry in entries for part in entry.parts if isinstance(part, Link)}

    @property
    def terms(self) -> list[Term]:
        return terms_in(self.claim.statement, self.tallies, *(reading.grid.wording for reading in self.readings))


def cards(claims: Sequence[Claim], cells: Cells) -> list[Card]:
    """The papers' claims come first, and then our controls."""
    return [
        Card(
            number,
            claim,
            shown_verdict(claim),
            list(filter(None, [*cautions(claim, cells), claim.remark])),
            _test(claim.comparisons[0]),
            [
                ShownReading(one.name, qualified(one.verdict, one.comparisons), one.tally, _grid(one, cells))
                for one in claim.readings
            ],
        )
        for number, claim in enumerate(sorted(claims, key=lambda claim: claim.section == CONTROL), 1)
    ]


def shown_verdict(claim: Claim) -> str:
    if claim.verdict == FAILS and claim.depends_on_corpus:
        return f"{FAILS}, on this corpus" + " and with one seed" * claim.depends_on_seed
    return qualified(claim.verdict, claim.comparisons)


def qualified(verdict: str, comparisons: Sequence[Comparison]) -> str:
    """An effect of another size than the paper's is no plain success."""
    sizes = {one.size for one in comparisons} - {None, ALIKE}
    if verdict != HOLDS or not sizes:
        return verdict
    return f"{verdict}, but {sizes.pop() if len(sizes) == 1 else 'at other sizes'}"


def _test(comparison: Comparison) -> str:
    low, high = comparison.bounds
    sides = [f"above {low:g}".replace("-", "−")] * (low > -inf) + [f"below {high:g}"] * (high < inf)
    return f"The claim needs each interval to lie {' and '.join(sides)}. Differences are in {UNITS[comparison.unit]}."


def _grid(reading: Reading, cells: Cells) -> Grid:
    return Grid(HEADINGS, list(_rows(reading, cells)), text_columns=2)


def _rows(reading: Reading, cells: Cells) -> Iterator[list[Entry]]:
    for one, outcome in zip(reading.comparisons, reading.outcomes, strict=True):
        marks = ["reduced"] * one.reduced + ["other settings"] * (one.has_other_settings and outcome != NOT_RUN)
        # Without it, an interval wholly on the wrong side would seem to be called unclear by mistake.
        saved_by_correction = outcome == UNCLEAR and one.outcome(among=1) == AGAINST
        corrected = f"({corrected_text(one, len(reading.comparisons))})"
        yield [
            Entry([one.description], f"[{', '.join(marks)}]" if marks else ""),
            Entry([outcome if one.size in (None, ALIKE) else f"{outcome}, but {one.size}"]),
            Entry(cells.evidence(one)),
            Entry([cells.effect(one)]),
            Entry([interval_text(one)], corrected if saved_by_correction else ""),
            Entry([papers_effect(one)]),
        ]
