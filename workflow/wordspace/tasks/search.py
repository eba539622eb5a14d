"""Which weighted concatenation of some spaces answers the most analogies.

A concatenation's cosine is the weighted mean of its parts' cosines, so no combined vectors are built.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordspace.kernels.compiled import F, Floats, Offsets
from wordspace.kernels.rows import Flags
from wordspace.tasks.analogies import best_answers

LENGTHS = (0, 0.5, 0.7, 1)  # that a part can have
RULES = ("3CosAdd", "3CosMul")
EPSILON = F(1e-6)


def solved(parts: Sequence[Floats], lengths: NDArray, asked: Offsets, threads: int, rule: str = RULES[0]) -> Flags:
    """Say for each row of `lengths` and question (a, b, c, d) whether the answer is d. The parts have unit rows."""
    words, slots = np.unique(asked[:, :3], return_inverse=True)
    queries, shares = [part[words] for part in parts], (lengths**2 / (lengths**2).sum(axis=1)[:, None]).astype(F)

    def similarities(block: slice) -> Floats:
        by_part = np.stack([query @ part[block].T for query, part in zip(queries, parts, strict=True)])
        cosines = np.tensordot(shares, by_part, 1)
        # 3CosMul (Levy and Goldberg 2014) is 3CosAdd on the logarithms of the cosines, shifted to [0, 1].
        return cosines if rule == RULES[0] else np.log(np.maximum((1 + cosines) / 2, EPSILON))

    return best_answers(similarities, len(shares), words, slots, np.arange(len(parts[0])), threads) == asked[:, 3]


def search(parts: Sequence[Floats], asked: Offsets, threads: int) -> dict[str, Any]:
    """Score all pairs, then climb from the best one by changing one length at a time. Counts are of questions."""
    alone, pairs = np.eye(len(parts)), list(combinations(range(len(parts)), 2))
    together = np.array([alone[first] + alone[second] for first, second in pairs])
    singles, doubles = np.split(solved(parts, np.vstack([alone, together]), asked, threads), [len(parts)])
    best_pair = together[doubles.sum(axis=1).argmax()]
    found, record = best_pair, doubles.sum(axis=1).max()
    while True:
        steps = np.array([np.where(part, length, found) for part in alone for length in LENGTHS])
        steps = np.unique(steps[steps.any(axis=1)], axis=0)
        counts = solved(parts, steps, asked, threads).sum(axis=1)
        if counts.max() <= record:
            break
        found, record = steps[counts.argmax()], counts.max()
    return {
        "singles": singles.sum(axis=1).tolist(),
        "pairs": [
            {"parts": [first, second], "right": int(right.sum())}
            | {"either": int((singles[first] | singles[second]).sum())}
            | {"both": int((singles[first] & singles[second]).sum())}
            for (first, second), right in zip(pairs, doubles, strict=True)
        ],
        "choices": {
            "The best part": alone[singles.sum(axis=1).argmax()].tolist(),
            "The best pair": best_pair.tolist(),
            "All parts alike": [1.0] * len(parts),
            "The best weights": found.tolist(),
        },
    }
