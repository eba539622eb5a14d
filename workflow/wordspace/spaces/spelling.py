"""What a word's spelling says about its vector: a ridge regression from character n-grams, fitted after training.

Subword skip-gram learns such n-gram vectors from every token. Fitting them to the finished vectors takes seconds.
"""

import numpy as np
from scipy import sparse

from wordspace.data.subwords import Ngrams, Subwords
from wordspace.kernels.compiled import F, Floats, Ids, Offsets, leaf, prefetch, threaded
from wordspace.kernels.simd import LANES, fma, load, padded_zeros, splat, store

NGRAMS = Ngrams(4, 7, 2**32)  # only the buckets in use are stored, so none need be shared
RIDGE = 3
SWEEPS = 3  # two already come as near to the solution as the scores can tell
LOOK_AHEAD = 4


def fit_ngrams(words: list[str], vectors: Floats, threads: int = 1) -> tuple[Floats, Subwords | None]:
    """Return each word's prediction, and the n-gram vectors that predict any other word.

    A word is the unit vector of its n-grams, which are those that several words share, weighted by their rarity.
    """
    used, counted = _shared_ngrams(words)
    if not len(used):
        return np.zeros_like(vectors), None
    holders, dim = np.diff(counted.indptr), vectors.shape[1]
    rarity = np.log(len(words) / holders).astype(F)
    weighted = counted * rarity[:, None]
    lengths = np.sqrt(weighted.power(2).sum(axis=0))
    # Common n-grams go first, and those of the same words together, which finds their rows in the cache.
    order = np.lexsort((counted.indices[counted.indptr[:-1]], -holders))
    by_ngram = sparse.csr_array(weighted / np.where(lengths > 0, lengths, 1), dtype=F)[order]
    errors, table = padded_zeros(len(words), dim), padded_zeros(len(used), dim)
    errors[:, :dim] = vectors

    def fit(columns: Offsets) -> None:
        step = padded_zeros(1, dim)
        for _ in range(SWEEPS):
            _sweep(order, by_ngram.indptr, by_ngram.indices, by_ngram.data, columns, errors, table, step)

    list(threaded(fit, np.array_split(np.arange(0, dim, LANES), threads), threads))
    table *= rarity[:, None]
    return np.subtract(vectors, errors[:, :dim], out=errors[:, :dim]), Subwords(NGRAMS, used, table[:, :dim])


def _shared_ngrams(words: list[str]) -> tuple[Offsets, sparse.csr_array]:
    """List the buckets that several words share, and count each in each word."""
    buckets, offsets = NGRAMS.of(words)
    used, rows = np.unique(buckets, return_inverse=True)
    counted = sparse.csc_array((np.ones(len(rows), F), rows, offsets), (len(used), len(words))).tocsr()
    counted.sum_duplicates()
    shared = np.diff(counted.indptr) > 1
    return used[shared], counted[shared]


@leaf
def _sweep(
    ngrams: Offsets,
    starts: Ids,
    holders: Ids,
    weights: Floats,
    columns: Offsets,
    errors: Floats,
    table: Floats,
    step: Floats,
) -> None:
    """Run one pass of coordinate descent.

    For each n-gram's weights x and vector b, b += (x . errors - RIDGE b) / (x . x + RIDGE).
    """
    for at, ngram in enumerate(ngrams):
        entries, curvature = range(starts[at], starts[at + 1]), F(RIDGE)
        for column in columns:
            store(step, 0, column, splat(-RIDGE) * load(table, ngram, column))
        for entry in entries:
            coming = holders[min(entry + LOOK_AHEAD, len(holders) - 1)] * errors.shape[1]
            for column in columns:
                prefetch(errors, coming + column)
            _add(step, 0, weights[entry], errors, holders[entry], columns)
            curvature += weights[entry] ** 2
        _add(table, ngram, 1 / curvature, step, 0, columns)
        for entry in entries:
            _add(errors, holders[entry], -weights[entry] / curvature, step, 0, columns)


@leaf
def _add(target: Floats, i: int, factor: np.float32, source: Floats, j: int, columns: Offsets) -> None:
    for column in columns:
        store(target, i, column, fma(splat(factor), load(source, j, column), load(target, i, column)))
