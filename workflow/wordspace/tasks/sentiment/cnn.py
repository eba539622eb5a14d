"""The CNN of Kim 2014: wide convolutions, ReLU, max over time, dropout, and a softmax over two classes.

Each distinct word of a batch meets each filter row once, in one matrix product (projection.py), and a convolution is
then a few additions.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from wordspace.kernels.aligned import aligned
from wordspace.kernels.compiled import F, Floats, Offsets, kernel, leaf
from wordspace.kernels.short_rows import ShortRows, Shorts, Sum, new_sum, round_row, rounded, sum_rows
from wordspace.tasks.sentiment.adadelta import NO_LIMIT, Averages, bound, new_averages, step_row, step_rows
from wordspace.tasks.sentiment.embedding import (
    FIXED,
    THETA,
    VECTORS,
    Embedding,
    ThetaScratch,
    find_theta_gradient,
    matrix_of,
    remake_vector,
    theta_scratch,
)
from wordspace.tasks.sentiment.inputs import Encoded
from wordspace.tasks.sentiment.projection import Pooled, Sparse, pool, product_gradient
from wordspace.tasks.sentiment.settings import Cnn

SCORING_BATCH = 1000


class CnnWeights(NamedTuple):
    filters: Floats  # a row for each word of each filter; filter f starts at row `first_rows[f]`
    filter_bias: Floats  # 1 x filters
    output: Floats  # 2 x filters
    output_bias: Floats  # 1 x 2


class CnnModel:
    """Weights start as in Kim's program: filters from U(-0.01, 0.01), and the rest at zero."""

    def __init__(self, embedding: Embedding, settings: Cnn, rng: np.random.Generator) -> None:
        self.embedding, self.settings, self.rng = embedding, settings, rng
        heights = np.arange(settings.min_height, settings.max_height + 1)
        self.first_rows = np.cumsum([0, *np.repeat(heights, settings.filters)])
        count, dim = len(self.first_rows) - 1, embedding.vectors.shape[1]
        filters = aligned(rng.uniform(-0.01, 0.01, (self.first_rows[-1], dim)))
        self.weights = CnnWeights(filters, np.zeros((1, count), F), np.zeros((2, count), F), np.zeros((1, 2), F))
        self.filter_averages = new_averages(filters)
        self.top_averages = [new_averages(parameters) for parameters in self.weights[1:]]
        self.input_averages = new_averages(embedding.vectors if embedding.updates == VECTORS else embedding.theta)
        self.batches = 0

    def should_continue(self, epochs_done: int, best_epoch: int) -> bool:
        return epochs_done < self.settings.epochs

    def pool(self, filters: ShortRows, vectors: Floats, sentences: Encoded, kept: NDArray[np.bool_]) -> Pooled:
        return pool(filters, self.first_rows, self.weights.filter_bias[0], vectors, sentences, kept)

    def logits(self, vectors: Floats, sentences: Encoded) -> NDArray:
        everything = np.arange(len(sentences.offsets) - 1)
        batches = np.split(everything, everything[SCORING_BATCH::SCORING_BATCH])
        filters, kept = rounded(self.weights.filters), np.ones((SCORING_BATCH, len(self.first_rows) - 1), bool)
        pooled = (self.pool(filters, vectors, sentences.take(batch), kept[: len(batch)]) for batch in batches)
        features = np.vstack([batch.features for batch in pooled])
        scores = (1 - self.settings.dropout) * features @ self.weights.output.T + self.weights.output_bias
        return scores[:, 1] - scores[:, 0]

    def train_epoch(self, sentences: Encoded, labels: Floats) -> None:
        order, size = self.rng.permutation(len(labels)), self.settings.batch
        filters = rounded(self.weights.filters)
        for start in range(0, len(order), size):
            chosen = order[start : start + size]
            kept = self.rng.random((len(chosen), len(self.first_rows) - 1)) >= self.settings.dropout
            self.train_batch(filters, sentences.take(chosen), labels[chosen], kept)

    def train_batch(self, filters: ShortRows, sentences: Encoded, labels: Floats, kept: NDArray[np.bool_]) -> None:
        """Take one step on the batch's mean cross-entropy.

        `filters` is the rounded copy of the filters, which the step renews. `kept` is the dropout mask.
        """
        weights, settings, embedding = self.weights, self.settings, self.embedding
        pooled = self.pool(filters, embedding.vectors, sentences, kept)
        features = pooled.features
        scores = features @ weights.output.T + weights.output_bias
        error = ((1 + np.tanh((scores[:, 1] - scores[:, 0]) / 2)) / 2 - labels) / len(labels)
        score_gradient = np.stack([-error, error], axis=1)
        feature_gradient = (score_gradient @ weights.output) * (features > 0)
        by_row, spare = product_gradient(pooled, self.first_rows, feature_gradient), new_sum(weights.filters.shape[1])
        step = (settings.decay, self.batches)
        if embedding.updates != FIXED:
            columns = csr_array(tuple(by_row), (len(weights.filters), len(pooled.batch.words))).tocsc()
            by_word, scratch = Sparse(columns.data, columns.indices, columns.indptr), theta_scratch(embedding)
            _step_inputs(embedding, self.input_averages, pooled.batch.words, by_word, filters, spare, scratch, *step)
        limit = settings.max_norm if settings.bound == "filters" else NO_LIMIT
        _step_filters(
            weights.filters, self.filter_averages, filters, self.first_rows, by_row, pooled.inputs, spare, *step, limit
        )
        gradients = (feature_gradient.sum(axis=0)[None], score_gradient.T @ features, score_gradient.sum(axis=0)[None])
        limits = (NO_LIMIT, settings.max_norm, NO_LIMIT)
        layers = zip(weights[1:], self.top_averages, gradients, limits, strict=True)
        for parameters, averages, gradient, limit in layers:
            step_rows(parameters, averages, gradient, *step, limit)
        self.batches += 1


@leaf
def _multiply_row(sparse: Sparse, row: int, rows: ShortRows, out: Sum, coming: Shorts) -> None:
    own = slice(sparse.indptr[row], sparse.indptr[row + 1])
    sum_rows(rows, sparse.indices[own], sparse.data[own], out, coming)


@kernel
def _step_filters(
    filters: Floats,
    averages: Averages,
    short_filters: ShortRows,
    first_rows: Offsets,
    by_row: Sparse,
    inputs: ShortRows,
    spare: Sum,
    decay: float,
    batch: int,
    max_norm: float,
) -> None:
    """Build each filter's gradient, apply it and round the filter, while all is in the cache."""
    for filter in range(len(first_rows) - 1):
        first, last = first_rows[filter], first_rows[filter + 1]
        for row in range(first, last):
            _multiply_row(by_row, row, inputs, spare, inputs.shorts[:0])
            step_row(filters, averages, row, spare.values, decay, batch)
        bound(filters[first:last].reshape(-1), max_norm)
        for row in range(first, last):
            round_row(filters[row], short_filters, row)


@leaf
def _step_inputs(
    embedding: Embedding,
    averages: Averages,
    words: Offsets,
    by_word: Sparse,
    filters: ShortRows,
    spare: Sum,
    scratch: ThetaScratch,
    decay: float,
    batch: int,
) -> None:
    for slot, word in enumerate(words):
        matrix = matrix_of(embedding, word).shorts
        _multiply_row(by_word, slot, filters, spare, matrix[len(matrix) // 2 :])  # the word before fetched the rest
        if embedding.updates == THETA:
            round_row(spare.values, scratch.gradient, 0)
            find_theta_gradient(embedding, word, scratch)
            step_row(embedding.theta, averages, word, scratch.theta_gradient, decay, batch)
            remake_vector(embedding, word, scratch, words[min(slot + 1, len(words) - 1)])
        else:
            step_row(embedding.vectors, averages, word, spare.values, decay, batch)
