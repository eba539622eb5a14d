"""What a kind of table hands to the pages, besides sheets."""

from dataclasses import dataclass

import pandas as pd
from matplotlib.figure import Figure

from wordspace.report.sheet import Sheet


@dataclass(frozen=True)
class Picture:
    stem: str
    title: str
    figure: Figure
    formats: tuple[str, ...] = ("png",)
    of_the_paper: bool = False  # its own figure, which even a study that tracks only tables keeps

    @property
    def file(self) -> str:
        return f"{self.stem}.png"


@dataclass(frozen=True)
class Listing:
    """A CSV file that no page shows."""

    stem: str
    records: pd.DataFrame


Exhibit = Sheet | Picture | Listing
