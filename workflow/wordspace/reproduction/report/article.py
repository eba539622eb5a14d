"""Fill in papers/article.jinja. This module has the functions with which the template asks what a study found."""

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
from wordspace.reproduction.papers import FOLDER, built_in_papers, papers, published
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
    """A table's cell, which prints as a link. If the study lacks the cell, it is false and `ours` is NaN."""

    ours: float = nan
    theirs: float | None = None
    anchor: str = ""
    corpora: Corpora = {}
    form: str = "{:.1f}%"

    def __bool__(self) -> bool:
        return bool(self.anchor)

    def __html__(self) -> Markup:
        return link(self.anchor, self.form.format(self.ours).replace("-", "−"))

    @property
    def words(self) -> int:
        """Return the number of words in the largest corpus behind the cell."""
        return max((words for _, words in self.corpora), default=0)


class ReadingVerdict:
    """The verdict on a claim under one of its readings. Without a `finding`, every flag is false.

    `again` is the verdict under the same reading with another seed.
    """

    def __init__(self, finding: Finding | None = None, again: "ReadingVerdict | None" = None) -> None:
        self.comparisons = finding.comparisons if finding else ()
        self.ran = bool(finding and NOT_RUN not in finding.outcomes)
        self.verdict = finding.verdict if finding and (self.ran or finding.verdict != CANNOT_TELL) else None
        self.holds, self.fails = self.verdict == HOLDS, self.verdict == FAILS
        self.falls_short = self.verdict in (FAILS, OVERSTATED)
        self.is_untested = bool(self.ran and finding and not finding.is_tested)
        self.is_repeated = self.ran and not self.is_untested and bool(again and again.ran)
        self.changes_with_seed = self.is_repeated and bool(again and again.verdict != self.verdict)


class ClaimVerdict:
    """The verdicts on a claim under all its readings. Where it lacks a `first` or a `second`, that has not run."""

    def __init__(self, claim: Claim, card: Card | None, readings: Sequence[ReadingVerdict]) -> None:
        self.claim, self.card, self.readings = claim, card, readings
        self.first, self.second, *_ = *readings, ReadingVerdict(), ReadingVerdict()
        self.holds = bool(readings) and all(reading.holds for reading in readings)
        self.falls_short = bool(readings) and all(reading.falls_short for reading in readings)
        self.ever_fails = any(reading.fails for reading in readings)
        self.ran = any(reading.verdict for reading in readings)
        self.changes_with_seed = any(reading.changes_with_seed for reading in readings)

    def __call__(self, text: str = "") -> Markup:
        """Return a link to the claim, which shows `text` or else the claim's number."""
        assert self.card
        return link(self.card.anchor, text or str(self.card.number))

    def printed(self, comparison: Comparison) -> str:
        """Return an effect as its claim prints it, so that a reader who follows the link finds the same number."""
        assert self.card
        return self.card.effect(comparison).removeprefix("+")

    def effect(self, *names: str) -> list[Comparison | None]:
        """Find the one comparison whose cells have the rows, scores and classifiers in `names`.

        Return it under the first and the second reading, with None for a reading that has not run.
        """
        found = [{part for cell in difference.cells for part in cell[1:4]} for difference in self.claim.differences()]
        if len(places := [at for at, parts in enumerate(found) if parts >= set(names)]) != 1:
            raise ValueError(f"{len(places)} comparisons of “{self.claim.statement}” have {', '.join(names)}")
        return [reading.comparisons[places[0]] if reading.ran else None for reading in (self.first, self.second)]


@dataclass(frozen=True)
class Study:
    """A study's scores, tables and claims. The template calls its methods."""

    tables: Mapping[str, Scores]
    shown: Mapping[str, Display]
    cards: Sequence[Card]

    def claim(self, paper: str, key: str) -> ClaimVerdict:
        """Return the verdicts on the claim `key` of a `paper`.

        A reading counts only if its cells have the paper's settings, and the corpora of the first reading.
        """
        claim = {known.key: known for known in papers()}[paper].claims[key]
        card = next((card for card in self.cards if card.claim is claim), None)
        findings = card.judgement.findings if card else []

        def reading(finding: Finding | None, again: ReadingVerdict | None = None) -> ReadingVerdict:
            own = finding.comparisons if finding else ()
            cells = {cell for comparison in (*own, *findings[0].comparisons) for cell in comparison.cells}
            corpora = (corpora_of(self.tables[cell.tables[0]], cell.row) for cell in cells)
            counts = all(comparison.faithful for comparison in own) and agree(*corpora)
            return ReadingVerdict(finding if counts else None, again)

        return ClaimVerdict(claim, card, [reading(finding, reading(finding.other_seed)) for finding in findings])

    def cell(self, table: str, row: str, column: str = "overall", classifier: str = "", **settings: Any) -> Number:
        """Return a cell of a table, or a false `Number` if the study lacks it.

        `row` is a row's id, and `column` a score or a column of the CSV file. `settings` has, for a kind of model or
        classifier, the values that the table must have run with.
        """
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
        """Return how many points each score of these `tables` lies from the paper's. Reduced rows are left out."""
        lines = (line for name in tables if name in self.shown for line in self.shown[name].sheet.lines)
        scores = (entry for line in lines if not line.reduced for entry in line.scores)
        return [cell.points * abs((cell.number or 0) - cell.published) for cell in scores if cell.published is not None]

    def figure(self, table: str, classifier: str, data: str) -> tuple[Picture | None, Agreement | None]:
        """Return the figure of the θ that a `classifier` learned on `data`, and its agreement with the paper's."""
        for picture in self.shown[table].pictures if table in self.shown else ():
            if picture.learned_in and picture.learned_in[2:4] == (data, classifier):
                results = (result for _, result in profile_results(self.tables[table]))
                result = next(own for own in results if (own.classifier, own.data.key) == (classifier, data))
                return picture, agreement(self.tables[table], result)
        return None, None


def together(*numbers: Number) -> bool:
    """Return whether these cells exist and come from one version of each corpus."""
    return all(numbers) and agree(*(number.corpora for number in numbers))


def listed(verdicts: Sequence[ClaimVerdict]) -> Markup:
    """Return links to some claims, as in "claims 1, 2 and 5"."""
    *others, last = (verdict() for verdict in verdicts)
    return "claims " + Markup(", ").join(others) + " and " + last if others else "claim " + last


def plot(title: str, panels: Mapping[str, Mapping[str, Sequence[Comparison | None]]]) -> Picture | None:
    """Return the plot of some effects, given by panel and label. Return None if none of them has run."""
    ran = {name: {label: row for label, row in rows.items() if any(row)} for name, rows in panels.items()}
    ran = {name: rows for name, rows in ran.items() if rows}
    return Picture(PLOT, title, effect_chart(ran)) if ran else None


@cache
def _compiled(source: str, names: frozenset[str]) -> jinja2.Template:
    """Compile the template. Raise an error for a name outside `names`, even in a sentence that is not shown."""
    tree = JINJA.parse(source)
    own = {node.name for node in tree.find_all(jinja2.nodes.Name) if node.ctx == "store"}
    if unknown := jinja2.meta.find_undeclared_variables(tree) - names - own:
        raise jinja2.UndefinedError(f"{TEMPLATE.name}: unknown {', '.join(sorted(unknown))}")
    return JINJA.from_string(source)


def article(study: Study, is_trial: bool, small_print: str = "") -> list[Block]:
    """Return the article's headings, paragraphs and figures. A study with none of the papers' tables has none.

    `is_trial` says that most of the papers' rows are reduced. `small_print` is added to the figures' LaTeX captions.
    """
    cards, pictures = [card for card in study.cards if card.paper in built_in_papers()], list[Picture]()
    if not cards:
        return []
    functions = (study.claim, study.cell, study.gaps, study.figure, together, listed, plot, link)
    names = {
        **{function.__name__: function for function in functions},
        "show": lambda picture: pictures.append(replace(picture, small_print=small_print)) or "! ",  # type: ignore[func-returns-value]
        "is_trial": is_trial,
        "tables": list(study.tables),
        "outdated": [name for name, display in study.shown.items() if display.outdated],
        "is_mixed": not agree(*map(corpora_of, study.tables.values())),
        "departs": not all(comparison.faithful for card in cards for comparison in card.judgement.comparisons),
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
    """Split the filled template into blocks, leaving out any heading with nothing under it."""
    found = [" ".join(block.split()) for block in re.split(r"\n\s*\n", text) if block.strip()]
    for block, following in zip(found, [*found[1:], "# "], strict=False):
        if block.startswith("! "):
            yield replace(next(pictures), caption=Markup(block[2:]).striptags())
        elif not block.startswith("# "):
            yield Markup(f"<p>{block}</p>")
        elif not following.startswith("# "):
            yield Markup(f"<h3>{block[2:]}</h3>")
