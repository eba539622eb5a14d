"""The learning rate of both word2vec engines."""

import math

from wordspace.models.word2vec.settings import NegativeSampling

STARTING_RATES = {"skipgram": 0.025, "cbow": 0.05}


def rate_at(settings: NegativeSampling, epochs_done: float) -> float:
    """The C tool's schedule: a straight line down to a ten-thousandth of the starting rate."""
    start = settings.rate or STARTING_RATES[settings.architecture]
    return start * (1 - (1 - 1e-4) * epochs_done / settings.epochs)


def kept_by_decay(settings: NegativeSampling, start: float, end: float) -> float:
    """The factor on every vector between two counts of epochs. Decay falls in a straight line, as the rate does."""
    return math.exp(-settings.decay * ((1 - start / settings.epochs) ** 2 - (1 - end / settings.epochs) ** 2))
