"""What the tracked scores hold of a set of analogies: its structure, and none of its words."""

from itertools import groupby
from typing import Any

import numpy as np

from wordspace.data.analogies import Questions
from wordspace.storage.packing import pack_numbers


def question_layout(questions: Questions) -> dict[str, Any]:
    """The sections with their lengths, and a number for each of a question's two word pairs."""
    numbers: dict[tuple[str, ...], int] = {}
    pairs = [[numbers.setdefault(words[at : at + 2], len(numbers)) for words in questions.words] for at in (0, 2)]
    sections = [[name, len(list(members))] for name, members in groupby(questions.sections)]
    return {"sections": sections, "pairs": pack_numbers(np.diff(pairs, prepend=0))}  # steps pack far smaller
