"""What the report holds, and in which order."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from wordspace.reproduction.papers import paper_of, papers, published
from wordspace.reproduction.report.article import PLOT, Study, article
from wordspace.reproduction.report.cards import RULE, Card
from wordspace.reproduction.report.charts import Picture
from wordspace.reproduction.report.commits import tables_by_commit
from wordspace.reproduction.report.displays import Display, displays, with_origin
from wordspace.reproduction.report.explorer import explorer_data
from wordspace.reproduction.report.notes import BEYOND, NO_CORPUS, folder_of
from wordspace.reproduction.report.settings_sheets import settings_sheets
from wordspace.reproduction.scores.stored import Scores
from wordspace.reproduction.studies.loading import Heading
from wordspace.reproduction.verdicts.corpora import corpora_of
from wordspace.reproduction.verdicts.judging import borrowed_seed_spread, judge

CLAIMS_LEAD = (
    "Each claim is a set of comparisons, whose 95% intervals are for it, against it or unclear. A claim opens to its "
    "comparisons, and each of those links to the table cells behind it."
)


@dataclass(frozen=True)
class Part:
    """A section of the report, with its claims and its tables."""

    anchor: str
    title: str
    lead: str = ""
    cards: list[Card] = field(default_factory=list)
    displays: list[Display] = field(default_factory=list)

    @property
    def card_groups(self) -> dict[tuple[str, str], list[Card]]:
        """Group the cards by the anchor and the heading of their paper. For a study's own claims both are empty."""
        groups: dict[tuple[str, str], list[Card]] = {}
        for card in self.cards:
            name = (f"{self.anchor}-{card.paper.key}", f"On {card.paper.name} et al.") if card.paper else ("", "")
            groups.setdefault(name, []).append(card)
        return groups

    @property
    def contents(self) -> Iterator[tuple[str, str]]:
        """Yield the anchor and the name of each entry in the contents."""
        yield from (group for group in self.card_groups if all(group))
        for display in self.displays:
            if display.short_name:
                yield display.sheet.anchor, display.short_name
            yield from ((figure.anchor, figure.name_in_paper) for figure in display.pictures if figure.name_in_paper)


class Outline:
    """Everything that the page and the Markdown files show. The arguments are those of `write_report`."""

    def __init__(self, study: Heading, tables: Mapping[str, Scores], outdated: Mapping[str, Sequence[str]]) -> None:
        self.study = study
        not_run = [name for name in study.tables if name not in tables]
        lists = {"This run overrides": study.overrides, "Not run yet": not_run}
        self.remarks = [f"{subject}: {', '.join(names)}." for subject, names in lists.items() if names]
        self.papers = [paper for paper in papers() if any(paper_of(name) is paper for name in tables)]
        theirs = [(paper, judge(claim, tables)) for paper in self.papers for claim in paper.claims.values()]
        theirs.sort(key=lambda pair: not pair[1].claim.source)  # our controls come last
        judged = [*((None, judge(claim, tables)) for claim in study.claims.values()), *theirs]
        shown = displays(tables, (comparison for _, judgement in judged for comparison in judgement.comparisons))
        shown = {name: with_origin(shown[name], tables[name], outdated.get(name, ())) for name in tables}
        self.cards = [Card(number, paper, judgement, shown) for number, (paper, judgement) in enumerate(judged, 1)]
        self.corpora = _corpora(tables, shown)
        self.tables_by_commit = tables_by_commit(tables)
        stale = sum(display.outdated for display in shown.values())
        warning = f"Out of date: {stale} of the {len(shown)} tables, as the notes of each explain."
        self.outdated = warning if stale else ""
        # Where most of the papers' rows are reduced, a reader must learn why before meeting their scores.
        reduced = [line.reduced for name in filter(published, shown) for line in shown[name].sheet.lines]
        self.is_trial = 2 * sum(reduced) > len(reduced)
        self.article = article(Study(tables, shown, self.cards), self.is_trial, f"{self.corpora} {self.outdated}")
        self.explorer = explorer_data(tables)
        caveats = (text for paper in self.papers for text in paper.caveats)
        self.rule = [*RULE, *caveats, *_seed_notes(self.cards, tables)]
        parts = {part.anchor: part for part in _empty_parts()}
        for card in self.cards:
            of_paper = "verdicts" if card.claim.source else "controls"  # a claim with no source is a question of ours
            parts[of_paper if card.paper else "claims"].cards.append(card)
        for name, scores in tables.items():
            anchor, short_name = _filed(scores)
            settings = (with_origin(Display(own), scores, outdated.get(name, ())) for own in settings_sheets(scores))
            parts[anchor].displays.extend([*settings, replace(shown[name], table=name, short_name=short_name)])
        filled = {"article": self.article, "explorer": self.explorer, "rule": self.cards}
        self.parts = [part for part in parts.values() if part.cards or part.displays or filled.get(part.anchor)]
        self.displays = [display for part in self.parts for display in part.displays]
        plots = [block for block in self.article if isinstance(block, Picture) and block.stem == PLOT]
        self.pictures = [*plots, *(picture for display in self.displays for picture in display.pictures)]


def _empty_parts() -> list[Part]:
    """Return all the parts that a report can have, in order."""
    return [
        Part("claims", "This study's claims", CLAIMS_LEAD),
        Part("article", "What we found"),
        Part("verdicts", "The papers' claims", CLAIMS_LEAD),
        Part("tables", "The papers' tables and figures", "Our numbers, each beside the paper's."),
        Part("study", "This study's tables and figures"),
        Part("explorer", "Any word's context profile"),
        Part("controls", "Our controls", "These questions and tables are ours. The papers do not have them."),
        Part(BEYOND, "Beyond the papers", "Experiments of our own, which test no claim."),
        Part("rule", "How a verdict is reached"),
    ]


def _filed(scores: Scores) -> tuple[str, str]:
    """Return the anchor of the part that a table belongs to, and its name in the contents, if it is listed there."""
    paper, table = paper_of(scores.name), published(scores.name)
    if paper and table:
        return "tables", "" if table.twin_of else f"{paper.name}, {table.short_name}"
    if folder_of(scores.name):
        return "controls" if paper else BEYOND, ""
    return "study", scores.table.title


def _corpora(tables: Mapping[str, Scores], shown: Mapping[str, Display]) -> str:
    """Return the sentences that name each corpus that the study trains on, beside the papers'."""
    versions: dict[str, dict[str, None]] = {}
    for table in sorted(tables, key=lambda name: shown[name].outdated):
        for (key, _), name in corpora_of(tables[table]).items():
            versions.setdefault(key, {})[name] = None
    sentences, others = [], []
    for key, (name, *earlier) in versions.items():
        stands_for = (published(table) for table, scores in tables.items() if scores.table.corpus.key == key)
        theirs = " and ".join(dict.fromkeys(table.corpus for table in stands_for if table))
        label = f"The {key} corpus" if len(versions) > 1 else "Corpus"
        sentences.append(f"{label}: {name}" + (f", where the papers used {theirs}." if theirs else "."))
        others += [f"Some tables have another {key} corpus: {other}." for other in earlier]
    return " ".join([*sentences, *others]) or f"Corpus: {NO_CORPUS}."


def _seed_notes(cards: Sequence[Card], tables: Mapping[str, Scores]) -> Iterator[str]:
    """Yield a sentence for each table that lends its variance between seeds to rows with one seed."""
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
