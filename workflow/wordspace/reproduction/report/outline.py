"""What the report holds, and in which order."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from wordspace.reproduction.config.claims import Claim
from wordspace.reproduction.papers import Paper, paper_of, papers, published
from wordspace.reproduction.report.article import Block, Facts, article
from wordspace.reproduction.report.cards import RULE, Card
from wordspace.reproduction.report.charts import Picture
from wordspace.reproduction.report.commits import tables_by_commit
from wordspace.reproduction.report.displays import Display, displays, with_origin
from wordspace.reproduction.report.explorer import explorer_data
from wordspace.reproduction.report.notes import BEYOND, NO_CORPUS, folder_of
from wordspace.reproduction.report.overview import overview
from wordspace.reproduction.report.readings import readings_display
from wordspace.reproduction.report.settings_sheets import settings_sheets
from wordspace.reproduction.scores.stored import Scores
from wordspace.reproduction.studies.loading import Heading
from wordspace.reproduction.verdicts.corpora import corpora_of
from wordspace.reproduction.verdicts.judging import borrowed_seed_spread, judge

README, APPENDIX, BEYOND_README = "README.md", "appendix.md", f"{BEYOND}/README.md"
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
    file: str = README  # the Markdown file that holds it
    cards: list[Card] = field(default_factory=list)
    displays: list[Display] = field(default_factory=list)

    @property
    def card_groups(self) -> dict[tuple[str, str], list[Card]]:
        """Group the cards by the anchor and the heading of their paper. For a study's own claims both are empty."""
        groups: dict[tuple[str, str], list[Card]] = {}
        for card in self.cards:
            paper = card.paper if self.anchor != "claims" else None
            name = (f"{self.anchor}-{paper.key}", f"On {paper.name} et al.") if paper else ("", "")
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
        claims = _claims(study, self.papers)
        judged = {key: judge(claim, tables) for key, (_, claim) in claims.items()}
        shown = displays(tables, (comparison for judgement in judged.values() for comparison in judgement.comparisons))
        shown = {name: with_origin(shown[name], tables[name], outdated.get(name, ())) for name in tables}
        cards = {key: Card(number, key, claims[key][0], judged[key], shown) for number, key in enumerate(claims, 1)}
        self.cards = list(cards.values())
        self.corpora = _corpora(tables, shown)
        self.tables_by_commit = tables_by_commit(tables)
        stale = sum(display.outdated for display in shown.values())
        warning = f"Out of date: {stale} of the {len(shown)} tables, as the notes of each explain."
        self.outdated = warning if stale else ""
        # Where most of the papers' rows are reduced, a reader must learn why before meeting their scores.
        reduced = [line.reduced for name in filter(published, shown) for line in shown[name].sheet.lines]
        self.is_trial = 2 * sum(reduced) > len(reduced)
        readings = list(filter(None, (readings_display(paper, tables, shown) for paper in self.papers)))
        plot = overview(self.papers, cards, _corpora({name: tables[name] for name in filter(published, tables)}, shown))
        plots = [replace(plot, small_print=self.outdated)] if plot else []
        self.pictures = [*plots, *(picture for own in (*shown.values(), *readings) for picture in own.pictures)]
        by_stem = {picture.stem: picture for picture in self.pictures}
        prose = article(study.article, Facts(tables, shown, cards), by_stem, is_complete=not not_run)
        self.article: Sequence[Block] = prose or plots
        self.explorer = explorer_data(tables)
        caveats = (text for paper in self.papers for text in paper.caveats)
        self.rule = [*RULE, *caveats, *_seed_notes(self.cards, tables)]
        parts = {part.anchor: part for part in _empty_parts(APPENDIX if prose else README)}
        for card in self.cards:
            parts[_part_of(card.paper, card.claim)].cards.append(card)
        for name, scores in tables.items():
            anchor, short_name = _filed(scores)
            settings = (with_origin(Display(own), scores, outdated.get(name, ())) for own in settings_sheets(scores))
            parts[anchor].displays.extend([*settings, replace(shown[name], table=name, short_name=short_name)])
        parts["readings"].displays.extend(readings)
        filled = {"article": self.article, "explorer": self.explorer, "rule": self.cards}
        self.parts = [part for part in parts.values() if part.cards or part.displays or filled.get(part.anchor)]
        self.displays = [display for part in self.parts for display in part.displays]
        self._untracked = set(self._untracked_files(parts["tables"].displays))

    def is_tracked(self, file: str) -> bool:
        """Say whether git holds a file of the report. Markdown links to no other, and a clone lacks them."""
        return self.study.tracked in ("nothing", "everything") or file not in self._untracked

    def _untracked_files(self, papers_own: Sequence[Display]) -> Iterator[str]:
        """Yield the further forms of all but the papers' own tables and figures. .gitignore has the same list."""
        opening = {block.stem for block in self.article if isinstance(block, Picture)}
        opening |= {f"{paper.key}/readings" for paper in self.papers}
        yield from ["index.html"] if self.study.tracked == "tables" else []
        for picture in self.pictures:
            if not picture.name_in_paper:
                suffixes = ["pdf", "figure.tex", *([] if picture.stem in opening else ["png"])]
                yield from (f"{picture.stem}.{suffix}" for suffix in suffixes)
        for display in self.displays:
            if display.sheet.stem not in {own.sheet.stem for own in papers_own}:
                yield from (f"{display.sheet.stem}.{suffix}" for suffix in ("md", "tex"))
                yield from (f"{own.stem}.csv" for own in display.listings if display.sheet.stem not in opening)


def _claims(study: Heading, cited: Sequence[Paper]) -> dict[str, tuple[Paper | None, Claim]]:
    """Return the claims by their keys, in the report's order. A paper's count only if the study has their tables."""
    found: dict[str, tuple[Paper | None, Claim]] = {key: (None, claim) for key, claim in study.claims.items()}
    for paper in cited:
        for key, claim in paper.claims.items():
            cells = (cell for difference in claim.differences() for cell in difference.cells)
            if all(set(cell.tables) & set(study.tables) for cell in cells):
                found[f"{paper.key}.{key}"] = paper, claim
    order = [part.anchor for part in _empty_parts(README)]
    return dict(sorted(found.items(), key=lambda item: order.index(_part_of(*item[1]))))


def _part_of(paper: Paper | None, claim: Claim) -> str:
    return "more-claims" if claim.appendix else "verdicts" if paper and claim.source else "claims"


def _empty_parts(file_of_own_tables: str) -> list[Part]:
    """Return all the parts that a report can have, in order."""
    return [
        Part("article", "What we found"),
        Part("claims", "This study's claims", CLAIMS_LEAD),
        Part("verdicts", "The papers' claims", CLAIMS_LEAD),
        Part("tables", "The papers' tables and figures", "Our numbers, each beside the paper's."),
        Part("readings", "What the unstated details do"),
        Part("explorer", "Any word's context profile"),
        Part("study", "This study's tables and figures", file=file_of_own_tables),
        Part("more-claims", "Appendix: further claims", CLAIMS_LEAD, APPENDIX),
        Part("controls", "Appendix: other readings, seeds and controls", file=APPENDIX),
        Part(BEYOND, "Beyond the papers", "Experiments of our own.", BEYOND_README),
        Part("rule", "How a verdict is reached", file=APPENDIX),
    ]


def _filed(scores: Scores) -> tuple[str, str]:
    """Return the anchor of the part that a table belongs to, and its name in the contents, if it is listed there."""
    paper, table = paper_of(scores.name), published(scores.name)
    if paper and table and not table.twin_of:
        return "tables", f"{paper.name}, {table.short_name}"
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
