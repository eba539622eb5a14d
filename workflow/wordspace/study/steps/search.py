"""Search for a combination on the development questions, and score the choices on all questions."""

from pathlib import Path

import numpy as np

from wordspace.data.analogies import development_flags, read_questions
from wordspace.errors import WordspaceError
from wordspace.kernels.rows import centred
from wordspace.spaces.combination import shared_rows
from wordspace.spaces.vectors import Vectors, load_stored
from wordspace.storage.packing import pack_flags
from wordspace.study.steps.files import DataFile, write_result
from wordspace.tasks.search import RULES, search, solved


def run(output: Path, parts: list[str], data: DataFile, development: int, seed: int, threads: int) -> None:
    questions, spaces = read_questions(data.path, data.encoding), [load_stored(path) for path in parts]
    rows = shared_rows(spaces)
    matrices = [centred(space.matrix[own]) for space, own in zip(spaces, rows, strict=True)]
    shared = Vectors([spaces[0].words[row] for row in rows[0]], matrices[0])
    asked = shared.rows(word for question in questions.words for word in question).reshape(-1, 4)
    covered = asked.min(axis=1) >= 0
    tuning = covered & development_flags(len(asked), development, seed)
    if not tuning.any():
        raise WordspaceError(f"{questions.label}: none of its development questions has all four words in the spaces")
    found = search(matrices, asked[tuning], threads)
    outcomes = {}
    for rule in RULES:
        right = np.zeros((len(found["choices"]), len(asked)), bool)
        right[:, covered] = solved(matrices, np.array(list(found["choices"].values())), asked[covered], threads, rule)
        outcomes[rule] = dict(zip(found["choices"], map(pack_flags, right), strict=True))
    space = {"model": "search", "parts": [{**space.info, "dim": space.dim} for space in spaces]}
    result = {"space": space, **found, "covered": pack_flags(covered), "right": outcomes}
    write_result(output, result)
