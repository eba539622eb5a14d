"""The rule that turns measured differences into verdicts."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import inf

from wordspace.intervals import LEVEL, Estimate
from wordspace.reproduction.config.claims import Cell, Claim

HOLDS, FAILS, CANNOT_TELL, DEPENDS = "holds", "fails", "cannot tell", "depends on the reading"
OVERSTATED = "smaller than published"
FOR, AGAINST, UNCLEAR, NOT_RUN = "for", "against", "unclear", "not run"
LARGER, SMALLER, ALIKE = "larger", "smaller", "alike"
SIZE_FACTOR = 2  # effects within this factor of the published one are alike


@dataclass(frozen=True)
class Comparison:
    """A difference that a claim puts between two `bounds`. `ours` is None until its cells have run."""

    description: str
    ours: Estimate | None
    theirs: float | None = None
    rounding: float = 0.0  # how far the paper's printed digits leave `theirs` open
    bounds: tuple[float, float] = (0.0, inf)
    unit: str = "points"
    cells: tuple[Cell, ...] = ()  # each with the one table that it was found in
    reduced: bool = False  # a cell has fewer epochs or runs than the paper's
    other_settings: bool = False
    repeats: tuple[Cell, ...] = ()  # the same cells under another seed, if `ours` is pooled with theirs

    @property
    def faithful(self) -> bool:
        """Return whether its cells have the paper's settings in full."""
        return not (self.reduced or self.other_settings)

    def outcome(self, among: int) -> str:
        """Return whether it is for its claim, against it, unclear or not run.

        A claim holds only if all its comparisons do, which needs no correction (an intersection-union test). Any one of
        them can refute it, so that takes Bonferroni's correction for the `among` comparisons of the claim.
        """
        if not self.ours:
            return NOT_RUN
        floor, ceiling = self.bounds
        plain, corrected = self.ours.interval(), self.ours.interval(refuting_level(among))
        if floor < plain.low and plain.high < ceiling:
            return FOR
        return AGAINST if corrected.high < floor or corrected.low > ceiling else UNCLEAR

    @property
    def size(self) -> str | None:
        """Return whether our effect is larger than the published one, smaller or alike.

        It is None unless both lie in the claimed direction, or the claim only caps the effect.
        """
        if not self.ours or self.theirs is None:
            return None
        low, high = self.ours.interval()
        if self.bounds[0] == -inf:
            return LARGER if low > max(self.theirs + self.rounding, 0) else None
        if not (self.theirs > 0 and self.bounds == (0, inf)):
            return None
        if low > SIZE_FACTOR * (self.theirs + self.rounding):
            return LARGER
        if low <= 0:
            return SMALLER if high >= 0 and self.falls_short(1) else None
        return SMALLER if high < (self.theirs - self.rounding) / SIZE_FACTOR else ALIKE

    def falls_short(self, among: int) -> bool:
        """Return whether the interval, corrected for `among` comparisons, ends below a published gain."""
        if not (self.ours and self.theirs is not None and self.bounds == (0, inf)):
            return False
        return self.theirs > 0 and self.ours.interval(refuting_level(among)).high < self.theirs - self.rounding


def refuting_level(comparisons: int) -> float:
    """Return the confidence level after Bonferroni's correction for this number of `comparisons`."""
    return 1 - (1 - LEVEL) / comparisons


@dataclass(frozen=True)
class Finding:
    """A claim's comparisons under one reading of its source. The name is empty where there is only one."""

    name: str
    comparisons: Sequence[Comparison]
    premise: "Finding | None" = None  # what must hold for these to test the claim

    @cached_property
    def outcomes(self) -> list[str]:
        """Return each comparison's outcome. Those not run count in the correction, so a new table changes no other."""
        return [comparison.outcome(len(self.comparisons)) for comparison in self.comparisons]

    @property
    def refuting(self) -> list[int]:
        """Return the places of the comparisons that refute the claim."""
        return self._faithful(AGAINST)

    def _faithful(self, outcome: str) -> list[int]:
        """Return the places of the comparisons that have this outcome and the paper's settings in full."""
        return [at for at, found in enumerate(self.outcomes) if found == outcome and self.comparisons[at].faithful]

    @property
    def is_tested(self) -> bool:
        """Return whether the claim's premise holds, or it has none."""
        return not self.premise or self.premise.verdict == HOLDS

    @property
    def falling_short(self) -> list[int]:
        """Return the places of the unclear comparisons that rule out the published effect."""
        return [at for at in self._faithful(UNCLEAR) if self.comparisons[at].falls_short(len(self.comparisons))]

    @property
    def verdict(self) -> str:
        if not self.is_tested:
            return CANNOT_TELL
        if self.refuting:
            return FAILS
        return HOLDS if set(self.outcomes) == {FOR} else OVERSTATED if self.falling_short else CANNOT_TELL


@dataclass(frozen=True)
class Judgement:
    """A claim's findings, one for each of its readings."""

    claim: Claim
    findings: Sequence[Finding]

    @property
    def comparisons(self) -> list[Comparison]:
        return [comparison for finding in self.findings for comparison in finding.comparisons]

    @property
    def verdict(self) -> str:
        """Return what the readings agree on. A shortfall waits for any reading that has not run."""
        verdicts = {finding.verdict for finding in self.findings if finding not in self.waiting}
        falls_short = verdicts <= {FAILS, OVERSTATED}
        if self.waiting and (falls_short or len(verdicts) == 1):
            return CANNOT_TELL
        return verdicts.pop() if len(verdicts) == 1 else OVERSTATED if falls_short else DEPENDS

    @property
    def waiting(self) -> list[Finding]:
        """Return the findings that have no verdict and have cells that have not run."""
        return [finding for finding in self.findings if finding.verdict == CANNOT_TELL and NOT_RUN in finding.outcomes]
