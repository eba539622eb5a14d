"""The matrix of positive pointwise mutual information, reduced by a randomised SVD or by Random Indexing.

The matrix is never stored. Counting a row again costs less than multiplying by it, and memory stays linear.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from wordspace.kernels.compiled import F, Floats, blas_threads, leaf, prefetch_row
from wordspace.kernels.rows import Doubles, row_blocks
from wordspace.kernels.simd import add_row, padded_zeros
from wordspace.models.common.job import Job
from wordspace.models.common.occurrences import Occurrences, Tally, fill_rows, index_occurrences, tally_contexts
from wordspace.models.ppmi import SPARE_COLUMNS, Ppmi
from wordspace.models.ri.training import IndexVectors, add_index_vector, default_index_vectors
from wordspace.progress import progress

SPAN_WORDS = 200_000
LOOK_AHEAD = 2
ROUNDS = 3  # of multiplying by the matrix and its transpose (Halko et al. 2011, Algorithm 4.4)


class Matrix(NamedTuple):
    """Cell (w, c) is max(0, log(count * of_row[w] * of_column[c])). The counts are symmetric."""

    occurrences: Occurrences
    by_distance: Doubles
    of_row: Doubles
    of_column: Doubles


def train(job: Job, settings: Ppmi) -> Floats:
    by_svd = settings.reduction == "svd"
    corpus, text, size = job.corpus, job.corpus.text(), job.corpus.size
    occurrences = index_occurrences(text.tokens, text.lines(settings.unit), corpus.counts[:size], job.threads)
    by_distance = 1 - np.arange(settings.window) / settings.window  # what word2vec's shrinking windows average to

    with progress("PPMI", (2 * ROUNDS + 1 if by_svd else 2) * len(text.tokens), "word") as bar:

        def for_each_row(work: Callable[..., None], *arguments: object) -> None:
            for words in fill_rows(occurrences, SPAN_WORDS, job.threads, work, *arguments):
                bar.update(words)

        def multiply(matrix: Matrix, dense: Floats) -> Floats:
            padded, result = padded_zeros(*dense.shape), padded_zeros(*dense.shape)
            padded[:, : dense.shape[1]] = dense
            for_each_row(_multiply, matrix, padded, result)
            return result[:, : dense.shape[1]]

        totals = np.zeros(size)
        for_each_row(_sum_rows, occurrences, by_distance, totals)
        totals[totals == 0] = 1  # a word that is always alone on its line has no cells
        smoothed = totals**settings.smoothing
        matrix = Matrix(occurrences, by_distance, 1 / totals, smoothed.sum() / smoothed)
        if by_svd:
            with blas_threads(1):
                return _singular_vectors(matrix, multiply, settings)
        vectors = np.zeros((size, settings.dim), F)
        for_each_row(_sum_index_vectors, matrix, default_index_vectors(size, settings.dim, settings.seed), vectors)
        return vectors


def _singular_vectors(matrix: Matrix, multiply: Callable[[Matrix, Floats], Floats], settings: Ppmi) -> Floats:
    """Compute U S^power. A vocabulary smaller than `dim` leaves the last columns zero."""
    size = len(matrix.of_row)
    basis = np.random.default_rng(settings.seed).standard_normal((size, min(size, settings.dim + SPARE_COLUMNS)), F)
    transposed = matrix._replace(of_row=matrix.of_column, of_column=matrix.of_row)
    for _ in range(ROUNDS):
        right = _orthogonal(multiply(transposed, basis))[0]
        basis, values = _orthogonal(multiply(matrix, right))
    vectors = np.zeros((size, settings.dim), F)
    vectors[:, :size] = (basis * values**settings.power)[:, : settings.dim]
    return vectors


def _orthogonal(columns: Floats) -> tuple[Floats, Floats]:
    """Find the left singular vectors and their values from the small Gram matrix. Null directions become zero."""
    blocks = (columns[span].astype(float) for span in row_blocks(len(columns)))
    squares, rotation = np.linalg.eigh(sum(block.T @ block for block in blocks))
    values = np.sqrt(np.maximum(squares[::-1], 0))
    scales = np.divide(1, values, out=np.zeros_like(values), where=values > 1e-5 * values[0])
    return columns @ (rotation[:, ::-1] * scales).astype(F), values.astype(F)


@leaf
def _sum_rows(first: int, last: int, tally: Tally, index: Occurrences, by_distance: Doubles, sums: Doubles) -> None:
    for word in range(first, last):
        for context in tally.words[: tally_contexts(index, word, by_distance, tally)]:
            sums[word] += tally.totals[context]
            tally.totals[context] = 0


@leaf
def _positive_cells(matrix: Matrix, word: int, tally: Tally) -> int:
    """Leave the row's positive cells in the tally, and return how many they are. The caller clears them."""
    kept = 0
    for context in tally.words[: tally_contexts(matrix.occurrences, word, matrix.by_distance, tally)]:
        ratio = tally.totals[context] * matrix.of_row[word] * matrix.of_column[context]
        tally.totals[context] = np.log(F(ratio)) if ratio > 1 else 0
        tally.words[kept] = context
        kept += ratio > 1
    return kept


@leaf
def _multiply(first: int, last: int, tally: Tally, matrix: Matrix, dense: Floats, result: Floats) -> None:
    for word in range(first, last):
        count = _positive_cells(matrix, word, tally)
        for slot in range(count):
            prefetch_row(dense, tally.words[min(slot + LOOK_AHEAD, count - 1)])
            add_row(result, word, F(tally.totals[tally.words[slot]]), dense, tally.words[slot])
            tally.totals[tally.words[slot]] = 0


@leaf
def _sum_index_vectors(first: int, last: int, tally: Tally, matrix: Matrix, index: IndexVectors, sums: Floats) -> None:
    for word in range(first, last):
        for context in tally.words[: _positive_cells(matrix, word, tally)]:
            add_index_vector(sums[word], F(tally.totals[context]), index, context)
            tally.totals[context] = 0
