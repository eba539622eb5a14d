"""Sentences as word ids, with the vectors of their words."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np

from wordspace.corpus.lines import joined_ranges
from wordspace.corpus.lookup import Lookup, folded_rows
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
    tokens = [lookup.words(text) for text in texts]
    flat = list(chain.from_iterable(tokens))
    found = np.fromiter(map(lookup.row, flat), np.int64, len(flat))
    coverage = float(np.mean(found >= 0)) if flat else 0.0
    spelled = number_unseen(flat, found, source) if ngrams and isinstance(source, Vectors) else None
    known = found >= 0
    used, first, ids = np.unique(found[known], return_index=True, return_inverse=True)
    offsets = np.concatenate([[0], np.cumsum(known)])[np.cumsum([0, *map(len, tokens)])]
    if isinstance(source, ParRi):
        embedding = source.embedding(used, threads)
    else:
        vectors = source.matrix[used[used < len(source)]]
        vectors = vectors if spelled is None else np.vstack([vectors, spelled])
        vectors = unit(vectors) if unit_length else vectors
        vectors[np.abs(vectors) < 1e-15] = 0  # their products would be subnormal, which is very slow
        embedding = from_vectors(vectors, update_vectors)
    words = [flat[position] for position in np.flatnonzero(known)[first]]
    return Task(words, Encoded(ids.astype(np.int32), offsets), embedding, coverage)


def require_coverage(task: Task, label: str) -> None:
    if not task.words:
        raise WordspaceError(f"{label}: none of its words has a vector")
