"""Fill in the numbers of a study's article, and refuse to draw it if a verdict that it describes has changed."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from jinja2 import StrictUndefined, TemplateError
from jinja2.sandbox import SandboxedEnvironment
from markupsafe import Markup

from wordspace.errors import WordspaceError
from wordspace.reproduction.report.cards import Card, published_text
from wordspace.reproduction.report.charts import Picture
from wordspace.reproduction.report.displays import Display, link
from wordspace.reproduction.report.paper_profiles import agreement
from wordspace.reproduction.report.sheet import number_text
from wordspace.reproduction.scores.stored import Scores
from wordspace.reproduction.tables.kinds.sentiment.drawing import profile_results
from wordspace.reproduction.verdicts.corpora import corpora_of
from wordspace.validation import choose

# The text comes with a folder of results, which may be somebody else's.
JINJA = SandboxedEnvironment(autoescape=True, undefined=StrictUndefined)
Block = Markup | Picture


@dataclass(frozen=True)
class Facts:
    """What a study has found. An article calls these methods by their names, as docs/report.md shows."""

    tables: Mapping[str, Scores]
    shown: Mapping[str, Display]
    cards: Mapping[str, Card]

    def claim(self, key: str, verdict: str, text: str) -> Markup:
        """Return a link to a claim, which must have this `verdict`."""
        card = choose("claim", key, self.cards)
        if card.judgement.verdict != verdict:
            raise ValueError(f"it takes the verdict on {key} for “{verdict}”, and that is “{card.judgement.verdict}”")
        return link(card.anchor, text)

    def count(self, verdict: str = "", expected: int | None = None) -> int:
        """Count the papers' claims, or those with a `verdict`. An article that names them all gives their number."""
        theirs = [card.judgement.verdict for card in self.cards.values() if card.paper and card.claim.source]
        found = theirs.count(verdict) if verdict else len(theirs)
        if expected not in (None, found):
            raise ValueError(f"it describes {expected} claims with the verdict “{verdict}”, and there are {found}")
        return found

    def effect(self, key: str, *names: str) -> str:
        """Print one comparison of a claim with its interval, as the claim does. `names` tell it from the others."""
        card = choose("claim", key, self.cards)
        first, *_ = card.comparison(*names)
        unit = " points" if first.unit == "points" else ""
        theirs = "" if first.theirs is None else f"; paper: {published_text(first).removeprefix('+')}"
        return f"{card.effect(first).removeprefix('+')}{unit} ({card.interval(first).replace('+', '')}{theirs})"

    def cell(self, table: str, row: str, score: str = "overall", classifier: str = "", papers: bool = False) -> Markup:
        """Return a link that shows a cell's number, or with `papers` the paper's. An accuracy is in percent."""
        sheet = choose("table", table, self.shown).sheet
        line, column = sheet.find(row, score, classifier)
        entry = sheet.lines[line].printed[column]
        if (number := entry.published if papers else entry.number) is None:
            raise ValueError(f"{table} has no such number for {row}")
        percent = f"{entry.points * number:g}%" if papers else f"{entry.points * number:.1f}%"
        text = percent if entry.possible[0] >= 0 else f"{number:g}" if papers else entry.text
        return link(sheet.anchor_at(line, column), text)

    def table(self, name: str, text: str) -> Markup:
        """Return a link to a table."""
        return link(choose("table", name, self.shown).sheet.anchor, text)

    def millions(self, table: str) -> str:
        """Print how many million words a table's largest corpus has."""
        return f"{max(words for _, words in corpora_of(choose('table', table, self.tables))) / 1e6:.0f}"

    def profiles(self, table: str, measure: str, decimals: int = 2) -> str:
        """Print a measure of how far the first figure of a table's θ agrees with the paper's."""
        scores = choose("table", table, self.tables)
        return number_text(getattr(agreement(scores, next(profile_results(scores))[1]), measure), decimals)


def article(text: str, facts: Facts, pictures: Mapping[str, Picture], is_complete: bool) -> list[Block]:
    """Return the article's headings, paragraphs and figures. `pictures` are those that it may show, by their stems.

    A study that is not `is_complete` may lack what the text rests on, and then has no article.
    """
    functions = {name: getattr(facts, name) for name in vars(Facts) if not name.startswith("_")}
    try:
        return list(_blocks(JINJA.from_string(text).render(functions), pictures))
    except (TemplateError, ValueError, LookupError, TypeError, AttributeError) as error:
        if is_complete:
            raise WordspaceError(f"the study's article no longer fits its results: {error}; rewrite it") from None
        return []


def _blocks(text: str, pictures: Mapping[str, Picture]) -> Iterator[Block]:
    """Split the filled text at its empty lines. Of its tags only the links are kept, and Markdown's bold is read."""
    for block in (" ".join(block.split()) for block in re.split(r"\n\s*\n", text) if block.strip()):
        if figure := re.fullmatch(r"!\[(.*)\]\((.+)\)", block):
            picture = choose("figure", figure[2], pictures)
            yield replace(picture, caption=f"{Markup(figure[1]).striptags()} {picture.caption}".strip())
            continue
        marked = re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", re.sub(r'<(?!a href="#[\w.-]+">|/a>)', "&lt;", block))
        yield Markup(f"<h3>{marked[2:]}</h3>" if marked.startswith("# ") else f"<p>{marked}</p>")
