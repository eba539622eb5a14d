"""From the paths that a user names to visible text."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from wordspace.corpus.formats import dumps, mahoney, markup, plain, records, wikiextractor
from wordspace.corpus.formats.recognising import HEAD_BYTES, format_of, kind_if_no_text, page_encoding
from wordspace.corpus.formats.records import ReaderOptions
from wordspace.corpus.storing import Storing
from wordspace.corpus.summary import skipped_lines
from wordspace.data import archives
from wordspace.data.decoding import codec_name, decode
from wordspace.errors import WordspaceError
from wordspace.progress import progress
from wordspace.storage.outputs import PathLike
from wordspace.storage.store import is_store

FROM_TEXTS = "for texts that are in memory, use Corpus.from_texts"
READERS: dict[str, Callable[[Iterable[str], ReaderOptions], Iterable[str]]] = {
    "text": lambda chunks, options: plain.paragraphs(chunks, options.label),
    "lines": lambda chunks, options: chunks,
    "html": lambda chunks, options: plain.without_licence(markup.html_prose(chunks, options.label), options.label),
    "markdown": lambda chunks, options: markup.markdown_prose(chunks, options.label),
    "wikipedia": lambda chunks, options: dumps.articles(chunks, options.label, options.may_be_cut),
    "wikiextractor": lambda chunks, options: wikiextractor.documents(chunks, options.label),
    "jsonl": records.json_text,
    "csv": records.csv_text,
}
FORMATS = (*READERS, "parquet")
WITH_FIELDS = {"jsonl", "csv", "parquet"}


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

    def tokens(self, storing: Storing) -> Iterator[bytes]:
        with progress("prepare", self.bytes_left, "B") as self.bar:
            for member in chain.from_iterable(archives.members(path, self.selection) for path in self.paths):
                if visible := self._visible(member, storing.recorded_tokenizer):
                    yield from storing.tokenised(visible, member.label)
                if self.bytes_left == 0:
                    break
        if self.skipped and not self.formats:
            raise WordspaceError(f"{self.label}: holds no text: {'; '.join(skipped_lines(self.skipped))}")
        if self.text_fields and not WITH_FIELDS & self.formats.keys():
            raise WordspaceError("--text-field is for JSON Lines, CSV and Parquet; if a source is one, add --format")

    def _visible(self, member: archives.Member, tokenizer: str) -> Iterable[str] | None:
        first = next(member.chunks, b"")
        format = self._format(member, first[:HEAD_BYTES], tokenizer) if first else None
        if not format:
            return None
        self.formats[format] += 1
        options = ReaderOptions(member.label, self.text_fields, self.bytes_left is not None, tokenizer == "whitespace")
        if format == "parquet":
            text = (piece.encode() for piece in records.parquet_text(member, options))
            return decode(self._counted(text), "utf-8", member.label, options.may_be_cut)
        chunks: Iterator[bytes] = chain([first], member.chunks)
        is_long = len(first) == archives.CHUNK_BYTES  # else a thread costs more than it saves
        chunks = self._counted(archives.read_ahead(chunks) if is_long else chunks)
        if (format, tokenizer) == ("wikipedia", "az"):
            # Mahoney's filter is defined on bytes, and enwik8 and enwik9 are cut without regard to characters.
            encoding = "latin-1" if codec_name(self.encoding) == "utf-8-sig" else self.encoding
            return mahoney.visible_text(decode(chunks, encoding, member.label, options.may_be_cut), member.label)
        encoding = page_encoding(first, self.encoding) if format == "html" else self.encoding
        may_be_cut = options.may_be_cut or format == "wikipedia"  # a dump's reader says so itself
        return READERS[format](decode(chunks, encoding, member.label, may_be_cut), options)

    def _format(self, member: archives.Member, head: bytes, tokenizer: str) -> str | None:
        """Find a file's format, or return None to skip it.

        A file that is no text is refused if the user named it, and is skipped in a folder or archive.
        """
        format = format_of(member.name, head.decode(codec_name(self.encoding), errors="ignore"), self.format)
        if format != "parquet" and (kind := kind_if_no_text(member.name, head, self.encoding)):
            if Path(member.label) not in self.paths:
                self.no_text.setdefault(f"{kind}, which is no text", []).append(member.name)
                return None
            if not self.format or b"\0" in head:
                raise WordspaceError(f"{member.label}: is no text, but {kind}; save or convert it as plain text")
        return "lines" if (format, tokenizer) == ("text", "whitespace") else format

    def _counted(self, chunks: Iterable[bytes]) -> Iterator[bytes]:
        for chunk in archives.first_bytes(chunks, self.bytes_left):
            self.bar.update(len(chunk))
            if self.bytes_left is not None:
                self.bytes_left -= len(chunk)
            yield chunk
