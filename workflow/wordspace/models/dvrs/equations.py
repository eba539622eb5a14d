"""The equations of Garten et al. (2015) in plain NumPy. The tests hold the kernels to them; training never uses them.

The paper numbers none, so each is named by its section. The names are the paper's:

    e   the environmental vectors, with a row for each word of the vocabulary
    s   the sequence vectors, by their offset j from the focus word: -4, ..., -1, +1, ..., +4
    k   the place of the focus word in its paragraph or sentence, each of which is a list of word numbers
"""

from collections.abc import Container, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

Words = Sequence[int]


def unit(x: NDArray) -> NDArray:
    """Scale a vector to length 1, which the paper writes with a hat. A zero vector stays zero."""
    return x / (np.linalg.norm(x) or 1)


def context(e: NDArray, paragraph: Words, k: int, stop_words: Container[int] = ()) -> NDArray:
    """Section 2.1: c(k) sums the paragraph's other words. The paper names no stop words; see docs/method.md."""
    return e[[word for i, word in enumerate(paragraph) if i != k and word not in stop_words]].sum(axis=0)


def order(e: NDArray, s: Mapping[int, NDArray], sentence: Words, k: int) -> NDArray:
    """Section 2.1: o(k) sums the nearby words of the sentence, each times the sequence vector of its offset."""
    return sum((s[j] * e[sentence[k + j]] for j in s if 0 <= k + j < len(sentence)), np.zeros(e.shape[1]))


def update(lexical: NDArray, c: NDArray, o: NDArray, w_c: float, w_o: float) -> NDArray:
    """Section 2.1: a word's lexical vector l(k), which starts at zero, takes this step at each of its occurrences."""
    return lexical + w_c * unit(c) + w_o * unit(o)


def add(x_1: NDArray, x_2: NDArray) -> NDArray:
    """Section 3: a word's new vector is the normalised sum of its two vectors, each of length 1 (section 5)."""
    return unit(unit(x_1) + unit(x_2))


def concatenate(x_1: NDArray, x_2: NDArray) -> NDArray:
    """Section 3: a word's new vector is its two vectors end to end, each of length 1 (section 5)."""
    return unit(np.concatenate([unit(x_1), unit(x_2)]))


def three_cos_add(vectors: NDArray, a: int, a_star: int, b: int) -> int:
    """Section 3.1: a is to a* as b is to which other word? The paper gives the task, and this is Mikolov's rule."""
    x = np.array([unit(vector) for vector in vectors])
    scores = x @ x[a_star] - x @ x[a] + x @ x[b]
    scores[[a, a_star, b]] = -np.inf
    return int(scores.argmax())
