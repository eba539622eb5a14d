"""Each claim as a reader meets it: the verdict, what qualifies it, and the comparisons behind it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import isfinite
from operator import mul
from typing import Any

from markupsafe import Markup

from wordspace.intervals import LEVEL, SIGNS
from wordspace.reproduction.config.claims import Cell, Claim
from wordspace.reproduction.papers import Paper
from wordspace.reproduction.report.displays import Display, cell_entry, cell_link, link
from wordspace.reproduction.report.glossary import Term, terms_in
from wordspace.reproduction.report.sheet import Entry, Line, Sheet, signed
from wordspace.reproduction.verdicts.rule import (
    AGAINST,
    ALIKE,
    CANNOT_TELL,
    FAILS,
    FOR,
    HOLDS,
    NOT_RUN,
    OVERSTATED,
    SIZE_FACTOR,
    UNCLEAR,
    Comparison,
    Finding,
    Judgement,
    refuting_level,
)

NOT_GIVEN, CONTROL = "not given", "our control"
UNITS = {"points": ("percentage points of accuracy", 2), "ρ": ("Spearman's ρ", 3), "θ": ("units of θ", 4)}
MOST_DECIMALS, MOST_NAMED = 6, 3
RULE = (
    "A claim is a set of differences, each of which should be positive or, where it claims no difference, within a "
    "stated margin. A comparison is for the claim if its 95% interval lies there. It is against the claim if its "
    "interval lies wholly outside, even after Bonferroni's correction for the comparisons of that claim.",
    "A claim holds if all its comparisons are for it. It fails if one is against it; in a paper's table, the cells of "
    "that one must have the paper's settings in full. It is smaller than published if an unclear comparison, with "
    "the same correction, rules out the published effect. Otherwise we cannot tell.",
    "A claim may have a premise, such as a baseline that beats chance. Unless that holds, we cannot tell.",
    f"An effect is called larger or smaller than the published one if its whole interval is more than {SIZE_FACTOR} "
    "times as large or as small, after allowing for the paper's rounding.",
    "Intervals for analogies and similarity cover the choice of word pairs, and the seed where there are several. "
    "Those for similarity also allow for pairs that share a word, if the scores say which do.",
    "Intervals for sentiment cover the test sentences and the classifier's runs, but not the seed of the word vectors "
    "or the choice of training sentences. Each verdict names the outcome with another seed, or says that it has one.",
    "The θ of named words gets an interval over the runs, and that of a class of words one over the words too.",
    "A printed effect is the difference of the printed cells, so that it can be checked by eye. Intervals and verdicts "
    "use the unrounded scores, whose effects are in claims.csv.",
    '"Reduced" marks comparisons that rest on fewer epochs or runs than the paper\'s. The tables say how many.',
)


def qualified(verdict: str, comparisons: Sequence[Comparison]) -> str:
    """Return the verdict. If it holds with an effect of another size than the published one, say so too."""
    sizes = {comparison.size for comparison in comparisons} - {None, ALIKE}
    if verdict != HOLDS or not sizes:
        return verdict
    return f"{verdict}, but {sizes.pop() if len(sizes) == 1 else 'at other sizes'}"


def finding_summary(finding: Finding) -> str:
    """Count the outcomes under one reading, as in "As written: holds; 2 for (all reduced)"."""
    counts, total = Counter(finding.outcomes), len(finding.comparisons)
    text = ", ".join(f"{counts[kind]} {kind}" for kind in (FOR, AGAINST, UNCLEAR, NOT_RUN) if counts[kind])
    if reduced := sum(comparison.reduced for comparison in finding.comparisons):
        text += f" ({'all' if reduced == total else f'{reduced} of these {total}'} reduced)"
    if not finding.name:
        return text
    return f"{finding.name[0].upper()}{finding.name[1:]}: {qualified(finding.verdict, finding.comparisons)}; {text}"


def published_text(comparison: Comparison) -> str:
    """Return the published effect as it is printed."""
    return NOT_GIVEN if comparison.theirs is None else f"{round(comparison.theirs, 6):+zg}".replace("-", "−")


@dataclass(frozen=True)
class Card:
    """A judged claim with its number in the report. `shown` has the tables that it links to, by name."""

    number: int
    paper: Paper | None  # None for a study's own claim
    judgement: Judgement
    shown: Mapping[str, Display]

    @property
    def claim(self) -> Claim:
        return self.judgement.claim

    @property
    def source(self) -> str:
        """Return where the claim is made, as in "Garten, section 3.1"."""
        return f"{self.paper.name}, {self.claim.source or CONTROL}" if self.paper else self.claim.source

    @property
    def anchor(self) -> str:
        return f"claim-{self.number}"

    @property
    def verdict(self) -> str:
        """Return the verdict with what limits it, as in "fails, on this corpus"."""
        judgement = self.judgement
        if judgement.verdict == FAILS and self.claim.depends_on_corpus:
            by_seed = any(finding.depends_on_seed for finding in judgement.findings)
            return f"{FAILS}, on this corpus" + (" and with one seed" if by_seed else "")
        if judgement.verdict == CANNOT_TELL and judgement.waiting:
            return f"{CANNOT_TELL}, cells not run"
        return qualified(judgement.verdict, judgement.comparisons)

    @property
    def tallies(self) -> str:
        """Return a sentence for each reading that counts its outcomes."""
        summaries = " ".join(f"{finding_summary(finding)}." for finding in self.judgement.findings)
        return summaries if self.judgement.findings[0].name else f"Comparisons: {summaries}"

    @property
    def test(self) -> str:
        """Return the sentences that say where each interval must lie, and in which unit."""
        bounds = zip(("above", "below"), self.claim.bounds, strict=True)
        sides = [f"{side} {end:g}" for side, end in bounds if isfinite(end)]
        measured = (comparison for comparison in self.judgement.comparisons if comparison.ours)
        units = " or ".join(dict.fromkeys(UNITS[comparison.unit][0] for comparison in measured))
        needs = f"The claim needs each interval to lie {' and '.join(sides)}.".replace("-", "−")
        return f"{needs} Differences are in {units}." if units else needs

    @cached_property
    def tables(self) -> set[str]:
        """Return the names of the tables that the claim rests on."""
        return {cell.tables[0] for comparison in self.judgement.comparisons for cell in comparison.cells}

    @cached_property
    def sheets(self) -> list[Sheet]:
        """Return a table of the comparisons under each reading."""
        return [Sheet("", finding_summary(finding), list(self._lines(finding))) for finding in self.judgement.findings]

    @property
    def terms(self) -> list[Term]:
        return terms_in(self.claim.statement, *(sheet.wording for sheet in self.sheets))

    @cached_property
    def notes(self) -> list[str]:
        """Return the sentences that a reader needs to weigh the verdict."""
        return list(filter(None, [*self._cautions(), *self._seed_cautions(), self.claim.note]))

    def _decimals(self, comparison: Comparison) -> int:
        """Return the decimals of a difference, which are those of its cells once they are in its unit."""
        if comparison.unit != "points" or not comparison.cells:
            return UNITS[comparison.unit][1]
        entry = cell_entry(self.shown, comparison.cells[0])
        return (entry.decimals or 0) - (2 if entry.points == 100 else 0)

    def effect(self, comparison: Comparison) -> str:
        """Print a comparison's effect as the difference of its printed cells, which a reader can check.

        An effect in θ, or one that was taken on fewer pairs than its cells were, is printed as it was measured.
        """
        if not comparison.ours:
            return NOT_RUN
        value, decimals = comparison.ours.value, self._decimals(comparison)
        entries = [cell_entry(self.shown, cell) for cell in comparison.cells if not cell.profile]
        printed = sum(map(mul, SIGNS, (round(entry.number or 0, entry.decimals) for entry in entries)))
        printed *= entries[0].points if entries and comparison.unit == "points" else 1
        return signed(printed if abs(printed - value) <= len(entries) / 10**decimals else value, decimals)

    def interval(self, comparison: Comparison, among: int | None = None) -> str:
        """Print the interval, or the wider one that it takes to count against a claim of `among` comparisons.

        An end gets more digits where rounding would hide on which side of a bound it lies.
        """

        def end(value: float) -> str:
            enough = range(self._decimals(comparison), MOST_DECIMALS)
            return signed(value, next((n for n in enough if round(value, n) not in comparison.bounds), MOST_DECIMALS))

        if not comparison.ours:
            return NOT_RUN
        low, high = comparison.ours.interval(refuting_level(among) if among else LEVEL)
        return ("corrected: " if among else "") + (f"{end(low)} to {end(high)}" if isfinite(low) else "unbounded")

    def _evidence(self, comparison: Comparison) -> str:
        """Return the subtraction that gives the effect, with each cell as a link."""
        if not comparison.cells:
            return NOT_RUN
        if (cell := comparison.cells[0]).profile:
            pictures = self.shown[cell.tables[0]].pictures
            learned_in = Cell(cell.tables, cell.row, cell.score, cell.classifier)
            figures = [link(plot.anchor, "figure", plot.title) for plot in pictures if plot.learned_in == learned_in]
            return Markup(", ").join([*figures, cell_link(self.shown, cell, "table")])
        links = [cell_link(self.shown, cell) for cell in comparison.cells]
        return Markup("({} − {}) − ({} − {})").format(*links) if len(links) == 4 else Markup(" − ").join(links)

    def _lines(self, finding: Finding) -> Iterator[Line]:
        """Yield a line for each comparison, starting with those that decide the verdict."""
        against = [at for at, outcome in enumerate(finding.outcomes) if outcome == AGAINST]
        for at in dict.fromkeys([*finding.refuting, *against, *finding.falling_short, *range(len(finding.outcomes))]):
            comparison, outcome = finding.comparisons[at], finding.outcomes[at]
            marks = ", ".join(["reduced"] * comparison.reduced + ["other settings"] * comparison.other_settings)
            size = "" if comparison.size in (None, ALIKE) else f", but {comparison.size}"
            # Without it, an interval wholly on the wrong side would seem to be called unclear by mistake.
            saved_by_correction = outcome == UNCLEAR and comparison.outcome(among=1) == AGAINST
            corrected = f"({self.interval(comparison, len(finding.comparisons))})" if saved_by_correction else ""
            entries = [
                Entry("", comparison.description, "Difference", aside=marks and f"[{marks}]"),
                Entry("", outcome + size, "Outcome"),
                Entry("", self._evidence(comparison), "From", 0),
                Entry("", self.effect(comparison), "Ours", 0),
                Entry("", self.interval(comparison), "95% interval", 0, aside=corrected),
                Entry("", published_text(comparison), "Paper's" if self.paper else "Published", 0, is_theirs=True),
            ]
            yield Line(entries)

    def _cautions(self) -> Iterator[str]:
        """Yield a sentence for each thing that the verdict alone would hide."""
        judgement, whose = self.judgement, "paper's" if self.paper else "published"
        differing: dict[str, list[Finding]] = {}
        for finding in judgement.findings:
            unlike = [comparison for comparison in finding.comparisons if comparison.size not in (None, ALIKE)]
            if finding.verdict == OVERSTATED:
                unlike = [finding.comparisons[at] for at in finding.falling_short]
            if unlike and finding.is_tested:
                most = max(unlike, key=lambda effect: abs(effect.ours.value - effect.theirs))  # type: ignore[union-attr, operator]
                sizes = f"{self.effect(most)} ({self.interval(most)}) against the {whose} {published_text(most)}"
                differing.setdefault(f"{most.description} is {sizes}", []).append(finding)
            if finding.outcomes.count(AGAINST) > len(finding.refuting):
                under = self._under([finding])
                yield f"Some evidence against it{under} rests on reduced cells or other settings, and does not count."
        yield from (f"The size differs{self._under(findings)}: {text}." for text, findings in differing.items())
        if missing := [finding.name for finding in judgement.waiting if finding.name]:
            yield f"Some of its cells have not run {' or '.join(missing)}."
        unmet = [finding.premise for finding in judgement.findings if finding.premise and not finding.is_tested]
        doubts = [doubt for premise in unmet for doubt in premise.comparisons if doubt.outcome(1) in (AGAINST, UNCLEAR)]
        if self.claim.premise and doubts:
            worst = min(doubts, key=lambda doubt: doubt.outcome(1) != AGAINST)
            needs = f"These cells do not test it{self._under(unmet)}. That needs “{self.claim.premise.statement}”"
            yield f"{needs}, but {worst.description} is {self.effect(worst)} ({self.interval(worst)})."
        if beyond := [finding for finding in judgement.findings if finding.is_beyond_more_runs]:
            yield f"More runs cannot settle it{self._under(beyond)}: the test has too few items for so small an effect."
        if judgement.verdict == HOLDS and not all(comparison.faithful for comparison in judgement.comparisons):
            yield "It rests on reduced cells or other settings than the paper's."
        first = judgement.findings[0].comparisons
        if missed := [comparison.description for comparison in first if comparison.contradicted_by_its_source]:
            named = "; ".join(missed[:MOST_NAMED]) + ("; and others" if len(missed) > MOST_NAMED else "")
            yield f"The {whose} numbers do not show it for {named}."

    def _under(self, findings: Sequence[Finding]) -> str:
        """Name the readings of some findings, after a space. Return nothing if they are all of the claim's."""
        names = " or ".join(finding.name for finding in findings)
        return f" {names}" if len(findings) < len(self.judgement.findings) else ""

    def _seed_cautions(self) -> Iterator[str]:
        """Yield what another seed makes of each reading that tests the claim, or that it has only one seed."""
        once, repeats, waiting = list[Finding](), dict[str, list[Finding]](), self.judgement.waiting
        for finding in (found for found in self.judgement.findings if found.is_tested and found not in waiting):
            other = finding.other_seed
            if again := finding.repeat:
                # The plain interval may lie wholly on the wrong side, and yet not refute.
                among = len(finding.comparisons) if finding.depends_on_seed else None
                outcome = f"it {'does not fail' if among else 'fails too'}{self._under([finding])}"
                said = f" {outcome}: {again.description} is {self.effect(again)} ({self.interval(again, among)})"
                source = Markup(", from {}.").format(self._evidence(again)) if again.cells else "."
                yield self._with_another_seed(again) + said + source
            elif other and NOT_RUN not in other.outcomes:
                verdict = "the same" if other.verdict == finding.verdict else f"“{other.verdict}”"
                repeats.setdefault(verdict, []).append(other)
            elif any(comparison.one_seed for comparison in finding.comparisons):
                once.append(finding)
        for verdict, others in repeats.items():
            yield self._with_another_seed(others[0].comparisons[0]) + f" the verdict{self._under(others)} is {verdict}."
        if once:
            estimates = (comparison.ours for comparison in once[0].comparisons if comparison.ours)
            borrows = any(spread.borrowed for estimate in estimates for spread in estimate.spreads)
            lent = ", and on another table's variance between seeds" if borrows else ""
            yield f"The verdict{self._under(once)} rests on one seed of the word vectors{lent}."

    def _with_another_seed(self, repeat: Comparison) -> str:
        """Return the words that open a caution on seeds, as a link to the table of the `repeat`."""
        text = "With another seed"
        return link(self.shown[repeat.cells[0].tables[0]].sheet.anchor, text) if repeat.cells else text

    def records(self) -> Iterator[dict[str, Any]]:
        """Yield the claim's rows of claims.csv."""
        for finding in self.judgement.findings:
            level = refuting_level(len(finding.comparisons))
            for comparison, outcome in zip(finding.comparisons, finding.outcomes, strict=True):
                found = comparison.ours
                ours = (found.value, *found.interval(), *found.interval(level)) if found else (None,) * 5
                yield {
                    "paper": self.paper.name if self.paper else "none",
                    "section": self.claim.source.removeprefix("section ") or (CONTROL if self.paper else "none"),
                    "claim": self.claim.statement,
                    "verdict": self.judgement.verdict,
                    "reading": finding.name or "any",
                    "reading_verdict": finding.verdict,
                    "comparison": comparison.description,
                    "unit": comparison.unit,
                    "paper_difference": NOT_GIVEN if comparison.theirs is None else comparison.theirs,
                    **dict(zip(("difference", "low", "high", "corrected_low", "corrected_high"), ours, strict=True)),
                    **dict(zip(("must_exceed", "must_stay_below"), map(float, comparison.bounds), strict=True)),
                    "comparison_verdict": outcome,
                    "size": comparison.size or "not compared",
                    "reduced": "yes" if comparison.reduced else "no",
                    "other_settings": "yes" if comparison.other_settings else "no",
                }
