"""Score one space on one analogy or similarity file, and keep the outcome of each question or pair."""

from pathlib import Path
from typing import Any, Literal

from wordspace.cost import Cost
from wordspace.data.numbering import numbered
from wordspace.reproduction.measurements import Combination, OfSpace, load_space
from wordspace.reproduction.products.spaces import stored_bytes
from wordspace.storage.packing import pack_numbers


class Scoring(OfSpace):
    is_always_quick = True

    task: Literal["analogies", "similarity"]

    def arguments(self) -> dict[str, Any]:
        return super().arguments() | {"task": self.task}

    def cost(self, study: str, threads: int) -> Cost:
        loading = super().cost(study, threads)
        answering = stored_bytes(self.needs()["spaces"], study) / 1e8 if self.task == "analogies" else 0
        return loading._replace(seconds=loading.seconds + answering)


def run(
    spaces: list[Path], combination: Combination, data: Path, task: str, encoding: str, threads: int
) -> dict[str, Any]:
    from wordspace.data.similarity import read_pairs
    from wordspace.tasks.evaluate import evaluate_in_detail

    analogies, similarity = (data, None) if task == "analogies" else (None, data)
    vectors = load_space(spaces, combination)
    scores, details = evaluate_in_detail(vectors, analogies, similarity, encoding, threads, strict=True)
    scores.pop("analogies", None)  # the outcomes hold it
    if similarity:
        details["pairs"]["words"] = pack_numbers(numbered(read_pairs(similarity, encoding).words))
    return scores | details
