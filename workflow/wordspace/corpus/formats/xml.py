"""The running text of XML, through lxml. The names of TEI and of feeds are known, and others are judged by place."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from html.entities import html5

from lxml import etree

from wordspace.data.pieces import check_unbroken, cut_after
from wordspace.errors import WordspaceError

SUFFIXES = (".xml", ".tei", ".rss", ".atom", ".tmx")
START = re.compile(r"\s*+(?:<[!?][^>]*+>\s*+)*+<[\w:-]++[^<>]*+>\s*+<([\w:-]++)[^<>]*+(?:(?<=/)>|>.*?</\1>)", re.DOTALL)
# Declarations cannot stand inside the root that joins several documents. Without them, no entity is ever expanded.
DECLARATION = re.compile(r"<\?xml\s[^<>]*+>|<!DOCTYPE[^\[<>]*+(?:\[(?:(?!<!DOCTYPE).)*?\]\s*+)?>", re.DOTALL)
STRAY = re.compile(r"&(?!#\w+;|(?:amp|lt|gt|quot|apos);)(\w+;)?|<(?![^\W\d][\w:.-]*+(?:\s*/?>|\s+[\w:.-]+\s*=)|[/!?])")
WRAPPED_LINE = re.compile(r"\n(?<![.!?:。\"\n]\n)(?![ \t]*\n)")

PARAGRAPHS = {"p", "para", "u", "l", "ab", "head", "item", "li", "cell", "td", "th", "sp", "speaker"}
SENTENCES = {"s", "seg", "sentence"}  # each is a paragraph, unless it stands in one
WORDS = {"w", "pc", "c", "word", "token", "tok", "mw", "hi", "persname", "placename", "lb", "pb"}
STYLES = {"hi", "emph", "b", "i", "em", "strong", "italic", "bold", "sc", "sub", "span", "g", "r", "t"}
WITHIN_WORDS = {*STYLES, "choice", "corr", "reg", "expan", "ex", "supplied", "unclear", "subst", "add"}
NOTES = {"note", "fn", "footnote"}
HIDDEN = {"teiheader", "fw", "script", "math", "svg", "binary"}
REJECTED_READINGS = {("choice", "sic"), ("choice", "orig"), ("choice", "abbr"), ("subst", "del"), ("app", "rdg")}
METADATA = {"id", "guid", "docno", "link", "language", "date", "pubdate", "lastbuilddate", "published", "updated"}
TEXT_ATTRIBUTES = {"text", "body", "message"}
SENTENCE = re.compile(r"\S++ \S++ .*[.!?]")
ROOT, ROOTS = "wordspace", 1000  # a stray closing tag ends one, and the parser stops after the last
MOST_PIECES = 100_000  # in one paragraph, so that memory does not grow with it


@dataclass
class _Element:
    name: str
    is_hidden: bool
    is_running: bool  # it holds running text, which the elements inside it do not cut
    keeps_lines: bool
    text: list[str]  # its paragraph's pieces, or those of the notes that follow the paragraph


class _Prose:
    """A target for lxml's parser, which builds no tree."""

    def __init__(self) -> None:
        self.paragraphs, self.text, self.notes, self.pending = list[str](), list[str](), list[str](), list[str]()
        self.open, self.closed, self.events = [_Element("", False, False, True, self.text)], "", 0
        self.is_parted = self.is_glued = False  # what the tags since the last text do to the next

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        name, parent = _local(tag), self._take_text()
        is_hidden = parent.is_hidden or name in HIDDEN or (parent.name, name) in REJECTED_READINGS
        if not (parent.is_running or {name, self.closed} <= WORDS or (name in WORDS and not self.text)):
            self._end_paragraph()
            is_hidden |= name in METADATA
            if not is_hidden:
                self.paragraphs += [value for key, value in attributes.items() if _is_text(key, value)]
        if attributes.get("break") == "no" and parent.text:
            parent.text[:], self.is_glued = ["".join(parent.text).rstrip().removesuffix("-")], True
        is_known = name in PARAGRAPHS or name in SENTENCES or name in WORDS
        text = self.notes if name in NOTES and parent.is_running else parent.text
        is_running = parent.is_running or (is_known and name != "item")  # a feed's item holds fields
        self.open.append(_Element(name, is_hidden, is_running, parent.keeps_lines and not is_known, text))
        self._cross(self.open[-1])

    def end(self, tag: str) -> None:
        self._cross(self._take_text())
        self.closed = self.open.pop().name

    def data(self, text: str) -> None:
        self.pending.append(text)

    def close(self) -> None:
        self._take_text()
        self._end_paragraph()

    def _cross(self, element: _Element) -> None:
        if element.text is self.notes and element.name in NOTES | PARAGRAPHS:
            self.notes.append("\n")
        elif element.name in PARAGRAPHS or len(self.text) > MOST_PIECES:
            self._end_paragraph()
        self.is_parted |= element.name not in WITHIN_WORDS and not element.is_hidden

    def _take_text(self) -> _Element:
        """Take the text that stands before a tag, and return the element that holds it."""
        element, text = self.open[-1], "".join(self.pending)
        self.pending, self.events = [], self.events + 1
        if (text := text.lstrip() if self.is_glued else text) and not element.is_hidden:
            text = WRAPPED_LINE.sub(" ", text) if element.keeps_lines and text.strip() else text.replace("\n", " ")
            element.text.append(f" {text}" if self.is_parted and not self.is_glued and text[0].isalnum() else text)
            element.is_running |= element.name != ROOT and not text.isspace()
            self.is_parted = self.is_glued = False
        return element

    def _end_paragraph(self) -> None:
        self.paragraphs += filter(None, ("".join(self.text).strip(), "".join(self.notes).strip()))
        self.text.clear()
        self.notes.clear()


def paragraphs(chunks: Iterable[str], label: str) -> Iterator[str]:
    """Yield each paragraph. Faults of form are passed over, since few collections are well-formed throughout."""
    target, unparsed = _Prose(), 0
    parser = etree.XMLParser(target=target, encoding="utf-8", recover=True, huge_tree=True, resolve_entities=False)
    parser.feed(f"<{ROOT}>".encode() * ROOTS)
    for piece in cut_after(chunks, (">", "\n", " "), label):
        before = target.events
        closed, sign, rest = piece.rpartition("-->")
        piece = closed + sign + rest.replace("<!--", " ")  # a comment with no end would hide all that follows
        parser.feed(STRAY.sub(_escaped, DECLARATION.sub("", piece)).encode(errors="replace"))
        unparsed = unparsed + len(piece) if target.events == before else 0
        check_unbroken(max(unparsed, len(target.open)), label, "in one XML element, or of open tags")
        if len(target.open) == 1:
            raise WordspaceError(f"{label}: not valid XML: over {ROOTS:,} tags close nothing; try --format html")
        yield from target.paragraphs
        target.paragraphs.clear()
    parser.feed(f"</{ROOT}>".encode())
    parser.close()
    yield from target.paragraphs


def _escaped(stray: re.Match[str]) -> str:
    """Spell a bare & or <, or one of HTML's entities, as XML allows. An unknown entity stands for no word."""
    return "".join(f"&#{ord(character)};" for character in (html5.get(stray[1], " ") if stray[1] else stray[0]))


def _local(name: str) -> str:
    return name.rpartition("}")[2].rpartition(":")[2].lower()


def _is_text(attribute: str, value: str) -> bool:
    return _local(attribute) in TEXT_ATTRIBUTES or bool(SENTENCE.fullmatch(value))
