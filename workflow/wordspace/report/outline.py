"""What the report holds, and in which order. The page and the Markdown files are both set from this."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from wordspace.report.account import Section, account
from wordspace.report.claims.audit import Audit, audit
from wordspace.report.claims.cards import Card, cards
from wordspace.report.claims.cells import Cells
from wordspace.report.claims.verdicts import CANNOT_TELL, DEPENDS, FAILS, HOLDS
from wordspace.report.displays import Display, displays, is_the_papers, short_name
from wordspace.report.exhibits import Picture
from wordspace.report.explorer import explorer_data
from wordspace.report.glossary import Term, terms_in
from wordspace.report.grid import Link, plain
from wordspace.report.notes import corpus_name
from wordspace.report.overview import overview
from wordspace.report.papers import CITATIONS, Citation
from wordspace.report.published import AS_WRITTEN, published
from wordspace.report.settings_sheets import settings_sheets
from wordspace.report.sheet import Sheet
from wordspace.study.config import Heading
from wordspace.study.scores import BEYOND, Scores

ACCOUNT, EXPLORER, RULE = "account", "explorer", "rule"
CLAIMS_LEAD = (
    "Each claim is a set of comparisons, whose 95% intervals are for it, against it or unclear. A claim opens to its "
    "comparisons, and each of those links to the table cells behind it."
)
TABLES_LEAD = "Our numbers, each beside the paper's."
CONTROLS_LEAD = "These questions and tables are ours. The papers do not have them."


class Item(NamedTuple):
    display: Display
    folded: bool = True  # on the page, until it is asked for
    short_name: str = ""  # in the contents, which leave out an item with none


@dataclass(frozen=True)
class Part:
    anchor: str
    title: str
    lead: str = ""
    cards: list[Card] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)

    @property
    def cards_by_paper(self) -> dict[str, list[Card]]:
        papers = dict.fromkeys(card.claim.paper for card in self.cards)
        return {paper: [card for card in self.cards if card.claim.paper == paper] for paper in papers}

    @property
    def links(self) -> Iterator[Link]:
        for paper in self.cards_by_paper:
            yield Link(f"On {paper} et al.", f"{self.anchor}-{paper.lower()}")
        for item in self.items:
            if item.short_name:
                yield Link(item.short_name, item.display.sheet.anchor)
            yield from (Link("Norlund, Figure 1", one.anchor) for one in item.display.pictures if one.of_the_paper)


@dataclass(frozen=True)
class Outline:
    title: str
    about: str
    lean: bool  # git holds neither the page nor any figure but the papers' own
    citations: list[Citation]
    corpora: str
    overview: Picture | None
    audit: Audit | None
    account: list[Section]
    explorer: dict[str, Any] | None
    parts: list[Part]

    @property
    def displays(self) -> list[Display]:
        return [item.display for part in self.parts for item in part.items]

    @property
    def cards(self) -> list[Card]:
        return [card for part in self.parts for card in part.cards]

    @property
    def lead(self) -> str:
        return "A reproduction of two papers on word vectors, from raw text to tables:" if self.citations else ""

    @property
    def tally(self) -> str:
        verdicts = [card.verdict for card in self.cards if not card.is_ours]
        counts = "; ".join(f"{verdicts.count(verdict)} “{verdict}”" for verdict in sorted(set(verdicts), key=_rank))
        return f"Verdicts on the papers' {len(verdicts)} claims: {counts}." if verdicts else ""

    @property
    def opening_terms(self) -> list[Term]:
        points = (plain(point) for section in self.account for point in section.texts)
        return terms_in(*(paper.subject for paper in self.citations), self.corpora, *points)

    @property
    def explorer_terms(self) -> list[Term]:
        return terms_in("PAR-RI θ", *(panel["name"] for panel in (self.explorer or {}).get("panels", ())))

    def cards_on(self, display: Display) -> list[Card]:
        own = {entry.anchor for row in display.sheet.grid.rows for entry in row}
        return [card for card in self.cards if own & card.targets]


def _rank(verdict: str) -> tuple[int, str]:
    return (HOLDS, FAILS, DEPENDS, CANNOT_TELL).index(verdict.split(",")[0]), verdict


def _about(study: Heading, tables: Mapping[str, Scores]) -> str:
    missing = [name for name in study.tables if name not in tables]
    sentences = [
        study.about,
        f"This run overrides: {', '.join(study.overrides)}." if study.overrides else "",
        f"Not run yet: {', '.join(missing)}." if missing else "",
    ]
    return " ".join(filter(None, sentences))


def _corpora(tables: Mapping[str, Scores]) -> str:
    ours = dict.fromkeys(corpus_name(scores, [row]) for scores in tables.values() for row in scores.table.rows)
    theirs = dict.fromkeys(filter(None, (published("corpus", name) for name in tables)))
    return (
        f"{'Corpora' if len(ours) > 1 else 'Corpus'}: {'; '.join(ours)}."
        + f" The papers used: {'; '.join(theirs)}." * bool(theirs)
    )


def _items(scores: Scores, display: Display) -> Iterator[tuple[str, Item]]:
    """With the anchor of the part that each belongs to."""
    if is_the_papers(scores.name):
        twin, name = scores.name.endswith(AS_WRITTEN), f"{str(scores.part).capitalize()}, {short_name(scores.name)}"
        part, item = "tables", Item(display, folded=twin, short_name="" if twin else name)
    elif scores.part:
        part, item = BEYOND if scores.part == BEYOND else "controls", Item(display)
    else:
        part, item = "study", Item(display, folded=False, short_name=scores.table.title)
    yield from ((part, Item(Display(sheet))) for sheet in settings_sheets(scores))
    yield part, item
    yield from ((part, Item(Display(one), item.folded)) for one in display.exhibits if isinstance(one, Sheet))


def outline(study: Heading, tables: Mapping[str, Scores]) -> Outline:
    verdicts = audit(tables)
    shown = displays(tables, verdicts.claims if verdicts else [])
    sheets = {name: display.sheet for name, display in shown.items()}
    pictures = (picture for display in shown.values() for picture in display.pictures)
    cells = Cells(sheets, {one.learned_in: Link("figure", one.anchor, one.title) for one in pictures if one.learned_in})
    claims = cards(verdicts.claims, cells) if verdicts else []
    items: dict[str, list[Item]] = {"tables": [], "controls": [], BEYOND: [], "study": []}
    for part, item in (one for name, scores in tables.items() for one in _items(scores, shown[name])):
        items[part].append(item)
    sections, explorer = account(tables, claims, cells) if claims else [], explorer_data(tables)
    parts = [
        Part(ACCOUNT, "In five minutes"),
        Part("verdicts", "The papers' claims", CLAIMS_LEAD, [card for card in claims if not card.is_ours]),
        Part("tables", "The papers' tables and figures", TABLES_LEAD, items=items["tables"]),
        Part("study", "This study's tables and figures", items=items["study"]),
        Part(EXPLORER, "Any word's context profile"),
        Part("controls", "Our controls", CONTROLS_LEAD, [card for card in claims if card.is_ours], items["controls"]),
        Part(BEYOND, "Beyond the papers", "Experiments of our own, which test no claim.", items=items[BEYOND]),
        Part(RULE, "How a verdict is reached"),
    ]
    filled = {ACCOUNT: sections, EXPLORER: explorer, RULE: verdicts}
    corpora = _corpora(tables)
    return Outline(
        study.title,
        _about(study, tables),
        study.tracked == "tables",
        list(CITATIONS) if any(scores.of_a_paper for scores in tables.values()) else [],
        corpora,
        overview(sheets, corpora),
        verdicts,
        sections,
        explorer,
        [part for part in parts if part.cards or part.items or filled.get(part.anchor)],
    )
