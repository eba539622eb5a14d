"""One SGD step of word2vec for a block of positions that share K negatives (Mikolov et al. 2013, Equation 4).

Each shared negative counts (pairs x negatives / K) times, so the expected gradient is word2vec's. The negatives
are three small matrix products. The positives, a few for each position, are applied one at a time.
"""

from typing import NamedTuple

import numpy as np

from wordspace.kernels.compiled import F, Floats, Ids, Offsets, clear, inlined, kernel, leaf, prefetch_row
from wordspace.kernels.simd import (
    LANES,
    add_row,
    copy_row,
    fma,
    load,
    padded_zeros,
    product,
    row_dot,
    splat,
    store,
    transpose,
)
from wordspace.models.word2vec.sampling import Windows

RUN = 2  # neighbouring positions in a block; the other runs come from far-off text, so their errors are unrelated
MAX_STEP = F(1.0)  # no row moves further in one step; on real text this rarely binds after the first lines
TINY = F(1e-20)
INPUTS, OUTPUTS = range(2)


class Parts(NamedTuple):
    """Word w's input vector is the mean of the input rows `rows[offsets[w]:offsets[w + 1]]`."""

    rows: Ids
    offsets: Offsets


def whole_words(size: int) -> Parts:
    return Parts(np.arange(size, dtype=np.int32), np.arange(size + 1))


@kernel
def mean_rows(inputs: Floats, parts: Parts, words: Ids) -> Floats:
    means = np.zeros((len(words), inputs.shape[1]), F)
    for slot, word in enumerate(words):
        rows = parts.rows[parts.offsets[word] : parts.offsets[word + 1]]
        for row in rows:
            add_row(means, slot, F(1 / len(rows)), inputs, row)
    return means


class Scratch(NamedTuple):
    brakes: Floats  # for each table a vector b; a step s of one of its rows becomes s - (s . b) b
    hidden: Floats  # positions x dim: the focus word (skip-gram) or the mean of its context (CBOW)
    braked: Floats  # the same as steps for the outputs
    hidden_gradient: Floats
    shared: Floats  # K x dim: the negatives' output vectors
    shared_gradient: Floats
    shared_columns: Floats
    errors: Floats  # positions x K
    step: Floats  # 1 x dim
    weights: Floats  # K
    pulls: Floats  # one for each word of a window
    positions: Ids  # -1 where the last block runs past the text


def scratch(positions: int, shared: int, window: int, brakes: Floats) -> Scratch:
    width = brakes.shape[1]
    shapes = [*[(positions, width)] * 3, *[(shared, width)] * 2, (width, shared), (positions, shared), (1, width)]
    lists = np.empty(shared, F), np.empty(2 * window + 1, F), np.empty(positions, np.int32)
    return Scratch._make([brakes, *(padded_zeros(*shape) for shape in shapes), *lists])


@inlined
def sigmoid(score: np.float32) -> np.float32:
    """Within 1e-4 of the logistic function on (-6, 6), and 0 or 1 outside, like the C tool's table."""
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
    """Train on all of `text`, with a row of `drawn` for each block."""
    for block in range(len(drawn)):
        for slot in range(len(work.positions)):
            position = (slot // RUN * len(drawn) + block) * RUN + slot % RUN
            work.positions[slot] = position if position < len(text.words) else -1
        _gather(inputs, outputs, parts, text, drawn[block], cbow, work)
        product(work.hidden, work.shared_columns, work.errors)
        _weigh_errors(text, drawn[block], F(negatives / drawn.shape[1]), cbow, work)
        product(work.errors, work.shared, work.hidden_gradient)
        product(work.errors.T, work.braked, work.shared_gradient)
        _update_positions(inputs, outputs, parts, text, rate, cbow, work)
        for slot in range(drawn.shape[1]):
            prefetch_row(outputs, drawn[min(block + 1, len(drawn) - 1), slot])
            add_row(
                outputs, drawn[block, slot], _step_factor(work.shared_gradient, slot, rate), work.shared_gradient, slot
            )


@leaf
def _gather(
    inputs: Floats, outputs: Floats, parts: Parts, text: Windows, drawn: Ids, cbow: bool, work: Scratch
) -> None:
    for slot in range(len(drawn)):
        copy_row(work.shared, slot, outputs, drawn[slot])
    transpose(work.shared, work.shared_columns)
    for slot, position in enumerate(work.positions):
        clear(work.hidden[slot])
        if position >= 0:
            start, end, skipped = _targets(text, position, not cbow)
            count = 0
            for other in range(start, end):
                if other != skipped:
                    word = text.words[other]
                    for row in parts.rows[parts.offsets[word] : parts.offsets[word + 1]]:
                        add_row(work.hidden, slot, F(1), inputs, row)
                        count += 1
            add_row(work.hidden, slot, F(1 / count - 1), work.hidden, slot)
        copy_row(work.braked, slot, work.hidden, slot)
        _brake(work.braked, slot, work.brakes, OUTPUTS)


@inlined
def _targets(text: Windows, position: int, cbow: bool) -> tuple[np.int64, np.int64, np.int64]:
    """The range of positions that this one predicts, and the one to skip in it."""
    if cbow:
        return np.int64(position), np.int64(position + 1), np.int64(-1)
    return np.int64(text.starts[position]), np.int64(text.ends[position]), np.int64(position)


@leaf
def _weigh_errors(text: Windows, drawn: Ids, weight: np.float32, cbow: bool, work: Scratch) -> None:
    weights = work.weights
    for slot, position in enumerate(work.positions):
        clear(weights)
        if position >= 0:
            start, end, skipped = _targets(text, position, cbow)
            for other in range(start, end):
                target = text.words[other]
                if other != skipped:
                    for negative in range(len(drawn)):  # as in word2vec, a pair's own target is no negative
                        weights[negative] += weight if drawn[negative] != target else F(0)
        errors = work.errors[slot]
        for negative in range(len(drawn)):
            errors[negative] = weights[negative] * sigmoid(errors[negative])


@leaf
def _update_positions(
    inputs: Floats, outputs: Floats, parts: Parts, text: Windows, rate: np.float32, cbow: bool, work: Scratch
) -> None:
    words, hidden, step, pulls = text.words, work.hidden, work.step, work.pulls
    for slot, position in enumerate(work.positions):
        if position < 0:
            continue
        prefetch_row(outputs if cbow else inputs, words[min(position + RUN, len(words) - 1)])
        prefetch_row(inputs if cbow else outputs, words[min(position + RUN + len(pulls) // 2, len(words) - 1)])
        start, end, skipped = _targets(text, position, cbow)
        for other in range(start, end):
            pulls[other - start] = row_dot(hidden, slot, outputs, words[other])
        for index in range(end - start):
            pulls[index] = F(1) - sigmoid(pulls[index])
        copy_row(step, 0, work.hidden_gradient, slot)
        for other in range(start, end):
            if other != skipped:
                word, to_input, to_output = (
                    words[other],
                    splat(-pulls[other - start]),
                    splat(rate * pulls[other - start]),
                )
                for column in range(0, hidden.shape[1], LANES):
                    output = load(outputs, word, column)
                    store(step, 0, column, fma(to_input, output, load(step, 0, column)))
                    store(outputs, word, column, fma(to_output, load(work.braked, slot, column), output))
        _brake(step, 0, work.brakes, INPUTS)
        factor = _step_factor(step, 0, rate)
        start, end, skipped = _targets(text, position, not cbow)
        for other in range(start, end):  # the C tools give each row the whole gradient of their mean
            if other != skipped:
                for row in parts.rows[parts.offsets[words[other]] : parts.offsets[words[other] + 1]]:
                    add_row(inputs, row, factor, step, 0)


@inlined
def _brake(rows: Floats, row: int, brakes: Floats, table: int) -> None:
    add_row(rows, row, -row_dot(rows, row, brakes, table), brakes, table)


@inlined
def _step_factor(gradient: Floats, row: int, rate: np.float32) -> np.float32:
    return -min(rate, MAX_STEP / (np.sqrt(row_dot(gradient, row, gradient, row)) + TINY))
