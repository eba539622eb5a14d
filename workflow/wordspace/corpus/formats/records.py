"""The text of records, and of strings in memory. Each value is read as a file of it would be."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from wordspace.corpus.documents import Visible
from wordspace.corpus.formats import html, plain, wikiextractor
from wordspace.corpus.mending import mended
from wordspace.data.archives import Member
from wordspace.data.records import columnar, delimited, json_values
from wordspace.data.records.fields import Record, flattened, texts


class ReaderOptions(NamedTuple):
    """What a reader may need to know besides the text."""

    label: str
    text_fields: Sequence[str] = ()
    may_be_cut: bool = False
    is_tokenised: bool = False  # then every line stays as it is


def json_text(chunks: Iterable[str], options: ReaderOptions) -> Visible:
    values = json_values.json_values(chunks, options.label, options.may_be_cut)
    return record_text((flattened(value) for _, value in values), options)


def csv_text(chunks: Iterable[str], options: ReaderOptions) -> Visible:
    return record_text(
        delimited.delimited_records(chunks, options.label, options.text_fields, options.may_be_cut), options
    )


def columnar_text(member: Member, format: str, options: ReaderOptions) -> Visible:
    return record_text(map(flattened, columnar.rows(member, format)), options)


def record_text(records: Iterator[Record], options: ReaderOptions) -> Visible:
    if (first := next(records, None)) is not None:
        is_wikipedia = wikiextractor.is_json_form(first)
        items = texts(chain([first], records), options.text_fields, options.label)
        if is_wikipedia:
            items = (wikiextractor.without_leftovers(item) if isinstance(item, str) else item for item in items)
        yield from as_lines(items, options)


def as_lines(items: Visible, options: ReaderOptions) -> Visible:
    """Turn each string into its paragraphs."""
    for item in items:
        if isinstance(item, str):
            item = item.replace("\r\n", "\n").replace("\r", "\n").replace("\0", " ")
            item = (item if options.is_tokenised else _prose(mended(item), options.label)) + "\n"
        yield item


def _prose(value: str, label: str) -> str:
    if html.START.match(value):
        return "".join(html.prose([value], label))
    return "".join(plain.paragraphs([value], label)) if value.count("\n") > 1 else value
