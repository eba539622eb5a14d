"""The running text of an article's markup, through mwparserfromhell."""

import re
from collections.abc import Collection
from typing import Any

MOST_UNCLOSED = 200  # the parser reads the rest of the page again for each
HIDDEN_TAGS = {
    *("ref", "references", "table", "gallery", "imagemap", "timeline", "graph", "mapframe", "maplink", "hiero"),
    *("math", "chem", "ce", "score", "source", "syntaxhighlight", "templatedata", "inputbox", "includeonly"),
}
SPACED_TAGS = {"br", "hr", "p", "div", "li", "dt", "dd", "blockquote"}
CANONICAL_NAMESPACES = {"file", "image", "category"}  # these work in every language
MEDIA = re.compile(r"\.(jpe?g|png|gif|svg|tiff?|webp|og[gva]|webm|wav|mp3|mid|pdf|djvu)$", re.IGNORECASE)
PREFIXED = re.compile(r"[^\W\d][\w -]*:\S")  # an article's title has a space after its colon
LEFTOVERS = re.compile(r"'{2,}|__[^\W_a-z]+(?:_[^\W_a-z]+)*__")  # emphasis, and switches such as __NOTOC__
OPENING_TAG = re.compile(r"<(?![bh]r\b)[a-z]", re.IGNORECASE)
CLOSING_TAG = re.compile(r"</|<(?![bh]r\b)[^<>]*+(?<=/)>", re.IGNORECASE)


def unclosed(wikitext: str) -> int:
    pairs = (("{{", "}}"), ("{|", "\n|}"), ("[", "]"), ("<!--", "-->"))
    surplus = [wikitext.count(opener) - wikitext.count(closer) for opener, closer in pairs]
    return max(*surplus, len(OPENING_TAG.findall(wikitext)) - len(CLOSING_TAG.findall(wikitext)))


def prose(wikitext: str, hidden_namespaces: Collection[str]) -> str:
    """Without templates, tables, notes, formulas, pictures, categories and addresses."""
    import mwparserfromhell
    from mwparserfromhell import nodes

    def shown(code: Any) -> str:
        return "".join(map(show, code.nodes)) if code else ""

    def show(node: Any) -> str:
        if isinstance(node, nodes.Text):
            return node.value
        if isinstance(node, nodes.HTMLEntity):
            return node.normalize()
        if isinstance(node, nodes.Heading):
            return shown(node.title)
        if isinstance(node, nodes.ExternalLink):
            return shown(node.title) or " "
        if isinstance(node, nodes.Wikilink):
            title = shown(node.title).strip()
            prefix, colon, _ = title.lower().partition(":")
            if colon and (prefix.strip() in (*CANONICAL_NAMESPACES, *hidden_namespaces) or MEDIA.search(title)):
                return " "
            return shown(node.text) or (" " if PREFIXED.match(title) else title)
        if isinstance(node, nodes.Tag) and (name := str(node.tag).lower()) not in HIDDEN_TAGS:
            return f" {shown(node.contents)} " if name in SPACED_TAGS else shown(node.contents)
        return "" if isinstance(node, nodes.Comment) else " "

    # Emphasis is often unbalanced, and the parser would then give up on the template or table around it.
    return LEFTOVERS.sub("", shown(mwparserfromhell.parse(wikitext.replace("\xa0", " "), skip_style_tags=True)))
