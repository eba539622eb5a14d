"""Score one space on one analogy or similarity file, and keep the outcome of each question or pair."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

from wordspace.cost import Cost
from wordspace.data.numbering import numbered
from wordspace.reproduction.measurements import Result
from wordspace.reproduction.products.base import Product
from wordspace.reproduction.products.spaces import Stored, stored_bytes
from wordspace.storage.packing import pack_numbers


class Scoring(Result):
    task: Literal["analogies", "similarity"]
    space: Stored

    @property
    def key(self) -> str:
        return f"{self.task}/{self.corpus.key}/{self.space.name}/{self.data.key}"

    def needs(self) -> Mapping[str, Sequence[Product]]:
        return {"spaces": [self.space]}

    def arguments(self) -> dict[str, Any]:
        return {"task": self.task, "encoding": self.data.encoding}

    def cost(self, study: str, threads: int) -> Cost:
        matrix = stored_bytes([self.space], study)
        return Cost(matrix / (1e8 if self.task == "analogies" else 1e9), matrix)


def run(spaces: tuple[Path], data: Path, task: str, encoding: str, threads: int) -> dict[str, Any]:
    from wordspace.data.similarity import read_pairs
    from wordspace.spaces.vectors import load_stored
    from wordspace.tasks.evaluate import evaluate_in_detail

    analogies, similarity = (data, None) if task == "analogies" else (None, data)
    scores, details = evaluate_in_detail(load_stored(*spaces), analogies, similarity, encoding, threads, strict=True)
    scores.pop("analogies", None)  # the outcomes hold it
    if similarity:
        details["pairs"]["words"] = pack_numbers(numbered(read_pairs(similarity, encoding).words))
    return scores | details
