"""One table's tracked scores, as the verdicts and the report read them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, TypeVar

from wordspace.reproduction.measurements import Result
from wordspace.reproduction.measurements.classification import Classification
from wordspace.reproduction.measurements.scoring import Scoring
from wordspace.reproduction.measurements.search import Search
from wordspace.reproduction.measurements.theta_fit import ThetaFit
from wordspace.reproduction.products.spaces import Blended, Combined, Joined, Over, Space, Stored
from wordspace.reproduction.tables.base import Table

Json = dict[str, Any]
Kind = TypeVar("Kind", bound=Table, covariant=True)


@dataclass(frozen=True)
class Scores(Generic[Kind]):
    table: Kind
    results: dict[str, Json]
    questions: dict[str, Json]
    sha256: dict[str, str]
    lineage: dict[str, list[str]]  # the jobs behind each result, ending in its own
    jobs: dict[str, Json]  # the record of each
    code: str | None = None  # the hash of the code that gathered them; earlier releases stored none
    downloads: dict[str, str] = field(default_factory=dict)  # the digest of each source's entry in the config

    def __getitem__(self, result: Result) -> Json:
        return self.results[result.key]

    @property
    def name(self) -> str:
        return self.table.name

    @cached_property
    def _made(self) -> dict[str, Json]:
        return {model.key: info for result in self.table.results() for model, info in models_in(result, self[result])}

    def made(self, model: Stored) -> Json:
        """Return what the job that made a model wrote about it: the corpus, the settings that ran and the time."""
        return self._made[model.key]


def models_in(result: Result, found: Json) -> Iterator[tuple[Stored, Json]]:
    """Yield each model behind a result, with its part of the result's account of how it was made."""
    if isinstance(result, Search):
        for part, info in zip(result.parts, found["space"]["parts"], strict=True):
            yield from _models(part, info)
    elif isinstance(result, Scoring | ThetaFit | Classification):
        yield from _models(result.space, found["space"])


def _models(space: Space, info: Json) -> Iterator[tuple[Stored, Json]]:
    if isinstance(space, Blended | Combined | Joined | Over):
        for part, own in zip(space.parts, info["parts"], strict=True):
            yield from _models(part, own)
    if space.made in ("trained", "own", "adopted", "blended"):
        yield space, info  # type: ignore[misc]
