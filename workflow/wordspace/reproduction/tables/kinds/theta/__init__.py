"""A table that compares forms of theta on held-out word pairs."""

from wordspace.reproduction.measurements.theta_forms import ThetaForms
from wordspace.reproduction.products.base import Data
from wordspace.reproduction.tables.kinds.simlex import FitTable


class FormsTable(FitTable):
    row_keys = frozenset({"contexts"})
    fit_kind = ThetaForms

    def citable_scores(self) -> dict[str, Data]:
        return {}


TABLE = FormsTable
