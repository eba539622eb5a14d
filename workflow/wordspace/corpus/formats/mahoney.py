"""Matt Mahoney's filter from Wikipedia XML to visible text, with its line breaks and punctuation kept.

Most patterns end in an alternative that swallows an opener with no closer and puts it back. A plain
pattern would scan from each such opener again, which takes quadratic time.
"""

import re
from collections.abc import Callable, Iterable
from functools import partial

from wordspace.corpus.documents import Visible
from wordspace.data.pieces import cut_after

Step = Callable[[str], str]
CASELESS = re.ASCII | re.IGNORECASE
REDIRECT = re.compile("#redirect", CASELESS)


def _literal(old: str, new: str) -> Step:
    return lambda text: text.replace(old, new)


def _step(pattern: str, replacement: str | Callable[[re.Match[str]], str], flags: int = re.ASCII) -> Step:
    compiled = re.compile(pattern, flags)
    return lambda text: compiled.sub(replacement, text)


def _span(opener: str, body: str, closer: str, replacement: str = "") -> Step:
    return _step(f"{opener}{body}*+({closer})?", lambda match: replacement if match[1] else match[0])


def _drop_xml_tag(record: str) -> str:
    # A record holds at most one ">", at its end.
    start = record.find("<", record.rfind("\n") + 1)
    return record[:start] if start >= 0 and record.endswith(">") else record


STEPS = (
    _drop_xml_tag,
    _literal("&amp;", "&"),
    _literal("&lt;", "<"),
    _literal("&gt;", ">"),
    _step(r"<ref[^<]*+</ref>", ""),
    _span("<", "[^>]", ">"),
    _step(r"\[http:[^\] ]*", "["),
    *(_step(rf"\|{option}", "", CASELESS) for option in ("thumb", "left", "right", r"\d++px")),
    _step(r"\[\[image:[^\[\]]*\|", "", CASELESS),
    _step(
        r"\[\[category:([^|\]]*+)[^\]]*+(\]\])?", lambda match: f"[[{match[1]}]]" if match[2] else match[0], CASELESS
    ),
    _span(r"\[\[[a-z\-]*+:", r"[^\]]", r"\]\]"),
    _span(r"\[\[", r"[^|\]]", r"\|", "[["),
    _span(r"\{\{", "[^}]", r"\}\}"),
    _span(r"\{", "[^}]", r"\}"),
    _literal("[", ""),
    _literal("]", ""),
    _span("&", "[^;]", ";", " "),
)


def visible_text(chunks: Iterable[str], label: str) -> Visible:
    """The text of the articles. Each page is a document."""
    inside = False
    for piece in cut_after(chunks, ">", label):
        *whole, rest = piece.split(">")
        for record in [*(record + ">" for record in whole), rest]:
            inside = (inside or "<text " in record) and not REDIRECT.search(record)
            if inside:
                inside = "</text>" not in record
                yield partial(_filtered, record)
                yield " " if inside else {}


def _filtered(record: str) -> str:
    for step in STEPS:
        record = step(record)
    return record.replace("&", "_")  # so that no later step takes what is left for an escape
