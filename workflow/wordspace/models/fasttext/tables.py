"""From an engine's tables to the words' vectors, and to n-gram vectors in the same space."""

import numpy as np
from numpy.typing import NDArray

from wordspace.data.subwords import Ngrams, Subwords
from wordspace.kernels.rows import Floats, row_blocks
from wordspace.models.common.job import Learned
from wordspace.models.fasttext import Fasttext
from wordspace.models.word2vec.common import chosen_vectors


def ngrams_of(settings: Fasttext) -> Ngrams:
    return Ngrams(settings.shortest, settings.longest, settings.buckets)


def used_buckets(vocabulary: list[str], settings: Fasttext) -> NDArray[np.int64]:
    return np.unique(ngrams_of(settings).of(vocabulary)[0])


def learned(
    vocabulary: list[str], settings: Fasttext, words: Floats, contexts: Floats, used: NDArray[np.int64], ngrams: Floats
) -> Learned:
    """Turn an engine's tables into the model's result.

    `words` holds each word's mean of its own row and its n-grams. `ngrams` has a row for each of `used`.
    """
    matrix = chosen_vectors(settings, words, contexts)
    if not len(used):  # every word is shorter than the shortest n-gram
        return Learned(matrix)
    subwords = Subwords(ngrams_of(settings), used, ngrams)
    if settings.keep != "word":
        _map_onto(subwords, vocabulary, matrix)
    return Learned(matrix, subwords)


def _map_onto(subwords: Subwords, vocabulary: list[str], matrix: Floats) -> None:
    """N-grams have no context vectors, so turn them by the linear map that best takes known words to `matrix`."""
    gram, moments = np.zeros((2, matrix.shape[1], matrix.shape[1]))
    for span in row_blocks(len(matrix)):
        spelled = subwords.vectors(vocabulary[span]).astype(float)
        gram += spelled.T @ spelled
        moments += spelled.T @ matrix[span]
    mapping = np.linalg.lstsq(gram, moments, rcond=1e-8)[0].astype(np.float32)
    for span in row_blocks(len(subwords.matrix)):
        subwords.matrix[span] @= mapping
