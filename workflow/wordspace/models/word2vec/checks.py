"""The ways in which negative sampling can learn nothing from a corpus that has contexts."""

import numpy as np
from numpy.typing import NDArray

from wordspace.corpus.stored import Corpus
from wordspace.errors import WordspaceError
from wordspace.models.word2vec.sampling import keep_probabilities
from wordspace.models.word2vec.settings import NegativeSampling
from wordspace.progress import note

FEW_WORDS = 10**6  # in a larger corpus, subsampling always leaves some pairs


def require_pairs(corpus: Corpus, settings: NegativeSampling) -> None:
    counts = corpus.counts[: corpus.size]
    if counts.sum() >= FEW_WORDS:
        return
    text = corpus.text()
    kept, starts = (
        keep_probabilities(counts, settings.sample)[text.tokens].astype(float),
        text.lines(settings.unit)[:-1],
    )
    if settings.epochs * np.sum(np.add.reduceat(kept, starts) ** 2 - np.add.reduceat(kept**2, starts)) < 1:
        raise WordspaceError(
            f"{corpus.path}: there is nothing to learn: subsampling leaves no pair of words; "
            "use more text, or --sample 0"
        )


def note_random_start(corpus: Corpus, settings: NegativeSampling, matrix: NDArray[np.float32]) -> None:
    """Every engine starts its words within 1 / dim of zero."""
    if settings.keep == "word" and max(matrix.max(), -matrix.min()) < 1.05 / settings.dim:
        note(
            f"{corpus.path}: next to nothing was learned, and the vectors are still near their random start; "
            "use more text, more --epochs, a higher --rate or --sample 0"
        )
