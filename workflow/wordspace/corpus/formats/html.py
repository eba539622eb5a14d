"""The visible prose of HTML, through lxml."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain

from lxml import etree

from wordspace.corpus.web_text import INLINE_TAGS
from wordspace.data.pieces import check_unbroken

SUFFIXES = (".html", ".htm", ".xhtml", ".shtml")
START = re.compile(
    r"\s*+(?:<(?:!--.{0,2000}?--|\?xml[^>]*)>\s*+){0,5}+<(?:!doctype\s+html|(?:html|head|body|meta|article|div|p|h1)[\s>])",
    re.IGNORECASE | re.DOTALL,
)
RAW_TAGS = ("title", "script", "style", "noframes", "iframe", "textarea")  # the parser sees no tag inside these
HIDDEN_TAGS = {
    *(*RAW_TAGS, "template", "noscript", "svg", "canvas", "audio", "video"),
    *("nav", "footer", "button", "select", "datalist", "math", "rt", "rp"),
}
HIDING = re.compile(rf"<(?:!--|({'|'.join(sorted(HIDDEN_TAGS - {'rt', 'rp'}))})(?=[\s>])[^<>]*+(?<!/)>)", re.IGNORECASE)
PARAGRAPH_END = re.compile(r"\n[ \t]*\n|</?(?:p|div|h[1-6]|body|main|article|section)[\s>]|\Z", re.IGNORECASE)
HIDDEN_ROLES = {"navigation", "search", "contentinfo"}
HIDDEN_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
CODE_CLASS = re.compile(r"highlight|sourcecode|listing|prettyprint|\b(?:code|lang|language)\b", re.IGNORECASE)
SPACED_TAGS = {"br", "img", "sup", "input", "label", "math", "svg", "button", "select"}  # these do not end a paragraph
UNSEEN_TAGS = {*INLINE_TAGS, "rt", "rp", "script", "style"}
SHOWN, CONCEALED, NO_PROSE = range(3)
LOOK_AHEAD = 2**22  # characters within which an element must end


class _Prose:
    """A target for lxml's parser, which builds no tree."""

    def __init__(self) -> None:
        self.pieces: tuple[list[str], list[str], list[str]] = [], [], []  # by SHOWN, CONCEALED and NO_PROSE
        self.open: list[tuple[int, bool, bool]] = [(SHOWN, False, False)]  # its kind, is in <pre>, is marked as code
        self.events = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        kind, in_pre, in_code = self.open[-1]
        is_code = tag == "code" or bool(CODE_CLASS.search(attributes.get("class", "")))
        is_listing = (tag == "pre" and (is_code or in_code)) or (tag == "code" and in_pre)
        is_hidden = attributes.get("hidden", "until-found") != "until-found"
        if tag in HIDDEN_TAGS or attributes.get("role") in HIDDEN_ROLES or is_listing:
            kind = NO_PROSE
        elif (is_hidden or HIDDEN_STYLE.search(attributes.get("style", ""))) and tag not in ("html", "body"):
            kind = max(kind, CONCEALED)
        self._border(tag, self.open[-1][0])
        self.open.append((kind, in_pre or tag == "pre", is_code and tag != "body"))

    def end(self, tag: str) -> None:
        kind = self.open.pop()[0]
        if kind != self.open[-1][0]:
            self.pieces[kind].append("\n")
        if tag != "br":
            self._border(tag, self.open[-1][0])

    def data(self, text: str) -> None:
        kind, in_pre, _ = self.open[-1]
        self.events += 1
        self.pieces[kind].append(text if in_pre else text.replace("\n", " "))

    def close(self) -> None:
        pass

    def _border(self, tag: str, kind: int) -> None:
        self.events += 1
        if tag not in UNSEEN_TAGS:
            self.pieces[kind].append("\0" if tag == "br" else " " if tag in SPACED_TAGS else "\n")

    def taken(self) -> str:
        """A page that conceals most of its prose shows it once it has loaded. Two <br> end a paragraph."""
        (text, concealed), self.pieces = map("".join, self.pieces[:NO_PROSE]), ([], [], [])
        if concealed and len(concealed.split()) > 2 * len(text.split()):
            text = f"{text}\n{concealed}"
        return re.sub(r"\0 *\0", "\n", text).replace("\0", " ")


def prose(chunks: Iterable[str], label: str) -> Iterator[str]:
    target, unparsed = _Prose(), 0
    parser = etree.HTMLParser(target=target, encoding="utf-8", huge_tree=True, no_network=True)
    parser.feed(b"<html>")  # so that an empty page is no error
    for number, piece in enumerate(_with_ends(chunks)):
        if number:
            yield target.taken()
        before = target.events
        parser.feed(piece.replace("<![CDATA[", "").replace("]]>", "").encode(errors="replace"))
        unparsed = unparsed + len(piece) if target.events == before else 0
        check_unbroken(unparsed, label, "in one HTML element")
        check_unbroken(len(target.open), label, "of open HTML tags")
    parser.close()
    yield target.taken()


def _with_ends(chunks: Iterable[str]) -> Iterator[str]:
    """Yield the page without the comments and hiding tags that never end, which would hide all that follows them."""
    held = ""
    for chunk in chain(chunks, [None]):
        held += chunk or ""
        if chunk is None or len(held) > 2 * LOOK_AHEAD:
            kept, at, limit = [], 0, len(held) - (0 if chunk is None else LOOK_AHEAD)
            unclosed = set()
            while start := HIDING.search(held, at, limit):
                name = (start[1] or "").lower()
                closing = re.compile(f"</{name}" if name else "-->", re.IGNORECASE)
                if end := name not in unclosed and closing.search(held, start.start() + 2):
                    kept.append(held[at : (at := end.end() if name in ("", *RAW_TAGS) else start.end())])
                    continue
                unclosed.add(name)
                kept.append(held[at : start.start()] + " ")
                is_code = name in ("script", "style") and not held[start.end() : start.end() + 2].startswith(" ")
                at = PARAGRAPH_END.search(held, start.end()).start() if is_code else start.end()  # type: ignore[union-attr]
            yield "".join([*kept, held[at:limit]])
            held = held[max(at, limit) :]
