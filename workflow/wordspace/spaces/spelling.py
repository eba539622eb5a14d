"""What a word's spelling says about its vector: a ridge regression from character n-grams, fitted after training.

Subword skip-gram learns such n-gram vectors from every token. Fitting them to the finished vectors takes seconds.
"""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, cg

from wordspace.data.subwords import Ngrams, Subwords

NGRAMS = Ngrams(4, 7, 2**32)  # only the buckets in use are stored, so none need be shared
RIDGE = 3
TOLERANCE = 0.01


def fit_ngrams(words: list[str], vectors: NDArray[np.float32]) -> tuple[NDArray[np.float32], Subwords | None]:
    """Return each word's prediction, and the n-gram vectors that predict any other word.

    The prediction is K (K + RIDGE I)^-1 V. K holds the cosines between the words' rows of n-grams, which are those that
    several words share, weighted by their rarity.
    """
    buckets, offsets = NGRAMS.of(words)
    used, columns = np.unique(buckets, return_inverse=True)
    counted = sparse.csr_array((np.ones(len(columns), np.float32), columns, offsets), (len(words), len(used)))
    counted.sum_duplicates()
    holders = np.bincount(counted.indices, minlength=len(used))
    if not (shared := holders > 1).any():
        return np.zeros_like(vectors), None
    rarity = np.log(len(words) / holders[shared]).astype(np.float32)
    weighted = counted[:, shared] * rarity
    lengths = np.sqrt(weighted.power(2).sum(axis=1))
    ngrams = sparse.csr_array(weighted / np.where(lengths > 0, lengths, 1)[:, None], dtype=np.float32)
    by_ngram = sparse.csr_array(ngrams.T)

    def coefficients(flat: NDArray) -> NDArray:
        return by_ngram @ flat.reshape(vectors.shape)

    system = LinearOperator(
        (vectors.size,) * 2, lambda flat: (ngrams @ coefficients(flat)).ravel() + RIDGE * flat, dtype=np.float32
    )
    table = coefficients(cg(system, vectors.ravel(), rtol=TOLERANCE)[0])
    predicted = ngrams @ table
    table *= rarity[:, None]
    return predicted, Subwords(NGRAMS, used[shared], table)
