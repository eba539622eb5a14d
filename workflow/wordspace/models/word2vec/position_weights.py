"""CBOW with a learned weight for each place in the window and each dimension (Mikolov et al. 2018, section 2.2).

It is to CBOW what PAR-RI's shared θ is to Random Indexing, with a vector in the place of each number.
"""

from typing import NamedTuple

import numpy as np

from wordspace.kernels.compiled import Floats, clear, inlined
from wordspace.kernels.lookahead import Lookahead, fetch_next
from wordspace.kernels.simd import LANES, fma, load, padded_zeros, splat, store
from wordspace.models.word2vec.parts import Parts
from wordspace.models.word2vec.sampling import Windows


class PositionWeights(NamedTuple):
    weights: Floats  # a row for each offset from -window to +window
    rate: np.float32  # as a share of the vectors' rate. At 0 the weights are not used.


def even_weights(window: int, width: int) -> Floats:
    weights = padded_zeros(2 * window + 1, width)
    weights[np.arange(len(weights)) != window] = 1
    return weights


def rescaled(weights: Floats) -> Floats:
    """Scale to a mean square of 1 in each dimension; otherwise the weights and the vectors trade their lengths."""
    return weights / np.sqrt(np.square(weights).sum(axis=0) / (len(weights) - 1))


@inlined
def weighted_mean(
    inputs: Floats, parts: Parts, text: Windows, at: int, by_position: PositionWeights, out: Floats, slot: int
) -> None:
    clear(out[slot])
    if at >= len(text.words):
        return
    (rows, offsets), start, end = parts, text.starts[at], text.ends[at]
    share = splat(1 / (offsets[end] - offsets[start] - offsets[at + 1] + offsets[at]))
    for other in range(start, end):
        if other != at:
            place = other - at + len(by_position.weights) // 2
            for row in rows[offsets[other] : offsets[other + 1]]:
                for column in range(0, inputs.shape[1], LANES):
                    weight = fma(share, load(by_position.weights, place, column), splat(0))
                    store(out, slot, column, fma(weight, load(inputs, row, column), load(out, slot, column)))


@inlined
def spread_step(
    inputs: Floats,
    parts: Parts,
    text: Windows,
    at: int,
    by_position: PositionWeights,
    steps: Floats,
    slot: int,
    queue: Lookahead,
) -> None:
    """Give the step of the weighted mean to each of its rows, and to their places."""
    if at >= len(text.words):
        return
    (rows, offsets), weights, rate = parts, by_position.weights, splat(by_position.rate)
    for other in range(text.starts[at], text.ends[at]):
        if other != at:
            place = other - at + len(weights) // 2
            for row in rows[offsets[other] : offsets[other + 1]]:
                fetch_next(queue)
                for column in range(0, inputs.shape[1], LANES):
                    step, vector = load(steps, slot, column), load(inputs, row, column)
                    weight = load(weights, place, column)
                    store(inputs, row, column, fma(step, weight, vector))
                    store(weights, place, column, fma(fma(rate, step, splat(0)), vector, weight))
