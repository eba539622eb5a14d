"""How each kind of table is shown, in a module named as the kind is.

Each has `sheet(scores)`, the table itself, and `exhibits(scores, sheet)`, its figures and further CSV files.
"""

from importlib import import_module
from types import ModuleType
from typing import NamedTuple

import pandas as pd

from wordspace.study.scores import Scores


class Listing(NamedTuple):
    """A CSV file that no page shows."""

    stem: str
    records: pd.DataFrame


def kind_module(scores: Scores) -> ModuleType:
    return import_module(f"{__name__}.{scores.table.kind}")
