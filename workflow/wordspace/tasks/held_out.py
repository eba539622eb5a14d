"""Word similarity on the half of the pairs that no choice has seen."""

import numpy as np

from wordspace.data.analogies import is_development_pair
from wordspace.data.similarity import Pairs
from wordspace.errors import WordspaceError
from wordspace.spaces.vectors import Vectors
from wordspace.tasks.similarity import score_pairs


def held_out_spearman(vectors: Vectors, pairs: Pairs) -> float | None:
    """None if the vectors cover too few of those pairs."""
    held_out = np.flatnonzero([not is_development_pair(*pair) for pair in pairs.words])
    half = Pairs(pairs.label, [pairs.words[at] for at in held_out], pairs.scores[held_out])
    try:
        return score_pairs(vectors, half)["spearman"]
    except WordspaceError:
        return None
