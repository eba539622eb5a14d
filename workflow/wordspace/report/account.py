"""The study in five minutes, for a referee: the verdicts in words, and each paper's own points with their numbers."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import jinja2
from markupsafe import Markup

from wordspace.report.cards import Card, published_text, qualified
from wordspace.report.displays import Display, ShownCell, link, shown_cell
from wordspace.report.sheet import signed
from wordspace.study.claims import Cell
from wordspace.study.papers import Paper, published
from wordspace.study.scores import Scores
from wordspace.study.tables.scores import ScoreTable
from wordspace.verdicts.rule import CANNOT_TELL, DEPENDS, FAILS, HOLDS, NOT_RUN, OVERSTATED
from wordspace.verdicts.samples import accuracy_covered

FAR = 5  # points
MOST_NAMED = 3


class Point(NamedTuple):
    text: str
    claims: Sequence[str] = ()  # listed under it


def account(
    papers: Sequence[Paper], cards: Sequence[Card], tables: Mapping[str, Scores], shown: Mapping[str, Display]
) -> dict[str, list[Point]]:
    """The points of each section, by its heading."""

    def with_verdict(verdict: str) -> list[Card]:
        return [card for card in cards if card.paper and not card.is_control and card.judgement.verdict == verdict]

    def passages(section: str, after: str = "") -> Iterator[Point]:
        own = (one for paper in papers for one in paper.account if (one.section, one.after) == (section, after))
        return (Point(text) for one in own if (text := _Numbers(shown).fill(one.text)))

    controls = [card for card in cards if card.is_control and card.judgement.verdict != CANNOT_TELL]
    sections = {
        "What reproduces": _reproduced(with_verdict(HOLDS)),
        "What does not": (_point(card, f"It {card.verdict}.", *_against(card)) for card in with_verdict(FAILS)),
        "What is smaller than published": (_point(card, *card.notes) for card in with_verdict(OVERSTATED)),
        "Is it the smaller corpus?": passages("corpus"),
        "What depends on the reading": (_point(card, card.tallies, *_against(card)) for card in with_verdict(DEPENDS)),
        "What we cannot tell": _undecided(with_verdict(CANNOT_TELL)),
        "What our controls add": (
            Point(card.link + Markup(" ").join([f": {card.verdict}.", *card.notes])) for card in controls
        ),
        "Details that the papers leave out": passages("details"),
        f"Cells more than {FAR} points from the paper's": (
            point
            for name, scores in tables.items()
            if (far := _far_cells(scores, shown))
            for point in (Point(far), *passages("far", name))
        ),
    }
    return {heading: points for heading, found in sections.items() if (points := list(found))}


def _point(card: Card, *sentences: str) -> Point:
    return Point(card.link + Markup(" ").join([f" ({card.source}).", *sentences]))


def _reproduced(cards: list[Card]) -> Iterator[Point]:
    """Claims with the same source and notes share a point, so that the notes are read once."""
    alike: dict[tuple[str, ...], list[Card]] = {}
    for card in cards:
        alike.setdefault((card.source, *card.notes), []).append(card)
    for (source, *notes), own in alike.items():
        if notes and len(own) > 1:
            yield Point(Markup(" ").join([f"{source}. On each claim below:", *notes]), [card.link for card in own])
        else:
            yield from (_point(card, *notes) for card in own)


def _against(card: Card) -> Iterator[str]:
    for finding in card.judgement.findings:
        for one in (finding.comparisons[at] for at in finding.refuting[:1]):
            theirs = "" if one.theirs is None else f", and {published_text(one)} in the paper"
            ours = f"{card.effect(one)} ({card.interval(one)}) {finding.name}".strip()
            yield f"{one.description} is {ours}{theirs}."
    yield from card.notes


def _undecided(cards: list[Card]) -> Iterator[Point]:
    causes: dict[str, list[str]] = {}
    for card in cards:
        findings = card.judgement.findings
        if any(NOT_RUN in finding.outcomes for finding in findings):
            cause = "Some of their cells have not run"
        elif not all(finding.is_tested for finding in findings):
            cause = "Our cells do not test them"
        elif not all(one.faithful for one in card.judgement.comparisons):
            cause = "Their cells are reduced or have other settings than the paper's"
        elif all(finding.is_beyond_more_runs for finding in findings):
            cause = "The test sets are too small, so more runs would not help"
        else:
            cause = "The intervals are too wide"
        known = (
            f" ({one.name} it {qualified(one.verdict, one.comparisons)})"
            for one in findings
            if one.verdict != CANNOT_TELL
        )
        causes.setdefault(cause, []).append(card.link + "".join(known))
    return (Point(f"{cause}:", listed) for cause, listed in causes.items())


def span(values: Collection[float], decimals: int = 1) -> str:
    return " to ".join(dict.fromkeys(signed(end, decimals) for end in (min(values), max(values))))


def _gaps(display: Display) -> dict[Cell, float]:
    """Our score less the paper's, in points, for each cell that the paper has."""
    return {
        Cell((), line.row_id, entry.score, line.classifier): entry.points * (entry.number - entry.published)
        for line in display.sheet.lines
        for entry in line.scores
        if entry.published is not None and entry.number is not None
    }


def _far_cells(scores: Scores, shown: Mapping[str, Display]) -> str:
    """A table's cells that are far from the paper's, with the causes that any study can test."""
    table, sheet, gaps = published(scores.name), shown[scores.name].sheet, _gaps(shown[scores.name])
    far = [cell for cell, gap in gaps.items() if abs(gap) > FAR]
    if not (table and far) or table.twin_of:
        return ""

    def named(cell: Cell) -> Markup:
        found = shown_cell(shown, cell._replace(tables=(scores.name,)))
        return found.link(found.name)

    low, furthest = [cell for cell in far if gaps[cell] < 0], max(far, key=lambda cell: abs(gaps[cell]))
    text = link(sheet.anchor, sheet.title) + f": {len(far)} of {len(gaps)} cells, {len(low)} of them below. "
    text += Markup("The furthest is {}, at {}.").format(named(furthest), signed(gaps[furthest]))
    if low and isinstance(scores.table, ScoreTable):
        left = {}
        for cell in low:
            row = scores.table.row(cell.row)
            assert row
            covered = accuracy_covered(scores, row, scores.table.analogies[0], cell.score)
            if (gap := 100 * (covered - (table.number(cell.row, cell.score) or 0))) < -FAR:
                left[cell] = gap
        listed = Markup("; ").join(named(cell) + f" ({signed(gap)})" for cell, gap in left.items())
        text += f" Without the questions whose words our corpus lacks, {len(left)} would stay that low"
        text += ": " + listed + "." if 0 < len(left) <= MOST_NAMED else "."
    if low and table.with_less_text:
        numbers = _Numbers(shown)
        try:
            less, more = ([numbers.points(name, cell) for cell in low] for name in (table.with_less_text, scores.name))
        except KeyError:
            return text
        gains = [after - before for before, after in zip(less, more, strict=True)]
        text += f" From the small corpus to the large one, the low cells change by {span(gains)}."
    return text


class _QuotedCell(NamedTuple):
    """A cell in a passage. It prints as a link, and has `ours` and `theirs` as the table prints them."""

    cell: ShownCell

    @property
    def ours(self) -> float:
        return round(self.cell.entry.number or 0, self.cell.entry.decimals)

    @property
    def theirs(self) -> float:
        if self.cell.entry.published is None:
            raise KeyError(self.cell.name)
        return self.cell.entry.published

    def __html__(self) -> Markup:
        return self.cell.link()


@dataclass(frozen=True)
class _Numbers:
    """What a paper's passages can call. Each function raises KeyError if the study lacks its table or cell."""

    shown: Mapping[str, Display]

    def fill(self, template: str) -> Markup:
        functions = {"cell": self.cell, "link": self.link, "column": self.column, "gaps": self.gaps}
        try:
            text = jinja2.Template(template, autoescape=True).render(functions, span=span, signed=signed, FAR=FAR)
        except KeyError:
            return Markup()
        return Markup(" ".join(text.split()))

    def cell(self, table: str, row: str, score: str = "overall", classifier: str = "") -> _QuotedCell:
        return _QuotedCell(shown_cell(self.shown, Cell((table,), row, score, classifier)))

    def points(self, table: str, cell: Cell) -> float:
        entry = shown_cell(self.shown, cell._replace(tables=(table,))).entry
        return entry.points * (entry.number or 0)

    def link(self, table: str, text: str = "") -> Markup:
        sheet, theirs = self.shown[table].sheet, published(table)
        return link(sheet.anchor, text or (theirs.short_name if theirs else sheet.title))

    def column(self, table: str, score: str) -> str:
        """Each row's label with its score."""
        lines = self.shown[table].sheet.lines
        return "; ".join(
            f"{line.printed[0].text} {self.cell(table, line.row_id, score).cell.entry.text}" for line in lines
        )

    def gaps(self, table: str, rows: list[str], other: str = "", others: Sequence[str] = ()) -> list[float]:
        """Our scores less the paper's, in points, in these rows. Ours may be the `others` of an `other` table."""
        gaps, instead = _gaps(self.shown[table]), dict(zip(rows, others or rows, strict=True))
        if not set(rows) <= {cell.row for cell in gaps}:
            raise KeyError(rows)
        return [
            gap - self.points(table, cell) + self.points(other or table, cell._replace(row=instead[cell.row]))
            for cell, gap in gaps.items()
            if cell.row in rows
        ]
