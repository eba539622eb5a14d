"""The MLP: summed word vectors, a layer of sigmoid units, one sigmoid output, and SGD a sentence at a time."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import brentq
from scipy.special import expit, logit

from wordspace.kernels.compiled import F, Floats, Ids, Offsets, add_scaled, clear, dot, inlined, kernel, leaf
from wordspace.kernels.rows import all_finite
from wordspace.kernels.sums import TOGETHER, add_rows, dot_rows
from wordspace.tasks.sentiment.inputs import FIXED, VECTORS, Embedding, Encoded
from wordspace.tasks.sentiment.settings import Mlp

BLOCK = 48
SMALLEST_SCALE = 0.01


class MlpWeights(NamedTuple):
    hidden: Floats  # units x dim
    hidden_bias: Floats
    output: Floats  # units
    output_bias: Floats  # 1


class MlpModel:
    """The loss of a sentence is its cross-entropy, plus l2 times the sum of the squared weights."""

    def __init__(self, embedding: Embedding, settings: Mlp, rng: np.random.Generator) -> None:
        self.embedding, self.settings, self.rng = embedding, settings, rng
        units, dim = settings.hidden, embedding.vectors.shape[1]
        plain = settings.start == "glorot"  # Glorot and Bengio 2010, who suggest the wider range for sigmoid units
        hidden = rng.uniform(-1, 1, (units, dim)) * (1 if plain else 4) * np.sqrt(6 / (dim + units))
        output = rng.uniform(-1, 1, units) * np.sqrt(6 / (units + 1)) if plain else np.zeros(units)
        self.weights = MlpWeights(hidden.astype(F), np.zeros(units, F), output.astype(F), np.zeros(1, F))
        self.order = np.empty(0, np.int64)

    def should_continue(self, epochs_done: int, best_epoch: int) -> bool:
        return epochs_done < min(self.settings.epochs, max(self.settings.patience, 2 * best_epoch))

    def next_order(self, sentences: int) -> Offsets:
        if self.settings.order == "shuffled" or len(self.order) != sentences:
            self.order = self.rng.permutation(sentences)
        return self.order

    def train_epoch(self, sentences: Encoded, labels: Floats) -> None:
        order = self.next_order(len(labels))
        rate, decay = F(self.settings.rate), 1 - 2 * self.settings.l2 * self.settings.rate
        if self.embedding.updates == FIXED:
            steps_in_blocks(self.weights, self.embedding.vectors, sentences, labels, order, rate, decay)
        else:
            steps_with_inputs(self.weights, self.embedding, sentences, labels, order, rate, decay)

    def refit_threshold(self, sentences: Encoded, labels: Floats) -> None:
        """Set the output bias to its best value for all the sentences. SGD leaves it leaning toward the last few."""
        logits = self.logits(self.embedding.vectors, sentences).astype(float)
        if all_finite(logits):  # otherwise the caller reports the divergence
            share = (np.count_nonzero(labels) + 0.5) / (len(labels) + 1)  # this keeps the bias finite with one class
            reach = 2 * (np.abs(logits).max() + abs(logit(share))) + 1
            self.weights.output_bias[0] += brentq(lambda shift: expit(logits + shift).mean() - share, -reach, reach)

    def logits(self, vectors: Floats, sentences: Encoded) -> NDArray:
        sums = np.empty((len(sentences.offsets) - 1, vectors.shape[1]), F)
        _sum_sentences(vectors, sentences, np.arange(len(sums)), sums)
        activations = (1 + np.tanh((sums @ self.weights.hidden.T + self.weights.hidden_bias) / 2)) / 2
        return activations @ self.weights.output + self.weights.output_bias


@leaf
def _sum_sentences(vectors: Floats, sentences: Encoded, chosen: Offsets, sums: Floats) -> None:
    for row in range(len(chosen)):
        clear(sums[row])
        for word in sentences.ids[sentences.offsets[chosen[row]] : sentences.offsets[chosen[row] + 1]]:
            add_scaled(sums[row], F(1), vectors[word])


@inlined
def _sigmoid(score: np.float32) -> np.float32:
    return F(1) / (F(1) + np.exp(-score))


@leaf
def _step_top(weights: MlpWeights, scores: Floats, label: np.float32, rate: np.float32, decay: float) -> None:
    """Update all but the hidden weights. `scores` comes in as W x, and goes out as the loss's gradient for it."""
    for unit in range(len(scores)):
        scores[unit] = _sigmoid(scores[unit] + weights.hidden_bias[unit])
    error = _sigmoid(dot(scores, weights.output) + weights.output_bias[0]) - label
    weights.output_bias[0] -= rate * error
    for unit in range(len(scores)):
        activation = scores[unit]
        scores[unit] = error * weights.output[unit] * activation * (F(1) - activation)
        weights.output[unit] = decay * weights.output[unit] - rate * error * activation
        weights.hidden_bias[unit] -= rate * scores[unit]


@kernel
def steps_in_blocks(
    weights: MlpWeights,
    vectors: Floats,
    sentences: Encoded,
    labels: Floats,
    order: Offsets,
    rate: np.float32,
    decay: float,
) -> None:
    """Run exact SGD with batch 1, as matrix products.

    After some steps W = d^t W0 - rate * sum(d^(t-1-s) g_s x_s'), so W x_t follows from W0 x_t and each x_s . x_t.
    """
    hidden, change = weights.hidden, np.empty_like(weights.hidden)
    buffer = np.empty((BLOCK, vectors.shape[1]), F)
    powers = (decay ** np.arange(BLOCK + 1)).astype(F)
    for start in range(0, len(order), BLOCK):
        chosen = order[start : start + BLOCK]
        sums = buffer[: len(chosen)]
        _sum_sentences(vectors, sentences, chosen, sums)
        scores, overlaps = np.dot(sums, hidden.T), np.dot(sums, sums.T)
        _step_block(weights, scores, overlaps, labels, chosen, rate, decay, powers)
        np.dot(scores.T, sums, change)
        for unit in range(len(hidden)):
            row, row_change = hidden[unit], change[unit]
            for i in range(len(row)):
                row[i] = powers[len(chosen)] * row[i] + row_change[i]


@leaf
def _step_block(
    weights: MlpWeights,
    scores: Floats,
    overlaps: Floats,
    labels: Floats,
    chosen: Offsets,
    rate: np.float32,
    decay: float,
    powers: Floats,
) -> None:
    """Take each step of a block in turn, and leave in `scores` each sentence's share of the change to W."""
    for step in range(len(chosen)):
        _scale(scores[step], powers[step])
        for earlier in range(step):
            add_scaled(scores[step], -rate * powers[step - 1 - earlier] * overlaps[step, earlier], scores[earlier])
        _step_top(weights, scores[step], labels[chosen[step]], rate, decay)
    for step in range(len(chosen)):
        _scale(scores[step], -rate * powers[len(chosen) - 1 - step])


@inlined
def _scale(values: Floats, factor: np.float32) -> None:
    for i in range(len(values)):
        values[i] *= factor


@kernel
def steps_with_inputs(
    weights: MlpWeights,
    embedding: Embedding,
    sentences: Encoded,
    labels: Floats,
    order: Offsets,
    rate: np.float32,
    decay: float,
) -> None:
    """SGD with batch 1 that also updates the word vectors (SGD-RI) or theta (PAR-RI)."""
    hidden, scale = weights.hidden, 1.0  # W is scale * hidden, which makes its decay one multiplication
    sums, scores = np.empty((1, hidden.shape[1]), F), np.empty(len(hidden), F)
    gradient, changes = np.empty(hidden.shape[1], F), np.empty(TOGETHER, F)
    for index in range(len(order)):
        sentence = order[index]
        _sum_sentences(embedding.vectors, sentences, order[index : index + 1], sums)
        _step_weights(weights, sums[0], labels[sentence], rate, decay, scale, scores, gradient)
        scale *= decay
        words = sentences.ids[sentences.offsets[sentence] : sentences.offsets[sentence + 1]]
        _step_words(embedding, words, gradient, rate, changes)
        if scale < SMALLEST_SCALE or index == len(order) - 1:
            _scale(hidden.reshape(-1), F(scale))
            scale = 1.0


@leaf
def _step_weights(
    weights: MlpWeights,
    summed: Floats,
    label: np.float32,
    rate: np.float32,
    decay: float,
    scale: float,
    scores: Floats,
    gradient: Floats,
) -> None:
    """Take one step on the weights, and leave the gradient for the summed input in `gradient`."""
    dot_rows(weights.hidden, summed, scores)
    _scale(scores, F(scale))
    _step_top(weights, scores, label, rate, decay)
    clear(gradient)
    for first in range((len(scores) - 1) // TOGETHER * TOGETHER, -1, -TOGETHER):  # the last rows are still in the cache
        rows, errors = weights.hidden[first : first + TOGETHER], scores[first : first + TOGETHER]
        add_rows(gradient, errors, rows)
        for unit in range(len(rows)):
            add_scaled(rows[unit], F(-rate * errors[unit] / (scale * decay)), summed)
    _scale(gradient, F(scale))


@leaf
def _step_words(embedding: Embedding, words: Ids, gradient: Floats, rate: np.float32, changes: Floats) -> None:
    for word in words:
        if embedding.updates == VECTORS:
            add_scaled(embedding.vectors[word], -rate, gradient)
            continue
        for first in range(0, embedding.theta.shape[1], TOGETHER):
            rows = embedding.matrices[word][first : first + TOGETHER]
            dot_rows(rows, gradient, changes)
            for row in range(len(rows)):
                changes[row] *= -rate
                embedding.theta[word, first + row] += changes[row]
            add_rows(embedding.vectors[word], changes, rows)
