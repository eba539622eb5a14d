"""A table that fits theta to similarity scores: its keys, and the results that it needs."""

from typing import Annotated, Any, ClassVar

from pydantic import Field

from wordspace.reproduction.measurements.theta_fit import ThetaFit
from wordspace.reproduction.products.base import Data
from wordspace.reproduction.tables.base import NamedData, Table, require_random_indexing
from wordspace.reproduction.tables.rows import Row
from wordspace.reproduction.tables.scope import Scope
from wordspace.tasks.theta.settings import SimlexFit
from wordspace.validation import Name, one_or_more

FIT_RUNS = ("fitted", "held_out", "shuffled")
START = "_start"


class FitTable(Table):
    fit_kind: ClassVar[type[ThetaFit]] = ThetaFit

    similarity: Annotated[tuple[NamedData, ...], Field(min_length=1), one_or_more(Name)]
    simlex: SimlexFit

    @classmethod
    def from_study(cls, scope: Scope) -> dict[str, Any]:
        return {"simlex": scope.settings["simlex"]}

    def check(self, row: Row) -> None:
        require_random_indexing(row)

    def citable_scores(self) -> dict[str, Data]:
        """Each run's correlation on the first data set, after the fit and at its start."""
        return {run + state: self.similarity[0] for run in FIT_RUNS for state in ("", START)}

    def fit(self, row: Row, data: Data) -> ThetaFit:
        return self.fit_kind(corpus=row.corpus, space=row.space, data=data, settings=self.simlex)

    def results(self) -> list[ThetaFit]:
        return [self.fit(row, data) for row in self.rows for data in self.similarity]


TABLE = FitTable
