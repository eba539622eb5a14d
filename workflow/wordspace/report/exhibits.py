"""What a kind of table hands to the pages, besides sheets."""

from dataclasses import dataclass

import pandas as pd
from matplotlib.figure import Figure

from wordspace.report.claims.verdicts import Cited
from wordspace.report.figures.charts import Chart
from wordspace.report.grid import anchor_of
from wordspace.report.sheet import Sheet


@dataclass(frozen=True)
class Picture:
    stem: str
    title: str
    figure: Chart | Figure  # the page fits a chart to the screen, and shows a Matplotlib figure as an image
    formats: tuple[str, ...] = ("png",)
    of_the_paper: bool = False  # its own figure, which even a study that tracks only tables keeps
    caption: str = ""
    small_print: str = ""  # for the file alone: on a page it stands under the table
    learned_in: Cited | None = None  # the cell whose θ it shows

    @property
    def file(self) -> str:
        return f"{self.stem}.png"

    @property
    def anchor(self) -> str:
        return anchor_of(f"figure-{self.stem}")


@dataclass(frozen=True)
class Listing:
    """A CSV file that no page shows."""

    stem: str
    records: pd.DataFrame


Exhibit = Sheet | Picture | Listing
