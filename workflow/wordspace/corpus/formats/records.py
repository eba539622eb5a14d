"""The text of records, and of strings in memory. Each value is read as a file of it would be."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from wordspace.corpus.formats import markup, plain, wikiextractor
from wordspace.data.archives import Member
from wordspace.data.records import delimited, json_values, parquet
from wordspace.data.records.fields import Record, flattened, sampled, text_fields, texts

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


def parquet_text(member: Member, options: ReaderOptions) -> Iterator[str]:
    """Parquet is the one format that is no text. Only its columns of text are read to the end."""
    return _record_text(
        map(flattened, parquet.parquet_rows(member, options.text_fields)),
        options,
        lambda fields: map(flattened, parquet.parquet_rows(member, fields)),
    )


def _record_text(
    records: Iterator[Record], options: ReaderOptions, again: Callable[[list[str]], Iterator[Record]] | None = None
) -> Iterator[str]:
    sample, records = sampled(records)
    if sample:
        fields = text_fields(sample, options.text_fields, options.label)
        values = texts(again(fields) if again else records, fields, options.label, chain.from_iterable(sample))
        is_wikipedia = wikiextractor.is_json_form(sample[0])
        yield from as_lines(map(wikiextractor.without_leftovers, values) if is_wikipedia else values, options)


def as_lines(values: Iterable[str], options: ReaderOptions) -> Iterator[str]:
    """The values' paragraphs, in chunks of a size that tokenises well."""
    batch, length = [], 0
    for value in chain(values, [None]):
        if value is not None:
            value = value.replace("\r\n", "\n").replace("\r", "\n").replace("\0", " ")
            batch.append((value if options.is_tokenised else _prose(value, options.label)) + "\n")
        if value is None or (length := length + len(value) + 1) >= BATCH_CHARACTERS:
            text = "".join(batch)
            yield from (text[at : at + BATCH_CHARACTERS] for at in range(0, len(text), BATCH_CHARACTERS))
            batch, length = [], 0


def _prose(value: str, label: str) -> str:
    if markup.HTML_START.match(value):
        return "".join(markup.html_prose([value], label))
    return "".join(plain.paragraphs([value], label)) if value.count("\n") > 1 else value
