"""The rule that turns measurements into verdicts."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from wordspace.report.statistics import Estimate

HOLDS, FAILS, CANNOT_TELL, DEPENDS = "holds", "fails", "cannot tell", "depends on the reading"
FOR, AGAINST, UNCLEAR, NOT_RUN = "for", "against", "unclear", "not run"
LARGER, SMALLER, ALIKE = "larger", "smaller", "alike"
CONTROL = "our control"  # in the place of a section, for a question that the paper does not ask
LEVEL = 0.95
SIZE_FACTOR = 2  # effects within this factor of the paper's are alike


class Cited(NamedTuple):
    """A cell that a comparison rests on: its table, the values of its row's keys, and its column in the CSV file."""

    table: str
    row: tuple[str, ...]
    column: str


@dataclass(frozen=True)
class Comparison:
    """A difference that the claim puts between two `bounds`. `ours` is None until its tables exist."""

    description: str
    unit: str
    theirs: float | None
    ours: Estimate | None
    bounds: tuple[float, float] = (0.0, inf)
    rounding: float = 0.0  # how far the paper's printed digits leave `theirs` open
    cells: tuple[Cited, ...] = ()
    has_reduced_cell: bool = False
    has_other_settings: bool = False  # than the paper's, in its cells

    @property
    def reduced(self) -> bool:
        """It has run, and rests on a cell with fewer epochs or runs than the paper's."""
        return self.ours is not None and self.has_reduced_cell

    @property
    def faithful(self) -> bool:
        return not (self.has_reduced_cell or self.has_other_settings)

    def interval(self, level: float = LEVEL) -> tuple[float, float]:
        assert self.ours
        margin = self.ours.margin(level)
        return self.ours.value - margin, self.ours.value + margin

    def outcome(self, among: int) -> str:
        """A claim holds only if all its comparisons do, which needs no correction (an intersection-union test).

        Any one of them can refute it, so that takes Bonferroni's correction for the `among` comparisons of the claim.
        """
        if not self.ours:
            return NOT_RUN
        (floor, ceiling), (low, high), (lowest, highest) = (
            self.bounds,
            self.interval(),
            self.interval(refuting_level(among)),
        )
        return FOR if floor < low and high < ceiling else AGAINST if highest < floor or lowest > ceiling else UNCLEAR

    @property
    def size(self) -> str | None:
        """Ours beside the paper's, where both show an effect in the claimed direction."""
        if not (self.ours and self.theirs is not None and self.theirs > 0 and self.bounds == (0, inf)):
            return None
        low, high = self.interval()
        if low > SIZE_FACTOR * (self.theirs + self.rounding):
            return LARGER
        return None if low <= 0 else SMALLER if high < (self.theirs - self.rounding) / SIZE_FACTOR else ALIKE

    @property
    def contradicted_by_the_paper(self) -> bool:
        return self.theirs is not None and not self.bounds[0] < round(self.theirs, 6) < self.bounds[1]


def refuting_level(comparisons: int) -> float:
    return 1 - (1 - LEVEL) / comparisons


@dataclass(frozen=True)
class Reading:
    """A claim's comparisons under one reading of the paper. The name is empty where there is only one."""

    name: str
    comparisons: Sequence[Comparison]

    @property
    def outcomes(self) -> list[str]:
        """Those that have not run count too, so that a new table moves no old outcome."""
        return [comparison.outcome(len(self.comparisons)) for comparison in self.comparisons]

    @property
    def verdict(self) -> str:
        """Only cells that were made as the paper's were can refute it."""
        return FAILS if self.refuting else HOLDS if set(self.outcomes) == {FOR} else CANNOT_TELL

    @property
    def refuting(self) -> list[Comparison]:
        outcomes = zip(self.outcomes, self.comparisons, strict=True)
        return [comparison for outcome, comparison in outcomes if outcome == AGAINST and comparison.faithful]

    @property
    def tally(self) -> str:
        counts = Counter(self.outcomes)
        text = ", ".join(f"{counts[kind]} {kind}" for kind in (FOR, AGAINST, UNCLEAR, NOT_RUN) if counts[kind])
        reduced = sum(comparison.reduced for comparison in self.comparisons)
        share = "all" if reduced == len(self.comparisons) else f"{reduced} of these {len(self.comparisons)}"
        return f"{text} ({share} reduced)" if reduced else text


@dataclass(frozen=True)
class Claim:
    paper: str
    section: str
    statement: str
    readings: Sequence[Reading]
    remark: str = ""  # what a reader must know to weigh the verdict, whatever it is
    depends_on_corpus: bool = False  # ours differs in a way that bears on it, so a failure here is not one there
    other_seed: Reading | None = None  # the comparisons of its one reading, over vectors from another seed

    @property
    def comparisons(self) -> list[Comparison]:
        return [comparison for reading in self.readings for comparison in reading.comparisons]

    @property
    def verdict(self) -> str:
        verdicts = {reading.verdict for reading in self.readings}
        if len(verdicts) == 1:
            return verdicts.pop()
        waiting = any(reading.verdict == CANNOT_TELL and NOT_RUN in reading.outcomes for reading in self.readings)
        return CANNOT_TELL if waiting else DEPENDS

    @property
    def repeats(self) -> list[Comparison]:
        """What settles a failure with another seed: a comparison that refutes it there, or all that refute it here."""
        refuting = {comparison.description for comparison in self.readings[0].refuting}
        if not (refuting and self.other_seed):
            return []
        if again := self.other_seed.refuting:
            return sorted(again, key=lambda other: other.description not in refuting)
        repeats = [other for other in self.other_seed.comparisons if other.description in refuting]
        return repeats if all(other.ours for other in repeats) else []

    @property
    def depends_on_seed(self) -> bool:
        return bool(self.repeats and self.other_seed and not self.other_seed.refuting)

    @property
    def source(self) -> str:
        return f"{self.paper}, {f'section {self.section}' if self.section[0].isdigit() else self.section}"
