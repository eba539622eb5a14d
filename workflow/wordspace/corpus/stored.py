"""A prepared corpus, as the models read it."""

import json
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordspace.corpus.lines import BLOCK, cut_long_lines, distinct
from wordspace.errors import WordspaceError
from wordspace.storage.outputs import MANIFEST, PathLike, replacing_file
from wordspace.storage.store import COLUMNS, read_store


@dataclass(frozen=True)
class Text:
    """Line i is `tokens[offsets[i]:offsets[i + 1]]`. No sentence or paragraph is empty, and a document may be."""

    tokens: NDArray[np.int32]
    sentences: NDArray[np.int64]
    paragraphs: NDArray[np.int64]
    documents: NDArray[np.int64]

    def lines(self, unit: str) -> NDArray[np.int64]:
        return self.sentences if unit == "sentence" else self.paragraphs


@dataclass(frozen=True, eq=False)
class Corpus:
    """A corpus holds every word of a text, as ids that count up from the commonest word.

    `prepare`, `from_texts` and `load` make one. `vocabulary` lists the words that get a vector, `info` says how the
    corpus was made, and iterating gives each paragraph's words.
    """

    path: Path
    info: dict[str, Any]
    checksums: dict[str, int]
    types: list[str]
    tokens: NDArray[np.int32]
    counts: NDArray[np.int64]
    sentences: NDArray[np.int64]
    paragraphs: NDArray[np.int64]
    documents: NDArray[np.int64]
    columns_file: Path | None
    # Only the corpus that `prepare` returns has these.
    formats: dict[str, int]  # how many files were read in each format
    skipped: dict[str, list[str]]  # the files that were left out, by the reason

    def __repr__(self) -> str:
        return f"Corpus(path={self.path!r}, info={self.info!r})"

    def __iter__(self) -> Iterator[list[str]]:
        """Yield the words of each paragraph, the rare ones too. A long one comes in pieces, as the models get it."""
        return spell(self.types, self.tokens, cut_long_lines(self.paragraphs))

    @classmethod
    def load(cls, path: PathLike) -> "Corpus":
        """Open a stored corpus, and verify its files.

        Args:
            path: The corpus is stored in this folder.

        Returns:
            The corpus, whose arrays are mapped from disk.
        """
        if not isinstance(path, str | os.PathLike):
            raise WordspaceError(f"a {type(path).__name__} is no corpus; make one with Corpus.from_texts or prepare")
        manifest, types, arrays = read_store(Path(path), "corpus")
        if not _describes(manifest["info"], arrays["counts"]):
            raise WordspaceError(f"{Path(path) / MANIFEST}: the file is corrupt: its `info` does not fit the corpus")
        arrays.setdefault("documents", np.array([0, len(arrays["tokens"])]))  # format 1 has none
        columns = Path(path, COLUMNS).absolute() if COLUMNS in manifest["crc32"] else None
        return cls(
            Path(path),
            manifest["info"],
            manifest["crc32"],
            types,
            **arrays,
            columns_file=columns,
            formats={},
            skipped={},
        )

    def columns(self) -> list[dict[str, str]]:
        """Read what is known of the documents besides their text.

        Returns:
            For each document, the other columns of its row, or its `file` or `title`.
        """
        lines = self.columns_file.read_bytes().splitlines() if self.columns_file else [b"{}"]
        return json.loads(b"[%b]" % b",".join(lines))

    @classmethod
    def from_texts(
        cls,
        texts: Iterable[str] | Iterable[Iterable[str]],
        output: PathLike,
        *,
        text_field: str | Sequence[str] | None = None,
        tokenizer: str | Callable[[str], Iterable[str]] | None = None,
        keep_case: bool | None = None,
        phrases: bool = False,
        phrase_threshold: float = 10.0,
        min_count: int = 5,
        name: str | None = None,
        threads: int | None = None,
    ) -> "Corpus":
        """Store strings, lists of tokens or the rows of a DataFrame as a corpus, each as a document.

        Strings are read as `prepare` reads text. Tokens stay as they are, but for `_` in the place of a space.

        Args:
            texts: This iterable of strings or of token lists is read once. A missing value is an empty document.
            output: The corpus is stored in this folder.
            text_field: This column of a DataFrame, or this list of columns, holds its text, as in `prepare`.
            tokenizer: A name or a function, as in `prepare`. By default it is "unicode" for strings.
            keep_case: If this is true, words are not put in lower case. By default only tokens keep their case.
            phrases: If this is true, common pairs of words are joined, as in new_york.
            phrase_threshold: A pair is joined if gensim's Phrases scores it above this.
            min_count: A word that occurs less often than this stays out of the vocabulary.
            name: Tables call the corpus by this name. By default they use the folder's.
            threads: This many cores do the work. By default all do.

        Returns:
            The stored corpus.
        """
        from wordspace.corpus.texts import store_texts  # Training does not wait for the readers.

        storing = {"min_count": min_count, "phrases": phrases, "phrase_threshold": phrase_threshold, "threads": threads}
        store_texts(texts, Path(output), name, text_field, tokenizer, keep_case, **storing)
        return cls.load(output)

    @property
    def size(self) -> int:
        """The vocabulary holds this many words: those that reach the min-count."""
        return self.info["vocabulary"]

    @property
    def vocabulary(self) -> list[str]:
        """These words get a vector. The commonest comes first."""
        return self.types[: self.size]

    def with_min_count(self, min_count: int) -> "Corpus":
        """Choose another vocabulary for the same text. What is stored does not change.

        Args:
            min_count: A word that occurs less often than this stays out of the vocabulary.

        Returns:
            A corpus that shares this one's arrays.
        """
        sizes = {"min_count": min_count, "vocabulary": int((self.counts >= min_count).sum())}
        return replace(self, info=self.info | sizes)

    def text(self) -> Text:
        """Return the corpus without its rare words."""
        tokens = np.empty(int(self.counts[: self.size].sum()), np.int32)
        filled, dropped = 0, []
        for start in range(0, len(self.tokens), BLOCK):
            block = self.tokens[start : start + BLOCK]
            common = block < self.size
            kept = block[common]
            tokens[filled : filled + len(kept)] = kept
            filled += len(kept)
            dropped.append(start + np.flatnonzero(~common))
        rare = np.concatenate(dropped)
        paragraphs = cut_long_lines(self.paragraphs - np.searchsorted(rare, self.paragraphs))
        sentences = distinct(self.sentences - np.searchsorted(rare, self.sentences), paragraphs)
        return Text(tokens, sentences, paragraphs, self.documents - np.searchsorted(rare, self.documents))

    def whole_text(self) -> Text:
        """Return the text with its rare words still in it, which needs no copy."""
        paragraphs = cut_long_lines(self.paragraphs)
        return Text(np.asarray(self.tokens), distinct(self.sentences, paragraphs), paragraphs, self.documents)

    def export(self, target: PathLike) -> None:
        """Write every word as UTF-8 text, a paragraph on each line.

        Args:
            target: The text goes to this file, which is compressed if its suffix says so.
        """
        from wordspace.data.exports import write_corpus  # The archive writers are slow to import.

        with replacing_file(Path(target), [self.path]) as new:
            write_corpus(spell(self.types, self.tokens, self.paragraphs), new)


def _describes(info: dict[str, Any], counts: NDArray[np.int64]) -> bool:
    """Say whether `info` fits the counts. The checksums do not cover `info`, and kernels take their bounds from it."""
    kinds: dict[str, Any] = {"min_count": int | float, "tokenizer": str, "name": object}
    if not all(key in info and isinstance(info[key], kind) for key, kind in kinds.items()):
        return False
    sizes = {"words": counts.sum(), "types": len(counts), "vocabulary": (counts >= info["min_count"]).sum()}
    return all(type(info.get(key)) is int and info[key] == size > 0 for key, size in sizes.items())


def spell(words: list[str], tokens: NDArray[np.int32], offsets: NDArray[np.int64]) -> Iterator[list[str]]:
    lookup = np.array(words, dtype=object)
    return (lookup[tokens[start:end]].tolist() for start, end in pairwise(offsets))
