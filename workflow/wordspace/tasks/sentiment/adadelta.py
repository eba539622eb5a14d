"""Adadelta (Zeiler 2012), with the max-norm constraint of Kim 2014."""

from typing import NamedTuple

import numpy as np

from wordspace.kernels.aligned import aligned_zeros
from wordspace.kernels.compiled import F, Floats, Offsets, dot, leaf, scale_by

NO_LIMIT = np.inf
EPSILON = F(1e-6)
NEGLIGIBLE = F(1e-20)  # keeps idle averages from decaying into subnormal numbers, which are very slow


class Averages(NamedTuple):
    """Running averages of squares, in the shape of a matrix of parameters."""

    gradients: Floats
    steps: Floats
    batches_seen: Offsets  # for each row


def new_averages(parameters: Floats) -> Averages:
    shape = parameters.shape
    return Averages(aligned_zeros(*shape), aligned_zeros(*shape), np.zeros(len(parameters), np.int64))


@leaf
def step_row(parameters: Floats, averages: Averages, row: int, gradient: Floats, decay: float, batch: int) -> None:
    """Update one row in batch number `batch`. Batches that skipped the row count as gradients of zero."""
    idle = F(decay ** (batch - averages.batches_seen[row]))
    averages.batches_seen[row] = batch + 1
    values, gradients, steps = parameters[row], averages.gradients[row], averages.steps[row]
    kept, added = F(decay) * idle, F(1 - decay)
    for i in range(len(values)):
        gradients[i] = kept * gradients[i] + added * gradient[i] * gradient[i] + NEGLIGIBLE
        step = gradient[i] * np.sqrt((idle * steps[i] + EPSILON) / (gradients[i] + EPSILON))
        steps[i] = kept * steps[i] + added * step * step + NEGLIGIBLE
        values[i] -= step


@leaf
def step_rows(
    parameters: Floats, averages: Averages, gradient: Floats, decay: float, batch: int, max_norm: float
) -> None:
    for row in range(len(parameters)):
        step_row(parameters, averages, row, gradient[row], decay, batch)
        bound(parameters[row], max_norm)


@leaf
def bound(values: Floats, max_norm: float) -> None:
    length = np.sqrt(dot(values, values)) if max_norm < NO_LIMIT else 0
    if length > max_norm:
        scale_by(values, F(max_norm / length))
