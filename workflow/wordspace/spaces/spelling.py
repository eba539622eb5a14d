"""What a word's spelling says about its vector: a ridge regression from character n-grams, fitted after training.

Subword skip-gram learns such n-gram vectors from every token. Fitting them to the finished vectors takes seconds.
"""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, cg

LENGTHS = range(4, 10)  # with a mark at each end of the word
LONGEST_WORD = 50  # anything longer is no word, and gets no n-grams
RIDGE = 3
TOLERANCE = 0.01


def ngram_matrix(words: list[str]) -> sparse.csr_array:
    """A row of unit length for each word, over the n-grams that several words share, weighted by their rarity."""
    numbers: dict[str, int] = {}
    columns, starts = [], [0]
    for word in words:
        marked = f"<{word}>" if len(word) <= LONGEST_WORD else ""
        ngrams = dict.fromkeys(marked[at : at + length] for length in LENGTHS for at in range(len(marked) - length + 1))
        columns += [numbers.setdefault(ngram, len(numbers)) for ngram in ngrams]
        starts.append(len(columns))
    present = sparse.csr_array((np.ones(len(columns), np.float32), columns, starts), (len(words), len(numbers)))
    holders = present.sum(axis=0)
    weighted = present[:, holders > 1] * np.log(len(words) / holders[holders > 1])
    lengths = np.sqrt(weighted.power(2).sum(axis=1))
    return sparse.csr_array(weighted / np.where(lengths > 0, lengths, 1)[:, None], dtype=np.float32)


def predicted_by_spelling(words: list[str], vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    """K (K + RIDGE I)^-1 V, where K holds the cosines between the words' n-gram rows."""
    ngrams = ngram_matrix(words)
    by_ngram = sparse.csr_array(ngrams.T)

    def by_kernel(flat: NDArray) -> NDArray:
        return (ngrams @ (by_ngram @ flat.reshape(vectors.shape))).ravel()

    system = LinearOperator((vectors.size,) * 2, lambda flat: by_kernel(flat) + RIDGE * flat, dtype=np.float32)
    return by_kernel(cg(system, vectors.ravel(), rtol=TOLERANCE)[0]).reshape(vectors.shape)
