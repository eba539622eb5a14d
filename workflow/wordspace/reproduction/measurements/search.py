"""Search for a weighted concatenation on the development questions, and score the choices on all questions."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from wordspace.cost import Cost
from wordspace.errors import WordspaceError
from wordspace.reproduction.measurements import Result
from wordspace.reproduction.products.base import Product
from wordspace.reproduction.products.spaces import Stored, stored_bytes
from wordspace.storage.packing import pack_flags


class Search(Result):
    parts: tuple[Stored, ...]
    seed: int

    @property
    def key(self) -> str:
        return f"search/{self.corpus.key}/{'+'.join(['search', *(part.name for part in self.parts)])}/{self.data.key}"

    def needs(self) -> Mapping[str, Sequence[Product]]:
        return {"spaces": self.parts}

    def arguments(self) -> dict[str, Any]:
        return {"encoding": self.data.encoding, "development": self.data.development, "seed": self.seed}

    def cost(self, study: str, threads: int) -> Cost:
        parts = stored_bytes(self.parts, study)
        return Cost(parts / 1e7, 4 * parts)


def run(spaces: list[Path], data: Path, encoding: str, development: int, seed: int, threads: int) -> dict[str, Any]:
    from wordspace.data.analogies import development_flags, read_questions
    from wordspace.kernels.rows import centred
    from wordspace.spaces.combination import shared_rows
    from wordspace.spaces.vectors import Vectors, load_stored
    from wordspace.tasks.search import RULES, search, solved

    questions, parts = read_questions(data, encoding), [load_stored(path) for path in spaces]
    rows = shared_rows(parts)
    matrices = [centred(part.matrix[own]) for part, own in zip(parts, rows, strict=True)]
    shared = Vectors([parts[0].words[row] for row in rows[0]], matrices[0])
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
    space = {"model": "search", "parts": [{**part.info, "dim": part.dim} for part in parts]}
    return {"space": space, **found, "covered": pack_flags(covered), "right": outcomes}
