"""Answer analogies by a string edit, within the vocabulary of one space."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from wordspace.cost import Cost
from wordspace.reproduction.measurements import Result
from wordspace.reproduction.products.base import Product
from wordspace.reproduction.products.spaces import Stored, stored_bytes
from wordspace.storage.packing import pack_flags


class StringEdits(Result):
    space: Stored

    @property
    def key(self) -> str:
        return f"edits/{self.corpus.key}/{self.space.name}/{self.data.key}"

    def needs(self) -> Mapping[str, Sequence[Product]]:
        return {"spaces": [self.space]}

    def arguments(self) -> dict[str, Any]:
        return {"encoding": self.data.encoding}

    def cost(self, study: str, threads: int) -> Cost:
        return Cost(1, stored_bytes([self.space], study))


def run(spaces: tuple[Path], data: Path, encoding: str) -> dict[str, Any]:
    from wordspace.data.analogies import read_questions
    from wordspace.spaces.vectors import load_stored
    from wordspace.tasks.string_edit import edited_answer

    questions, vocabulary = read_questions(data, encoding).words, load_stored(*spaces).folded_rows
    # A question with an unknown word is wrong in every other row, so it gets no answer here.
    answers = [
        edited_answer(a, b, c, vocabulary) if all(word in vocabulary for word in (a, b, c, d)) else None
        for a, b, c, d in questions
    ]
    answered = [answer is not None for answer in answers]
    right = [answer == words[3] for answer, words in zip(answers, questions, strict=True)]
    return {"answered": pack_flags(np.array(answered)), "right": pack_flags(np.array(right))}
