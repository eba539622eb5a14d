"""WikiExtractor's output as visible text: without its document tags, its placeholders and the markup that it misses."""

import re
from collections.abc import Iterable
from functools import partial

from wordspace.corpus.documents import Visible
from wordspace.corpus.formats.wikitext import SWITCH, one_variant
from wordspace.corpus.web_text import without_escapes, without_tags
from wordspace.data.pieces import cut_after
from wordspace.data.records.fields import Record

START = re.compile(r"\s*<doc\s.*(?:\n\s*+(?:[^<]|</doc>|\Z)|\Z(?<!>))")  # other XML has tags inside its <doc>
# Each pattern starts with a fixed character, which makes the search several times quicker.
DOCUMENT_TAG = re.compile(r'\n(<doc[ \xa0](?:.*">$|[^>\n]*+>?)|</doc>)', re.MULTILINE)
TITLE = re.compile(r'title="(.*)">')
LEFTOVERS = [
    (re.compile(r'<a href="[^"<>\n]*+">([^<\n]*+)</a>'), r"\1"),
    (re.compile(r"<(ref|math|gallery)\b[^<>\n]*+(?<!/)>[^<\n]*+</\1>"), " "),
    (re.compile(r"</?(?:ref|references|templatestyles|poem|section|(?:no|only)include|includeonly)\b[^<>\n]*+>"), " "),
    (re.compile(r"formula_\d+"), " "),  # in the place of a formula
    (re.compile(r"codice_\d+"), " "),  # in the place of code
    (re.compile(r"\n(?:Section|BULLET)::::"), "\n"),
    (re.compile(r"\n(?:!|\||\{\|).*"), "\n"),  # rows of a table
    (re.compile(r"\{\{[^{}\n]*+\}\}"), " "),
    (re.compile(r"\[\[[^\[\]:|\n]*+:[^\[\] \n][^\[\]\n]*+\]\]"), " "),  # pictures and categories
    (re.compile(r"\[\[[^\[\]|\n]*+\|"), ""),
    (SWITCH, " "),
]


def documents(chunks: Iterable[str], label: str) -> Visible:
    columns: Record = {}
    for piece in cut_after(chunks, "\n", label):
        first, *rest = DOCUMENT_TAG.split("\n" + piece)
        yield partial(without_leftovers, first[1:]) if first.strip() else first[1:]
        for tag, text in zip(rest[::2], rest[1::2], strict=True):
            if tag == "</doc>":
                yield columns
            columns = {"title": without_escapes(title[1])} if (title := TITLE.search(tag)) else {}
            yield partial(without_leftovers, "\n" + text) if text.strip() else text


def without_leftovers(text: str) -> str:
    text = "\n" + without_escapes(text)
    for pattern, replacement in LEFTOVERS:
        text = pattern.sub(replacement, text)
    return one_variant(without_tags(text[1:]))


def is_json_form(record: Record) -> bool:
    return record.keys() >= {"id", "url", "title", "text"} and ("revid" in record or "curid=" in record["url"])
