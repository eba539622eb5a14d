"""The running text of an article's markup, through mwparserfromhell."""

import re
from collections.abc import Collection
from typing import Any

import mwparserfromhell
from mwparserfromhell import nodes

MOST_UNCLOSED = 200  # the parser reads the rest of the page again for each
HIDDEN_TAGS = {
    *("ref", "references", "gallery", "imagemap", "timeline", "graph", "mapframe", "maplink", "hiero"),
    *("math", "chem", "ce", "score", "source", "syntaxhighlight", "templatedata", "inputbox", "includeonly"),
}
SPACED_TAGS = {"br", "hr", "p", "div", "li", "dt", "dd", "blockquote", "sup"}
CANONICAL_NAMESPACES = {"file", "image", "category"}  # these work in every language
MEDIA = re.compile(r"\.(jpe?g|png|gif|svg|tiff?|webp|og[gva]|webm|wav|mp3|mid|pdf|djvu)$", re.IGNORECASE)
PREFIXED = re.compile(r"[^\W\d][\w -]*:\S")  # an article's title has a space after its colon
EMPHASIS = re.compile(r"''+")
HEADING_END = re.compile(r"=(?<!==)=*+[ \t]*+$", re.MULTILINE)
SWITCH = re.compile(r"__[^\W_a-z]++(?:_[^\W_a-z]++){0,5}__")  # such as __NOTOC__, in any language

# What the parser need not see. A comment that is never closed hides the rest of the page.
UNPARSED = re.compile(
    r"<!--.*?(?:-->|\Z)|<(nowiki|pre|math|chem|score|source|syntaxhighlight|timeline|graph)\b[^<>]*+(?<!/)>"
    r"((?:[^<]++|<(?!/?\1\b))*+)</\1\s*>",
    re.DOTALL | re.IGNORECASE,
)
# The parser tries many readings of attributes, headings and lists when they are not closed, and none of them shows.
SIMPLIFIED = [
    (
        re.compile(r"<(?:(/?[a-zA-Z][a-zA-Z0-9]*+)(?:\s[^<>]*?)?(/?) ?>)?"),
        lambda tag: f"<{tag[1]}{tag[2]}>" if tag[1] else " ",
    ),
    (re.compile(r"\n=++"), lambda _: "\n\n"),
    (re.compile(r"\n[:;*#]++"), lambda _: "\n "),
]
# The parser is slow, and these plain forms are nearly all of an article's markup. It gets what they leave.
PLAIN_TEMPLATE = re.compile(r"\{\{(?<!\{\{\{)([^{}|]*+)[^{}]*+\}\}")
PLAIN_NOTE = re.compile(r"<ref>[^<]*+</ref>|<ref/>")
PLAIN_LINK = re.compile(r"\[\[([^\[\]{}<>|:\n]++)(?:\|([^\[\]{}<>]++))?\]\]")
PLAIN_NESTING = 3
BRACKET = re.compile(r"\{\{\{?|\}\}|[\[\]]|</?\w+>")
OPENERS = {"}}": "{{", "]": "["}

# A template can open or close a table, and the parser would then take the table for text. So the parser never sees
# one: its borders become these characters, which XML cannot hold, and the table goes when the templates are gone.
TABLE_START, TABLE_END = "\x02", "\x03"
TABLE_BORDERS = [  # each starts with a fixed character, which makes the search several times quicker
    (re.compile(r"\n[ \t:*#]*+(?:<[^<>\n]*+>[ \t]*+|\{\{[^{}\n]*+\}\}[ \t]*+){0,3}\{\|"), f"\n{TABLE_START}"),
    (re.compile(r"<(?i:table)\b[^<>]*+>"), TABLE_START),
    (re.compile(r"\n[ \t:]*+\|\}(?!\}(?!\}))"), f"\n{TABLE_END}"),
    (re.compile(r"</(?i:table)\s*>"), TABLE_END),
    (re.compile(r"</?(?:t[rdh]|caption)\b[^<>]*+>", re.I), "\n|"),
]
ENDING_TEMPLATE = re.compile(r"(?:.*[ _-])?(?:end|ende|fin|fine|fim|slut|einde|koniec|конец)|!\)|\|\)", re.IGNORECASE)
TABLE_ROWS = re.compile(r"^[ \t:]*+[|!].*(?:\n.*\S.*)*+", re.MULTILINE)  # with the further lines of their cells
VARIANTS = re.compile(r"-\{((?:[^{}]|\{(?<!-\{)|\}(?!-))*+)\}-")
VARIANT_NAME = re.compile(r"(?:^|;)\s*+(?:[^;:=]*+=>)?[a-z]{2,3}(?:-[a-zA-Z]{2,8})?\s*:")


def prose(wikitext: str, hidden_namespaces: Collection[str], is_cut: bool = False) -> str | None:
    """Drop templates, tables, notes, formulas, pictures, categories and addresses. Past the limit, give None."""
    wikitext = "\n" + UNPARSED.sub(_literal, wikitext.replace("\xa0", " "))
    for pattern, border in TABLE_BORDERS:
        wikitext = pattern.sub(border, wikitext)
    for pattern, simpler in SIMPLIFIED:
        wikitext = pattern.sub(simpler, wikitext)
    for _ in range(PLAIN_NESTING):
        wikitext = PLAIN_TEMPLATE.sub(lambda template: _template(template[1]), wikitext)
    wikitext = PLAIN_LINK.sub(lambda link: link[2] or link[1].strip(), PLAIN_NOTE.sub(" ", wikitext))
    unclosed, open_at_end = _unclosed(wikitext)
    if unclosed > MOST_UNCLOSED:
        return None
    if is_cut:
        wikitext = wikitext[:open_at_end]

    def shown(code: Any) -> str:
        return "".join(map(show, code.nodes)) if code else ""

    def show(node: Any) -> str:
        if isinstance(node, nodes.Text):
            return node.value
        if isinstance(node, nodes.HTMLEntity):
            return node.normalize()
        if isinstance(node, nodes.ExternalLink):
            return shown(node.title) or " "
        if isinstance(node, nodes.Template):
            return _template(str(node.name))
        if isinstance(node, nodes.Wikilink):
            title = shown(node.title).strip()
            prefix, colon, _ = title.lower().partition(":")
            if colon and (prefix.strip() in (*CANONICAL_NAMESPACES, *hidden_namespaces) or MEDIA.search(title)):
                return " "
            return shown(node.text) or (" " if PREFIXED.match(title) else title)
        if isinstance(node, nodes.Tag) and (name := str(node.tag).lower()) not in HIDDEN_TAGS:
            return f" {shown(node.contents)} " if name in SPACED_TAGS else shown(node.contents)
        return " "

    # Emphasis is often unbalanced, and the parser would then give up on the template around it.
    text = shown(mwparserfromhell.parse(wikitext, skip_style_tags=True))
    text = SWITCH.sub("", EMPHASIS.sub("", one_variant(_without_tables(text))))
    return HEADING_END.sub("", text).strip()


def _template(name: str) -> str:
    return TABLE_END if ENDING_TEMPLATE.fullmatch(name.strip()[-40:]) else " "


def _literal(unparsed: re.Match[str]) -> str:
    """What a comment or a tag of literal text shows, without the characters that are markup elsewhere."""
    if (unparsed[1] or "").lower() in ("nowiki", "pre"):
        return re.sub(r"[\[\]{}<>|!]", " ", unparsed[2])
    return " " if unparsed[1] else ""


def _unclosed(wikitext: str) -> tuple[int, int]:
    """How many brackets and tags are nested or left open, and where the first that hides the rest stands."""
    stack: list[tuple[str, int]] = []
    abandoned = most = 0
    for bracket in BRACKET.finditer(wikitext):
        text = bracket[0]
        name = "{{" if text == "{{{" else text.strip("</>").lower()
        abandoned += text == "{{{"  # a template's parameter, which has no place in an article
        if name in ("br", "hr", "wbr"):
            continue
        if text in OPENERS or text.startswith("</"):
            opener = OPENERS.get(text, name)
            at = next((at for at in reversed(range(len(stack))) if stack[at][0] == opener), None)
            if at is not None:
                abandoned += len(stack) - at - 1
                del stack[at:]
        else:
            stack.append((name, bracket.start()))
            if (most := max(most, abandoned + len(stack))) > MOST_UNCLOSED:
                break
    return most, next((start for name, start in stack if name in ("{{", "[", *HIDDEN_TAGS)), len(wikitext))


def _without_tables(text: str) -> str:
    """A table with both its borders goes whole. Of any other, the rows go."""
    kept: list[str] = []
    starts: list[int] = []
    for part in re.split(f"([{TABLE_START}{TABLE_END}])", text):
        if part == TABLE_START:
            starts.append(len(kept))
            kept.append("\n|")
        elif part == TABLE_END:
            del kept[starts.pop() if starts else len(kept) :]
            kept.append("\n\n")
        else:
            kept.append(part)
    return TABLE_ROWS.sub("", "".join(kept))


def one_variant(text: str) -> str:
    """Keep the first spelling of `-{sr-ec:стар; sr-el:star}-`. Rules for the rest of a page show nothing."""
    return VARIANTS.sub(_first_variant, VARIANTS.sub(_first_variant, text))  # they can be nested


def _first_variant(markup: re.Match[str]) -> str:
    flags, _, body = markup[1].partition("|") if "|" in markup[1] else ("", "", markup[1])
    if {flag.strip() for flag in flags.split(";")} & {"H", "T", "-", "D", "N"}:
        return ""
    before, *variants = VARIANT_NAME.split(body)
    return variants[0].strip().rstrip(";") if variants and not before.strip() and flags.strip() != "R" else body
