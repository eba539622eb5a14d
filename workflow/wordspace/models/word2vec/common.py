"""What all engines share: the schedule of the rate, the choice of a table, and checks that something is learned."""

import math

import numpy as np

from wordspace.corpus.stored import Corpus
from wordspace.errors import WordspaceError
from wordspace.kernels.rows import Floats, centred
from wordspace.models.word2vec import NegativeSampling
from wordspace.models.word2vec.sampling import keep_probabilities
from wordspace.progress import note

STARTING_RATES = {"skipgram": 0.025, "cbow": 0.05}
FEW_WORDS = 10**6  # in a larger corpus, subsampling always leaves some pairs


def rate_at(settings: NegativeSampling, epochs_done: float) -> float:
    """Follow the C tool's schedule: a straight line down to a ten-thousandth of the starting rate."""
    start = settings.rate or STARTING_RATES[settings.architecture]
    return start * (1 - (1 - 1e-4) * epochs_done / settings.epochs)


def kept_by_decay(settings: NegativeSampling, start: float, end: float) -> float:
    """Return the factor on every vector between two counts of epochs. Decay falls linearly, as the rate does."""
    return math.exp(-settings.decay * ((1 - start / settings.epochs) ** 2 - (1 - end / settings.epochs) ** 2))


def chosen_vectors(settings: NegativeSampling, words: Floats, contexts: Floats) -> Floats:
    if settings.keep == "both":  # the contexts share a long mean, which would swamp a plain sum
        return centred(words) + centred(contexts)
    return words if settings.keep == "word" else contexts


def require_pairs(corpus: Corpus, settings: NegativeSampling) -> None:
    counts = corpus.counts[: corpus.size]
    if counts.sum() >= FEW_WORDS:
        return
    text = corpus.text()
    kept = keep_probabilities(counts, settings.sample)[text.tokens].astype(float)
    starts = text.lines(settings.unit)[:-1]
    if settings.epochs * np.sum(np.add.reduceat(kept, starts) ** 2 - np.add.reduceat(kept**2, starts)) < 1:
        raise WordspaceError(
            f"{corpus.path}: there is nothing to learn: subsampling leaves no pair of words; "
            "use more text, or --sample 0"
        )


def note_random_start(corpus: Corpus, settings: NegativeSampling, matrix: Floats) -> None:
    """Warn if the vectors are still at their start, which every engine draws within 1 / dim of zero."""
    if settings.keep == "word" and max(matrix.max(), -matrix.min()) < 1.05 / settings.dim:
        note(
            f"{corpus.path}: next to nothing was learned, and the vectors are still near their random start; "
            "use more text, more --epochs, a higher --rate or --sample 0"
        )
