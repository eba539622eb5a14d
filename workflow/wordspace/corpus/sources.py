"""From the paths that a user names to visible text."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, takewhile
from pathlib import Path

from wordspace.corpus.documents import FileEnd, Visible
from wordspace.corpus.formats import (
    WITH_FIELDS,
    dumps,
    html,
    mahoney,
    mail,
    markdown,
    plain,
    records,
    subtitles,
    wikiextractor,
    xml,
)
from wordspace.corpus.formats.gutenberg import without_licence
from wordspace.corpus.formats.recognising import HEAD_BYTES, format_of, kind_if_no_text, kind_of_export, page_encoding
from wordspace.corpus.formats.records import ReaderOptions
from wordspace.corpus.mending import mended
from wordspace.corpus.storing import Account
from wordspace.corpus.summary import skipped_lines
from wordspace.data import archives
from wordspace.data.decoding import ENCODING_HINT, codec_name, decode
from wordspace.data.pieces import WHITE_SPACE, cut_after
from wordspace.data.records import columnar
from wordspace.errors import WordspaceError
from wordspace.progress import progress
from wordspace.storage.outputs import PathLike
from wordspace.storage.store import is_store

FROM_TEXTS = "for texts that are in memory, use Corpus.from_texts"
KEEPING_ALL = "add --format lines to take every line as it is"
READERS: dict[str, Callable[[Iterable[str], ReaderOptions], Visible]] = {
    "text": lambda chunks, options: plain.paragraphs(_mended(chunks, options), options.label),
    "lines": lambda chunks, options: chunks,
    "html": lambda chunks, options: without_licence(html.prose(_mended(chunks, options), options.label), options.label),
    "markdown": lambda chunks, options: markdown.prose(_mended(chunks, options), options.label),
    "xml": lambda chunks, options: records.as_lines(xml.paragraphs(chunks, options.label), options),
    "subtitles": lambda chunks, options: records.as_lines(subtitles.speech(chunks, options.label), options),
    "wikipedia": lambda chunks, options: dumps.articles(chunks, options.label, options.may_be_cut),
    "wikiextractor": lambda chunks, options: wikiextractor.documents(chunks, options.label),
    "jsonl": records.json_text,
    "csv": records.csv_text,
}
ONE_DOCUMENT = ("text", "html", "markdown", "subtitles")
# A file is named if a smaller share of its bytes is left. The other formats may well be nearly all markup.
LEAST_KEPT, LEAST_KEPT_OF_MARKUP = {"text": 0.5, "markdown": 0.25, "wikiextractor": 0.25, "subtitles": 0.05}, 0.01


def _mended(chunks: Iterable[str], options: ReaderOptions) -> Iterator[str]:
    return map(mended, cut_after(chunks, WHITE_SPACE, options.label))


def _whole_text(content: str, format: str, options: ReaderOptions) -> str:
    return "".join(item() if callable(item) else str(item) for item in READERS[format]([content], options))


def as_paths(sources: PathLike | Sequence[PathLike]) -> list[Path]:
    single, paths = isinstance(sources, str | os.PathLike) or not isinstance(sources, Iterable), []
    for source in [sources] if single else sources:  # type: ignore[union-attr]
        if not isinstance(source, str | os.PathLike):
            raise WordspaceError(f"a source is a path, not a {type(source).__name__}; {FROM_TEXTS}")
        if not os.path.exists(name := os.fspath(source)):
            shown = name if name.isprintable() and 0 < len(name) < 200 else repr(name[:60])
            raise WordspaceError(f"{shown}: no such file or folder{f'; {FROM_TEXTS}' if name is source else ''}")
        paths.append(Path(source))
    if not paths:
        raise WordspaceError("name one or more files or folders")
    return paths


@dataclass
class Sources:
    """This reads files, folders and archives once, and counts what it finds."""

    paths: list[Path]
    selection: archives.Selection
    format: str | None
    encoding: str
    text_fields: Sequence[str]
    bytes_left: int | None
    formats: Counter[str] = field(default_factory=Counter)
    no_text: dict[str, list[str]] = field(default_factory=dict)  # files by their kind
    losses: list[str] = field(default_factory=list)
    has_read_other_letters: bool = False  # than ASCII's, which shows that `encoding` fits some files
    bytes_kept: int = 0  # of the file whose accounts are coming in
    has_words: bool = False

    def __post_init__(self) -> None:
        for path in self.paths:
            if is_store(path):
                raise WordspaceError(
                    f"{path}: was made by wordspace, and is no text; `wordspace export` writes a corpus as text"
                )

    @property
    def label(self) -> str:
        return ", ".join(map(str, self.paths))

    @property
    def skipped(self) -> dict[str, list[str]]:
        return self.no_text | self.selection.skipped

    def visible(self, tokenizer: str) -> Visible:
        with progress("prepare", self.bytes_left, "B") as self.bar:
            for member in chain.from_iterable(archives.members(path, self.selection) for path in self.paths):
                try:
                    yield from self._file(member, tokenizer)
                except WordspaceError as error:
                    raise WordspaceError(str(error).replace(ENCODING_HINT, self._encoding_hint(member))) from error
                if self.bytes_left == 0:
                    break
        if self.skipped and not self.formats.total():
            raise WordspaceError(f"{self.label}: holds no text: {'; '.join(skipped_lines(self.skipped))}")
        if self.text_fields and self.formats.keys().isdisjoint(WITH_FIELDS):
            raise WordspaceError("--text-field is for JSON Lines, CSV and Parquet; if a source is one, add --format")

    def _encoding_hint(self, member: archives.Member) -> str:
        """--encoding holds for all files, so it is no remedy for one among others."""
        if [Path(member.label)] == self.paths:
            return ENCODING_HINT
        remedy = f"convert this one to {self.encoding}, or leave it out with --exclude"
        if self.has_read_other_letters:
            return f"the files' encodings differ, so {remedy}"
        return f"if the files' encodings differ, {remedy}; only if all share one, name it with --encoding"

    def _file(self, member: archives.Member, tokenizer: str) -> Visible:
        first = next(member.chunks, b"")
        if format := self._format(member, first[:HEAD_BYTES], tokenizer) if first else "lines":
            self.formats[format] += bool(first)
            self.bytes_read = 0
            yield from self._documents(self._visible(member, first, format, tokenizer), member)
            yield FileEnd(member.label, format if first else None, self.bytes_read)
            self.has_read_other_letters |= not first.isascii()

    def record(self, account: Account) -> None:
        """At a file's end, record it if it gave no words, or lost more than its format explains."""
        self.bytes_kept, self.has_words = self.bytes_kept + account.bytes_kept, self.has_words or account.has_words
        if account.end:
            label, format, bytes_read = account.end
            if not (self.has_words and format):
                self.losses.append(f"{label}: gave no words" + f", read as {format}" * bool(format))
            elif (share := self.bytes_kept / max(bytes_read, 1)) < LEAST_KEPT.get(format, LEAST_KEPT_OF_MARKUP):
                self.losses.append(f"{label}: only {share:.1%} of it is kept, read as {format}; {KEEPING_ALL}")
            self.bytes_kept, self.has_words = 0, False

    def _visible(self, member: archives.Member, first: bytes, format: str, tokenizer: str) -> Visible:
        options = ReaderOptions(member.label, self.text_fields, self.bytes_left is not None, tokenizer == "whitespace")
        if format in columnar.FORMATS:
            return self._counted_text(records.columnar_text(member, format, options))
        chunks: Iterator[bytes] = chain([first], member.chunks)
        is_long = len(first) == archives.CHUNK_BYTES  # else a thread costs more than it saves
        chunks = self._counted(archives.read_ahead(chunks) if is_long else chunks)
        if format == "email":
            return records.as_lines(mail.bodies(chunks, self.encoding, member.label), options)
        if (format, tokenizer) == ("wikipedia", "az"):
            # Mahoney's filter is defined on bytes, and enwik8 and enwik9 are cut without regard to characters.
            encoding = "latin-1" if codec_name(self.encoding) == "utf-8-sig" else self.encoding
            return mahoney.visible_text(decode(chunks, encoding, member.label, options.may_be_cut), member.label)
        encoding = page_encoding(first, self.encoding) if format in ("html", "xml") else self.encoding
        may_be_cut = options.may_be_cut or format == "wikipedia"  # a dump's reader says so itself
        text = decode(chunks, encoding, member.label, may_be_cut)
        if format in ONE_DOCUMENT and not is_long:
            return [partial(_whole_text, "".join(text), format, options)]
        return READERS[format](text, options)

    def _format(self, member: archives.Member, head: bytes, tokenizer: str) -> str | None:
        """Find a file's format, or return None to skip it.

        A file that is not read is refused if the user named it, and is skipped in a folder or archive.
        """
        text = head.decode(codec_name(self.encoding), errors="ignore")
        format, kind = format_of(member.name, text, self.format), None
        if format not in columnar.FORMATS and (kind := kind_if_no_text(member.name, head, self.encoding)):
            reason, refusal = f"{kind}, which is no text", f"is no text, but {kind}; save or convert it as plain text"
        elif format == "text" and not self.format and (kind := kind_of_export(text)):
            reason, refusal = kind, f"is {kind}; save the texts alone as a column of a CSV file, or {KEEPING_ALL}"
        if kind and Path(member.label) not in self.paths:
            self.no_text.setdefault(reason, []).append(member.name)
            return None
        if kind and (not self.format or b"\0" in head):
            raise WordspaceError(f"{member.label}: {refusal}")
        return "lines" if (format, tokenizer) == ("text", "whitespace") else format

    def _counted(self, chunks: Iterable[bytes]) -> Iterator[bytes]:
        for chunk in archives.first_bytes(chunks, self.bytes_left):
            self.bar.update(len(chunk))
            self.bytes_read += len(chunk)
            if self.bytes_left is not None:
                self.bytes_left -= len(chunk)
            yield chunk

    def _counted_text(self, visible: Visible) -> Visible:
        """Count the text of a file whose own bytes are not read in order."""
        for item in takewhile(lambda item: isinstance(item, dict) or self.bytes_left != 0, visible):
            yield b"".join(self._counted([item.encode()])).decode(errors="ignore") if isinstance(item, str) else item

    def _documents(self, visible: Visible, member: archives.Member) -> Visible:
        """Name each document's file. What its reader has not ended is a document too."""
        file, is_open = {"file": member.name}, True
        shared = {} if [Path(member.label)] == self.paths else file
        for item in visible:
            if isinstance(item, dict):
                is_open = False
                yield shared | item
            else:
                is_open = is_open or not isinstance(item, str) or bool(item.strip())
                yield item
        if is_open:
            yield file
