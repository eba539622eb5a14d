"""Train and test all the runs of the baseline that needs no vectors, on one set of sentences."""

from pathlib import Path
from typing import Any

from wordspace.cost import Cost
from wordspace.reproduction.measurements import Result


class Tfidf(Result):
    runs: int
    seed: int
    variant: str = ""  # tells a table's own seed from the study's

    @property
    def key(self) -> str:
        return f"sentiment/{self.data.key}.tfidf{self.variant}.{self.runs}"

    def arguments(self) -> dict[str, Any]:
        return {"encoding": self.data.encoding, "runs": self.runs, "seed": self.seed}

    def cost(self, study: str, threads: int) -> Cost:
        return Cost(self.runs, 1e8)


def run(data: Path, encoding: str, runs: int, seed: int) -> dict[str, Any]:
    from wordspace.data.sentences import read_sentences
    from wordspace.tasks.sentiment.tfidf import tfidf_runs

    return {"coverage": 1.0, "runs": tfidf_runs(read_sentences(data, encoding), runs, seed)}
