"""Answer analogies by a string edit, within the vocabulary of one space."""

from pathlib import Path
from typing import Any

import numpy as np

from wordspace.reproduction.measurements import Combination, OfSpace, load_space
from wordspace.storage.packing import pack_flags


class StringEdits(OfSpace):
    is_always_quick = True

    task: str = "edits"


def run(spaces: list[Path], combination: Combination, data: Path, encoding: str) -> dict[str, Any]:
    from wordspace.data.analogies import read_questions
    from wordspace.tasks.string_edit import edited_answer

    questions, vocabulary = read_questions(data, encoding).words, load_space(spaces, combination).folded_rows
    # A question with an unknown word is wrong in every other row, so it gets no answer here.
    answers = [
        edited_answer(a, b, c, vocabulary) if all(word in vocabulary for word in (a, b, c, d)) else None
        for a, b, c, d in questions
    ]
    answered = [answer is not None for answer in answers]
    right = [answer == words[3] for answer, words in zip(answers, questions, strict=True)]
    return {"answered": pack_flags(np.array(answered)), "right": pack_flags(np.array(right))}
