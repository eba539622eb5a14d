"""CBOW for groups of positions that share K negatives, whose scores are one matrix product.

Most errors are then next to nothing, so only some negatives are trained. One with an error below SMALL_ERROR has a
chance in proportion to it, and a weight that makes up for that chance.
"""

import numpy as np

from wordspace.kernels.compiled import F, Floats, Ids, leaf
from wordspace.kernels.lookahead import claim, expect, restart
from wordspace.kernels.products import GROUP, dots
from wordspace.kernels.scattered import add_to_rows, dot_each, mean_row
from wordspace.kernels.simd import LANES, if_less, load, lowest_bit, padded_zeros, row_dot, splat, store, where_less
from wordspace.models.word2vec.group import Group, Span, apply_errors, finish_step, new_group, sigmoid, start_step
from wordspace.models.word2vec.parts import between
from wordspace.models.word2vec.position_weights import PositionWeights, spread_step, weighted_mean

RUN = 2  # neighbouring positions in a group; the other runs come from far-off text, so their errors are unrelated
SMALL_ERROR = 0.1
THRESHOLD_ROWS = 64  # positions this far apart have the same thresholds, which fall on unrelated negatives


def train_cbow(span: Span, brakes: Floats, by_position: PositionWeights, rng: np.random.Generator) -> None:
    shared, small = span.drawn.shape[1], F(SMALL_ERROR)
    thresholds = small * rng.random((THRESHOLD_ROWS, shared), F)
    _run(span, by_position, thresholds, small, padded_zeros(GROUP + 1, shared), new_group(brakes, shared + 1))


@leaf
def _run(
    span: Span, by_position: PositionWeights, thresholds: Floats, small: np.float32, scores: Floats, group: Group
) -> None:
    groups = len(span.drawn)
    for number, negatives in enumerate(span.drawn):
        restart(group.queue)
        for word in span.drawn[min(number + 1, groups - 1)]:
            expect(group.queue, span.outputs, word)
        for slot in range(GROUP):
            _expect_rows(span, _position(slot, number + 1, groups), len(by_position.weights) // 2, group)
        for slot in range(GROUP):
            at = _position(slot, number, groups)
            if by_position.rate:
                weighted_mean(span, at, by_position.weights, slot, group)
            else:
                mean_row(span.inputs, _context(span, at), group.hidden, slot, group.queue)
        start_step(group)
        dots(group.hidden, span.outputs, negatives, scores, group.queue)
        for slot in range(GROUP):
            target = span.text.words[min(_position(slot, number, groups), len(span.text.words) - 1)]
            claim(span.outputs, target)
            scores[GROUP, slot] = row_dot(group.hidden, slot, span.outputs, target)
        store(scores, GROUP, 0, sigmoid(load(scores, GROUP, 0)) - splat(1))
        for slot in range(GROUP):
            for column in range(0, len(negatives), LANES):
                store(scores, slot, column, splat(span.weight) * sigmoid(load(scores, slot, column)))
        for slot in range(GROUP):
            at = _position(slot, number, groups)
            if at < len(span.text.words):
                count = _choose(span, at, negatives, thresholds, small, scores, slot, group)
                if span.is_unsteady:
                    _score_again(span, count, slot, group)
                apply_errors(span, count, slot, group)
        finish_step(span, group)
        for slot in range(GROUP):
            at = _position(slot, number, groups)
            if by_position.rate:
                spread_step(span, at, by_position, slot, group)
            else:
                for rows in _context(span, at):
                    add_to_rows(span.inputs, rows, group.factors[slot], group.gradient, slot, group.queue)


@leaf
def _position(slot: int, number: int, groups: int) -> int:
    """Return the position in the text of one slot of a group. The last groups run past the end of the text."""
    return (slot // RUN * groups + number) * RUN + slot % RUN


@leaf
def _context(span: Span, at: int) -> tuple[Ids, Ids]:
    parts, text = span.parts, span.text
    if at >= len(text.words):
        return parts.rows[:0], parts.rows[:0]
    return parts.rows[between(parts, text.starts[at], at)], parts.rows[between(parts, at + 1, text.ends[at])]


@leaf
def _expect_rows(span: Span, at: int, window: int, group: Group) -> None:
    """Queue the rows that a position will need for the cache.

    Its window is there already, but for the word that enters it.
    """
    for row in span.parts.rows[between(span.parts, at + window, at + window + 1)]:
        expect(group.queue, span.inputs, row)
    for word in span.text.words[at : at + 1]:
        expect(group.queue, span.outputs, word)


@leaf
def _choose(
    span: Span, at: int, negatives: Ids, thresholds: Floats, small: np.float32, scores: Floats, slot: int, group: Group
) -> int:
    """List the target and each negative whose error passes its threshold, with their errors. Return their number."""
    target, words, errors, weights, count = span.text.words[at], group.words, group.errors[0], group.errors[1], 1
    words[0], errors[0], weights[0] = target, scores[GROUP, slot], 1
    for first in range(0, len(negatives), LANES):
        passed = where_less(load(thresholds, at % THRESHOLD_ROWS, first), load(scores, slot, first))
        while passed:
            column = np.uint64(first) + lowest_bit(passed)
            claim(span.outputs, negatives[column])
            error = max(scores[slot, column], small)
            words[count], errors[count] = negatives[column], min(error, F(1))
            if span.is_unsteady:
                weights[count] = span.weight * error / scores[slot, column]
            count += negatives[column] != target  # as in word2vec, the target is no negative
            passed &= passed - 1
    return count


@leaf
def _score_again(span: Span, count: int, slot: int, group: Group) -> None:
    """Find the errors of the chosen words anew, since the group's earlier positions may have moved them far."""
    errors = group.errors
    dot_each(group.hidden, slot, span.outputs, group.words[:count], errors[0], group.queue)
    for column in range(0, count, LANES):
        weighted = load(errors, 1, column) * sigmoid(load(errors, 0, column))
        store(errors, 0, column, if_less(weighted, splat(1), weighted, splat(1)))
    errors[0, 0] -= 1
