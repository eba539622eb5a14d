"""The MLP: summed word vectors, a layer of sigmoid units, one sigmoid output, and SGD a sentence at a time."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import brentq
from scipy.special import expit, logit

from wordspace.kernels.aligned import aligned
from wordspace.kernels.compiled import (
    F,
    Floats,
    Ids,
    Offsets,
    add_scaled,
    clear,
    dot,
    kernel,
    leaf,
    scale_by,
    set_scaled,
)
from wordspace.kernels.rows import all_finite
from wordspace.kernels.short_rows import round_row
from wordspace.tasks.sentiment.embedding import (
    FIXED,
    VECTORS,
    Embedding,
    ThetaScratch,
    find_theta_gradient,
    remake_vector,
    theta_scratch,
)
from wordspace.tasks.sentiment.inputs import Encoded
from wordspace.tasks.sentiment.settings import Mlp

BLOCK = 48
SMALLEST_SCALE = 0.01
LONGEST_SENTENCE = 100  # the paper's data has none of over 55 words
DOCUMENT_LENGTH = 10  # of a typical document's input


class MlpWeights(NamedTuple):
    hidden: Floats  # units x dim
    hidden_bias: Floats
    output: Floats  # units
    output_bias: Floats  # 1


class Inputs(NamedTuple):
    """A sentence's input is its scale times the sum of its words' vectors, each less the centre."""

    ids: Ids
    offsets: Offsets
    scales: Floats
    centre: Floats


class MlpModel:
    """The loss of a sentence is its cross-entropy, plus l2 times the sum of the squared weights."""

    def __init__(self, embedding: Embedding, settings: Mlp, rng: np.random.Generator) -> None:
        self.embedding, self.settings, self.rng = embedding, settings, rng
        units, dim = settings.hidden, embedding.vectors.shape[1]
        plain = settings.start == "glorot"  # Glorot and Bengio 2010, who suggest the wider range for sigmoid units
        hidden = rng.uniform(-1, 1, (units, dim)) * (1 if plain else 4) * np.sqrt(6 / (dim + units))
        output = rng.uniform(-1, 1, units) * np.sqrt(6 / (units + 1)) if plain else np.zeros(units)
        self.weights = MlpWeights(aligned(hidden), np.zeros(units, F), output.astype(F), np.zeros(1, F))
        self.order, self.centre, self.document_scale = np.empty(0, np.int64), np.zeros(dim, F), 0.0

    def _adapt_to_documents(self, sentences: Encoded) -> None:
        """Centre and scale the inputs. The plain sums of long texts are so large and alike that the units saturate."""
        vectors = self.embedding.vectors
        self.centre = (np.bincount(sentences.ids, minlength=len(vectors)) @ vectors / len(sentences.ids)).astype(F)
        self.document_scale = 1.0
        self.document_scale = DOCUMENT_LENGTH / (np.linalg.norm(self._sums(vectors, sentences), axis=1).mean() + 1e-3)

    def _inputs(self, sentences: Encoded) -> Inputs:
        words = np.diff(sentences.offsets).clip(min=1)
        scales = (
            self.document_scale / np.sqrt(words) if self.document_scale else np.minimum(1, LONGEST_SENTENCE / words)
        )
        return Inputs(*sentences, scales.astype(F), self.centre)

    def _sums(self, vectors: Floats, sentences: Encoded) -> Floats:
        sums = np.empty((len(sentences.offsets) - 1, vectors.shape[1]), F)
        _sum_sentences(vectors, self._inputs(sentences), np.arange(len(sums)), sums)
        return sums

    def should_continue(self, epochs_done: int, best_epoch: int) -> bool:
        return epochs_done < min(self.settings.epochs, max(self.settings.patience, 2 * best_epoch))

    def next_order(self, sentences: int) -> Offsets:
        if self.settings.order == "shuffled" or len(self.order) != sentences:
            self.order = self.rng.permutation(sentences)
        return self.order

    def train_epoch(self, sentences: Encoded, labels: Floats) -> None:
        if not self.document_scale and np.diff(sentences.offsets).max() > LONGEST_SENTENCE:
            self._adapt_to_documents(sentences)
        order, inputs = self.next_order(len(labels)), self._inputs(sentences)
        rate, decay = F(self.settings.rate), 1 - 2 * self.settings.l2 * self.settings.rate
        if self.embedding.updates == FIXED:
            steps_in_blocks(self.weights, self.embedding.vectors, inputs, labels, order, rate, decay)
        else:
            scratch = theta_scratch(self.embedding)
            steps_with_inputs(self.weights, self.embedding, inputs, labels, order, rate, decay, scratch)

    def refit_threshold(self, sentences: Encoded, labels: Floats) -> None:
        """Set the output bias to its best value for all the sentences. SGD leaves it leaning toward the last few."""
        logits = self.logits(self.embedding.vectors, sentences).astype(float)
        if all_finite(logits):  # otherwise the caller reports the divergence
            share = (np.count_nonzero(labels) + 0.5) / (len(labels) + 1)  # this keeps the bias finite with one class
            reach = 2 * (np.abs(logits).max() + abs(logit(share))) + 1
            self.weights.output_bias[0] += brentq(lambda shift: expit(logits + shift).mean() - share, -reach, reach)

    def logits(self, vectors: Floats, sentences: Encoded) -> NDArray:
        sums = self._sums(vectors, sentences)
        activations = (1 + np.tanh((sums @ self.weights.hidden.T + self.weights.hidden_bias) / 2)) / 2
        return activations @ self.weights.output + self.weights.output_bias


@leaf
def _sum_sentences(vectors: Floats, sentences: Inputs, chosen: Offsets, sums: Floats) -> None:
    for row in range(len(chosen)):
        words = sentences.ids[sentences.offsets[chosen[row]] : sentences.offsets[chosen[row] + 1]]
        scale = sentences.scales[chosen[row]]
        set_scaled(sums[row], -scale * F(len(words)), sentences.centre)
        for word in words:
            add_scaled(sums[row], scale, vectors[word])


@leaf
def _sigmoid(score: np.float32) -> np.float32:
    return F(1) / (F(1) + np.exp(-score))


@leaf
def _slope(weights: MlpWeights, unit: int, activation: np.float32) -> np.float32:
    """Differentiate the output's log-odds by a unit's score."""
    return weights.output[unit] * activation * (F(1) - activation)


@leaf
def _step_output_and_biases(
    weights: MlpWeights, units: Floats, label: np.float32, rate: np.float32, decay: float
) -> np.float32:
    """Update all but the hidden weights, and return the output's error.

    `units` comes in as the activations, and goes out as the loss's gradient for W x.
    """
    error = _sigmoid(dot(units, weights.output) + weights.output_bias[0]) - label
    weights.output_bias[0] -= rate * error
    for unit in range(len(units)):
        activation = units[unit]
        units[unit] = error * _slope(weights, unit, activation)
        weights.output[unit] = decay * weights.output[unit] - rate * error * activation
        weights.hidden_bias[unit] -= rate * units[unit]
    return error


@kernel
def steps_in_blocks(
    weights: MlpWeights,
    vectors: Floats,
    sentences: Inputs,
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
        scale_by(scores[step], powers[step])
        for earlier in range(step):
            add_scaled(scores[step], -rate * powers[step - 1 - earlier] * overlaps[step, earlier], scores[earlier])
        for unit, bias in enumerate(weights.hidden_bias):
            scores[step, unit] = _sigmoid(scores[step, unit] + bias)
        _step_output_and_biases(weights, scores[step], labels[chosen[step]], rate, decay)
    for step in range(len(chosen)):
        scale_by(scores[step], -rate * powers[len(chosen) - 1 - step])


@kernel
def steps_with_inputs(
    weights: MlpWeights,
    embedding: Embedding,
    sentences: Inputs,
    labels: Floats,
    order: Offsets,
    rate: np.float32,
    decay: float,
    scratch: ThetaScratch,
) -> None:
    """Run SGD with batch 1 that also updates the word vectors (SGD-RI) or theta (PAR-RI).

    The hidden weights W are kept as `scale * (hidden + outer(pending, previous))`, where `previous` is the summed input
    of the sentence before. So their decay is one multiplication, and a sentence's update is applied while the next
    sentence reads them.
    """
    hidden, scale = weights.hidden, 1.0
    (units, dim), sums = hidden.shape, np.zeros((2, hidden.shape[1]), F)
    pending, gradient, repeats = np.zeros(units, F), np.empty(dim, F), np.zeros(len(embedding.vectors), np.int32)
    for index, sentence in enumerate(order):
        turn = index % 2
        _sum_sentences(embedding.vectors, sentences, order[index : index + 1], sums[turn:])
        _update_and_activate(weights, F(scale), pending, sums[1 - turn], sums[turn], gradient, turn == 1)
        scale_by(gradient, F(scale) * _step_output_and_biases(weights, pending, labels[sentence], rate, decay))
        scale *= decay
        scale_by(pending, F(-rate / scale))
        words = sentences.ids[sentences.offsets[sentence] : sentences.offsets[sentence + 1]]
        _step_words(embedding, words, gradient, rate * sentences.scales[sentence], repeats, scratch)
        if scale < SMALLEST_SCALE or index == len(order) - 1:
            for unit in range(units):
                add_scaled(hidden[unit], pending[unit], sums[turn])
                scale_by(hidden[unit], F(scale))
            clear(pending)
            scale = 1.0


@leaf
def _update_and_activate(
    weights: MlpWeights,
    scale: np.float32,
    pending: Floats,
    previous: Floats,
    summed: Floats,
    slopes: Floats,
    backward: bool,
) -> None:
    """Apply the previous sentence's update to the hidden weights, and run the hidden layer on `summed`, in one pass.

    Row u gains `pending[u] * previous`, and `pending[u]` is then overwritten with unit u's activation. `slopes` becomes
    the derivative of the log-odds by `summed`, divided by `scale`. That does not depend on the error, so it needs no
    second pass. Passes alternate in direction, so each starts with the rows that are still in the cache.
    """
    clear(slopes)
    pairs = len(pending) // 2
    for count in range(pairs):
        unit = 2 * (pairs - 1 - count if backward else count)
        a, b, pending_a, pending_b = weights.hidden[unit], weights.hidden[unit + 1], pending[unit], pending[unit + 1]
        score_a = score_b = F(0)
        for i in range(len(a)):
            new_a, new_b = a[i] + pending_a * previous[i], b[i] + pending_b * previous[i]
            score_a, score_b = score_a + new_a * summed[i], score_b + new_b * summed[i]
            a[i], b[i] = new_a, new_b
        slope_a = _activate(weights, unit, scale * score_a, pending)
        slope_b = _activate(weights, unit + 1, scale * score_b, pending)
        for i in range(len(a)):
            slopes[i] += slope_a * a[i] + slope_b * b[i]
    for unit in range(2 * pairs, len(pending)):
        odd = weights.hidden[unit]
        add_scaled(odd, pending[unit], previous)
        add_scaled(slopes, _activate(weights, unit, scale * dot(odd, summed), pending), odd)


@leaf
def _activate(weights: MlpWeights, unit: int, score: np.float32, activations: Floats) -> np.float32:
    activations[unit] = _sigmoid(score + weights.hidden_bias[unit])
    return _slope(weights, unit, activations[unit])


@leaf
def _step_words(
    embedding: Embedding, words: Ids, gradient: Floats, rate: np.float32, repeats: Ids, scratch: ThetaScratch
) -> None:
    """Update a sentence's word vectors or their theta, with one step for all uses of a word.

    `repeats` is scratch space for counting those, and is zero before and after.
    """
    round_row(gradient, scratch.gradient, 0)
    for word in words:
        repeats[word] += 1
    for slot, word in enumerate(words):
        factor, repeats[word] = -rate * F(repeats[word]), 0
        if factor and embedding.updates == VECTORS:
            add_scaled(embedding.vectors[word], factor, gradient)
        elif factor:
            find_theta_gradient(embedding, np.int64(word), scratch)
            add_scaled(embedding.theta[word], factor, scratch.theta_gradient)
            remake_vector(embedding, np.int64(word), scratch, np.int64(words[min(slot + 1, len(words) - 1)]))
