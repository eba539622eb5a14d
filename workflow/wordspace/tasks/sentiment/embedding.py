"""The word vectors that a classifier reads and may change, directly or through PAR-RI's theta."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from wordspace.kernels.aligned import aligned
from wordspace.kernels.compiled import F, Floats, Ids, leaf, set_scaled
from wordspace.kernels.dot_tile import TILE_COLUMNS, dot_tile
from wordspace.kernels.short_rows import ShortRows, Sum, new_sum, rounded, short_zeros, sum_rows

FIXED, VECTORS, THETA = range(3)  # what a classifier updates besides its own weights


class Embedding(NamedTuple):
    """With `updates` THETA, a word's vector always equals its theta times its position matrix (Equation 13)."""

    vectors: Floats
    matrices: ShortRows  # a row for each position of each word
    theta: Floats
    updates: int

    def fresh(self) -> "Embedding":
        """Make a copy that training may change."""
        return self if self.updates == FIXED else self._replace(vectors=aligned(self.vectors), theta=self.theta.copy())


class ThetaScratch(NamedTuple):
    """The step of a word's theta works in these arrays, so that the kernels allocate nothing."""

    gradient: ShortRows  # of the word's vector
    positions: Ids  # the last is repeated, to fill a tile
    products: Floats
    theta_gradient: Floats
    vector: Sum


def theta_scratch(embedding: Embedding) -> ThetaScratch:
    dim, count = embedding.vectors.shape[1], embedding.theta.shape[1]
    positions = np.minimum(np.arange(count + TILE_COLUMNS, dtype=np.int32), count - 1)
    products = np.empty((1, count + TILE_COLUMNS), F)
    return ThetaScratch(short_zeros(1, dim), positions, products, np.empty(count, F), new_sum(dim))


def from_vectors(vectors: Floats, update: bool) -> Embedding:
    return Embedding(vectors, short_zeros(0, 0), np.empty((0, 0), F), VECTORS if update else FIXED)


def from_matrices(matrices: Floats) -> Embedding:
    """Make a PAR-RI embedding from matrices of the shape (word, position, dimension)."""
    return from_positions(rounded(matrices.reshape(-1, matrices.shape[2])), *matrices.shape)


def from_positions(matrices: ShortRows, words: int, positions: int, dim: int) -> Embedding:
    embedding = Embedding(np.empty((words, dim), F), matrices, np.empty((words, positions), F), THETA)
    set_theta(embedding, 1)
    return embedding


def set_theta(embedding: Embedding, theta: ArrayLike) -> None:
    embedding.theta[...] = theta
    _remake_vectors(embedding, theta_scratch(embedding))


@leaf
def _remake_vectors(embedding: Embedding, scratch: ThetaScratch) -> None:
    for word in range(len(embedding.theta)):
        remake_vector(embedding, word, scratch, word)


@leaf
def matrix_of(embedding: Embedding, word: int) -> ShortRows:
    first, last = word * embedding.theta.shape[1], (word + 1) * embedding.theta.shape[1]
    return ShortRows(embedding.matrices.shorts[first:last], embedding.matrices.scales[first:last])


@leaf
def remake_vector(embedding: Embedding, word: int, scratch: ThetaScratch, coming: int) -> None:
    """Set a word's vector to Equation 13 (`embedding` in models/ri/equations.py).

    Meanwhile the first half of the `coming` word's matrix is fetched into the cache.
    """
    theta, to_fetch = embedding.theta[word], matrix_of(embedding, coming).shorts
    sum_rows(matrix_of(embedding, word), scratch.positions[: len(theta)], theta, scratch.vector, to_fetch)
    set_scaled(embedding.vectors[word], F(1), scratch.vector.values)


@leaf
def find_theta_gradient(embedding: Embedding, word: int, scratch: ThetaScratch) -> None:
    """Compute `scratch.theta_gradient` from `scratch.gradient`, which is that of the word's vector."""
    matrix = matrix_of(embedding, word)
    for first in range(0, len(matrix.scales), TILE_COLUMNS):
        dot_tile(scratch.gradient.shorts, 0, 1, matrix.shorts, scratch.positions, first, scratch.products)
    for position, scale in enumerate(matrix.scales):
        scratch.theta_gradient[position] = scratch.products[0, position] * scale * scratch.gradient.scales[0]
