"""Skip-gram for blocks of positions that share K negatives.

The negatives are three matrix products of rounded rows. A block is several groups of neighbouring positions, each from
far-off text, so that their errors are unrelated. Only the negatives' own steps wait for the end of the block.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordspace.kernels import woven_rows
from wordspace.kernels.compiled import F, Floats, Ids, clear, leaf
from wordspace.kernels.instructions import LIMIT
from wordspace.kernels.lookahead import expect, restart
from wordspace.kernels.products import GROUP, add_product, dots
from wordspace.kernels.scattered import add_to_rows, dot_each, mean_row
from wordspace.kernels.simd import LANES, add_row, fma, load, magnitude, matches, padded_zeros, splat, store, total
from wordspace.models.word2vec.group import (
    Group,
    Span,
    apply_errors,
    cap_steps,
    finish_step,
    new_group,
    sigmoid,
    start_step,
)
from wordspace.models.word2vec.parts import between
from wordspace.models.word2vec.sampling import Windows


class Block(NamedTuple):
    """These are the working arrays of the positions that share one draw of negatives."""

    hidden: woven_rows.Rounded  # for each position; the woven form is braked
    negatives: woven_rows.Rounded
    weights: Floats  # GROUP x K: how often each pair counts
    errors: Floats  # positions x K, each times the scale of its position
    plain_errors: NDArray  # GROUP x K, for the inputs' gradient
    woven_errors: Floats  # positions x K, for that of the negatives
    woven_scales: Floats  # one row, with a scale for each column of `woven_errors`
    numbers: Ids  # from 0 to K


def train_skipgram(span: Span, brakes: Floats, positions: int) -> None:
    width, shared = span.inputs.shape[1], span.drawn.shape[1]
    block = Block(
        hidden=woven_rows.rounded_zeros(positions, width),
        negatives=woven_rows.rounded_zeros(shared, width),
        weights=padded_zeros(GROUP, shared),
        errors=padded_zeros(positions, shared),
        plain_errors=woven_rows.plain_zeros(GROUP, shared),
        woven_errors=woven_rows.woven_zeros(positions, shared),
        woven_scales=padded_zeros(1, shared),
        numbers=np.arange(shared, dtype=np.int32),
    )
    _run(span, block, new_group(brakes, np.max(span.text.ends - span.text.starts)))


@leaf
def _run(span: Span, block: Block, group: Group) -> None:
    (blocks, shared), size, queue = span.drawn.shape, len(block.errors), group.queue
    for number, negatives in enumerate(span.drawn):
        woven_rows.round_rows(span.outputs, span.outputs, negatives, block.negatives, 0)
        for first in range(0, size, GROUP):
            start, last = first * blocks + number * GROUP, first + GROUP
            restart(queue)
            _expect_rows(span, last % size * blocks + (number + last // size) * GROUP, group)
            for word in span.drawn[min(number + 1, blocks - 1), first * shared // size : last * shared // size]:
                expect(queue, span.outputs, word)
            _gather(span, start, group)
            woven_rows.round_rows(group.hidden, group.braked, block.numbers[:GROUP], block.hidden, first)
            dots(block.hidden.plain[first:last], block.negatives.plain, block.numbers, block.errors[first:last], queue)
            _weigh_pairs(span.text, start, negatives, span.weight, block.weights)
            _find_errors(first, block, group)
            packed = block.plain_errors.view(np.float32)
            add_product(packed, block.negatives.woven, group.factors, group.gradient, block.numbers, queue)
            _pull_targets(span, start, group)
            _spread(span, start, group)
        _move_negatives(span, negatives, block, group)


@leaf
def _positions(text: Windows, start: int) -> range:
    """Return a group's positions. The last groups are cut short at the end of the text."""
    return range(start, min(start + GROUP, len(text.words)))


@leaf
def _contexts(text: Windows, start: int) -> range:
    lowest = highest = start
    for position in _positions(text, start):
        lowest, highest = min(lowest, text.starts[position]), max(highest, text.ends[position])
    return range(lowest, highest)


@leaf
def _expect_rows(span: Span, start: int, group: Group) -> None:
    for row in span.parts.rows[between(span.parts, start, start + GROUP)]:
        expect(group.queue, span.inputs, row)
    for other in _contexts(span.text, start):
        expect(group.queue, span.outputs, span.text.words[other])


@leaf
def _gather(span: Span, start: int, group: Group) -> None:
    for slot in range(GROUP):
        rows = span.parts.rows[between(span.parts, start + slot, start + slot + 1)]
        mean_row(span.inputs, (rows, rows[:0]), group.hidden, slot, group.queue)
    start_step(group)


@leaf
def _spread(span: Span, start: int, group: Group) -> None:
    finish_step(span, group)
    for slot in range(GROUP):
        rows = span.parts.rows[between(span.parts, start + slot, start + slot + 1)]
        add_to_rows(span.inputs, rows, group.factors[slot], group.gradient, slot, group.queue)


@leaf
def _weigh_pairs(text: Windows, start: int, negatives: Ids, weight: np.float32, weights: Floats) -> None:
    """Weigh each pair of a position and a negative.

    A negative counts once for each of a position's targets but itself, as in word2vec.
    """
    for slot in range(GROUP):
        pairs = text.ends[start + slot] - text.starts[start + slot] - 1 if start + slot < len(text.words) else 0
        for column in range(0, len(negatives), LANES):
            store(weights, slot, column, splat(weight * F(pairs)))
    for other in _contexts(text, start):
        for first in range(0, len(negatives), LANES):
            if matches(negatives, first, text.words[other]):
                for column in range(first, first + LANES):
                    if negatives[column] == text.words[other]:
                        for position in _positions(text, start):
                            if text.starts[position] <= other < text.ends[position] and other != position:
                                weights[position - start, column] -= weight


@leaf
def _find_errors(first: int, block: Block, group: Group) -> None:
    """Turn a group's dot products into errors. Their rounded form takes the group's factors as its scales."""
    errors, weights, scales = block.errors, block.weights, block.negatives.scales[None]
    for slot in range(GROUP):
        own, magnitudes = splat(block.hidden.scales[first + slot]), splat(0)
        for column in range(0, errors.shape[1], LANES):
            theirs = load(scales, 0, column)
            error = load(weights, slot, column) * sigmoid(load(errors, first + slot, column) * own * theirs)
            store(errors, first + slot, column, error * own)
            store(weights, slot, column, error * theirs)
            magnitudes = magnitudes + magnitude(error * theirs)
        group.factors[slot] = woven_rows.scale_for(total(magnitudes))
    for slot in range(GROUP):
        factor = splat(F(1) / group.factors[slot])
        for column in range(0, errors.shape[1], LANES):
            woven_rows.store_plain(block.plain_errors, slot, column, load(weights, slot, column) * factor)


@leaf
def _pull_targets(span: Span, start: int, group: Group) -> None:
    outputs, text = span.outputs, span.text
    for position in _positions(text, start):
        count, slot = 0, position - start
        for other, word in enumerate(text.words[text.starts[position] : text.ends[position]], text.starts[position]):
            group.words[np.uint64(count)] = word
            count += other != position
        dot_each(group.hidden, slot, outputs, group.words[:count], group.errors[0], group.queue)
        for column in range(0, count, LANES):
            store(group.errors, 0, column, sigmoid(load(group.errors, 0, column)) - splat(1))
        apply_errors(span, count, slot, group)


@leaf
def _round_columns(block: Block) -> None:
    errors = block.errors
    for column in range(0, errors.shape[1], LANES):
        magnitudes = splat(0)
        for row in range(len(errors)):
            magnitudes = magnitudes + magnitude(load(errors, row, column))
        scales = fma(magnitudes, splat(1 / LIMIT), splat(woven_rows.SHORTEST))
        store(block.woven_scales, 0, column, scales)
        factors = splat(1) / scales
        for row in range(0, len(errors), 2):
            upper, lower = load(errors, row, column) * factors, load(errors, row + 1, column) * factors
            woven_rows.store_woven(block.woven_errors, row, column, upper, lower)


@leaf
def _move_negatives(span: Span, negatives: Ids, block: Block, group: Group) -> None:
    """Apply a block's steps to its negatives.

    Steps that cannot reach the cap go straight into the table. Others are measured first.
    """
    outputs, rate = span.outputs, span.rate
    _round_columns(block)
    for first in range(0, len(negatives), GROUP):
        own = slice(first, first + GROUP)
        errors, words, scales, largest = block.woven_errors.T[own], negatives[own], block.woven_scales[0, own], F(0)
        for slot in range(GROUP):
            largest = max(largest, scales[slot])
            group.factors[slot] = -rate * scales[slot]
        if rate * largest * LIMIT * LIMIT <= span.longest_step:
            add_product(errors, block.hidden.woven, group.factors, outputs, words, group.queue)
        else:
            for slot in range(GROUP):
                clear(group.gradient[slot])
            add_product(errors, block.hidden.woven, scales, group.gradient, block.numbers, group.queue)
            cap_steps(span, group)
            for slot, word in enumerate(words):
                add_row(outputs, word, group.factors[slot], group.gradient, slot)
