"""From the paths that a user names to tokenised text."""

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

from wordspace.corpus.formats import READERS, WITH_FIELDS, Source, default_tokenizer, parquet_text, recognise
from wordspace.corpus.storing import tokenised
from wordspace.data import archives
from wordspace.data.decoding import codec_name, decode
from wordspace.errors import WordspaceError
from wordspace.progress import progress
from wordspace.storage.outputs import PathLike
from wordspace.storage.store import is_store

FROM_TEXTS = "for texts that are in memory, use Corpus.from_texts"


def as_paths(sources: PathLike | Sequence[PathLike]) -> list[Path]:
    single, paths = isinstance(sources, str | os.PathLike) or not isinstance(sources, Iterable), []
    for source in [sources] if single else sources:  # type: ignore[union-attr]
        if not isinstance(source, str | os.PathLike):
            raise WordspaceError(f"a source is a path, not a {type(source).__name__}; {FROM_TEXTS}")
        if isinstance(source, str) and not os.path.exists(source):
            shown = source if source.isprintable() and 0 < len(source) < 200 else repr(source[:60])
            raise WordspaceError(f"{shown}: no such file or folder; {FROM_TEXTS}")
        paths.append(Path(source))
    if not paths:
        raise WordspaceError("name one or more files or folders")
    return paths


def source_files(paths: list[Path]) -> list[Path]:
    for path in filter(is_store, paths):
        raise WordspaceError(
            f"{path}: was made by wordspace, and is no text; `wordspace export` writes a corpus as text"
        )
    return paths


class Reader:
    """Pieces of tokenised text from files, all through one tokeniser."""

    def __init__(
        self, format: str | None, tokenizer: str | None, encoding: str, fields: Sequence[str], first_bytes: int | None
    ) -> None:
        self.format, self.encoding, self.fields, self.bytes_left = format, encoding, fields, first_bytes
        self.tokenizer, self.tokenizer_was_named = tokenizer, tokenizer is not None
        self.found_fields = False

    def tokens(self, files: list[Path], keep_case: bool, selection: archives.Selection) -> Iterator[bytes]:
        with progress("prepare", self.bytes_left, "B") as self.bar:
            for member in chain.from_iterable(archives.members(file, selection) for file in files):
                if visible := self._visible(member):
                    yield from tokenised(visible, self.tokenizer or "", keep_case, member.label)
                if self.bytes_left == 0:
                    break
        if self.fields and not self.found_fields:
            raise WordspaceError("--text-field is for JSON Lines, CSV and Parquet; if a source is one, add --format")

    def _visible(self, member: archives.Member) -> Iterable[str] | None:
        first = next(member.chunks, b"")
        if not first:
            return None
        head = first[:4096].decode(codec_name(self.encoding), errors="ignore")
        format = recognise(member.name, head, self.format)
        self.found_fields |= format in WITH_FIELDS
        tokenizer = self._tokenizer(default_tokenizer(format, head), member.label)
        source = Source(member.label, tokenizer, self.fields, may_be_cut=self.bytes_left is not None)
        if format == "parquet":
            text = (piece.encode() for piece in parquet_text(member, source))
            return decode(self._counted(text), "utf-8", member.label, source.may_be_cut)
        # Mahoney's filter is defined on bytes, and enwik8 and enwik9 are cut without regard to characters.
        on_bytes = (format, tokenizer, codec_name(self.encoding)) == ("wikipedia", "az", "utf-8-sig")
        chunks = self._counted(archives.read_ahead(chain([first], member.chunks)))
        encoding = "latin-1" if on_bytes else self.encoding
        return READERS[format](decode(chunks, encoding, member.label, source.may_be_cut), source)

    def _tokenizer(self, default: str, label: str) -> str:
        self.tokenizer = self.tokenizer or default
        if self.tokenizer != default and not self.tokenizer_was_named:
            raise WordspaceError(
                f"{label}: English Wikipedia and other text are mixed; choose one --tokenizer for both"
            )
        return self.tokenizer

    def _counted(self, chunks: Iterable[bytes]) -> Iterator[bytes]:
        for chunk in archives.first_bytes(chunks, self.bytes_left):
            self.bar.update(len(chunk))
            if self.bytes_left is not None:
                self.bytes_left -= len(chunk)
            yield chunk
