"""The report as Markdown files, with the page's structure."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from wordspace.report.claims.cards import Card
from wordspace.report.displays import Display
from wordspace.report.exhibits import Picture
from wordspace.report.grid import Entry, Grid, Link, Text
from wordspace.report.markdown import (
    bullets,
    document,
    heading,
    linked,
    markdown_text,
    sheet_blocks,
    table,
    target,
    terms,
)
from wordspace.report.outline import ACCOUNT, EXPLORER, RULE, Outline, Part
from wordspace.study.scores import BEYOND

README, CLAIMS, BEYOND_PAGE = "README.md", "claims.md", "beyond/README.md"
FILES = {"CSV": "csv", "LaTeX": "tex"}


def table_page(display: Display) -> str:
    title = f"### {markdown_text(display.sheet.title)}"
    return document([title, *sheet_blocks(display.sheet), terms(display.labels, display.terms)])


def markdown_pages(outline: Outline) -> dict[str, str]:
    """By their file names."""
    pages = {README: _Page(outline, README).readme()}
    if outline.audit:
        pages[CLAIMS] = _Page(outline, CLAIMS).claims()
        pages["account.md"] = _Page(outline, "account.md").account()
    for part in outline.parts:
        if part.anchor == BEYOND:
            pages[BEYOND_PAGE] = _Page(outline, BEYOND_PAGE).beyond(part)
    return {name: document(blocks) for name, blocks in pages.items()}


@dataclass(frozen=True)
class _Page:
    outline: Outline
    name: str

    @cached_property
    def cited(self) -> set[str]:
        in_account = (part for section in self.outline.account for point in section.texts for part in point)
        anchors = {part.anchor for part in in_account if isinstance(part, Link)}
        return anchors.union(*(card.targets for card in self.outline.cards))

    @cached_property
    def elsewhere(self) -> dict[str, str]:
        """The addresses of all that README.md lacks. For a figure that git does not hold, that is its table."""
        found = {card.anchor: f"{CLAIMS}#{card.anchor}" for card in self.outline.cards}
        for display in self.outline.displays:
            found |= {one.anchor: f"{README}#{display.sheet.anchor}" for one in display.pictures if not self.holds(one)}
        return found

    def holds(self, picture: Picture) -> bool:
        return picture.of_the_paper or not self.outline.lean

    def address(self, anchor: str) -> str:
        return self.elsewhere.get(anchor, f"{README}#{anchor}").removeprefix(self.name)

    def text(self, text: Text) -> str:
        return linked(text, self.address)

    def opening(self) -> Iterator[str]:
        yield f"# {markdown_text(self.outline.title)}"
        yield self.outline.lead
        yield bullets(
            f"**{one.subject}.** {one.authors} ({one.year}). [{one.title}]({one.address}). *{one.venue}*, {one.pages}."
            for one in self.outline.citations
        )
        yield markdown_text(self.outline.corpora)
        yield markdown_text(self.outline.about)

    def readme(self) -> Iterator[str]:
        outline = self.outline
        yield from self.opening()
        yield from self.picture(outline.overview) if outline.overview else ()
        yield markdown_text(outline.tally)
        one_file = "A run also writes index.html," if outline.lean else "[index.html](index.html) is"
        yield f"{one_file} this report in one file. [provenance.json](provenance.json) says how it was made."
        yield "**Contents**"
        yield bullets(
            ": ".join(
                filter(
                    None,
                    [self.text([Link(part.title, part.anchor)]), " · ".join(self.text([link]) for link in part.links)],
                )
            )
            for part in outline.parts
        )
        for part in outline.parts:
            yield heading(2, part.title, part.anchor)
            yield part.lead
            yield from self.part(part)

    def part(self, part: Part) -> Iterator[str]:
        if part.anchor == ACCOUNT:
            yield from self.sections(level=3)
        elif part.anchor == EXPLORER:
            page = "index.html, which a run writes," if self.outline.lean else "[index.html](index.html#explorer)"
            yield f"The explorer in {page} draws θ for any words of the sentiment task."
        elif part.anchor == RULE and self.outline.audit:
            yield bullets(map(markdown_text, self.outline.audit.rule))
        elif part.anchor == BEYOND:
            sheets = (item.display.sheet for item in part.items)
            yield bullets(f"[{markdown_text(sheet.title)}]({BEYOND_PAGE}#{sheet.anchor})" for sheet in sheets)
        else:
            yield from self.verdicts(part)
            for item in part.items:
                yield from self.display(item.display)

    def sections(self, level: int) -> Iterator[str]:
        for section in self.outline.account:
            yield f"{'#' * level} {section.heading}"
            yield bullets("\n  - ".join(map(self.text, [point.text, *point.claims])) for point in section.points)
        yield terms(self.outline.opening_terms)

    def verdicts(self, part: Part) -> Iterator[str]:
        for paper, cards in part.cards_by_paper.items():
            yield heading(3, f"On {paper} et al.", f"{part.anchor}-{paper.lower()}")
            rows = [
                [
                    Entry([text])
                    for text in (card.link, card.claim.source, card.verdict, card.tallies, " ".join(card.notes))
                ]
                for card in cards
            ]
            yield table(Grid(["Claim", "Source", "Verdict", "Comparisons", "Notes"], rows, 5), self.address)
            yield terms(list(dict.fromkeys(term for card in cards for term in card.terms)))

    def display(self, display: Display) -> Iterator[str]:
        sheet = display.sheet
        yield heading(3, sheet.title, sheet.anchor)
        yield from sheet_blocks(sheet, self.cited)
        yield terms(display.labels, display.terms)
        claims = ", ".join(self.text([Link(str(card.number), card.anchor)]) for card in self.outline.cards_on(display))
        files = ", ".join(f"[{name}]({self.root}{sheet.stem}.{suffix})" for name, suffix in FILES.items())
        yield f"Claims that rest on it: {claims}. " * bool(claims) + f"As a file: {files}."
        for picture in display.pictures:
            yield from self.picture(picture)

    @property
    def root(self) -> str:
        return "../" * self.name.count("/")

    def picture(self, picture: Picture) -> Iterator[str]:
        """Its title and caption are drawn in it."""
        if self.holds(picture):
            yield f"{target(picture.anchor)}\n\n![{markdown_text(picture.title)}]({self.root}{picture.file})"

    def account(self) -> Iterator[str]:
        yield from self.opening()
        yield from self.sections(level=2)

    def claims(self) -> Iterator[str]:
        yield from self.opening()
        rule = self.text([Link("How a verdict is reached", RULE)])
        yield f"Every comparison behind the verdicts. See also: {rule}, and the same in [claims.csv](claims.csv)."
        for part in (part for part in self.outline.parts if part.cards):
            yield heading(2, part.title, part.anchor)
            for card in part.cards:
                yield from self.card(card)

    def card(self, card: Card) -> Iterator[str]:
        yield heading(3, f"Claim {card.number}. {card.claim.statement}", card.anchor)
        yield f"**{card.verdict.capitalize()}** ({card.claim.source}). {card.test}"
        yield bullets(map(markdown_text, card.notes))
        for reading in card.readings:
            yield markdown_text(f"{reading.summary}.")
            yield table(reading.grid, self.address)
        yield terms(card.terms)

    def beyond(self, part: Part) -> Iterator[str]:
        yield f"# {part.title}"
        yield f"{part.lead} They are part of [{markdown_text(self.outline.title)}](../{README})."
        yield markdown_text(self.outline.about)
        sheets = (item.display.sheet for item in part.items)
        yield bullets(f"[{markdown_text(sheet.title)}](#{sheet.anchor})" for sheet in sheets)
        for item in part.items:
            yield from self.display(item.display)
