"""The corpus formats. Each reader turns decoded chunks into visible text with a paragraph on each line."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from wordspace.corpus import wikiextractor
from wordspace.corpus.dumps import articles
from wordspace.corpus.mahoney import visible_text
from wordspace.data.archives import Member, format_suffix
from wordspace.data.records import delimited, json_values, parquet
from wordspace.data.records.fields import Record, flattened, sampled, text_fields, texts

LAST_MAHONEY_SCHEMA = 10  # export-0.10, which Wikipedia left in 2024
BATCH_CHARACTERS = 2**20


class Source(NamedTuple):
    """What a reader may need to know besides the text."""

    label: str
    tokenizer: str
    text_fields: Sequence[str] = ()
    may_be_cut: bool = False


def _wikipedia(chunks: Iterable[str], source: Source) -> Iterator[str]:
    if source.tokenizer == "az":
        return visible_text(chunks, source.label)
    return articles(chunks, source.label, source.may_be_cut)


def _json_lines(chunks: Iterable[str], source: Source) -> Iterator[str]:
    values = json_values.json_values(chunks, source.label, source.may_be_cut)
    return _record_text((flattened(value) for _, value in values), source)


def _csv(chunks: Iterable[str], source: Source) -> Iterator[str]:
    return _record_text(
        delimited.delimited_records(chunks, source.label, source.text_fields, source.may_be_cut), source
    )


def parquet_text(member: Member, source: Source) -> Iterator[str]:
    """Parquet is the one format that is no text. Only its columns of text are read to the end."""
    return _record_text(
        map(flattened, parquet.parquet_rows(member)),
        source,
        lambda fields: map(flattened, parquet.parquet_rows(member, fields)),
    )


def _record_text(
    records: Iterator[Record], source: Source, again: Callable[[list[str]], Iterator[Record]] | None = None
) -> Iterator[str]:
    sample, records = sampled(records)
    if sample:
        fields = text_fields(sample, source.text_fields, source.label)
        values = texts(again(fields) if again else records, fields, source.label, chain.from_iterable(sample))
        yield from as_lines(
            map(wikiextractor.without_html, values) if wikiextractor.is_json_form(sample[0]) else values
        )


def as_lines(values: Iterable[str]) -> Iterator[str]:
    """The values as a text file of them would be read, in chunks of a size that tokenises well."""
    batch, length = [], 0
    for value in chain(values, [None]):
        if value is not None:
            batch.append(value + "\n")
        if value is None or (length := length + len(value) + 1) >= BATCH_CHARACTERS:
            text = "".join(batch).replace("\r\n", "\n").replace("\r", "\n").replace("\0", " ")
            yield from (text[at : at + BATCH_CHARACTERS] for at in range(0, len(text), BATCH_CHARACTERS))
            batch, length = [], 0


READERS: dict[str, Callable[[Iterable[str], Source], Iterable[str]]] = {
    "text": lambda chunks, source: chunks,
    "wikipedia": _wikipedia,
    "wikiextractor": lambda chunks, source: wikiextractor.documents(chunks, source.label, source.tokenizer),
    "jsonl": _json_lines,
    "csv": _csv,
}
FORMATS = (*READERS, "parquet")
WITH_FIELDS = ("jsonl", "csv", "parquet")


def recognise(name: str, head: str, asked: str | None) -> str:
    """The format, from a file's start and else from its suffix."""
    is_json, suffix = json_values.START.match(head), format_suffix(name)
    if asked:
        return "jsonl" if asked == "wikiextractor" and is_json else asked
    if re.match(r"\s*(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)?<(mediawiki|page)\b", head, re.DOTALL):
        return "wikipedia"
    if re.match(r"\s*<doc\s", head):
        return "wikiextractor"
    if suffix == ".parquet" or head.startswith(parquet.START):
        return "parquet"
    if is_json or suffix in json_values.SUFFIXES:
        return "jsonl"
    return "csv" if suffix in delimited.SUFFIXES else "text"


def default_tokenizer(format: str, head: str) -> str:
    """The papers' tokens for English Wikipedia in the forms that their time knew, and else every script."""
    if format == "wikipedia":
        root = "".join(re.findall(r"<mediawiki\b[^>]*", head)[:1])
        schema = re.search(r"""(?:export-|\sversion=["'])0\.(\d+)""", root)
        if schema and int(schema[1]) > LAST_MAHONEY_SCHEMA:
            return "unicode"
        language = re.search(r"""xml:lang=["']([^"']*)""", root)
    elif format == "wikiextractor":
        language = re.search(r'<doc [^\n]*?url="https?://([^."/]*)', head)
    else:
        return "unicode"
    # A file that does not state its language is taken for English unless its letters say otherwise.
    letters = [letter.isascii() for letter in re.sub("<[^<>]*>", "", head) if letter.isalpha()]
    english = language[1] in ("en", "simple") if language else sum(letters) >= 0.9 * len(letters)
    return "az" if english else "unicode"
