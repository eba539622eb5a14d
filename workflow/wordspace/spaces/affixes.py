"""Let the forms of a word share what was learned about them: walk, walks, walking.

The rules, such as -ed to -ing, are found in the vocabulary itself, much as by Soricut and Och (2015). No language is
built in. docs/method.md gives the objective.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, cg

Pairs = tuple[NDArray[np.int64], NDArray[np.int64]]  # the rows of the words with one affix, and with the other

SHORTEST_STEM = 3
LONGEST_AFFIX = 6
MOST_AFFIXES = 300  # at each end of the word; this keeps the number of pairs linear in the vocabulary
MOST_RULES = 300  # at each end
FEWEST_PAIRS = 20
STRETCH = 3  # of a rule's offset; without it the forms of a word merge, and answer in each other's place
TOLERANCE = 0.001


def suffix_rules(words: list[str]) -> Iterator[Pairs]:
    """The commonest ways to turn one word into another by changing its end."""
    distinct = {word: row for row, word in enumerate(words)}
    stems: dict[str, int] = {}
    endings: dict[str, int] = {}
    cuts = [
        (row, stems.setdefault(word[:cut], len(stems)), endings.setdefault(word[cut:], len(endings)))
        for word, row in distinct.items()
        for cut in range(max(SHORTEST_STEM, len(word) - LONGEST_AFFIX), len(word) + 1)
    ]
    if not cuts:
        return
    rows, stem, ending = np.array(cuts).T
    common = np.argsort(-np.bincount(ending, np.bincount(stem)[stem] > 1), kind="stable")[:MOST_AFFIXES]
    word_of = sparse.csc_array((rows + 1, (stem, ending)))[:, common]  # by stem and ending; 0 is no word
    counts = np.triu((word_of.sign().T @ word_of.sign()).toarray())
    initials = np.array([text[:1] for text in endings])[common]
    counts[initials[:, None] == initials] = 0  # -ed to -es is -d to -s again
    for rule in np.argsort(-counts, axis=None, kind="stable")[:MOST_RULES]:
        if counts.flat[rule] >= FEWEST_PAIRS:
            first, second = (word_of[:, [column]] for column in divmod(rule, len(common)))
            _, in_first, in_second = np.intersect1d(first.indices, second.indices, return_indices=True)
            yield first.data[in_first] - 1, second.data[in_second] - 1


def tied_by_affixes(words: list[str], vectors: NDArray[np.float32], strength: float) -> NDArray[np.float32]:
    """Draw each pair of a rule toward the rule's offset, as strongly as its two unit vectors agree.

    So car and care, whose vectors have little in common, are left nearly alone.
    """
    targets, links = vectors.copy(), []
    for first, second in (*suffix_rules(words), *suffix_rules([word[::-1] for word in words])):
        weights = strength * np.maximum(np.einsum("ij,ij->i", vectors[first], vectors[second]), 0)
        if weights.any():
            pulls = np.outer(weights, STRETCH * weights @ (vectors[second] - vectors[first]) / weights.sum())
            targets[first] -= pulls
            targets[second] += pulls
            links.append((weights, first, second))
    if not links:
        return targets
    weights, first, second = map(np.concatenate, zip(*links, strict=True))
    graph = sparse.csr_array((weights, (first, second)), (len(words),) * 2)
    graph += graph.T
    normal = sparse.diags_array(1 + graph.sum(axis=1)) - graph
    system = LinearOperator(
        (vectors.size,) * 2, lambda flat: (normal @ flat.reshape(vectors.shape)).ravel(), dtype=np.float32
    )
    return cg(system, targets.ravel(), rtol=TOLERANCE)[0].reshape(vectors.shape)
