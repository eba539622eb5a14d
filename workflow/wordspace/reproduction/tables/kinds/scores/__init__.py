"""The keys of a table of scores, and the results that it needs."""

from collections.abc import Iterator
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from wordspace.reproduction.config.claims import Cell
from wordspace.reproduction.measurements import Result
from wordspace.reproduction.measurements.classification import Classification
from wordspace.reproduction.measurements.scoring import Scoring
from wordspace.reproduction.measurements.string_edits import StringEdits
from wordspace.reproduction.products.base import Data
from wordspace.reproduction.products.spaces import Edited, Oracle, Space, WithVectors
from wordspace.reproduction.tables.base import HELD_OUT, SUBSETS, DataSets, Table
from wordspace.reproduction.tables.rows import Row
from wordspace.reproduction.tables.scope import Scope
from wordspace.tasks.sentiment.settings import Mlp


class ScoreTable(Table):
    row_keys = frozenset({"oracle", "string_edit", "seeds"})

    analogies: DataSets = ()
    similarity: DataSets = ()
    split: Literal["test", "development"] = "test"
    held_out: bool = Field(default=False, description="Add the scores on the held-out half of the word pairs.")
    sentiment: DataSets = Field(default=(), description="Add the MLP's accuracy on these sets of sentences.")
    mlp: Mlp = Mlp()
    runs: int = 0

    @classmethod
    def from_study(cls, scope: Scope) -> dict[str, Any]:
        return {"mlp": scope.settings["mlp"], "runs": scope.entry.runs}

    @property
    def is_narrow(self) -> bool:
        """With added columns, those that only describe the others are left to the CSV file."""
        return self.held_out or bool(self.sentiment)

    @model_validator(mode="after")
    def _has_data(self) -> Self:
        if not (self.analogies or self.similarity):
            raise ValueError("it has no data to score on; give `analogies`, `similarity`, or `datasets` with a `kind`")
        if self.split == "development" and not (self.analogies and all(data.development for data in self.analogies)):
            raise ValueError("`split: development` needs analogies with `development` questions")
        return self

    def check(self, row: Row) -> None:
        if not (has_vectors(row) or self.analogies):
            kind = "an oracle" if isinstance(row.space, Oracle) else "a string edit"
            raise ValueError(f"{kind} applies only to analogies")

    def citable_scores(self) -> dict[str, Data]:
        analogies = {self.prefix(data) + subset: data for data in self.analogies for subset in SUBSETS}
        by_pairs = analogies | {data.key: data for data in self.similarity}
        held_out = {HELD_OUT + score: data for score, data in by_pairs.items() if self.held_out}
        return by_pairs | held_out | {data.key: data for data in self.sentiment}

    def prefix(self, analogies: Data) -> str:
        """Return what starts the names of the scores on one set of analogies. The first set needs nothing."""
        return "" if analogies == self.analogies[0] else f"{analogies.key}_"

    def complete(self, cell: Cell) -> Cell:
        cell, row = super().complete(cell), self.row(cell.row)
        if row and not has_vectors(row) and self.citable_scores()[cell.score] not in self.analogies:
            raise ValueError(f"the row {cell.row} has no vectors, and so no score on {cell.score}")
        return cell

    def analogy_sets(self) -> tuple[Data, ...]:
        return self.analogies

    def splits_by_pair(self) -> bool:
        return self.held_out

    def classifications(self, row: Row, data: Data) -> list[Classification]:
        """Return the results of one cell, one for each seed. A sentiment table with the same row shares them."""
        return [
            Classification(
                corpus=row.corpus, space=space, data=data, runs=self.runs, classifier="mlp", settings=self.mlp
            )
            for space in (row.spaces if has_vectors(row) else ())
        ]

    def results(self) -> Iterator[Result]:
        for row in self.rows:
            yield from (cell for data in self.sentiment for cell in self.classifications(row, data))
            for space in (part for seeded in row.spaces for part in scored_spaces(seeded)):
                yield from (Scoring(task="analogies", corpus=row.corpus, space=space, data=d) for d in self.analogies)
                if isinstance(row.space, Edited):
                    yield from (StringEdits(corpus=row.corpus, space=space, data=data) for data in self.analogies)
                    continue
                yield from (Scoring(task="similarity", corpus=row.corpus, space=space, data=d) for d in self.similarity)


TABLE = ScoreTable


def scored_spaces(space: Space) -> tuple[WithVectors, ...]:
    return space.parts if isinstance(space, Oracle | Edited) else (space,)  # type: ignore[return-value]


def has_vectors(row: Row) -> bool:
    return not isinstance(row.space, Oracle | Edited)
