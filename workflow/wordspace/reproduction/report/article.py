"""Fill in papers/article.jinja. This module has the words that the template uses to ask what a study found."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from math import nan
from typing import Any, NamedTuple

import jinja2
import jinja2.meta
from markupsafe import Markup

from wordspace.reproduction.config.claims import Claim
from wordspace.reproduction.papers import FOLDER, papers, published
from wordspace.reproduction.report.cards import Card
from wordspace.reproduction.report.charts import Picture, effect_chart
from wordspace.reproduction.report.displays import Display, link
from wordspace.reproduction.report.paper_profiles import Agreement, agreement
from wordspace.reproduction.report.sheet import number_text
from wordspace.reproduction.scores.stored import Scores
from wordspace.reproduction.tables.kinds.sentiment.drawing import profile_results
from wordspace.reproduction.verdicts.corpora import Corpora, agree, corpora_of
from wordspace.reproduction.verdicts.departures import what_ran
from wordspace.reproduction.verdicts.rule import CANNOT_TELL, FAILS, HOLDS, NOT_RUN, OVERSTATED, Comparison, Finding

TEMPLATE, PLOT = FOLDER / "article.jinja", "overview"
JINJA = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True)
JINJA.filters |= {"digits": number_text, "millions": lambda words: f"{words / 1e6:,.{int(words < 1e7)}f}"}
Block = Markup | Picture


class Number(NamedTuple):
    """A cell. One that the study lacks is false, and so is any comparison of its `ours`."""

    ours: float = nan
    theirs: float | None = None
    anchor: str = ""
    corpora: Corpora = frozenset()
    form: str = "{:.1f}%"

    def __bool__(self) -> bool:
        return bool(self.anchor)

    def __html__(self) -> Markup:
        return link(self.anchor, self.form.format(self.ours).replace("-", "−"))

    @property
    def words(self) -> int:
        return max((words for _, words in self.corpora), default=0)


class Reading:
    """A claim under one reading. Nothing is true of one that has not run. `again` has another seed."""

    def __init__(self, finding: Finding | None = None, again: "Reading | None" = None) -> None:
        self.comparisons = finding.comparisons if finding else ()
        self.ran = bool(finding and NOT_RUN not in finding.outcomes)
        self.verdict = finding.verdict if finding and (self.ran or finding.verdict != CANNOT_TELL) else None
        self.holds, self.fails = self.verdict == HOLDS, self.verdict == FAILS
        self.falls_short = self.verdict in (FAILS, OVERSTATED)
        self.is_untested = bool(self.ran and finding and not finding.is_tested)
        self.is_repeated = self.ran and not self.is_untested and bool(again and again.ran)
        self.changes_with_seed = self.is_repeated and bool(again and again.verdict != self.verdict)


class Verdict:
    """A claim that has one reading has no second."""

    def __init__(self, claim: Claim, card: Card | None, readings: Sequence[Reading]) -> None:
        self.claim, self.card, self.readings = claim, card, readings
        self.first, self.second, *_ = *readings, Reading(), Reading()
        self.holds = bool(readings) and all(one.holds for one in readings)
        self.falls_short = bool(readings) and all(one.falls_short for one in readings)
        self.ever_fails, self.ran = any(one.fails for one in readings), any(one.verdict for one in readings)
        self.changes_with_seed = any(one.changes_with_seed for one in readings)

    def __call__(self, text: str = "") -> Markup:
        assert self.card
        return link(self.card.anchor, text or str(self.card.number))

    def printed(self, comparison: Comparison) -> str:
        """An effect as its claim prints it, so that a reader who follows the link finds the same number."""
        assert self.card
        return self.card.effect(comparison).removeprefix("+")

    def effect(self, *names: str) -> list[Comparison | None]:
        """Under the first two readings, the one comparison whose cells have these rows, scores and classifiers."""
        found = [{part for cell in one.cells for part in cell[1:4]} for one in self.claim.differences()]
        if len(places := [at for at, parts in enumerate(found) if parts >= set(names)]) != 1:
            raise ValueError(f"{len(places)} comparisons of “{self.claim.statement}” have {', '.join(names)}")
        return [one.comparisons[places[0]] if one.ran else None for one in (self.first, self.second)]


@dataclass(frozen=True)
class Study:
    tables: Mapping[str, Scores]
    shown: Mapping[str, Display]
    cards: Sequence[Card]

    def claim(self, paper: str, key: str) -> Verdict:
        """A reading counts only if its cells have the paper's settings, and the corpora of the first reading."""
        claim = {one.key: one for one in papers()}[paper].claims[key]
        card = next((one for one in self.cards if one.claim is claim), None)
        findings = card.judgement.findings if card else []

        def reading(finding: Finding | None, again: Reading | None = None) -> Reading:
            own = finding.comparisons if finding else ()
            cells = {(cell.tables[0], cell.row) for one in (*own, *findings[0].comparisons) for cell in one.cells}
            corpora = (corpora_of(self.tables[table], row) for table, row in cells)
            counts = all(one.faithful for one in own) and agree(*corpora)
            return Reading(finding if counts else None, again)

        return Verdict(claim, card, [reading(one, reading(one.other_seed)) for one in findings])

    def cell(self, table: str, row: str, column: str = "overall", classifier: str = "", **settings: Any) -> Number:
        """The column is a score, or one of the CSV file. The table must have run with any settings that are given."""
        if not (scores := self.tables.get(table)):
            return Number()
        for ran in what_ran(scores, scores.table.rows, scores.table.results()) if settings else ():
            if not ran.ours.items() >= settings.get(ran.kind, {}).items():
                return Number()
        sheet = self.shown[table].sheet
        for line in sheet.lines:
            own = line.row_id == row and line.classifier == classifier and not line.repeated
            for entry in line.entries if own and not (line.reduced and published(table)) else ():
                if column == (entry.score or entry.key) and entry.number is not None:
                    scale, form = (entry.points, "{:.1f}%") if entry.score and entry.possible[0] >= 0 else (1, "{:.2f}")
                    theirs = None if entry.published is None else round(scale * entry.published, 6)
                    anchor = sheet.anchor_at(*sheet.find(row, column, classifier)) if entry.score else sheet.anchor
                    return Number(scale * entry.number, theirs, anchor, corpora_of(scores, row), form)
        return Number()

    def gaps(self, *tables: str) -> list[float]:
        """How many points each score of these tables lies from the paper's."""
        lines = (line for name in tables if name in self.shown for line in self.shown[name].sheet.lines)
        scores = (entry for line in lines if not line.reduced for entry in line.scores)
        return [one.points * abs((one.number or 0) - one.published) for one in scores if one.published is not None]

    def figure(self, table: str, classifier: str, data: str) -> tuple[Picture | None, Agreement | None]:
        """The context profiles of one cell, and how they agree with the paper's."""
        for picture in self.shown[table].pictures if table in self.shown else ():
            if picture.learned_in and picture.learned_in[2:4] == (data, classifier):
                results = (one for _, one in profile_results(self.tables[table]))
                result = next(one for one in results if (one.classifier, one.data.key) == (classifier, data))
                return picture, agreement(self.tables[table], result)
        return None, None


def together(*numbers: Number) -> bool:
    """Whether these cells exist, and can be set against each other."""
    return all(numbers) and agree(*(one.corpora for one in numbers))


def closest(numbers: Mapping[str, Number], target: float) -> tuple[str, Number]:
    return min(numbers.items(), key=lambda one: abs(one[1].ours - target))


def listed(verdicts: Sequence[Verdict]) -> Markup:
    *others, last = (one() for one in verdicts)
    return "claims " + Markup(", ").join(others) + " and " + last if others else "claim " + last


def plot(title: str, panels: Mapping[str, Mapping[str, Sequence[Comparison | None]]]) -> Picture | None:
    ran = {name: {label: row for label, row in rows.items() if any(row)} for name, rows in panels.items()}
    ran = {name: rows for name, rows in ran.items() if rows}
    return Picture(PLOT, title, effect_chart(ran)) if ran else None


@cache
def _compiled(source: str, names: frozenset[str]) -> jinja2.Template:
    """An unknown name is an error even in a sentence that this study does not show."""
    tree = JINJA.parse(source)
    own = {one.name for one in tree.find_all(jinja2.nodes.Name) if one.ctx == "store"}
    if unknown := jinja2.meta.find_undeclared_variables(tree) - names - own:
        raise jinja2.UndefinedError(f"{TEMPLATE.name}: unknown {', '.join(sorted(unknown))}")
    return JINJA.from_string(source)


def article(study: Study, is_trial: bool, small_print: str = "") -> list[Block]:
    """Its headings, paragraphs and figures. A study with no paper's table has none."""
    cards, pictures = [card for card in study.cards if card.paper], list[Picture]()
    if not cards:
        return []
    names = {
        **{one.__name__: one for one in (study.claim, study.cell, study.gaps, study.figure)},
        **{one.__name__: one for one in (together, closest, listed, plot, link)},
        "show": lambda picture: pictures.append(replace(picture, small_print=small_print)) or "! ",  # type: ignore[func-returns-value]
        "is_trial": is_trial,
        "tables": list(study.tables),
        "outdated": [name for name, display in study.shown.items() if display.outdated],
        "is_mixed": not agree(*map(corpora_of, study.tables.values())),
        "departs": not all(one.faithful for card in cards for one in card.judgement.comparisons),
        "verdicts": [
            study.claim(paper.key, key)
            for paper in papers()
            for key, claim in paper.claims.items()
            if claim.source and any(card.claim is claim for card in cards)
        ],
    }
    text = _compiled(TEMPLATE.read_text(encoding="utf-8"), frozenset(names)).render(names)
    return list(_blocks(text, iter(pictures)))


def _blocks(text: str, pictures: Iterator[Picture]) -> Iterator[Block]:
    """A heading with nothing under it is left out."""
    found = [" ".join(one.split()) for one in re.split(r"\n\s*\n", text) if one.strip()]
    for one, following in zip(found, [*found[1:], "# "], strict=False):
        if one.startswith("! "):
            yield replace(next(pictures), caption=Markup(one[2:]).striptags())
        elif not one.startswith("# "):
            yield Markup(f"<p>{one}</p>")
        elif not following.startswith("# "):
            yield Markup(f"<h3>{one[2:]}</h3>")
