"""Stream sources into a stored corpus. Memory grows with the number of types and sentences, not of words."""

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import IO

import numpy as np
from numpy.typing import NDArray

from wordspace.corpus.formats import FORMATS, recognise
from wordspace.corpus.lexicon import Lexicon
from wordspace.corpus.pieces import cut_after
from wordspace.corpus.stored import BLOCK, Corpus, distinct
from wordspace.corpus.tokenizers import PARAGRAPH_END, SENTENCE_END, TOKENIZERS
from wordspace.data import archives
from wordspace.data.decoding import codec_name, decode
from wordspace.errors import WordspaceError
from wordspace.progress import progress
from wordspace.storage.limits import MAX_CORPUS_WORDS
from wordspace.storage.outputs import PathLike
from wordspace.storage.store import StoreWriter, writing_store


def as_paths(sources: PathLike | Sequence[PathLike]) -> list[Path]:
    return [Path(source) for source in ([sources] if isinstance(sources, str | os.PathLike) else sources)]


def prepare(
    sources: PathLike | Sequence[PathLike],
    output: PathLike,
    *,
    format: str | None = None,
    tokenizer: str | None = None,
    encoding: str = "utf-8",
    min_count: int = 5,
    first_bytes: int | None = None,
    name: str | None = None,
) -> Corpus:
    """Tokenise files, folders or archives, and store them as a corpus in the folder `output`.

    `format` is "wikipedia", "wikiextractor" or "text", and by default is read off each file's start.
    `tokenizer` is "az" (the default for the two Wikipedia formats) or "unicode" (the default for text).
    `first_bytes` reads only that many unpacked bytes. `name` is how tables refer to the corpus.
    """
    paths = as_paths(sources)
    for option, value, known in (("format", format, FORMATS), ("tokenizer", tokenizer, TOKENIZERS)):
        if value is not None and value not in known:
            raise WordspaceError(f"{option} must be one of {', '.join(known)}, not {value!r}")
    files = [file for path in paths for file in archives.files_under(path)]
    described = ", ".join(map(str, paths))
    reader = _Reader(format, tokenizer, encoding, first_bytes)
    with writing_store(Path(output), "corpus", paths) as store, open(store.scratch / "ids.partial", "w+b") as scratch:
        encoder = _Encoder(scratch)
        for tokens in reader.tokens(files):
            encoder.add(tokens)
            if encoder.length > MAX_CORPUS_WORDS:
                raise WordspaceError(f"{described}: more than the limit of {MAX_CORPUS_WORDS:,} words")
        if not encoder.length:
            raise WordspaceError(f"{described}: the corpus is empty: no words were found")
        counts = encoder.write(store)
        if counts[0] < min_count:
            raise WordspaceError(f"{described}: no word occurs {min_count} times; use more text or a lower --min-count")
        store.info = {
            "name": name or ", ".join(path.resolve().name for path in paths),
            "words": encoder.length,
            "types": len(counts),
            "vocabulary": int((counts >= min_count).sum()),
            "min_count": min_count,
            "tokenizer": reader.tokenizer,
        }
    return Corpus.load(output)


class _Reader:
    """Pieces of tokenised text from files, all through one tokeniser."""

    def __init__(self, format: str | None, tokenizer: str | None, encoding: str, first_bytes: int | None) -> None:
        self.format, self.tokenizer, self.encoding, self.bytes_left = format, tokenizer, encoding, first_bytes
        self.tokenizer_was_named = tokenizer is not None

    def tokens(self, files: list[Path]) -> Iterator[bytes]:
        with progress("prepare", self.bytes_left, "B") as self.bar:
            for member in chain.from_iterable(map(archives.members, files)):
                yield from self._member_tokens(member)
                if self.bytes_left == 0:
                    return

    def _member_tokens(self, member: archives.Member) -> Iterator[bytes]:
        chunks = self._counted(member.chunks)
        head = next(chunks, b"")
        if not head:
            return
        kind = self.format or recognise(head[:4096].decode(codec_name(self.encoding), errors="ignore"))
        default = FORMATS[kind].default_tokenizer
        self.tokenizer = self.tokenizer or default
        if self.tokenizer != default and not self.tokenizer_was_named:
            raise WordspaceError(f"{member.label}: Wikipedia and plain text are mixed; choose one --tokenizer for both")
        # Mahoney's filter is defined on bytes, and enwik8 and enwik9 are cut without regard to characters.
        on_bytes = (kind, self.tokenizer, codec_name(self.encoding)) == ("wikipedia", "az", "utf-8-sig")
        encoding = "latin-1" if on_bytes else self.encoding
        text = decode(chain([head], chunks), encoding, member.label, may_be_cut=self.bytes_left is not None)
        visible = chain(FORMATS[kind].read(text, member.label), ["\n"])
        yield from map(TOKENIZERS[self.tokenizer], cut_after(visible, " \t\n", member.label))

    def _counted(self, chunks: Iterable[bytes]) -> Iterator[bytes]:
        for chunk in archives.read_ahead(archives.first_bytes(chunks, self.bytes_left)):
            self.bar.update(len(chunk))
            if self.bytes_left is not None:
                self.bytes_left -= len(chunk)
            yield chunk


class _Encoder:
    """Numbers words as they come, and renumbers them by frequency at the end."""

    MARKERS = (SENTENCE_END, PARAGRAPH_END)

    def __init__(self, scratch: IO[bytes]) -> None:
        self.scratch = scratch
        self.lexicon = Lexicon()
        self.lexicon.number(" ".join(self.MARKERS).encode())
        self.length = 0
        self.sentences = [np.zeros(1, np.int64)]
        self.paragraphs = [np.zeros(1, np.int64)]

    def add(self, tokens: bytes) -> None:
        ids = self.lexicon.number(tokens) - len(self.MARKERS)  # so that the markers are -2 and -1
        markers = np.flatnonzero(ids < 0)
        ends = self.length + markers - np.arange(len(markers))
        self.sentences.append(distinct(ends))
        self.paragraphs.append(distinct(ends[ids[markers] == -1]))
        self.scratch.write(ids[ids >= 0].data)
        self.length += len(ids) - len(markers)

    def write(self, store: StoreWriter) -> NDArray[np.int64]:
        types = self.lexicon.words()[len(self.MARKERS) :]
        counts = np.zeros(len(types), np.int64)
        for block in self._blocks():
            counts += np.bincount(block, minlength=len(types))
        order = np.argsort(-counts, kind="stable")
        rank = np.argsort(order).astype(np.int32)
        store.words([types[index] for index in order])
        store.array("counts", counts[order])
        store.array("sentences", distinct(*self.sentences))
        store.array("paragraphs", distinct(*self.paragraphs))
        store.blocks("tokens", (self.length,), np.int32, (rank[block] for block in self._blocks()))
        return counts[order]

    def _blocks(self) -> Iterator[NDArray[np.int32]]:
        self.scratch.seek(0)
        while block := self.scratch.read(4 * BLOCK):
            yield np.frombuffer(block, np.int32)
