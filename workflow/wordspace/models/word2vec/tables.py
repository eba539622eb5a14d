"""Which of word2vec's two tables become the vectors."""

import numpy as np
from numpy.typing import NDArray

from wordspace.kernels.rows import centred
from wordspace.models.word2vec.settings import NegativeSampling


def chosen_vectors(
    settings: NegativeSampling, words: NDArray[np.float32], contexts: NDArray[np.float32]
) -> NDArray[np.float32]:
    if settings.keep == "both":  # the contexts share a long mean, which would swamp a plain sum
        return centred(words) + centred(contexts)
    return words if settings.keep == "word" else contexts
