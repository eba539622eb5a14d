"""Match the vocabularies of spaces, and carry a word's vector into a space that lacks the word."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from wordspace.errors import WordspaceError
from wordspace.kernels.rows import Floats, row_blocks, unit
from wordspace.progress import note
from wordspace.spaces.vectors import Vectors

Rows = NDArray[np.int64]  # (part, word), with -1 where the part lacks the word
LEAST_WEIGHT = 1e-6  # so that a part of weight 0 still places the words that only it has


def shared_rows(parts: Sequence[Vectors]) -> NDArray[np.int64]:
    """For each part, find the rows of the shared words. The same spelling is preferred to one in another case."""
    matched = [part.rows_as_spelled(parts[0].words) for part in parts]
    shared = np.min(matched, axis=0) >= 0
    if not shared.any():
        raise WordspaceError(f"{' and '.join(part.label for part in parts)} have no word in common")
    return np.array(matched)[:, shared]


def union_words(parts: Sequence[Vectors]) -> list[str]:
    """List the first part's words, and then each word of a later part that stands for none of those before it."""
    words = list(parts[0].words)
    for part in parts[1:]:
        matched = set(part.rows_as_spelled(words).tolist())
        words += [word for row, word in enumerate(part.words) if row not in matched]
    return words


def rotation(source: Vectors, target: Vectors, pairs: Rows) -> Floats:
    """Find the orthogonal map that brings the unit vectors of the shared words closest (Procrustes)."""
    pairs, moments = pairs[:, (pairs >= 0).all(axis=0)], np.zeros((source.dim, target.dim))
    for span in row_blocks(pairs.shape[1]):
        own, other = pairs[:, span]
        moments += unit(source.matrix[own]).T @ unit(target.matrix[other])
    left, sizes, right = np.linalg.svd(moments, full_matrices=False)
    known = sizes > 1e-7 * sizes[0]  # the other directions would be turned at random
    return (left[:, known] @ right[known]).astype(np.float32)


def aligned_parts(parts: Sequence[Vectors], rows: Rows, factors: Floats, method: str) -> Callable[[Rows], list[Floats]]:
    """Make a function from some columns of `rows` to each part's weighted vectors.

    For "add" they are turned into the first part's space. For "concat" each part keeps its own space, and the words
    that it lacks are turned into it from the others.
    """
    for part, own in zip(parts[1:], rows[1:], strict=True):
        shared, both = np.count_nonzero((own >= 0) & (rows[0] >= 0)), f"{parts[0].label} and {part.label}"
        if not shared:
            raise WordspaceError(f"{both} have no word in common, so they cannot be aligned")
        if shared < min(part.dim, parts[0].dim):
            note(f"{both} share {shared:,} words, which is fewer than their dimensions, so they are poorly aligned")
    weights, numbers = np.maximum(factors, LEAST_WEIGHT), range(len(parts))
    targets = [0] if method == "add" else [at for at in numbers if rows[at].min() < 0]
    turns = {(at, to): rotation(parts[at], parts[to], rows[[at, to]]) for to in targets for at in numbers if at != to}

    def scaled(chosen: Rows) -> list[Floats]:
        own = [unit(part.matrix[at]) * (at >= 0)[:, None] for part, at in zip(parts, chosen, strict=True)]
        if method == "add":
            return [weights[at] * (own[at] @ turns[at, 0] if at else own[0]) for at in numbers]
        filled = [vectors.copy() for vectors in own]
        for to in targets:
            lacking = chosen[to] < 0
            guesses = [weights[at] * own[at][lacking] @ turns[at, to] for at in numbers if at != to]
            filled[to][lacking] = unit(np.sum(guesses, axis=0))
        return [factor * vectors for factor, vectors in zip(factors, filled, strict=True)]

    return scaled
