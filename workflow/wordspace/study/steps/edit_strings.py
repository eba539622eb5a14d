"""Answer analogies by a string edit, within the vocabulary of a space."""

from pathlib import Path

import numpy as np

from wordspace.data.analogies import read_questions
from wordspace.spaces.vectors import load_stored
from wordspace.storage.packing import pack_flags
from wordspace.study.steps.files import DataFile, write_result
from wordspace.tasks.string_edit import edited_answer


def run(output: Path, space: str, data: DataFile) -> None:
    questions, vocabulary = read_questions(data.path, data.encoding).words, load_stored(space).folded_rows
    # A question with an unknown word is wrong in every other row, so it gets no answer here.
    answers = [
        edited_answer(a, b, c, vocabulary) if all(word in vocabulary for word in (a, b, c, d)) else None
        for a, b, c, d in questions
    ]
    answered = [answer is not None for answer in answers]
    right = [answer == words[3] for answer, words in zip(answers, questions, strict=True)]
    write_result(output, {"answered": pack_flags(np.array(answered)), "right": pack_flags(np.array(right))})
