"""Each claim as a reader meets it: the verdict, what qualifies it, and the comparisons behind it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import inf, isfinite
from typing import Any

from markupsafe import Markup

from wordspace.intervals import LEVEL, SIGNS
from wordspace.reproduction.config.claims import Claim
from wordspace.reproduction.papers import Paper
from wordspace.reproduction.report.displays import Display, link, shown_cell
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
    """An effect of another size than the published one is no plain success."""
    sizes = {one.size for one in comparisons} - {None, ALIKE}
    if verdict != HOLDS or not sizes:
        return verdict
    return f"{verdict}, but {sizes.pop() if len(sizes) == 1 else 'at other sizes'}"


def finding_summary(finding: Finding) -> str:
    counts, total = Counter(finding.outcomes), len(finding.comparisons)
    text = ", ".join(f"{counts[kind]} {kind}" for kind in (FOR, AGAINST, UNCLEAR, NOT_RUN) if counts[kind])
    if reduced := sum(comparison.reduced for comparison in finding.comparisons):
        text += f" ({'all' if reduced == total else f'{reduced} of these {total}'} reduced)"
    if not finding.name:
        return text
    return f"{finding.name[0].upper()}{finding.name[1:]}: {qualified(finding.verdict, finding.comparisons)}; {text}"


def published_text(comparison: Comparison) -> str:
    return NOT_GIVEN if comparison.theirs is None else f"{round(comparison.theirs, 6):+zg}".replace("-", "−")


@dataclass(frozen=True)
class Card:
    number: int
    paper: Paper | None  # None for a study's own claim
    judgement: Judgement
    shown: Mapping[str, Display]

    @property
    def claim(self) -> Claim:
        return self.judgement.claim

    @property
    def is_control(self) -> bool:
        return bool(self.paper and not self.claim.source)

    @property
    def source(self) -> str:
        return f"{self.paper.name}, {self.claim.source or CONTROL}" if self.paper else self.claim.source

    @property
    def anchor(self) -> str:
        return f"claim-{self.number}"

    @property
    def link(self) -> Markup:
        return link(self.anchor, self.claim.statement)

    @property
    def verdict(self) -> str:
        judgement = self.judgement
        if judgement.verdict == FAILS and self.claim.depends_on_corpus:
            by_seed = any(finding.depends_on_seed for finding in judgement.findings)
            return f"{FAILS}, on this corpus" + (" and with one seed" if by_seed else "")
        if judgement.verdict == CANNOT_TELL and judgement.waiting:
            return f"{CANNOT_TELL}, cells not run"
        return qualified(judgement.verdict, judgement.comparisons)

    @property
    def tallies(self) -> str:
        summaries = " ".join(f"{finding_summary(finding)}." for finding in self.judgement.findings)
        return summaries if self.judgement.findings[0].name else f"Comparisons: {summaries}"

    @property
    def test(self) -> str:
        sides = [
            f"{side} {end:g}" for side, end in zip(("above", "below"), self.claim.bounds, strict=True) if abs(end) < inf
        ]
        units = " or ".join(dict.fromkeys(UNITS[one.unit][0] for one in self.judgement.comparisons if one.ours))
        needs = f"The claim needs each interval to lie {' and '.join(sides)}.".replace("-", "−")
        return f"{needs} Differences are in {units}." if units else needs

    @cached_property
    def tables(self) -> set[str]:
        """The names of the tables that it rests on."""
        return {cell.tables[0] for comparison in self.judgement.comparisons for cell in comparison.cells}

    @cached_property
    def sheets(self) -> list[Sheet]:
        """The comparisons under each reading."""
        return [Sheet("", finding_summary(one), list(self._lines(one))) for one in self.judgement.findings]

    @property
    def terms(self) -> list[Term]:
        return terms_in(self.claim.statement, *(sheet.wording for sheet in self.sheets))

    @cached_property
    def notes(self) -> list[str]:
        return list(filter(None, [*self._cautions(), *self._seed_cautions(), self.claim.note]))

    def _decimals(self, comparison: Comparison) -> int:
        """A difference has as many decimals as its cells, once they are in its unit."""
        if comparison.unit != "points" or not comparison.cells:
            return UNITS[comparison.unit][1]
        entry = shown_cell(self.shown, comparison.cells[0]).entry
        return (entry.decimals or 0) - (2 if entry.points == 100 else 0)

    def effect(self, comparison: Comparison) -> str:
        """The difference of the printed cells, unless it is one in θ, or was taken on fewer pairs than they were."""
        if not comparison.ours:
            return NOT_RUN
        value, decimals = comparison.ours.value, self._decimals(comparison)
        entries = [shown_cell(self.shown, cell).entry for cell in comparison.cells if not cell.profile]
        printed = sum(sign * round(one.number or 0, one.decimals) for sign, one in zip(SIGNS, entries, strict=False))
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
        """The sum that gives the effect, with each cell as a link."""
        if not comparison.cells:
            return NOT_RUN
        if (cell := comparison.cells[0]).profile:
            pictures = self.shown[cell.tables[0]].pictures
            figures = [
                link(one.anchor, "figure", one.title)
                for one in pictures
                if one.learned_in and one.learned_in[:4] == cell[:4]
            ]
            return Markup(", ").join([*figures, shown_cell(self.shown, cell).link("table")])
        links = [shown_cell(self.shown, cell).link() for cell in comparison.cells]
        return Markup("({} − {}) − ({} − {})").format(*links) if len(links) == 4 else Markup(" − ").join(links)

    def _lines(self, finding: Finding) -> Iterator[Line]:
        """Those that decide the verdict come first."""
        against = [at for at, outcome in enumerate(finding.outcomes) if outcome == AGAINST]
        for at in dict.fromkeys([*finding.refuting, *against, *finding.falling_short, *range(len(finding.outcomes))]):
            one, outcome = finding.comparisons[at], finding.outcomes[at]
            marks = ", ".join(
                mark for mark, on in (("reduced", one.reduced), ("other settings", one.other_settings)) if on
            )
            # Without it, an interval wholly on the wrong side would seem to be called unclear by mistake.
            saved_by_correction = outcome == UNCLEAR and one.outcome(among=1) == AGAINST
            corrected = f"({self.interval(one, len(finding.comparisons))})" if saved_by_correction else ""
            yield Line(
                [
                    Entry("", one.description, "Difference", aside=marks and f"[{marks}]"),
                    Entry("", outcome if one.size in (None, ALIKE) else f"{outcome}, but {one.size}", "Outcome"),
                    Entry("", self._evidence(one), "From", 0),
                    Entry("", self.effect(one), "Ours", 0),
                    Entry("", self.interval(one), "95% interval", 0, aside=corrected),
                    Entry("", published_text(one), "Paper's" if self.paper else "Published", 0, is_theirs=True),
                ]
            )

    def _cautions(self) -> Iterator[str]:
        """What the verdict alone would hide."""
        judgement, whose = self.judgement, "paper's" if self.paper else "published"
        differing: dict[str, list[str]] = {}
        for finding in judgement.findings:
            unlike = [one for one in finding.comparisons if one.size not in (None, ALIKE)]
            if finding.verdict == OVERSTATED:
                unlike = [finding.comparisons[at] for at in finding.falling_short]
            if unlike and finding.is_tested:
                most = max(unlike, key=lambda one: abs(one.ours.value - one.theirs))  # type: ignore[union-attr, operator]
                sizes = f"{self.effect(most)} ({self.interval(most)}) against the {whose} {published_text(most)}"
                differing.setdefault(f"{most.description} is {sizes}", []).append(finding.name)
            if finding.outcomes.count(AGAINST) > len(finding.refuting):
                under = self._under([finding.name])
                yield f"Some evidence against it{under} rests on reduced cells or other settings, and does not count."
        yield from (f"The size differs{self._under(readings)}: {text}." for text, readings in differing.items())
        if missing := [one.name for one in judgement.waiting if one.name]:
            yield f"Some of its cells have not run {' or '.join(missing)}."
        yield from self._unmet_premise()
        if beyond := [one.name for one in judgement.findings if one.is_beyond_more_runs]:
            yield f"More runs cannot settle it{self._under(beyond)}: the test has too few items for so small an effect."
        if judgement.verdict == HOLDS and not all(one.faithful for one in judgement.comparisons):
            yield "It rests on reduced cells or other settings than the paper's."
        if missed := [one.description for one in judgement.findings[0].comparisons if one.contradicted_by_its_source]:
            named = "; ".join(missed[:MOST_NAMED]) + ("; and others" if len(missed) > MOST_NAMED else "")
            yield f"The {whose} numbers do not show it for {named}."

    def _under(self, readings: Sequence[str]) -> str:
        """Name some readings, unless they are all."""
        return f" {' or '.join(readings)}" if len(readings) < len(self.judgement.findings) else ""

    def _unmet_premise(self) -> Iterator[str]:
        unmet = [one.premise for one in self.judgement.findings if one.premise and not one.is_tested]
        doubts = [one for premise in unmet for one in premise.comparisons if one.outcome(1) in (AGAINST, UNCLEAR)]
        if self.claim.premise and doubts:
            worst = min(doubts, key=lambda one: one.outcome(1) != AGAINST)
            yield (
                f"These cells do not test it{self._under([one.name for one in unmet])}. That needs "
                f"“{self.claim.premise.statement}”, but {worst.description} is {self.effect(worst)} "
                f"({self.interval(worst)})."
            )

    def _seed_cautions(self) -> Iterator[str]:
        """Each reading that tests the claim says what another seed makes of it, or that it has only one."""
        once, repeats = list[Finding](), dict[str, list[Finding]]()
        for finding in (one for one in self.judgement.findings if one.is_tested and one not in self.judgement.waiting):
            other = finding.other_seed
            if again := finding.repeat:
                # The plain interval may lie wholly on the wrong side, and yet not refute.
                among = len(finding.comparisons) if finding.depends_on_seed else None
                outcome = f"it {'does not fail' if among else 'fails too'}{self._under([finding.name])}"
                said = f" {outcome}: {again.description} is {self.effect(again)} ({self.interval(again, among)})"
                source = Markup(", from {}.").format(self._evidence(again)) if again.cells else "."
                yield self._with_another_seed(again) + said + source
            elif other and NOT_RUN not in other.outcomes:
                verdict = "the same" if other.verdict == finding.verdict else f"“{other.verdict}”"
                repeats.setdefault(verdict, []).append(other)
            elif any(one.one_seed for one in finding.comparisons):
                once.append(finding)
        for verdict, others in repeats.items():
            under = self._under([one.name for one in others])
            yield self._with_another_seed(others[0].comparisons[0]) + f" the verdict{under} is {verdict}."
        if once:
            spreads = (spread for one in once[0].comparisons if one.ours for spread in one.ours.spreads)
            lent = ", and on another table's variance between seeds" if any(one.borrowed for one in spreads) else ""
            yield f"The verdict{self._under([one.name for one in once])} rests on one seed of the word vectors{lent}."

    def _with_another_seed(self, repeat: Comparison) -> str:
        text = "With another seed"
        return link(self.shown[repeat.cells[0].tables[0]].sheet.anchor, text) if repeat.cells else text

    def records(self) -> Iterator[dict[str, Any]]:
        """Its rows of claims.csv."""
        for finding in self.judgement.findings:
            level = refuting_level(len(finding.comparisons))
            for one, outcome in zip(finding.comparisons, finding.outcomes, strict=True):
                ours = (one.ours.value, *one.ours.interval(), *one.ours.interval(level)) if one.ours else (None,) * 5
                yield {
                    "paper": self.paper.name if self.paper else "none",
                    "section": self.claim.source.removeprefix("section ") or (CONTROL if self.paper else "none"),
                    "claim": self.claim.statement,
                    "verdict": self.judgement.verdict,
                    "reading": finding.name or "any",
                    "reading_verdict": finding.verdict,
                    "comparison": one.description,
                    "unit": one.unit,
                    "paper_difference": NOT_GIVEN if one.theirs is None else one.theirs,
                    **dict(zip(("difference", "low", "high", "corrected_low", "corrected_high"), ours, strict=True)),
                    **dict(zip(("must_exceed", "must_stay_below"), map(float, one.bounds), strict=True)),
                    "comparison_verdict": outcome,
                    "size": one.size or "not compared",
                    "reduced": "yes" if one.reduced else "no",
                    "other_settings": "yes" if one.other_settings else "no",
                }
