"""What skip-gram and CBOW share: the parts of one SGD step for a group of positions (Mikolov et al. 2013, Eq. 4)."""

from typing import Any, NamedTuple

import numpy as np

from wordspace.kernels.compiled import F, Floats, Ids, clear, leaf
from wordspace.kernels.lookahead import Lookahead, fetch_next, lookahead
from wordspace.kernels.products import GROUP
from wordspace.kernels.simd import LANES, fma, if_less, load, padded_zeros, row_dot, splat, store
from wordspace.models.word2vec.parts import Parts
from wordspace.models.word2vec.sampling import Windows

MAX_STEP = F(1.0)  # no sum of steps moves a row further; on real text this rarely binds after the first lines
TINY = F(1e-20)
INPUTS, OUTPUTS = range(2)


class Span(NamedTuple):
    """Some text to train on, and the tables that it changes."""

    inputs: Floats
    outputs: Floats
    parts: Parts  # the input rows of each position
    text: Windows  # its words are output rows
    drawn: Ids  # for each block of positions, the output rows of its K negatives
    weight: np.float32  # negatives / K. Each counts this often in a pair, so the expected gradient is word2vec's.
    rate: np.float32
    longest_step: np.float32 = MAX_STEP
    is_unsteady: bool = False  # then one position can move a row so far that the next must see it


class Group(NamedTuple):
    """These are the working arrays of one step, which trains GROUP positions at once."""

    brakes: Floats  # for each table a vector b; a step s of one of its rows becomes s - (s . b) b
    hidden: Floats  # for each position the focus word (skip-gram) or the mean of its context (CBOW)
    braked: Floats  # `hidden` as steps for the outputs
    gradient: Floats  # the gradient of the loss by `hidden`
    factors: Floats  # a number for each position
    words: Ids  # the outputs that one position moves
    errors: Floats  # a row with the error of each of `words`, and one for their weights
    queue: Lookahead


def new_group(brakes: Floats, most_words: int) -> Group:
    hidden, braked, gradient = (padded_zeros(GROUP, brakes.shape[1]) for _ in range(3))
    words, errors = np.zeros(most_words, np.int32), padded_zeros(2, most_words)
    return Group(brakes, hidden, braked, gradient, np.zeros(GROUP, F), words, errors, lookahead())


@leaf
def sigmoid(scores: Any) -> Any:
    """Approximate the logistic function: within 1e-4 on (-6, 6), and by 0 or 1 outside, like the C tool's table."""
    t, ones = scores * splat(-1 / 16), splat(1)
    power = fma(t, fma(t, fma(t, fma(t, splat(1 / 24), splat(1 / 6)), splat(1 / 2)), ones), ones)
    power = power * power
    power = power * power
    power = power * power
    return if_less(scores, splat(-6), splat(0), if_less(splat(6), scores, ones, ones / fma(power, power, ones)))


@leaf
def _brake(steps: Floats, table: int, out: Floats, group: Group) -> None:
    for slot in range(GROUP):
        group.factors[slot] = -row_dot(steps, slot, group.brakes, table)
    for slot in range(GROUP):
        fetch_next(group.queue)
        factor = splat(group.factors[slot])
        for column in range(0, steps.shape[1], LANES):
            store(out, slot, column, fma(factor, load(group.brakes, table, column), load(steps, slot, column)))


@leaf
def start_step(group: Group) -> None:
    """Clear the gradients, and brake `hidden` for the outputs' steps. Call this once `hidden` is filled."""
    _brake(group.hidden, OUTPUTS, group.braked, group)
    for slot in range(GROUP):
        clear(group.gradient[slot])


@leaf
def finish_step(span: Span, group: Group) -> None:
    """Brake the inputs' gradients, and set the factors that turn them into steps.

    As in the C tools, each row of a mean takes the whole step.
    """
    _brake(group.gradient, INPUTS, group.gradient, group)
    cap_steps(span, group)


@leaf
def cap_steps(span: Span, group: Group) -> None:
    """Set the factors that turn the gradients into steps no longer than the longest."""
    for slot in range(GROUP):
        length = np.sqrt(row_dot(group.gradient, slot, group.gradient, slot))
        group.factors[slot] = -min(span.rate, span.longest_step / (length + TINY))


@leaf
def apply_errors(span: Span, count: int, slot: int, group: Group) -> None:
    """Move the first `count` of the group's words, and add their part to the position's gradient."""
    words, errors, fours, twos = group.words, group.errors[0], count & -4, count & -2
    for i in range(0, fours, 4):
        four = (words[i], words[i + 1], words[i + 2], words[i + 3])
        _apply(span, four, (errors[i], errors[i + 1], errors[i + 2], errors[i + 3]), slot, group)
    if fours < twos:
        _apply(span, (words[fours], words[fours + 1]), (errors[fours], errors[fours + 1]), slot, group)
    if twos < count:
        _apply(span, (words[twos],), (errors[twos],), slot, group)


@leaf
def _apply(span: Span, words: tuple, errors: tuple, slot: int, group: Group) -> None:
    outputs = span.outputs
    fetch_next(group.queue)
    for column in range(0, outputs.shape[1], LANES):
        gradient, step = load(group.gradient, slot, column), splat(-span.rate) * load(group.braked, slot, column)
        for i in range(len(words)):
            output, error = load(outputs, words[i], column), splat(errors[i])
            gradient = fma(error, output, gradient)
            store(outputs, words[i], column, fma(error, step, output))
        store(group.gradient, slot, column, gradient)
