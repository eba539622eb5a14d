"""The rule that turns measurements into verdicts."""

from dataclasses import dataclass

from wordspace.report.statistics import Estimate

HOLDS, FAILS, CANNOT_TELL = "holds", "fails", "cannot tell"
CONTROL = "our control"  # in the place of a section, for a question that the paper does not ask


@dataclass(frozen=True)
class Comparison:
    """A difference that the claim says is above `bound`. `ours` is None until its tables exist."""

    description: str
    unit: str
    theirs: float | None
    ours: Estimate | None
    bound: float = 0.0
    has_reduced_cell: bool = False

    @property
    def reduced(self) -> bool:
        """It has run, and rests on a cell with fewer epochs or runs than the paper's."""
        return self.ours is not None and self.has_reduced_cell

    def interval(self, level: float) -> tuple[float, float]:
        assert self.ours
        margin = self.ours.margin(level)
        return self.ours.value - margin, self.ours.value + margin

    def verdict(self, level: float) -> str:
        if not self.ours:
            return CANNOT_TELL
        low, high = self.interval(level)
        return HOLDS if low > self.bound else FAILS if high < self.bound else CANNOT_TELL


@dataclass(frozen=True)
class Claim:
    paper: str
    section: str
    statement: str
    comparisons: list[Comparison]

    def verdict(self, level: float) -> str:
        verdicts = {comparison.verdict(level) for comparison in self.comparisons}
        return FAILS if FAILS in verdicts else HOLDS if verdicts == {HOLDS} else CANNOT_TELL


def corrected_level(claims: list[Claim]) -> float:
    """Bonferroni's level. It counts the comparisons that have not run too, so a new table moves no old verdict."""
    return 1 - 0.05 / sum(len(claim.comparisons) for claim in claims)
