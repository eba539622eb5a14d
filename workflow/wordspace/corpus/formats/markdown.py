"""The visible prose of Markdown, through markdown-it."""

import re
from collections.abc import Iterable, Iterator
from functools import partial

from markdown_it import MarkdownIt
from markdown_it.token import Token

from wordspace.corpus.documents import Visible
from wordspace.corpus.formats import html
from wordspace.data.pieces import cut_after

SUFFIXES = (".md", ".markdown", ".mdx", ".mdown", ".rmd", ".qmd")
DEEPEST = 100  # a list takes two levels, and the parser drops whatever lies deeper
PARSER = MarkdownIt("commonmark", {"maxNesting": DEEPEST}).enable(["table", "strikethrough"])
WITHOUT_CUTS = MarkdownIt("commonmark", {"maxNesting": DEEPEST}).disable(["fence", "code", "html_block"])
FRONT_MATTER = re.compile(
    r"\A\s*+(---|\+\+\+)\s*\n[\w-]+ ?[:=].*\n(?:(?:[\w\"'.-]+ ?[:=].*|[ \t#\[\]-].*)?\n){0,200}?(?:\1|\.\.\.)\s"
)
FENCE = re.compile(r"^ {0,3}(?:```|~~~)", re.MULTILINE)
FORMULA = r"\$\$(?=[^$]{0,2000}[\\^_=+])(?:[^$\n]|\n(?![ \t]*\n)){1,2000}+\$\$"
# Displayed formulas, and the directives of site generators.
NO_PROSE = re.compile(FORMULA + r"|\{\{[<%][^{}\n]*\}\}|\{%[^{}\n]*%\}|\{#[\w-]+\}|\[\^[\w-]+\]:?")
# These blocks of HTML go on past empty lines, until they are closed.
ENDLESS = re.compile(r"\s*<(?:!--|\?|!\[CDATA\[|(?:script|style|pre|textarea)\b)", re.IGNORECASE)
CLOSING = re.compile(r"-->|\?>|\]\]>|</(?:script|style|pre|textarea)>", re.IGNORECASE)
SENTENCES = re.compile(r"(?:[^\s={};]++\s++){3,}+(?:[^\s={};]*[.!?。]\S?\s*)?(?<=[.!?。\"'*)]\n)")


def prose(chunks: Iterable[str], label: str) -> Visible:
    for number, part in enumerate(_whole_blocks(chunks, label)):
        yield partial(_part, part if number else FRONT_MATTER.sub("", part), label)


def _part(source: str, label: str) -> str:
    return _text(NO_PROSE.sub(" ", source), PARSER, label)


def _text(source: str, parser: MarkdownIt, label: str) -> str:
    tokens = parser.parse(source)
    if any(token.level >= DEEPEST - 1 for token in tokens):
        return source
    return "".join(f"{_block(token, label)}\n" for token in tokens if token.content)


def _block(token: Token, label: str) -> str:
    if token.type == "inline":
        return "".join(_inline(token.children or []))
    if _may_be_prose(token):
        return _text(token.content, WITHOUT_CUTS, label)
    return "".join(html.prose([token.content], label)) if token.type == "html_block" else ""


def _may_be_prose(block: Token) -> bool:
    """Say whether a block of code or HTML never ends, or is only a paragraph that was indented."""
    first, last = block.map or (0, 0)
    if block.type == "fence":
        return len(block.content.removesuffix("\n").split("\n")) == last - first - 1
    if block.type == "html_block":
        return bool(ENDLESS.match(block.content) and not CLOSING.search(block.content.rstrip().rpartition("\n")[2]))
    return bool(SENTENCES.fullmatch(block.content))


def _inline(tokens: list[Token]) -> Iterator[str]:
    """Yield a paragraph's text. A tag hides nothing unless the same paragraph closes it."""
    tags, awaited = {token.content.lower() for token in tokens if token.type == "html_inline"}, None
    for token in tokens:
        if awaited:
            awaited = None if token.content.lower() == awaited else awaited
        elif token.type == "html_inline":
            name = re.split(r"[\s>/]", token.content.lower().lstrip("</"))[0]
            is_hiding = name in html.HIDDEN_TAGS and f"</{name}>" in tags - {token.content.lower()}
            awaited = f"</{name}>" if is_hiding else None
            yield "" if name in html.UNSEEN_TAGS else " "
        else:
            yield " " if token.type in ("image", "softbreak", "hardbreak") else token.content


def _whole_blocks(chunks: Iterable[str], label: str) -> Iterator[str]:
    """The parser takes no stream, so a long text is cut at empty lines outside code."""
    held = ""
    for piece in cut_after(chunks, "\n", label):
        held += piece
        end = held.rfind("\n\n") + 1 or len(held)
        if len(fences := list(FENCE.finditer(held, 0, end))) % 2 and len(held) < html.LOOK_AHEAD:
            end = fences[-1].start()
        if len(held) > 2**19:
            yield held[:end]
            held = held[end:]
    yield held
