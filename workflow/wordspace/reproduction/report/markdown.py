"""Write the report as Markdown files, for reading in a repository. Whatever a user typed stays text."""

import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from markupsafe import Markup

from wordspace.reproduction.report.cards import Card
from wordspace.reproduction.report.charts import Picture
from wordspace.reproduction.report.displays import Display
from wordspace.reproduction.report.glossary import Term
from wordspace.reproduction.report.outline import README, Outline, Part
from wordspace.reproduction.report.sheet import Sheet

CLAIMS, ARTICLE = "claims.md", "account.md"
# The article and the cards mark their links, headings and bold type with tags.
PIECE = re.compile(r'<a href="(?P<target>#[^"]*)"[^>]*>(?P<label>.*?)</a>|(?P<tag><[^>]*>)|[^<]+')
TAGS = {"<b>": "**", "</b>": "**", "<h3>": "### "}


def markdown_text(text: str) -> str:
    """Escape a text so that Markdown shows it as it is, on one line."""
    escaped = re.sub(r"([\\`*\[\]<>|#~$&]|(?<![^\W_])_|_(?![^\W_])|!$)", r"\\\1", re.sub(r"\s+", " ", text))
    return re.sub(r"^( ?)([-+](?= |$)|\d+[.)](?= |$))", lambda start: f"{start[0][:-1]}\\{start[0][-1]}", escaped)


def markdown_files(report: Outline) -> dict[str, str]:
    """Return the text of each Markdown file, by its path in the study's folder."""
    top = _Writer(report, README)
    files = {README: [*top.opening(), *top.contents()]}
    for part in report.parts:
        writer = _Writer(report, part.file)
        files.setdefault(part.file, [f"# {writer.text(report.study.title)}", writer.link("The first page", README)])
        files[part.file] += writer.part(part)
        if part.anchor == "article":
            writer = _Writer(report, ARTICLE)
            files[ARTICLE] = [*writer.opening(), *writer.part(part)]
    if report.cards:
        writer = _Writer(report, CLAIMS)
        files[CLAIMS] = [*writer.opening(), *(block for card in report.cards for block in writer.claim(card))]
    for display in report.displays:
        name = f"{display.sheet.stem}.md"
        files[name] = [*_Writer(report, name).table_with_notes(display), _terms(display.terms)]
    return {name: "\n\n".join(filter(None, blocks)) + "\n" for name, blocks in files.items()}


def _bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def _terms(terms: Iterable[Term], summary: str = "What the labels mean") -> str:
    """Return a list of terms that is folded under its `summary`, or nothing if there are no terms."""
    listed = _bullets(f"**{markdown_text(name)}**: {markdown_text(meaning)}" for name, meaning in terms)
    return listed and f"<details><summary>{summary}</summary>\n\n{listed}\n\n</details>"


@dataclass(frozen=True)
class _Writer:
    """Writes the blocks of one file, with links that work from there. An empty block is left out."""

    report: Outline
    file: str

    @cached_property
    def _homes(self) -> dict[str, str]:
        homes = {card.anchor: CLAIMS for card in self.report.cards}
        for part in self.report.parts:
            anchors = [part.anchor, *(anchor for anchor, _ in part.card_groups)]
            for display in part.displays:
                anchors += [display.sheet.anchor, *(picture.anchor for picture in display.pictures)]
            homes |= dict.fromkeys(anchors, part.file)
        return homes

    def home(self, anchor: str) -> str:
        """Return the file that holds an anchor of the page. A cell is in that of its table."""
        return self._homes.get(anchor) or self._homes[re.sub(r"-r\d+c\d+$", "", anchor)]

    def link(self, text: str, target: str) -> str:
        """Return a link to a file of the study, or to an anchor of the page, which starts with #."""
        name, mark, anchor = target.partition("#")
        name = name or self.home(anchor)
        path = "" if name == self.file else "../" * self.file.count("/") + name
        return f"[{markdown_text(text)}]({path}{mark}{anchor})"

    def target(self, anchor: str) -> str:
        """Return what a link to the anchor leads to, if this is the file that holds it."""
        return f'<a id="{anchor}"></a>' if self.home(anchor) == self.file else ""

    def text(self, text: str) -> str:
        """Escape a text. One that is `Markup` keeps its links and its bold type."""

        def piece(found: re.Match[str]) -> str:
            if found["target"]:
                return self.link(html.unescape(found["label"]), found["target"])
            return TAGS.get(found[0], "") if found["tag"] else markdown_text(html.unescape(found[0]))

        return PIECE.sub(piece, text) if isinstance(text, Markup) else markdown_text(text)

    @property
    def page(self) -> str:
        """Return the words that name index.html, which are a link if the study tracks that file."""
        is_tracked = self.report.is_tracked("index.html")
        return self.link("index.html", "index.html") if is_tracked else "index.html, which a run writes,"

    def opening(self) -> Iterator[str]:
        """Yield the study's title, its papers, its corpora and its description."""
        yield f"# {self.text(self.report.study.title)}"
        yield from self.about() if self.report.is_trial else ()
        yield "A reproduction, from raw text to tables, of:" if self.report.papers else ""
        yield _bullets(
            f"**{self.text(cited.subject)}.** {self.text(cited.authors)} ({cited.year}). "
            f"[{self.text(cited.title)}](https://doi.org/{cited.doi}). *{self.text(cited.venue)}*, {cited.pages}."
            for cited in (paper.citation for paper in self.report.papers)
        )
        yield self.text(self.report.corpora)
        yield from () if self.report.is_trial else self.about()

    def about(self) -> Iterator[str]:
        """Yield the study's description, with what a reader must know of this run."""
        yield f"**{self.report.outdated}**" if self.report.outdated else ""
        yield from map(self.text, [*self.report.study.about.splitlines(), *self.report.remarks])
        yield _terms(self.report.tables_by_commit, "The tables come from different code")

    def contents(self) -> Iterator[str]:
        """Yield the links to the other forms of the report, and to its parts."""
        yield f"{self.page} is this report in one file. [provenance.json](provenance.json) says how it was made."
        lines = []
        for number, part in enumerate(self.report.parts, 1):
            lines.append(f"{number}. {self.link(part.title, f'#{part.anchor}')}")
            lines += [f"   - {self.link(name, f'#{at}')}" for at, name in part.contents if part.file == README]
        yield "\n".join(lines)

    def part(self, part: Part) -> Iterator[str]:
        """Yield a section. It only lists its claims, whose comparisons have another file."""
        yield from (self.target(part.anchor), f"## {part.title}", part.lead)
        if part.anchor == "article":
            for block in self.report.article:
                yield self.figure(block) if isinstance(block, Picture) else self.text(block)
        elif part.anchor == "explorer":
            yield f"The explorer in {self.page} draws θ for any words of the sentiment task."
        elif part.anchor == "rule":
            yield _bullets(map(self.text, self.report.rule))
        for (anchor, heading), cards in part.card_groups.items():
            yield from (self.target(anchor), f"### {self.text(heading)}") if heading else ()
            yield _bullets(map(self.listed_claim, cards))
        yield from (block for display in part.displays for block in self.display(display))

    def listed_claim(self, card: Card) -> str:
        """Return a claim's line in the README, which links to its comparisons."""
        link, source = self.link(card.claim.statement, f"#{card.anchor}"), self.text(card.source)
        return f"{link}{source and f' ({source})'}: **{card.verdict}**. {self.text(' '.join(card.notes))}".rstrip()

    def claim(self, card: Card) -> Iterator[str]:
        """Yield a claim with its comparisons."""
        yield self.target(card.anchor)
        yield f"## Claim {card.number}. {self.text(card.claim.statement)}"
        yield f"**{card.verdict}**{card.source and f' ({self.text(card.source)})'}."
        yield self.text(" ".join([card.tallies, *card.notes]))
        yield f"{self.text(card.test)} {self.link('The rule in full.', '#rule')}"
        for sheet in card.sheets:
            yield f"#### {self.text(sheet.title)}" if len(card.sheets) > 1 else ""
            yield self.table(sheet)
        yield _terms(card.terms)

    def display(self, display: Display) -> Iterator[str]:
        """Yield a table with its links, its terms and its figures."""
        stem, cards = display.sheet.stem, [card for card in self.report.cards if display.table in card.tables]
        claims = ", ".join(self.link(str(card.number), f"#{card.anchor}") for card in cards)
        files = self.files(stem, {"csv": "CSV", "tex": "LaTeX", "md": "Markdown, with what the labels mean"})
        yield self.target(display.sheet.anchor)
        yield from self.table_with_notes(display)
        yield f"Claims that rest on it: {claims}. {files}" if claims else files
        yield "" if self.report.is_tracked(f"{stem}.md") else _terms(display.terms)
        for picture in display.pictures:
            yield from (self.target(picture.anchor), self.figure(picture))

    def files(self, stem: str, forms: dict[str, str]) -> str:
        """Return the links to those `forms` of a table or figure that git holds. Each has its suffix and its name."""
        names = {f"{stem}.{suffix}": text for suffix, text in forms.items()}
        links = ", ".join(self.link(text, name) for name, text in names.items() if self.report.is_tracked(name))
        return links and f"As a file: {links}."

    def table_with_notes(self, display: Display) -> Iterator[str]:
        yield f"### {self.text(display.heading)}"
        yield self.table(display.sheet)
        yield _bullets(map(self.text, display.sheet.all_notes))

    def table(self, sheet: Sheet) -> str:
        """Return the rows of a table. In the file that links lead to, each score has an anchor."""

        def cell(line: int, column: int) -> str:
            entry = sheet.lines[line].printed[column]
            target = self.target(sheet.anchor_at(line, column)) if entry.score else ""
            text = f"**{entry.text}**" if (line, column) in sheet.best else self.text(entry.text)
            return f"{target}{text} {self.text(entry.small_text)}".strip()

        rows = [[self.text(column.heading) for column in sheet.columns]]
        rows.append(["---" if column.decimals is None else "--:" for column in sheet.columns])
        rows += [[cell(at, column) for column in range(len(line.printed))] for at, line in enumerate(sheet.lines)]
        return "\n".join(f"| {' | '.join(row)} |" for row in rows)

    def figure(self, picture: Picture) -> str:
        """Return a figure with its caption, or nothing if the study does not track its files."""
        if not self.report.is_tracked(f"{picture.stem}.png"):
            return ""
        image, title = self.link(picture.title, f"{picture.stem}.png"), self.text(picture.title)
        files = self.files(picture.stem, {"pdf": "PDF", "figure.tex": "LaTeX"})
        return f"!{image}\n\n**{title.strip()}.** {self.text(picture.caption)} {files}".rstrip()
