"""Random Indexing and the position matrices of PAR-RI (Norlund et al. 2016). equations.py has their plain forms."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordspace.corpus.stored import Corpus
from wordspace.kernels.compiled import F, Floats, Ids, Offsets, kernel, leaf, threaded
from wordspace.kernels.rows import Doubles
from wordspace.models.common.job import Job
from wordspace.models.common.occurrences import (
    Occurrences,
    Tally,
    fill_rows,
    index_occurrences,
    look_ahead,
    tally_contexts,
)
from wordspace.models.ri import RandomIndexing
from wordspace.progress import progress
from wordspace.storage.limits import require_memory

SPAN_WORDS = 500_000
# Lower weights are taken as 0. They would be subnormal in float32, which is very slow to compute with.
MAX_EXPONENT = 80.0


class IndexVectors(NamedTuple):
    """Word w's index vector holds `signs[w]` in `columns[w]`, and zeros elsewhere."""

    columns: NDArray[np.int16]
    signs: NDArray  # or any values, for a trained space in the place of random vectors


def index_vectors(size: int, settings: RandomIndexing) -> IndexVectors:
    rng = np.random.default_rng(settings.seed)
    shape = (size, settings.nonzeros)
    columns = _distinct_columns(rng.random(shape), settings.dim)
    return IndexVectors(columns, rng.choice(np.array([-1, 1], np.int8), shape))


def default_index_vectors(size: int, dim: int, seed: int) -> IndexVectors:
    """Draw index vectors with the paper's number of non-zero elements, or with `dim` if that is less."""
    nonzeros = min(RandomIndexing.default("nonzeros"), dim)
    return index_vectors(size, RandomIndexing(seed=seed, dim=dim, nonzeros=nonzeros))


@kernel
def _distinct_columns(uniform: Doubles, dim: int) -> NDArray[np.int16]:
    columns, deck = np.empty(uniform.shape, np.int16), np.arange(dim)
    for word in range(len(uniform)):
        for slot in range(uniform.shape[1]):  # the first steps of a Fisher-Yates shuffle
            other = slot + int(uniform[word, slot] * (dim - slot))
            deck[slot], deck[other] = deck[other], deck[slot]
            columns[word, slot] = deck[slot]
    return columns


@kernel
def frequency_weights(tokens: Ids, counts: Offsets, size: int, damping: float, running: bool) -> Floats:
    """Compute Equation 6 (`equations.weight`) for each token of the vocabulary.

    |V| counts all types, the rare ones too. With `running`, the counts are those up to the token.
    """
    weights, seen = np.empty(counts[:size].sum(), F), np.zeros(len(counts), np.int64)
    kept = types = 0
    for word in tokens:
        types += seen[word] == 0
        seen[word] += 1
        if word < size:
            exponent = damping * (seen[word] / types if running else counts[word] / len(counts))
            weights[kept] = np.exp(F(-exponent)) if exponent < MAX_EXPONENT else 0
            kept += 1
    return weights


def _weighted_occurrences(corpus: Corpus, settings: RandomIndexing, threads: int) -> Occurrences:
    running = settings.counts == "running"
    with ThreadPoolExecutor(min(threads, 2)) as pool:
        pending = pool.submit(frequency_weights, corpus.tokens, corpus.counts, corpus.size, settings.damping, running)
        text, weights = pool.submit(corpus.text).result(), pending.result()
    return index_occurrences(text.tokens, text.lines(settings.unit), corpus.counts[: corpus.size], threads, weights)


@leaf
def add_index_vector(target: Floats, weight: float, index: IndexVectors, word: int) -> None:
    for slot in range(index.columns.shape[1]):
        target[np.uint16(index.columns[word, slot])] += weight * index.signs[word, slot]


def train(job: Job, settings: RandomIndexing) -> Floats:
    size = job.corpus.size
    occurrences, index = _weighted_occurrences(job.corpus, settings, job.threads), index_vectors(size, settings)
    vectors, flat = np.zeros((size, settings.dim), F), np.ones(settings.window)
    with progress("Random Indexing", len(occurrences.positions), "word") as bar:
        for words in fill_rows(occurrences, SPAN_WORDS, job.threads, _sum_contexts, occurrences, flat, index, vectors):
            bar.update(words)
    return vectors


@leaf
def _sum_contexts(
    first: int, last: int, tally: Tally, occurrences: Occurrences, flat: Doubles, index: IndexVectors, vectors: Floats
) -> None:
    """Compute Equation 2 (`equations.random_indexing`) for the words from `first` to `last`.

    The weights of each distinct context are summed first, so its index vector is added only once.
    """
    for word in range(first, last):
        for context in tally.words[: tally_contexts(occurrences, word, flat, tally)]:
            add_index_vector(vectors[word], F(tally.totals[context]), index, context)
            tally.totals[context] = 0


def position_matrices(
    corpus: Corpus, settings: RandomIndexing, words: Offsets, threads: int, index: IndexVectors | None = None
) -> Floats:
    """Return the words' position matrices as one array, of the shape (word, position, dimension)."""
    require_room(corpus, settings, len(words), 4)
    matrices = np.zeros((len(words), 2 * settings.window, settings.dim), F)
    each_position_matrix(corpus, settings, words, threads, index, matrices.__setitem__)
    return matrices


def require_room(corpus: Corpus, settings: RandomIndexing, words: int, entry_bytes: int) -> None:
    matrices = entry_bytes * words * 2 * settings.window * settings.dim
    require_memory(matrices + 24 * len(corpus.tokens), f"PAR-RI for {words:,} words")


def each_position_matrix(
    corpus: Corpus,
    settings: RandomIndexing,
    words: Offsets,
    threads: int,
    index: IndexVectors | None,
    keep: Callable[[int, Floats], None],
) -> None:
    """Compute Equation 11 (`equations.position_matrix`) for each word, and call `keep` with its number and matrix.

    A matrix has a row, where the paper has a column, for each of the positions -k..-1, +1..+k. It is scaled so that
    theta = 1 gives the word's RI vector at unit length.
    """
    occurrences, index = _weighted_occurrences(corpus, settings, threads), index or index_vectors(corpus.size, settings)

    def fill(row: int) -> None:
        sums = np.zeros((2 * settings.window, settings.dim))  # float32 would stop counting a frequent word's contexts
        _sum_by_position(occurrences, words[row], index, sums)
        keep(row, _divided(sums.ravel(), np.linalg.norm(sums.sum(axis=0)) or 1.0).reshape(sums.shape))

    with progress("PAR-RI", len(words), "word") as bar:
        # The commonest words have most of the index and few of the matrices, so the two never fill memory together.
        common = corpus.size // 50 + 1
        for _ in threaded(fill, np.flatnonzero(words < common).tolist(), threads):
            bar.update()
        occurrences = occurrences.from_word(common)
        for _ in threaded(fill, np.flatnonzero(words >= common).tolist(), threads):
            bar.update()


@kernel
def _divided(sums: Doubles, length: float) -> Floats:
    values = np.empty(len(sums), F)
    for i in range(len(sums)):
        value = sums[i] / length
        values[i] = value if abs(value) >= 1e-15 else 0  # its products would be subnormal
    return values


@leaf
def _sum_by_position(occurrences: Occurrences, word: int, index: IndexVectors, sums: Doubles) -> None:
    """Compute the inner sum of Equation 10 (`equations.position_matrix`), into a row of `sums` for each position."""
    window = len(sums) // 2
    for slot in range(occurrences.offsets[word], occurrences.offsets[word + 1]):
        look_ahead(occurrences, slot, window)
        for direction in (-1, 1):
            for distance in range(1, window + 1):
                token = occurrences.text[occurrences.positions[slot] + direction * distance]
                if token["word"] < 0:
                    break
                if token["weight"]:
                    row = window + direction * distance - (direction > 0)
                    add_index_vector(sums[row], token["weight"], index, token["word"])
