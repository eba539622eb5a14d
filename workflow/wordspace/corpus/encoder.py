"""Tokenised text to the arrays of a stored corpus. Memory grows with the number of types, and with nothing else."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from wordspace.corpus.lexicon import Lexicon, Numbered
from wordspace.corpus.lines import BLOCK, distinct
from wordspace.corpus.unicode_words import MARKERS
from wordspace.errors import WordspaceError
from wordspace.storage.limits import MAX_CORPUS_WORDS
from wordspace.storage.store import StoreWriter

SENTENCE, PARAGRAPH, DOCUMENT = range(-len(MARKERS), 0)  # the markers' ids


class Encoder:
    """This numbers words as they come, into a scratch file, and renumbers them by frequency at the end."""

    def __init__(self, pieces: Iterable[Numbered], scratch: Path, label: str) -> None:
        lexicon, self.scratch, self.length = Lexicon(), scratch, 0
        lexicon.number(" ".join(MARKERS).encode())
        with open(scratch, "wb") as file:
            for piece in pieces:
                ids = (lexicon.number(piece.distinct) - len(MARKERS)).take(piece.ids)
                file.write(ids.data)
                self.length += int(np.count_nonzero(ids >= 0))
                if self.length > MAX_CORPUS_WORDS:
                    raise WordspaceError(f"{label}: more than the limit of {MAX_CORPUS_WORDS:,} words")
        if not self.length:
            raise WordspaceError(f"{label}: the corpus is empty: no words were found")
        self.types = lexicon.words()[len(MARKERS) :]

    def spelled(self) -> Iterator[list[str]]:
        """Yield the words and markers again, a block at a time."""
        lookup = np.array([*self.types, *MARKERS], dtype=object)
        return (lookup[block].tolist() for block in self._blocks())

    def write(self, store: StoreWriter) -> NDArray[np.int64]:
        counts = np.zeros(len(self.types), np.int64)
        for block in self._blocks():
            counts += np.bincount(block[block >= 0], minlength=len(counts))
        order = np.argsort(-counts, kind="stable")
        rank = np.argsort(order).astype(np.int32)
        store.words([self.types[index] for index in order])
        store.array("counts", counts[order])
        for name, lowest in (("sentences", SENTENCE), ("paragraphs", PARAGRAPH), ("documents", DOCUMENT)):
            store.blocks(name, (sum(map(len, self._ends(lowest))),), np.int64, self._ends(lowest))
        store.blocks("tokens", (self.length,), np.int32, (rank[block[block >= 0]] for block in self._blocks()))
        return counts[order]

    def _ends(self, lowest_marker: int) -> Iterator[NDArray[np.int64]]:
        """Yield 0, and the number of words before each marker. Only a document may be empty, since it has columns."""
        yield np.zeros(1, np.int64)
        words = last = 0
        for block in self._blocks():
            markers = np.flatnonzero(block < 0)
            ends = (words + markers - np.arange(len(markers)))[block[markers] >= lowest_marker]
            yield ends if lowest_marker == DOCUMENT else distinct(ends[ends > last])
            words, last = words + len(block) - len(markers), ends.max(initial=last)

    def _blocks(self) -> Iterator[NDArray[np.int32]]:
        with open(self.scratch, "rb") as file:
            while block := file.read(4 * BLOCK):
                yield np.frombuffer(block, np.int32)
