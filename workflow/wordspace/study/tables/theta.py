"""A table that compares forms of theta on held-out word pairs."""

from wordspace.study.measurements.theta_forms import ThetaForms
from wordspace.study.products import Data
from wordspace.study.rows import Row
from wordspace.study.tables.simlex import FitTable


class FormsTable(FitTable):
    row_keys = frozenset({"contexts"})

    def citable_scores(self) -> dict[str, Data]:
        return {}

    def fit(self, row: Row, data: Data) -> ThetaForms:
        return ThetaForms(corpus=row.corpus, space=row.space, data=data, settings=self.simlex)


TABLE = FormsTable
