"""Sentences as word ids, with the vectors of their words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wordspace.corpus.lines import joined_ranges
from wordspace.corpus.lookup import Lookup, folded_rows
from wordspace.corpus.remembered import numbered_words
from wordspace.corpus.stored import Corpus
from wordspace.errors import WordspaceError
from wordspace.kernels.compiled import Floats, Ids, Offsets
from wordspace.kernels.rows import unit
from wordspace.kernels.short_rows import round_rows, short_zeros
from wordspace.models.ri import RandomIndexing
from wordspace.models.ri.training import IndexVectors, each_position_matrix, require_room
from wordspace.spaces.vectors import Vectors
from wordspace.tasks.sentiment.embedding import Embedding, from_positions, from_vectors
from wordspace.tasks.unseen import number_unseen


class Encoded(NamedTuple):
    """Sentence i is `ids[offsets[i]:offsets[i + 1]]`."""

    ids: Ids
    offsets: Offsets

    def take(self, sentences: Offsets) -> "Encoded":
        positions, offsets = joined_ranges(self.offsets[:-1][sentences], self.offsets[1:][sentences])
        return Encoded(self.ids[positions], offsets)


@dataclass(frozen=True)
class ParRi:
    """PAR-RI as a classifier's input: position matrices are built from `corpus` for the words of the task."""

    corpus: Corpus
    settings: RandomIndexing
    index: IndexVectors | None = None  # in the place of the random index vectors

    def embedding(self, words: Offsets, threads: int) -> Embedding:
        require_room(self.corpus, self.settings, len(words), 2)
        positions, dim = np.arange(2 * self.settings.window), self.settings.dim
        matrices = short_zeros(len(words) * len(positions), dim)

        def keep(word: int, matrix: Floats) -> None:
            round_rows(matrix, positions, matrices, word * len(positions))

        each_position_matrix(self.corpus, self.settings, words, threads, self.index, keep)
        return from_positions(matrices, len(words), len(positions), dim)


@dataclass(frozen=True)
class Task:
    words: list[str]  # the distinct words that have a vector, which `sentences` and `embedding` number alike
    sentences: Encoded
    embedding: Embedding
    coverage: float  # the share of the running words that the vocabulary holds


def lookup_of(source: Vectors | ParRi) -> Lookup:
    if isinstance(source, Vectors):
        return source.lookup
    corpus = source.corpus
    return Lookup(corpus.vocabulary, folded_rows(corpus.vocabulary), corpus.info, str(corpus.path))


def encode(
    texts: Sequence[str],
    source: Vectors | ParRi,
    update_vectors: bool,
    threads: int,
    unit_length: bool = True,
    ngrams: bool = False,
) -> Task:
    """Turn sentences into word numbers, and gather the vectors of their words.

    With `ngrams`, a word outside the vocabulary is kept if its spelling gives it a vector.
    """
    lookup = lookup_of(source)
    spellings, tokens, offsets = numbered_words(texts, lookup)
    rows = np.fromiter(map(lookup.row, spellings), np.int64, len(spellings))
    coverage = float(np.mean((rows >= 0)[tokens])) if spellings else 0.0
    spelled = number_unseen(spellings, rows, source) if ngrams and isinstance(source, Vectors) else None
    used, first = np.unique(rows, return_index=True)
    used, first, known = used[used >= 0], first[used >= 0], (rows >= 0)[tokens]
    ids, offsets = np.searchsorted(used, rows).astype(np.int32)[tokens[known]], np.append(0, np.cumsum(known))[offsets]
    if isinstance(source, ParRi):
        embedding = source.embedding(used, threads)
    else:
        vectors = source.matrix[used[used < len(source)]]
        vectors = vectors if spelled is None else np.vstack([vectors, spelled])
        vectors = unit(vectors) if unit_length else vectors
        vectors[np.abs(vectors) < 1e-15] = 0  # their products would be subnormal, which is very slow
        embedding = from_vectors(vectors, update_vectors)
    return Task([spellings[at] for at in first.tolist()], Encoded(ids, offsets), embedding, coverage)


def require_coverage(task: Task, label: str) -> None:
    if not task.words:
        raise WordspaceError(f"{label}: none of its words has a vector")
