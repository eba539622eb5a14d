"""What the report holds, and in which order."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from wordspace.reproduction.papers import Paper, paper_of, papers, published
from wordspace.reproduction.report.article import PLOT, Block, Study, article
from wordspace.reproduction.report.cards import RULE, Card
from wordspace.reproduction.report.charts import Picture
from wordspace.reproduction.report.displays import Display, displays, marked_display
from wordspace.reproduction.report.explorer import explorer_data
from wordspace.reproduction.report.notes import BEYOND, NO_CORPUS, folder_of, trained_corpora
from wordspace.reproduction.report.settings_sheets import settings_sheets
from wordspace.reproduction.scores.stored import Scores
from wordspace.reproduction.studies.loading import Heading
from wordspace.reproduction.verdicts.judging import borrowed_seed_spread, judge

CLAIMS_LEAD = (
    "Each claim is a set of comparisons, whose 95% intervals are for it, against it or unclear. A claim opens to its "
    "comparisons, and each of those links to the table cells behind it."
)


class Item(NamedTuple):
    display: Display
    table: str = ""  # its name, if it is one of the study's
    folded: bool = True  # on the page, until it is asked for
    short_name: str = ""  # in the contents, which leave out an item with none


@dataclass(frozen=True)
class Part:
    anchor: str
    title: str
    lead: str = ""
    cards: Sequence[Card] = ()
    items: list[Item] = field(default_factory=list)

    @property
    def card_groups(self) -> dict[tuple[str, str], list[Card]]:
        """The cards under each paper's anchor and heading. A study's own have neither."""
        groups: dict[tuple[str, str], list[Card]] = {}
        for card in self.cards:
            name = (f"{self.anchor}-{card.paper.key}", f"On {card.paper.name} et al.") if card.paper else ("", "")
            groups.setdefault(name, []).append(card)
        return groups

    @property
    def contents(self) -> Iterator[tuple[str, str]]:
        """The anchor and the name of each entry in the contents."""
        yield from (group for group in self.card_groups if all(group))
        for item in self.items:
            if item.short_name:
                yield item.display.sheet.anchor, item.short_name
            yield from ((one.anchor, one.name_in_paper) for one in item.display.pictures if one.name_in_paper)


@dataclass(frozen=True)
class Outline:
    study: Heading
    papers: Sequence[Paper]
    corpora: str
    not_run: Sequence[str]
    outdated: str  # a sentence, if any table is out of date
    is_trial: bool
    rule: Sequence[str]
    article: Sequence[Block]
    explorer: dict[str, Any] | None
    parts: Sequence[Part]

    @property
    def displays(self) -> list[Display]:
        return [item.display for part in self.parts for item in part.items]

    @property
    def pictures(self) -> list[Picture]:
        plots = [one for one in self.article if isinstance(one, Picture) and one.stem == PLOT]
        return [*plots, *(one for display in self.displays for one in display.pictures)]

    @property
    def cards(self) -> list[Card]:
        return [card for part in self.parts for card in part.cards]


def outline(study: Heading, tables: Mapping[str, Scores], outdated: Mapping[str, Sequence[str]]) -> Outline:
    cited = [paper for paper in papers() if any(paper_of(name) is paper for name in tables)]
    claims: list[Any] = [(paper, claim) for paper in cited for claim in paper.claims.values()]
    claims.sort(key=lambda one: not one[1].source)  # our controls follow the papers' claims
    claims = [(None, claim) for claim in study.claims.values()] + claims
    judged = [(paper, judge(claim, tables)) for paper, claim in claims]
    shown = displays(tables, (one for _, judgement in judged for one in judgement.comparisons))
    shown = {name: marked_display(display, outdated.get(name, ())) for name, display in shown.items()}
    cards = [Card(number, *one, shown) for number, one in enumerate(judged, 1)]
    parts = {
        part.anchor: part
        for part in (
            Part("claims", "This study's claims", CLAIMS_LEAD, [card for card in cards if not card.paper]),
            Part("article", "What we found"),
            Part(
                "verdicts",
                "The papers' claims",
                CLAIMS_LEAD,
                [one for one in cards if one.paper and not one.is_control],
            ),
            Part("tables", "The papers' tables and figures", "Our numbers, each beside the paper's."),
            Part("study", "This study's tables and figures"),
            Part("explorer", "Any word's context profile"),
            Part(
                "controls",
                "Our controls",
                "These questions and tables are ours. The papers do not have them.",
                [card for card in cards if card.is_control],
            ),
            Part(BEYOND, "Beyond the papers", "Experiments of our own, which test no claim."),
            Part("rule", "How a verdict is reached"),
        )
    }
    for name, scores in tables.items():
        anchor, item = _filed(name, shown[name])
        settings = (marked_display(Display(sheet), outdated.get(name, ())) for sheet in settings_sheets(scores))
        parts[anchor].items.extend([*map(Item, settings), item])
    corpora, stale = _corpora(tables, shown), sum(display.outdated for display in shown.values())
    warning = f"Out of date: {stale} of the {len(shown)} tables, as the notes of each explain." if stale else ""
    rule = [*RULE, *(text for paper in cited for text in paper.caveats), *_seed_notes(cards, tables)] if cards else []
    is_trial = _is_trial(shown)
    blocks, explorer = article(Study(tables, shown, cards), is_trial, f"{corpora} {warning}"), explorer_data(tables)
    filled = {"article": blocks, "explorer": explorer, "rule": rule}
    return Outline(
        study,
        cited,
        corpora,
        [name for name in study.tables if name not in tables],
        warning,
        is_trial,
        rule,
        blocks,
        explorer,
        [part for part in parts.values() if part.cards or part.items or filled.get(part.anchor)],
    )


def _is_trial(shown: Mapping[str, Display]) -> bool:
    """Whether most of the papers' rows are reduced. A reader must learn why before meeting their scores."""
    reduced = [line.reduced for name in filter(published, shown) for line in shown[name].sheet.lines]
    return 2 * sum(reduced) > len(reduced)


def _filed(name: str, display: Display) -> tuple[str, Item]:
    """The anchor of the part that a table belongs to, and how it stands there."""
    paper, table = paper_of(name), published(name)
    if paper and table and not table.twin_of:
        return "tables", Item(display, name, folded=False, short_name=f"{paper.name}, {table.short_name}")
    if folder_of(name):
        return "tables" if table else "controls" if paper else BEYOND, Item(display, name)
    return "study", Item(display, name, folded=False, short_name=display.sheet.title)


def _corpora(tables: Mapping[str, Scores], shown: Mapping[str, Display]) -> str:
    """Each corpus that the study trains on, under the name that titles and claims give it, beside the papers'."""
    versions: dict[str, dict[str, None]] = {}
    for table in sorted(tables, key=lambda one: shown[one].outdated):
        for key, name in trained_corpora(tables[table], tables[table].table.rows):
            versions.setdefault(key, {})[name] = None
    sentences, others = [], []
    for key, (name, *earlier) in versions.items():
        stands_for = (published(table) for table, scores in tables.items() if scores.table.corpus.key == key)
        theirs = " and ".join(dict.fromkeys(table.corpus for table in stands_for if table))
        label = f"The {key} corpus" if len(versions) > 1 else "Corpus"
        sentences.append(f"{label}: {name}" + (f", where the papers used {theirs}." if theirs else "."))
        others += [f"Some tables have another {key} corpus: {one}." for one in earlier]
    return " ".join([*sentences, *others]) or f"Corpus: {NO_CORPUS}."


def _seed_notes(cards: Sequence[Card], tables: Mapping[str, Scores]) -> Iterator[str]:
    lenders = {card.claim.seed_variance_from: card.claim for card in reversed(cards)}
    for name in filter(tables.__contains__, lenders):
        title = tables[name].table.title
        if spread := borrowed_seed_spread(lenders[name], tables):
            yield (
                f"A row with one seed takes the variance between seeds from “{title}”, where their standard deviation "
                f"is {100 * spread.variance**0.5:.2f} points."
            )
        else:
            yield f"“{title}” has one seed here, so the intervals for analogies leave the seed out."
