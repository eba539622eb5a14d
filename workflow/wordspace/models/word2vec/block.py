"""One SGD step of word2vec for a block of positions that share K negatives (Mikolov et al. 2013, Equation 4).

Each shared negative counts (pairs x negatives / K) times, so the expected gradient is word2vec's. The negatives
are three small matrix products. The positives, a few for each position, are applied one at a time.
A block goes a group of positions at a time, whose rows are updated while they are still in the cache.
Only the negatives' own steps wait for the end of the block.
"""

from typing import NamedTuple

import numpy as np

from wordspace.kernels.compiled import F, Floats, Ids, clear, inlined, leaf, set_scaled
from wordspace.kernels.lookahead import Lookahead, expect, fetch_next, lookahead, restart
from wordspace.kernels.products import GROUP, dots, mean_row, product
from wordspace.kernels.simd import LANES, add_row, fma, load, padded_zeros, row_dot, splat, store
from wordspace.models.word2vec.parts import Parts
from wordspace.models.word2vec.position_weights import PositionWeights, spread_step, weighted_mean
from wordspace.models.word2vec.sampling import Windows

RUN = 2  # neighbouring positions in a block; the other runs come from far-off text, so their errors are unrelated
MAX_STEP = F(1.0)  # no row moves further in one step; on real text this rarely binds after the first lines
TINY = F(1e-20)
INPUTS, OUTPUTS = range(2)


class Scratch(NamedTuple):
    brakes: Floats  # for each table a vector b; a step s of one of its rows becomes s - (s . b) b
    hidden: Floats  # GROUP x dim: the focus word (skip-gram) or the mean of its context (CBOW)
    gradient: Floats  # GROUP x dim: that of `hidden`, or of as many negatives
    braked: Floats  # positions x dim: `hidden` as steps for the outputs
    errors: Floats  # positions x K
    lengths: Floats  # of the rows of `braked`
    weights: Floats  # K
    pulls: Floats  # one for each word of a window
    factors: Floats  # GROUP
    slots: Ids  # the block's positions, numbered from 0
    positions: Ids  # where in the text the group lies; the last blocks run past its end
    queue: Lookahead
    by_position: PositionWeights  # a copy, which this span changes alone


def scratch(
    positions: int, shared: int, window: int, brakes: Floats, by_position: PositionWeights | None = None
) -> Scratch:
    width = brakes.shape[1]
    shapes = [(GROUP, width), (GROUP, width), (positions, width), (positions, shared)]
    numbers = (np.zeros(size, F) for size in (positions, shared, 2 * window + 1, GROUP))
    ids = np.arange(positions, dtype=np.int32), np.empty(GROUP, np.int32)
    own = PositionWeights(padded_zeros(2 * window + 1, width), by_position.rate if by_position else F(0))
    own.weights[...] = by_position.weights if by_position else 0
    return Scratch._make([brakes, *(padded_zeros(*shape) for shape in shapes), *numbers, *ids, lookahead(width), own])


@inlined
def sigmoid(score: np.float32) -> np.float32:
    """This is within 1e-4 of the logistic function on (-6, 6), and 0 or 1 outside, like the C tool's table."""
    t = min(max(score, F(-6)), F(6)) * F(-1 / 16)
    power = F(1) + t * (F(1) + t * (F(1 / 2) + t * (F(1 / 6) + t * F(1 / 24))))
    power *= power
    power *= power
    power *= power
    value = F(1) / (F(1) + power * power)
    return F(0) if score < F(-6) else F(1) if score > F(6) else value


@leaf
def run_blocks(
    inputs: Floats,
    outputs: Floats,
    parts: Parts,
    text: Windows,
    drawn: Ids,
    negatives: int,
    rate: np.float32,
    cbow: bool,
    work: Scratch,
) -> None:
    """Train on all of `text`, with an entry of `parts` for each position and a row of `drawn` for each block."""
    (blocks, shared), size = drawn.shape, len(work.slots)
    for block in range(blocks):
        for first in range(0, size, GROUP):
            last = first + GROUP
            restart(work.queue)
            _place(work.positions, block + last // size, blocks, last % size)
            _expect_rows(inputs, outputs, parts, text, cbow, work)
            for word in drawn[min(block + 1, blocks - 1), first * shared // size : last * shared // size]:
                expect(work.queue, outputs, word)
            _place(work.positions, block, blocks, first)
            errors, braked = work.errors[first:last], work.braked[first:last]
            _gather(inputs, parts, text, cbow, braked, work)
            dots(work.hidden, outputs, drawn[block], errors, work.queue)
            _weigh_errors(text, drawn[block], F(negatives / shared), cbow, errors, work)
            product(errors, outputs, drawn[block], work.gradient, work.slots, F(0), work.queue)
            _pull_targets(outputs, text, rate, cbow, braked, work)
            _update_inputs(inputs, parts, text, rate, cbow, work)
            _measure(braked, work.lengths[first:last])
        _update_negatives(outputs, drawn[block], rate, work)


@inlined
def _place(positions: Ids, block: int, blocks: int, first: int) -> None:
    for slot in range(GROUP):
        positions[slot] = ((first + slot) // RUN * blocks + block) * RUN + slot % RUN


@inlined
def _targets(text: Windows, position: int, cbow: bool) -> tuple[np.int64, np.int64, np.int64]:
    """Return the range of positions that this one predicts, and the one to skip in it."""
    if position >= len(text.words):
        return np.int64(0), np.int64(0), np.int64(-1)
    if cbow:
        return np.int64(position), np.int64(position + 1), np.int64(-1)
    return np.int64(text.starts[position]), np.int64(text.ends[position]), np.int64(position)


@inlined
def _sources(parts: Parts, text: Windows, position: int, cbow: bool) -> tuple[Ids, Ids]:
    """Return the input rows that a position predicts from: its own, or those before it and those after it."""
    rows, offsets = parts
    if position >= len(text.words):
        return rows[:0], rows[:0]
    start, end = offsets[position], offsets[position + 1]
    if cbow:
        return rows[offsets[text.starts[position]] : start], rows[end : offsets[text.ends[position]]]
    return rows[start:end], rows[:0]


@inlined
def _expect_rows(inputs: Floats, outputs: Floats, parts: Parts, text: Windows, cbow: bool, work: Scratch) -> None:
    """CBOW's few windows stay in the cache from block to block, so only the words that enter them are fetched."""
    reach, done = len(work.pulls) // 2 if cbow else 0, np.int64(0)
    for position in work.positions:
        for row in _sources(parts, text, position + reach, False)[0]:
            expect(work.queue, inputs, row)
        start, end, _ = _targets(text, position, cbow)
        for word in text.words[max(start, done) : end]:
            expect(work.queue, outputs, word)
        done = end


@inlined
def _gather(inputs: Floats, parts: Parts, text: Windows, cbow: bool, braked: Floats, work: Scratch) -> None:
    for slot, position in enumerate(work.positions):
        fetch_next(work.queue)
        if work.by_position.rate:
            weighted_mean(inputs, parts, text, position, work.by_position, work.hidden, slot)
        else:
            mean_row(inputs, _sources(parts, text, position, cbow), work.hidden, slot)
    _brake(work.hidden, OUTPUTS, braked, work)


@inlined
def _weigh_errors(text: Windows, drawn: Ids, weight: np.float32, cbow: bool, errors: Floats, work: Scratch) -> None:
    weights = work.weights
    for slot, position in enumerate(work.positions):
        clear(weights)
        start, end, skipped = _targets(text, position, cbow)
        for other in range(start, end):
            target = text.words[other]
            if other != skipped:
                for negative in range(len(drawn)):  # as in word2vec, a pair's own target is no negative
                    weights[negative] += weight if drawn[negative] != target else F(0)
        scores = errors[slot]
        for negative in range(len(drawn)):
            scores[negative] = weights[negative] * sigmoid(scores[negative])


@inlined
def _pull_targets(outputs: Floats, text: Windows, rate: np.float32, cbow: bool, braked: Floats, work: Scratch) -> None:
    words, gradient, pulls = text.words, work.gradient, work.pulls
    for slot, position in enumerate(work.positions):
        start, end, skipped = _targets(text, position, cbow)
        for other in range(start, end):
            pulls[other - start] = row_dot(work.hidden, slot, outputs, words[other])
        for index in range(end - start):
            pulls[index] = F(1) - sigmoid(pulls[index])
        for other in range(start, end):
            if other != skipped:
                fetch_next(work.queue)
                word, pull = words[other], pulls[other - start]
                to_input, to_output = splat(-pull), splat(rate * pull)
                for column in range(0, outputs.shape[1], LANES):
                    output = load(outputs, word, column)
                    store(gradient, slot, column, fma(to_input, output, load(gradient, slot, column)))
                    store(outputs, word, column, fma(to_output, load(braked, slot, column), output))


@inlined
def _update_inputs(inputs: Floats, parts: Parts, text: Windows, rate: np.float32, cbow: bool, work: Scratch) -> None:
    """As in the C tools, each row gets the whole gradient of their mean."""
    _brake(work.gradient, INPUTS, work.gradient, work)
    _measure(work.gradient, work.factors)
    for slot, position in enumerate(work.positions):
        factor = _step_factor(work.factors[slot], rate)
        if work.by_position.rate:
            set_scaled(work.hidden[slot], factor, work.gradient[slot])
            spread_step(inputs, parts, text, position, work.by_position, work.hidden, slot, work.queue)
            continue
        for rows in _sources(parts, text, position, cbow):
            for row in rows:
                fetch_next(work.queue)
                add_row(inputs, row, factor, work.gradient, slot)


@inlined
def _update_negatives(outputs: Floats, drawn: Ids, rate: np.float32, work: Scratch) -> None:
    """Steps that cannot reach the cap go straight into the table. Others are measured first."""
    bounds = work.weights
    clear(bounds)
    for slot, length in enumerate(work.lengths):
        errors = work.errors[slot]
        for negative in range(len(drawn)):
            bounds[negative] += errors[negative] * length
    for first in range(0, len(drawn), GROUP):
        errors, words = work.errors.T[first : first + GROUP], drawn[first : first + GROUP]
        longest = F(0)
        for slot in range(GROUP):
            longest = max(longest, bounds[first + slot])
        if rate * longest <= MAX_STEP:
            product(errors, work.braked, work.slots, outputs, words, -rate, work.queue)
        else:
            product(errors, work.braked, work.slots, work.gradient, work.slots, F(0), work.queue)
            _measure(work.gradient, work.factors)
            for slot, word in enumerate(words):
                add_row(outputs, word, _step_factor(work.factors[slot], rate), work.gradient, slot)


@inlined
def _brake(steps: Floats, table: int, out: Floats, work: Scratch) -> None:
    for slot in range(GROUP):
        work.factors[slot] = -row_dot(steps, slot, work.brakes, table)
    for slot in range(GROUP):
        factor = splat(work.factors[slot])
        for column in range(0, steps.shape[1], LANES):
            store(out, slot, column, fma(factor, load(work.brakes, table, column), load(steps, slot, column)))


@inlined
def _measure(rows: Floats, lengths: Floats) -> None:
    for slot in range(len(rows)):
        lengths[slot] = np.sqrt(row_dot(rows, slot, rows, slot))


@inlined
def _step_factor(length: np.float32, rate: np.float32) -> np.float32:
    return -min(rate, MAX_STEP / (length + TINY))
