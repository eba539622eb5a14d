"""WikiExtractor's output as visible text: without its document tags, its links' anchors and its HTML escapes."""

import html
import re
from collections.abc import Iterable, Iterator

from wordspace.data.pieces import cut_after
from wordspace.data.records.fields import Record

DOCUMENT_TAG = re.compile(r"^(?:<doc[ \xa0].*|</doc>.*)", re.MULTILINE)
LINK = re.compile(r'<a href="[^"<>\n]*+">([^<\n]*+)</a>')
ENTITY = re.compile(r"&(?:amp;)?(#?\w{1,32};)")  # titles are escaped twice
# What --links and --html write, and what it leaves in by mistake.
INLINE_TAG = re.compile(r"</?(?:a|b|i|u|em|strong|sub|sup|span|small|nowiki)(?:\s[^<>\n]*+)?>")
BLOCK_TAG = re.compile(r"</?(?:h[1-6]|[uod]l|li|d[dt]|p|br|div|ref|templatestyles)(?:\s[^<>\n]*+|/)?>")


def documents(chunks: Iterable[str], label: str, tokenizer: str) -> Iterator[str]:
    as_published = None
    for piece in cut_after(chunks, "\n", label):
        if as_published is None and (tag := DOCUMENT_TAG.search(piece)):
            # Output from before Wikipedia's move to https in 2015 does not escape its text.
            as_published = tokenizer == "az" and 'url="http://en.wikipedia.org/' in tag[0]
        text = DOCUMENT_TAG.sub("", piece)
        yield LINK.sub(r"\1", text) if as_published else without_html(text)


def without_html(text: str) -> str:
    text = ENTITY.sub(lambda entity: html.unescape("&" + entity[1]), text)
    return BLOCK_TAG.sub(" ", INLINE_TAG.sub("", text))


def is_json_form(record: Record) -> bool:
    return record.keys() >= {"id", "url", "title", "text"} and ("revid" in record or "curid=" in record["url"])
