"""The CNN of Kim 2014: wide convolutions, ReLU, max over time, dropout, and a softmax over two classes.

Each distinct word of a batch meets each filter row once, in one matrix product (projection.py), and a convolution is
then a few additions. Gradients flow only through the window that won the pooling.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordspace.kernels.compiled import F, Floats, Ids, clear, kernel, leaf, set_scaled
from wordspace.kernels.simd import TILE_ROWS
from wordspace.kernels.sums import add_chosen_rows, add_rows, dot_rows
from wordspace.tasks.sentiment.adadelta import NO_LIMIT, Averages, new_averages, step_row
from wordspace.tasks.sentiment.inputs import FIXED, THETA, VECTORS, Embedding, Encoded
from wordspace.tasks.sentiment.projection import project, word_groups
from wordspace.tasks.sentiment.settings import Cnn

SCORING_BATCH = 1000


class CnnWeights(NamedTuple):
    filters: Floats  # a row for each word of each filter; filter f starts at row `first_rows[f]`
    filter_bias: Floats  # 1 x filters
    output: Floats  # 2 x filters
    output_bias: Floats  # 1 x 2


class Pooled(NamedTuple):
    """A batch after the pooling. `sentences` numbers its distinct `words`, whose vectors are `inputs`."""

    words: Ids
    inputs: Floats
    sentences: Encoded
    features: Floats  # sentences x filters, after the ReLU
    starts: Ids  # where each winning window starts in its sentence, which may be before the first word


class CnnModel:
    """Weights start as in Kim's program: filters from U(-0.01, 0.01), and the rest at zero."""

    def __init__(self, embedding: Embedding, settings: Cnn, rng: np.random.Generator) -> None:
        self.embedding, self.settings, self.rng = embedding, settings, rng
        self.heights = np.arange(settings.min_height, settings.max_height + 1)
        self.first_rows = np.cumsum([0, *np.repeat(self.heights, settings.filters)])
        count, dim = len(self.first_rows) - 1, embedding.vectors.shape[1]
        filters = rng.uniform(-0.01, 0.01, (self.first_rows[-1], dim)).astype(F)
        self.weights = CnnWeights(filters, np.zeros((1, count), F), np.zeros((2, count), F), np.zeros((1, 2), F))
        self.filter_averages = [new_averages(group) for group in self.filter_groups()]
        self.top_averages = [new_averages(parameters) for parameters in self.weights[1:]]
        self.input_averages = new_averages(embedding.vectors if embedding.updates == VECTORS else embedding.theta)
        self.batches = 0

    def filter_groups(self) -> list[Floats]:
        """Return views of the filters of each height, with a whole filter in each row."""
        count = self.settings.filters
        return [rows.reshape(count, -1) for rows in np.split(self.weights.filters, self.first_rows[count:-1:count])]

    def should_continue(self, epochs_done: int, best_epoch: int) -> bool:
        return epochs_done < self.settings.epochs

    def pool(self, vectors: Floats, sentences: Encoded, kept: NDArray[np.bool_] | None = None) -> Pooled:
        """Given a dropout mask, only the features that it keeps are right."""
        words, local = _distinct_words(sentences)
        shape = (len(sentences.offsets) - 1, len(self.first_rows) - 1)
        pooled = Pooled(words, vectors[words], local, np.empty(shape, F), np.empty(shape, np.int32))
        needed = np.full((word_groups(len(words)), len(self.weights.filters)), kept is None)
        if kept is not None:
            _mark_needed(local, kept.repeat(np.diff(self.first_rows), axis=1), needed)
        projections = project(pooled.inputs, self.weights.filters, needed)
        window = np.empty(self.settings.filters, F)
        _convolve_and_pool(projections, self.heights, self.weights.filter_bias[0], window, pooled)
        return pooled

    def logits(self, vectors: Floats, sentences: Encoded) -> NDArray:
        everything = np.arange(len(sentences.offsets) - 1)
        batches = np.split(everything, everything[SCORING_BATCH::SCORING_BATCH])
        features = np.vstack([self.pool(vectors, sentences.take(batch)).features for batch in batches])
        scores = (1 - self.settings.dropout) * features @ self.weights.output.T + self.weights.output_bias
        return scores[:, 1] - scores[:, 0]

    def train_epoch(self, sentences: Encoded, labels: Floats) -> None:
        order, size = self.rng.permutation(len(labels)), self.settings.batch
        for start in range(0, len(order), size):
            chosen = order[start : start + size]
            kept = self.rng.random((len(chosen), len(self.first_rows) - 1)) >= self.settings.dropout
            self.train_batch(sentences.take(chosen), labels[chosen], kept)

    def train_batch(self, sentences: Encoded, labels: Floats, kept: NDArray[np.bool_]) -> None:
        """Take one step on the batch's mean cross-entropy. `kept` is the dropout mask."""
        weights, settings, embedding = self.weights, self.settings, self.embedding
        pooled = self.pool(embedding.vectors, sentences, kept)
        features = pooled.features * kept
        scores = features @ weights.output.T + weights.output_bias
        error = ((1 + np.tanh((scores[:, 1] - scores[:, 0]) / 2)) / 2 - labels) / len(labels)
        score_gradient = np.stack([-error, error], axis=1)
        feature_gradient = (score_gradient @ weights.output) * (features > 0)
        if embedding.updates != FIXED:
            input_gradient = np.zeros_like(pooled.inputs)
            _input_gradient(weights.filters, self.first_rows, pooled, feature_gradient, input_gradient)
            spare = np.empty(embedding.theta.shape[1], F)
            _step_inputs(
                embedding, self.input_averages, pooled.words, input_gradient, spare, settings.decay, self.batches
            )
        filter_limit = settings.max_norm if settings.bound == "filters" else NO_LIMIT
        for index, (group, averages) in enumerate(zip(self.filter_groups(), self.filter_averages, strict=True)):
            first = index * settings.filters
            _step_filters(group, averages, first, pooled, feature_gradient, settings.decay, self.batches, filter_limit)
        gradients = (feature_gradient.sum(axis=0)[None], score_gradient.T @ features, score_gradient.sum(axis=0)[None])
        limits = (NO_LIMIT, settings.max_norm, NO_LIMIT)
        for parameters, averages, gradient, limit in zip(
            weights[1:], self.top_averages, gradients, limits, strict=True
        ):
            for row in range(len(parameters)):
                step_row(parameters, averages, row, gradient[row], settings.decay, self.batches, limit)
        self.batches += 1


def _distinct_words(sentences: Encoded) -> tuple[Ids, Encoded]:
    """Return the words, and the sentences in their numbers. Words that occur once lead, in the order of the text.

    So most neighbours share one sentence's dropout mask.
    """
    words, first, slots, counts = np.unique(sentences.ids, return_index=True, return_inverse=True, return_counts=True)
    order = np.lexsort((first, counts))
    return words[order], Encoded(np.argsort(order).astype(np.int32)[slots], sentences.offsets)


@leaf
def _mark_needed(sentences: Encoded, kept: NDArray[np.bool_], needed: NDArray[np.bool_]) -> None:
    for sentence, mask in enumerate(kept):
        for word in sentences.ids[sentences.offsets[sentence] : sentences.offsets[sentence + 1]]:
            own = needed[word // TILE_ROWS]
            for row in range(len(mask)):
                own[row] |= mask[row]


@leaf
def _convolve_and_pool(projections: Floats, heights: NDArray, bias: Floats, window: Floats, pooled: Pooled) -> None:
    count, ids, offsets = len(window), pooled.sentences.ids, pooled.sentences.offsets
    for sentence in range(len(offsets) - 1):
        length, first_row = offsets[sentence + 1] - offsets[sentence], 0
        for group, height in enumerate(heights):
            own = slice(group * count, (group + 1) * count)
            best, starts = pooled.features[sentence][own], pooled.starts[sentence][own]
            clear(best)  # the ReLU; a feature that stays at zero has no gradient, and so needs no start
            for start in range(1 - height, length):
                set_scaled(window, F(1), bias[own])
                for offset in range(max(0, -start), min(height, length - start)):
                    products = projections[ids[offsets[sentence] + start + offset]][first_row + offset :]
                    for filter in range(count):
                        window[filter] += products[np.uint64(filter * height)]
                for filter in range(count):
                    starts[filter] = start if window[filter] > best[filter] else starts[filter]
                    best[filter] = max(best[filter], window[filter])
            first_row += count * height


@kernel
def _step_filters(
    group: Floats,
    averages: Averages,
    first: int,
    pooled: Pooled,
    feature_gradient: Floats,
    decay: float,
    batch: int,
    max_norm: float,
) -> None:
    """Build each filter's gradient and apply it at once, while it is in the cache."""
    gradient = np.empty(group.shape[1], F)
    factors, words = np.empty(len(feature_gradient), F), np.empty(len(feature_gradient), np.int32)
    dim, ids, offsets = pooled.inputs.shape[1], pooled.sentences.ids, pooled.sentences.offsets
    for filter in range(len(group)):
        clear(gradient)
        for offset in range(len(gradient) // dim):
            count = 0
            for sentence in range(len(feature_gradient)):
                factor = feature_gradient[sentence, first + filter]
                position = offsets[sentence] + pooled.starts[sentence, first + filter] + offset
                if factor and offsets[sentence] <= position < offsets[sentence + 1]:
                    factors[count], words[count] = factor, ids[position]
                    count += 1
            add_chosen_rows(gradient[offset * dim : (offset + 1) * dim], factors, words[:count], pooled.inputs)
        step_row(group, averages, filter, gradient, decay, batch, max_norm)


@kernel
def _input_gradient(
    filters: Floats, first_rows: NDArray, pooled: Pooled, feature_gradient: Floats, gradient: Floats
) -> None:
    """Each position of a sentence sums the filter rows that lay on it."""
    ids, offsets, features = pooled.sentences.ids, pooled.sentences.offsets, len(first_rows) - 1
    for sentence in range(len(feature_gradient)):
        length = offsets[sentence + 1] - offsets[sentence]
        rows, factors = np.empty((length, features), np.int32), np.empty((length, features), F)
        counts = np.zeros(length, np.int64)
        for filter, factor in enumerate(feature_gradient[sentence]):
            start, height = pooled.starts[sentence, filter], first_rows[filter + 1] - first_rows[filter]
            for position in range(max(start, 0), min(start + height, length) if factor else 0):
                rows[position, counts[position]] = first_rows[filter] + position - start
                factors[position, counts[position]] = factor
                counts[position] += 1
        for position, count in enumerate(counts):
            word = ids[offsets[sentence] + position]
            add_chosen_rows(gradient[word], factors[position], rows[position][:count], filters)


@leaf
def _step_inputs(
    embedding: Embedding,
    averages: Averages,
    words: Ids,
    gradient: Floats,
    theta_gradient: Floats,
    decay: float,
    batch: int,
) -> None:
    for slot, word in enumerate(words):
        if embedding.updates == THETA:
            dot_rows(embedding.matrices[word], gradient[slot], theta_gradient)
            step_row(embedding.theta, averages, np.int64(word), theta_gradient, decay, batch, NO_LIMIT)
            clear(embedding.vectors[word])
            add_rows(embedding.vectors[word], embedding.theta[word], embedding.matrices[word])
        else:
            step_row(embedding.vectors, averages, np.int64(word), gradient[slot], decay, batch, NO_LIMIT)
