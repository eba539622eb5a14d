"""Which items of a test share a word or a word pair, in a form from which no word can be read."""

from collections.abc import Hashable, Iterable

import numpy as np
from numpy.typing import NDArray


def numbered(couples: Iterable[Iterable[Hashable]]) -> NDArray[np.int64]:
    """Number the members of each item: the word pairs of a question, or the words of a pair."""
    numbers: dict[Hashable, int] = {}
    return np.array([[numbers.setdefault(member, len(numbers)) for member in couple] for couple in couples])
