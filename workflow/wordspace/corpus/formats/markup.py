"""The visible prose of HTML, through lxml, and of Markdown, through markdown-it."""

import re
from collections.abc import Iterable, Iterator, Mapping

from lxml import etree
from markdown_it import MarkdownIt

from wordspace.corpus.web_text import INLINE_TAGS
from wordspace.data.pieces import check_unbroken, cut_after

HTML_SUFFIXES = (".html", ".htm", ".xhtml", ".shtml")
MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdx", ".mdown", ".rmd", ".qmd")
HTML_START = re.compile(
    r"\s*+(?:<!--.{0,2000}?-->\s*+){0,5}+<(?:\?xml\s|!doctype\s+html|(?:html|head|body|meta|article|div|p|h1)[\s>])",
    re.IGNORECASE | re.DOTALL,
)
HIDDEN_TAGS = {
    *("title", "script", "style", "template", "noscript", "noframes", "iframe", "svg", "canvas", "audio", "video"),
    *("nav", "footer", "button", "select", "datalist", "textarea", "math", "rt", "rp"),
}
HIDDEN_ROLES = {"navigation", "search", "contentinfo"}
HIDDEN_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
CODE_CLASS = re.compile(r"highlight|sourcecode|listing|prettyprint|\b(?:code|lang|language)\b", re.IGNORECASE)
SPACED_TAGS = {"br", "img", "sup", "input", "label", "math", "svg", "button", "select"}  # these do not end a paragraph
UNSEEN_TAGS = {*INLINE_TAGS, "rt", "rp", "script", "style"}
FRONT_MATTER = re.compile(r"\A\s*+(---|\+\+\+)\s*\n[\w-]+ ?[:=].*\n(?:.*\n){0,200}?(?:\1|\.\.\.)\s")
FENCE = re.compile(r"^ {0,3}(?:```|~~~)", re.MULTILINE)
# Displayed formulas, and the directives of site generators.
NO_PROSE = re.compile(r"\$\$[^$]{1,2000}\$\$|\{\{[<%][^{}\n]*\}\}|\{%[^{}\n]*%\}|\{#[\w-]+\}|\[\^[\w-]+\]:?")


class _Prose:
    """A target for lxml's parser, which builds no tree."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.open: list[tuple[bool, bool, bool]] = [(False, False, False)]  # is hidden, is in <pre>, is marked as code
        self.events = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        hidden, in_pre, in_code = self.open[-1]
        is_code = tag == "code" or bool(CODE_CLASS.search(attributes.get("class", "")))
        hides = (
            tag in HIDDEN_TAGS
            or attributes.get("hidden", "until-found") != "until-found"
            or attributes.get("role") in HIDDEN_ROLES
            or bool(HIDDEN_STYLE.search(attributes.get("style", "")))
            or (tag == "pre" and (is_code or in_code))
            or (tag == "code" and in_pre)
        )
        self._border(tag)
        self.open.append((hidden or hides, in_pre or tag == "pre", is_code and tag != "body"))

    def end(self, tag: str) -> None:
        self.open.pop()
        if tag != "br":
            self._border(tag)

    def data(self, text: str) -> None:
        hidden, in_pre, _ = self.open[-1]
        self.events += 1
        if not hidden:
            self.pieces.append(text if in_pre else text.replace("\n", " "))

    def close(self) -> None:
        pass

    def _border(self, tag: str) -> None:
        self.events += 1
        if tag not in UNSEEN_TAGS and not self.open[-1][0]:
            self.pieces.append("\0" if tag == "br" else " " if tag in SPACED_TAGS else "\n")

    def taken(self) -> str:
        """One <br> only wraps a line, and two end a paragraph."""
        text, self.pieces = "".join(self.pieces), []
        return re.sub(r"\0 *\0", "\n", text).replace("\0", " ")


def html_prose(chunks: Iterable[str], label: str) -> Iterator[str]:
    prose, unparsed = _Prose(), 0
    parser = etree.HTMLParser(target=prose, encoding="utf-8", huge_tree=True, no_network=True)
    parser.feed(b"<html>")  # so that an empty page is no error
    for chunk in chunks:
        before = prose.events
        parser.feed(chunk.replace("<![CDATA[", "").replace("]]>", "").encode(errors="replace"))
        unparsed = unparsed + len(chunk) if prose.events == before else 0
        check_unbroken(unparsed, label, "in one HTML element")
        check_unbroken(len(prose.open), label, "of open HTML tags")
        yield prose.taken()
    parser.close()
    yield prose.taken()


def markdown_prose(chunks: Iterable[str], label: str) -> Iterator[str]:
    renderer = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    parts = enumerate(_whole_blocks(chunks, label))
    texts = (FRONT_MATTER.sub("", part) if number == 0 else part for number, part in parts)
    return html_prose((renderer.render(NO_PROSE.sub(" ", text)) for text in texts), label)


def _whole_blocks(chunks: Iterable[str], label: str) -> Iterator[str]:
    """The parser takes no stream, so a long text is cut at empty lines outside code."""
    held = ""
    for piece in cut_after(chunks, "\n", label):
        held += piece
        end = held.rfind("\n\n") + 1 or len(held)
        if len(fences := list(FENCE.finditer(held, 0, end))) % 2:
            end = fences[-1].start()
        if len(held) > 2**19:
            yield held[:end]
            held = held[end:]
            check_unbroken(len(held), label, "in one block of code")
    yield held
