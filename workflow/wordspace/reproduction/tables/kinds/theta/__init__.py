"""A table that compares forms of theta on held-out word pairs."""

from wordspace.reproduction.measurements.theta_forms import ThetaForms
from wordspace.reproduction.products.base import Data
from wordspace.reproduction.tables.kinds.simlex import FitTable
from wordspace.reproduction.tables.rows import Row


class FormsTable(FitTable):
    row_keys = frozenset({"contexts"})

    def citable_scores(self) -> dict[str, Data]:
        return {}

    def fit(self, row: Row, data: Data) -> ThetaForms:
        return ThetaForms(corpus=row.corpus, space=row.space, data=data, settings=self.simlex)


TABLE = FormsTable
