"""Equations 1-19 of Norlund et al. (2016) in plain NumPy. The tests hold the kernels to them; training never uses them.

The names are the paper's:

    w       the words of one line of text, as numbers
    h       a weight for each of them
    e       the index vectors, with a row for each word of the vocabulary
    k       the number of words on each side of the focus word
    V_i     word i's matrix, with a column for each position of the window
    theta   a weight for each position; with two indices, for each word and position

No window crosses the end of a line, so a corpus's vectors and matrices are the sums of those of its lines.
"""

# ruff: noqa: E741  the paper calls a position l

from collections.abc import Sequence

import numpy as np
from numpy.linalg import norm
from numpy.typing import NDArray


def window(k: int) -> list[int]:
    """List the positions l = -k, ..., -1, +1, ..., +k."""
    return [l for l in range(-k, k + 1) if l != 0]


def random_indexing(w: Sequence[int], h: Sequence[float], e: NDArray, k: int) -> NDArray:
    """Equations 1 and 2: each word's vector v is the weighted sum of the index vectors around it."""
    v = np.zeros(e.shape)
    for t in range(len(w)):
        v[w[t]] += sum(h[t + l] * e[w[t + l]] for l in window(k) if 0 <= t + l < len(w))
    return v


def convolution(S: NDArray, k: int) -> NDArray:
    """Equations 3 to 5: with S = e[w] and weights of 1, row t of the result is what Equation 1 adds at word t.

    The filter of Equations 3 and 4 is zero outside its middle column, so it acts on each column of S alone.
    """
    middle_column = [1] * k + [0] + [1] * k
    return np.transpose([np.convolve(column, middle_column)[k:-k] for column in S.T])


def weight(frequency: int, vocabulary_size: int, c: float) -> float:
    """Equation 6: h, the weight of a context word, falls with its frequency."""
    return np.exp(-c * frequency / vocabulary_size)


def par_ri(w: Sequence[int], h: Sequence[float], e: NDArray, k: int, theta: NDArray) -> NDArray:
    """Equations 7 to 9: Random Indexing in which each focus word has a factor theta for each position.

    Equation 8 prints theta with the context word w[t + l]. That is a misprint: Equations 7, 9 and 10 have w[t].
    """
    v = np.zeros(e.shape)
    for t in range(len(w)):
        v[w[t]] += sum(theta[w[t], p] * h[t + l] * e[w[t + l]] for p, l in enumerate(window(k)) if 0 <= t + l < len(w))
    return v


def position_matrix(i: int, w: Sequence[int], h: Sequence[float], e: NDArray, k: int) -> NDArray:
    """Equations 10 and 11: V_i has a column for each position, which is the inner sum of Equation 10."""
    V_i = np.zeros((e.shape[1], 2 * k))
    for p, l in enumerate(window(k)):
        V_i[:, p] = sum(h[t + l] * e[w[t + l]] for t in range(len(w)) if w[t] == i and 0 <= t + l < len(w))
    return V_i


def embedding(V_i: NDArray, theta_i: NDArray) -> NDArray:
    """Equations 12 and 13: word i's vector is its matrix times its theta. A theta of ones gives Random Indexing."""
    return V_i @ theta_i


def loss(V_i: NDArray, theta_i: NDArray, V_j: NDArray, theta_j: NDArray, s: float) -> float:
    """Equation 14: f for one pair of words with the similarity score s. The fit minimises its sum over the pairs."""
    return (cosine(embedding(V_i, theta_i), embedding(V_j, theta_j)) - s) ** 2 / 2


def cosine(v_i: NDArray, v_j: NDArray) -> float:
    """Equation 15: the cosine of two vectors. The paper prints its left side without the cos."""
    return v_i @ v_j / (norm(v_i) * norm(v_j))


def gradient(V_i: NDArray, theta_i: NDArray, V_j: NDArray, theta_j: NDArray, s: float) -> NDArray:
    """Equations 16 and 18: the gradient of f by theta_i. With the two words exchanged, it is Equation 17."""
    v_i, v_j = embedding(V_i, theta_i), embedding(V_j, theta_j)
    cosine_by_v_i = (v_j * norm(v_i) - v_i * (v_i @ v_j) / norm(v_i)) / (norm(v_i) ** 2 * norm(v_j))  # Equation 18
    return (cosine(v_i, v_j) - s) * cosine_by_v_i @ V_i  # Equation 16


def sgd_step(V_i: NDArray, theta_i: NDArray, V_j: NDArray, theta_j: NDArray, s: float, eta: float) -> list[NDArray]:
    """Equation 19: theta_i and theta_j after one step at the rate eta."""
    by_theta_i, by_theta_j = gradient(V_i, theta_i, V_j, theta_j, s), gradient(V_j, theta_j, V_i, theta_i, s)
    return [theta_i - eta * by_theta_i, theta_j - eta * by_theta_j]
