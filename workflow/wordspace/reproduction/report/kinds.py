"""Find the module that draws a kind of table."""

from importlib import import_module
from types import ModuleType
from typing import NamedTuple

import pandas as pd

from wordspace.reproduction.scores.stored import Scores


class Listing(NamedTuple):
    """A CSV file that no page shows."""

    stem: str
    records: pd.DataFrame


def kind_module(scores: Scores) -> ModuleType:
    return import_module(f"wordspace.reproduction.tables.kinds.{scores.table.kind}.drawing")
