"""CBOW with a learned weight for each place in the window and each dimension (Mikolov et al. 2018, section 2.2).

It is to CBOW what PAR-RI's shared θ is to Random Indexing, with a vector in the place of each number.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from typing import NamedTuple

import numpy as np

from wordspace.kernels.compiled import Floats, clear, leaf, set_scaled
from wordspace.kernels.lookahead import fetch_next
from wordspace.kernels.scattered import STRIP
from wordspace.kernels.simd import LANES, fma, load, padded_zeros, splat, store
from wordspace.models.word2vec.group import Group, Span
from wordspace.models.word2vec.parts import between
from wordspace.models.word2vec.sampling import GOLDEN_RATIO

LEARNING_INTERVAL = 4  # every position meets these few weights, so they can learn from some, at a higher rate


class PositionWeights(NamedTuple):
    weights: Floats  # a row for each offset from -window to +window
    rate: np.float32  # as a share of the vectors' rate. At 0 the weights are not used.


def even_weights(window: int, width: int) -> Floats:
    weights = padded_zeros(2 * window + 1, width)
    weights[np.arange(len(weights)) != window] = 1
    return weights


@contextmanager
def own_weights(shared: PositionWeights, merging: Lock) -> Iterator[PositionWeights]:
    """Yield a copy for one thread, and add its changes afterwards. Sharing rows this hot would be slow."""
    before, own = shared.weights.copy(), padded_zeros(*shared.weights.shape)
    own[...] = before
    yield shared._replace(weights=own)
    with merging:
        merged = own + (shared.weights - before)
        # Each dimension keeps a mean square of 1, or the weights and the vectors would trade their lengths.
        shared.weights[...] = merged / np.sqrt(np.square(merged).sum(axis=0) / (len(merged) - 1))


@leaf
def weighted_mean(span: Span, at: int, weights: Floats, slot: int, group: Group) -> None:
    inputs, text, out = span.inputs, span.text, group.hidden
    if at >= len(text.words):
        clear(out[slot])
        return
    (rows, offsets), start, end = span.parts, text.starts[at], text.ends[at]
    share = splat(1 / (offsets[end] - offsets[start] - offsets[at + 1] + offsets[at]))
    for strip in range(0, inputs.shape[1], STRIP):
        fetch_next(group.queue)
        column = min(strip, inputs.shape[1] - STRIP)
        a = b = c = d = splat(0)
        for other in range(start, end):  # the weights of the word's own place are zero
            place = other - at + len(weights) // 2
            for part in range(offsets[np.uint64(other)], offsets[np.uint64(other + 1)]):
                row = rows[np.uint64(part)]
                a = fma(load(weights, place, column), load(inputs, row, column), a)
                b = fma(load(weights, place, column + LANES), load(inputs, row, column + LANES), b)
                c = fma(load(weights, place, column + 2 * LANES), load(inputs, row, column + 2 * LANES), c)
                d = fma(load(weights, place, column + 3 * LANES), load(inputs, row, column + 3 * LANES), d)
        for offset, sums in enumerate((a, b, c, d)):
            store(out, slot, column + offset * LANES, share * sums)


@leaf
def teaches_weights(at: int) -> bool:
    """Choose positions with no period, since text may have one."""
    turns = at * GOLDEN_RATIO
    return turns - int(turns) < 1 / LEARNING_INTERVAL


@leaf
def spread_step(span: Span, at: int, by_position: PositionWeights, slot: int, group: Group) -> None:
    """Give the step of the weighted mean to each of its rows, and at some positions to their places."""
    inputs, parts, text, steps = span.inputs, span.parts, span.text, group.gradient
    if at >= len(text.words):
        return
    weights, rate = by_position.weights, splat(LEARNING_INTERVAL * by_position.rate)
    teaching = teaches_weights(at)
    set_scaled(steps[slot], group.factors[slot], steps[slot])
    for other in range(text.starts[at], text.ends[at]):
        if other != at:
            place = other - at + len(weights) // 2
            for row in parts.rows[between(parts, other, other + 1)]:
                fetch_next(group.queue)
                for column in range(0, inputs.shape[1], LANES):
                    step, vector = load(steps, slot, column), load(inputs, row, column)
                    weight = load(weights, place, column)
                    store(inputs, row, column, fma(step, weight, vector))
                    if teaching:
                        store(weights, place, column, fma(rate * step, vector, weight))
