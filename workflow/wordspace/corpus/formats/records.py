"""The text of records, and of strings in memory. Each value is read as a file of it would be."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from wordspace.corpus.formats import html, plain, wikiextractor
from wordspace.corpus.mending import mended
from wordspace.data.archives import Member
from wordspace.data.records import columnar, delimited, json_values
from wordspace.data.records.fields import Record, flattened, texts

BATCH_CHARACTERS = 2**20


class ReaderOptions(NamedTuple):
    """What a reader may need to know besides the text."""

    label: str
    text_fields: Sequence[str] = ()
    may_be_cut: bool = False
    is_tokenised: bool = False  # then every line stays as it is


def json_text(chunks: Iterable[str], options: ReaderOptions) -> Iterator[str]:
    values = json_values.json_values(chunks, options.label, options.may_be_cut)
    return _record_text((flattened(value) for _, value in values), options)


def csv_text(chunks: Iterable[str], options: ReaderOptions) -> Iterator[str]:
    return _record_text(
        delimited.delimited_records(chunks, options.label, options.text_fields, options.may_be_cut), options
    )


def columnar_text(member: Member, format: str, options: ReaderOptions) -> Iterator[str]:
    return _record_text(map(flattened, columnar.rows(member, format, options.text_fields)), options)


def _record_text(records: Iterator[Record], options: ReaderOptions) -> Iterator[str]:
    if (first := next(records, None)) is not None:
        values = texts(chain([first], records), options.text_fields, options.label)
        is_wikipedia = wikiextractor.is_json_form(first)
        yield from as_lines(map(wikiextractor.without_leftovers, values) if is_wikipedia else values, options)


def as_lines(values: Iterable[str], options: ReaderOptions) -> Iterator[str]:
    """The values' paragraphs, in chunks of a size that tokenises well."""
    batch, length = [], 0
    for value in chain(values, [None]):
        if value is not None:
            value = value.replace("\r\n", "\n").replace("\r", "\n").replace("\0", " ")
            batch.append((value if options.is_tokenised else _prose(mended(value), options.label)) + "\n")
        if value is None or (length := length + len(value) + 1) >= BATCH_CHARACTERS:
            text = "".join(batch)
            yield from (text[at : at + BATCH_CHARACTERS] for at in range(0, len(text), BATCH_CHARACTERS))
            batch, length = [], 0


def _prose(value: str, label: str) -> str:
    if html.START.match(value):
        return "".join(html.prose([value], label))
    return "".join(plain.paragraphs([value], label)) if value.count("\n") > 1 else value
