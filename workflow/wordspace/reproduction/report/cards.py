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
MOST_DECIMALS = 6
RULE = (
    "A claim is a set of differences, each of which should be positive or, where it claims no difference, within a "
    "stated margin. A comparison is for the claim if its 95% interval lies there. It is against the claim if its "
    "interval lies wholly outside, even after Bonferroni's correction for the comparisons of that claim.",
    "A claim holds if all its comparisons are for it. It fails if one is against it; in a paper's table, the cells of "
    "that one must have the paper's settings in full. It is smaller than published if an unclear comparison, with "
    "the same correction, rules out the published effect. Otherwise we cannot tell.",
    "Where a paper leaves a detail open, the claim is judged under each reading, and depends on the reading unless "
    "they agree. So no claim fails, or is smaller than published, if it holds under one of them.",
    "A claim may have a premise, such as a baseline that beats chance. Unless that holds, we cannot tell.",
    f"An effect is called larger or smaller than the published one if its whole interval is more than {SIZE_FACTOR} "
    "times as large or as small, after allowing for the paper's rounding.",
    "Intervals for analogies and similarity cover the choice of word pairs, and the seed where there are several. "
    "Those for similarity also allow for pairs that share a word, if the scores say which do.",
    "Intervals for sentiment cover the test sentences and the classifier's runs, but not the choice of training "
    "sentences. A comparison that is marked “two seeds” is the mean over two seeds of the word vectors and of the "
    "classifiers. The others on sentiment rest on the seeds of their own table.",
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
    key: str  # its key in the study's claims, or PAPER.KEY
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
        if judgement.verdict in (FAILS, OVERSTATED) and self.claim.depends_on_corpus:
            return f"{judgement.verdict}, on this corpus"
        if judgement.verdict == HOLDS and not all(comparison.faithful for comparison in judgement.comparisons):
            return f"{HOLDS}, with other settings"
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
        return {
            cell.tables[0]
            for comparison in self.judgement.comparisons
            for cell in (*comparison.cells, *comparison.repeats)
        }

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
        premise, is_tested = self.claim.premise, all(finding.is_tested for finding in self.judgement.findings)
        unmet = f"Its premise is not shown to hold: “{premise.statement}”." if premise and not is_tested else ""
        return list(filter(None, [unmet, self.claim.note]))

    def comparison(self, *names: str) -> list[Comparison]:
        """Find the one comparison whose cells have the rows, scores and classifiers in `names`, under each reading."""
        found = [{part for cell in difference.cells for part in cell[1:4]} for difference in self.claim.differences()]
        if len(places := [at for at, parts in enumerate(found) if parts >= set(names)]) != 1:
            raise ValueError(f"{len(places)} comparisons of the claim {self.key} have {', '.join(names)}")
        return [finding.comparisons[places[0]] for finding in self.judgement.findings]

    def _decimals(self, comparison: Comparison) -> int:
        """Return the decimals of a difference, which are those of its cells once they are in its unit."""
        if comparison.unit != "points" or not comparison.cells:
            return UNITS[comparison.unit][1]
        entry = cell_entry(self.shown, comparison.cells[0])
        return (entry.decimals or 0) - (2 if entry.points == 100 else 0)

    def effect(self, comparison: Comparison) -> str:
        """Print a comparison's effect as the difference of its printed cells, which a reader can check.

        An effect in θ, a pooled one, or one on fewer pairs than its cells have, is printed as it was measured.
        """
        if not comparison.ours:
            return NOT_RUN
        value, decimals = comparison.ours.value, self._decimals(comparison)
        entries = [
            cell_entry(self.shown, cell) for cell in comparison.cells if not (cell.profile or comparison.repeats)
        ]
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
        return Markup(" and ").join(map(self._subtraction, filter(None, [comparison.cells, comparison.repeats])))

    def _subtraction(self, cells: Sequence[Cell]) -> Markup:
        links = [cell_link(self.shown, cell) for cell in cells]
        return Markup("({} − {}) − ({} − {})").format(*links) if len(links) == 4 else Markup(" − ").join(links)

    def _lines(self, finding: Finding) -> Iterator[Line]:
        """Yield a line for each comparison, starting with those that decide the verdict."""
        against = [at for at, outcome in enumerate(finding.outcomes) if outcome == AGAINST]
        for at in dict.fromkeys([*finding.refuting, *against, *finding.falling_short, *range(len(finding.outcomes))]):
            comparison, outcome = finding.comparisons[at], finding.outcomes[at]
            flags = {
                "two seeds": comparison.repeats,
                "reduced": comparison.reduced,
                "other settings": comparison.other_settings,
            }
            marks = ", ".join(mark for mark, applies in flags.items() if applies)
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
                    "pooled": "yes" if comparison.repeats else "no",
                    "reduced": "yes" if comparison.reduced else "no",
                    "other_settings": "yes" if comparison.other_settings else "no",
                }
