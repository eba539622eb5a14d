"""The batched engine's steps, beside finite differences of word2vec's loss."""

import os
import subprocess
import sys

import numba
import numpy as np
import pytest
from conftest import numeric_gradient
from numpy.testing import assert_allclose
from scipy.special import expit, log_expit

from wordspace.kernels.products import GROUP
from wordspace.kernels.scattered import STRIP
from wordspace.kernels.simd import LANES, load, store
from wordspace.kernels.woven_rows import PACKED
from wordspace.models.word2vec import cbow
from wordspace.models.word2vec.group import MAX_STEP, Span, sigmoid
from wordspace.models.word2vec.parts import Parts, input_vectors, parts_of, whole_words
from wordspace.models.word2vec.position_weights import LEARNING_INTERVAL, PositionWeights, teaches_weights
from wordspace.models.word2vec.sampling import Windows, draw_windows
from wordspace.models.word2vec.skipgram import train_skipgram

F = np.float32
WINDOW, SHARED, WEIGHT = 3, 32, F(5 / 32)
COLUMNS = np.linspace(0, STRIP + 15, 10).astype(int)  # only these are not zero, which keeps the differences quick


def widened(values):
    wide = np.zeros((*values.shape[:-1], STRIP + 16), F)
    wide[..., COLUMNS] = values
    return wide


def example(ngrams, blocks):
    """Return two tables and position weights, each word's input rows, and a span of 29 positions without its tables."""
    rng = np.random.default_rng(0)
    tables = rng.normal(0, 0.4, (3, 16, len(COLUMNS))).astype(F)
    tables[2] += 1
    tables[2, WINDOW] = 0
    rows = [np.array([word, *rng.integers(12, 16, rng.integers(ngrams + 1))]) for word in range(12)]
    parts = Parts(np.concatenate(rows).astype(np.int32), np.cumsum([0, *map(len, rows)]))
    text = draw_windows(rng.integers(12, size=29, dtype=np.int32), np.array([0, 11, 29]), np.ones(12, F), WINDOW, rng)
    drawn = rng.integers(12, size=(blocks, SHARED), dtype=np.int32)
    return tables, rows, (parts_of(parts, text.words), text, drawn, WEIGHT)


def pair_loss(outputs, hidden, target, negatives):
    noise = outputs[negatives[negatives != target]]
    return -log_expit(outputs[target] @ hidden) - WEIGHT * log_expit(-noise @ hidden).sum()


def mean_with_the_gradient_of_a_sum(before, now):
    """The C tools give each row the whole gradient of their mean."""
    return before.mean(axis=0) + (now - before).sum(axis=0)


def assert_braked_gradient(before, after, rate, gradient, brakes):
    gradient[:2] = gradient[:2] @ [np.eye(len(brake)) - np.outer(brake, brake) for brake in brakes]
    assert_allclose((widened(before) - after) / rate, widened(gradient), atol=0.003 * np.abs(gradient).max())


BRAKES = np.random.default_rng(1).normal(0, 0.2, (2, len(COLUMNS)))


@pytest.mark.parametrize(("ngrams", "positions"), [(0, 64), (3, 16), (3, 8)])
def test_skipgram_steps_down_the_gradient(ngrams, positions):
    blocks, rate = -(-32 // positions), F(5e-5)
    tables, rows, rest = example(ngrams, blocks)
    (_, text, drawn, _), exact, trained = rest, tables.astype(float), widened(tables)

    def loss():
        total = 0
        for at, (word, start, end) in enumerate(zip(*text, strict=True)):
            hidden = mean_with_the_gradient_of_a_sum(tables[0][rows[word]], exact[0][rows[word]])
            for target in np.delete(text.words[start:end], at - start):
                total += pair_loss(exact[1], hidden, target, drawn[at // GROUP % blocks])
        return total

    train_skipgram(Span(*trained[:2], *rest, rate), widened(BRAKES), positions)
    assert_braked_gradient(tables, trained, rate, numeric_gradient(loss, exact), BRAKES)


@pytest.mark.parametrize("ngrams", [0, 3])
@pytest.mark.parametrize(("position_rate", "is_unsteady"), [(0, False), (0, True), (0.5, False)])
def test_cbow_steps_down_the_gradient(ngrams, position_rate, is_unsteady, monkeypatch):
    rate, (tables, rows, rest) = F(1e-4), example(ngrams, 4)
    (_, text, drawn, _), exact, trained = rest, tables.astype(float), widened(tables)

    def loss():
        total = 0
        for at, (word, start, end) in enumerate(zip(*text, strict=True)):
            read = [(row, o - at + WINDOW) for o in range(start, end) if o != at for row in rows[text.words[o]]]
            own, places = np.transpose(read)
            before, now = tables[0][own], exact[0][own]
            if position_rate:
                before, now = before * tables[2][places], now * (exact if teaches_weights(at) else tables)[2][places]
            total += pair_loss(exact[1], mean_with_the_gradient_of_a_sum(before, now), word, drawn[at // cbow.RUN % 4])
        return total

    monkeypatch.setattr(cbow, "SMALL_ERROR", 0)
    brakes, by_position = BRAKES * (not position_rate), PositionWeights(trained[2, :7], F(position_rate))
    cbow.train_cbow(
        Span(*trained[:2], *rest, rate, MAX_STEP, is_unsteady), widened(brakes), by_position, np.random.default_rng(0)
    )
    gradient = numeric_gradient(loss, exact) * np.array([1, 1, position_rate * LEARNING_INTERVAL])[:, None, None]
    assert (np.abs(gradient[2]).max() > 0.1) == bool(position_rate)
    assert_braked_gradient(tables, trained, rate, gradient, brakes)


@pytest.mark.parametrize("is_unsteady", [False, True])
def test_leaving_out_small_errors_keeps_cbows_mean_step(monkeypatch, is_unsteady):
    (tables, _, rest), rng = example(0, 4), np.random.default_rng(0)

    def step():
        trained = widened(tables)
        cbow.train_cbow(
            Span(*trained[:2], *rest, F(1e-3), MAX_STEP, is_unsteady),
            widened(BRAKES),
            PositionWeights(trained[2, :7], F(0)),
            rng,
        )
        return trained - widened(tables)

    steps = np.array([step() for _ in range(1000)])
    monkeypatch.setattr(cbow, "SMALL_ERROR", 0)
    exact = step()
    assert np.abs(steps[0] - exact).max() > 0.03 * np.abs(exact).max() > 5 * np.abs(steps.mean(axis=0) - exact).max()


@pytest.mark.parametrize("rate", [0.01, 0.1, 1])
def test_a_negative_moves_by_its_gradient_but_no_further_than_the_cap(rate):
    tables = np.random.default_rng(0).normal(0, [[[1.5]], [[0.25]]], (2, 34, STRIP)).astype(F)
    before, text = tables.copy(), Windows(*np.array([[0, 1], [0, 0], [2, 2]], np.int32))
    span = Span(*tables, whole_words(2), text, np.arange(2, 34, dtype=np.int32)[None], F(0.75), F(rate))
    train_skipgram(span, np.zeros((2, STRIP), F), 32)
    scores = before[1, 2:] @ before[0, :2].T
    assert np.abs(scores).max() > 6  # there the C tool's table ends
    steps = -rate * 0.75 * np.where(np.abs(scores) > 6, scores > 0, expit(scores)) @ before[0, :2]
    steps *= MAX_STEP / np.maximum(np.linalg.norm(steps, axis=1, keepdims=True), MAX_STEP)
    assert_allclose((tables - before)[1, 2:], steps, atol=0.002 * np.abs(steps).max())
    assert np.linalg.norm(tables - before, axis=2)[0].max() < 1.0001 * MAX_STEP


def test_the_sigmoid_is_the_logistic_function():
    @numba.njit
    def apply(rows):
        for row in range(len(rows)):
            store(rows, row, 0, sigmoid(load(rows, row, 0)))

    scores = np.linspace(-5.99, 5.99, 13 * LANES, dtype=F).reshape(-1, LANES)
    apply(values := scores.copy())
    assert_allclose(values, expit(scores), atol=1e-4)


def test_an_input_vector_is_the_mean_of_its_rows():
    tables, rows, (parts, text, *_) = example(3, 1)
    means = [tables[0][rows[word]].mean(axis=0) for word in text.words]
    assert_allclose(input_vectors(tables[0], parts, np.arange(len(means), dtype=np.int32)), means, atol=1e-6)


@pytest.mark.skipif(PACKED == 1, reason="this processor takes that path in the other tests")
def test_the_path_without_16_bit_products_steps_down_the_gradient_too():
    check = (
        f"import sys; sys.path[:0] = {sys.path!r}; import {__name__} as tests;"
        "assert tests.PACKED == 1; tests.test_skipgram_steps_down_the_gradient(3, 16)"
    )
    subprocess.run([sys.executable, "-c", check], env=os.environ | {"NUMBA_CPU_NAME": "generic"}, check=True)
