"""The articles of a MediaWiki XML dump, in any language."""

import re
from collections.abc import Iterable
from functools import partial
from xml.parsers import expat

from wordspace.corpus.documents import Visible
from wordspace.corpus.formats.wikitext import MOST_UNCLOSED, prose
from wordspace.data.pieces import check_unbroken
from wordspace.errors import WordspaceError
from wordspace.progress import note

DECLARATION = re.compile(r"<\?xml[^>]*>")
OLD_REDIRECT = re.compile(r"\s*#\s*[^\W\d]+\s*:?\s*\[\[[^\n]*\]\]")  # before schema 0.4 there is no tag
FIELDS = ("title", "ns", "model", "text", "namespace")
HIDDEN_NAMESPACES = ("6", "14")  # files and categories; a link to one shows no text


def articles(chunks: Iterable[str], label: str, may_be_cut: bool = False) -> Visible:
    """The visible text of the newest revision of each article, and its title."""
    dump, unparsed = _Dump(label), 0
    for chunk in chunks:
        before = dump.parser.CurrentByteIndex
        dump.feed(DECLARATION.sub("", chunk))
        unparsed = unparsed + len(chunk) if dump.parser.CurrentByteIndex == before else 0
        check_unbroken(max(unparsed, dump.held), label, "in one XML element")
        yield from dump.taken()
    if dump.depth > 1:
        where = f"in the page {dump.page['title'][:80]!r}" if "title" in dump.page else "before its closing tag"
        is_cut = dump.end_early()
        yield from dump.taken(is_cut)
        if not may_be_cut:
            note(f"{label}: the dump stops {where}, and is read that far; if it is a download, it is incomplete")


def _article(wikitext: str, hidden: set[str], is_cut: bool, where: str) -> str:
    if (text := prose(wikitext, hidden, is_cut)) is None:
        note(f"{where} is skipped: it has more than {MOST_UNCLOSED} unclosed tags or brackets")
    return text or ""


class _Dump:
    def __init__(self, label: str) -> None:
        self.label, self.depth, self.held = label, 0, 0
        self.page: dict[str, str] = {}
        self.namespaces: dict[str, str] = {}
        self.field, self.key, self.in_page = "", "", False
        self.pieces: list[str] | None = None
        self.finished: list[tuple[str, str]] = []
        self.parser = expat.ParserCreate()
        self.parser.buffer_text = True
        self.parser.StartElementHandler, self.parser.EndElementHandler = self._start, self._end
        self.parser.CharacterDataHandler = self._characters
        self.feed("<dumps>")  # so that bare pages and joined dumps have one root, and no entity can be declared

    def feed(self, text: str) -> None:
        try:
            self.parser.Parse(text)
        except expat.ExpatError as error:
            cause = expat.ErrorString(error.code)
            raise WordspaceError(f"{self.label}, line {error.lineno}: not valid XML ({cause})") from None

    def taken(self, is_cut: bool = False) -> Visible:
        hidden = {name for name, key in self.namespaces.items() if key in HIDDEN_NAMESPACES}
        finished, self.finished = self.finished, []
        for title, wikitext in finished:
            yield partial(_article, wikitext, hidden, is_cut, f"{self.label}: the article {title[:80]!r}")
            yield {"title": title}

    def end_early(self) -> bool:
        """Finish the open page, and say whether its text is cut. A whole older revision is preferred to a cut one."""
        is_cut = self.field == "text" and self.pieces is not None and "text" not in self.page
        if is_cut:
            self.page["text"] = "".join(self.pieces or [])
        self.end_page()
        return is_cut

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self.depth += 1
        check_unbroken(self.depth, self.label, "of open XML tags")
        if name == "page":
            self.page, self.in_page = {}, True
        elif name == "redirect":
            self.page[name] = ""
        elif name in FIELDS and self.depth <= 5:  # deeper ones belong to a revision's other slots
            self.pieces, self.field, self.key = [], name, attributes.get("key", "")

    def _characters(self, text: str) -> None:
        if self.pieces is not None:
            self.pieces.append(text)
            self.held += len(text)

    def _end(self, name: str) -> None:
        self.depth -= 1
        if self.pieces is not None:
            self.page[name], self.pieces, self.held = "".join(self.pieces), None, 0
            if name == "namespace":
                self.namespaces[self.page[name].lower()] = self.key
        if name == "page" or (name == "text" and not self.in_page):
            self.end_page()

    def end_page(self) -> None:
        page, self.page, self.in_page = self.page, {}, False
        prefix, colon, _ = page.get("title", "").lower().partition(":")
        namespace = page.get("ns", self.namespaces.get(prefix, "0") if colon else "0").strip()
        text = page.get("text", "")
        redirect = "redirect" in page or (OLD_REDIRECT.match(text) and ("ns" not in page or text.count("\n") < 2))
        if text and namespace == "0" and not redirect and page.get("model", "wikitext") == "wikitext":
            self.finished.append((page.get("title", ""), text))
