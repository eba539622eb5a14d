"""The look that all figures share, and how they are saved."""

import textwrap
from pathlib import Path

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray

# Okabe and Ito's colours, which readers with colour blindness can tell apart.
BLUE, ORANGE, GREEN, GREY = "#0072B2", "#D55E00", "#009E73", "#777777"
# Without dates, the same figure gives the same bytes.
FORMATS: dict[str, dict[str, None]] = {".png": {}, ".pdf": {"CreationDate": None}, ".svg": {"Date": None}}
CHARACTERS_PER_INCH = 14

matplotlib.rcParams.update(
    {
        "text.parse_math": False,
        "font.size": 10,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "legend.frameon": False,
    }
)


def new_figure(width: float, height: float, title: str, footnote: str = "") -> Figure:
    figure = Figure((width, height), layout="constrained")
    figure.suptitle(textwrap.fill(title, int(10 * width)), fontweight="bold")
    if footnote:
        figure.supxlabel(textwrap.fill(footnote, int(CHARACTERS_PER_INCH * width)), fontsize=8.5, color="#444444")
    return figure


def heat_map(panel: Axes, shares: NDArray, rows: list[str], columns: list[str], decimals: int, fontsize: int) -> None:
    """Each cell also shows its share, in percent."""
    panel.imshow(shares, cmap="Blues", aspect="auto", vmin=0)
    panel.set_xticks(range(len(columns)), columns, rotation=35, ha="right")
    panel.set_yticks(range(len(rows)), rows)
    for (row, column), share in np.ndenumerate(shares):
        colour = "white" if share > 0.6 * shares.max() else "black"
        panel.text(
            column, row, f"{100 * share:.{decimals}f}", ha="center", va="center", fontsize=fontsize, color=colour
        )


def save(figure: Figure, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, dpi=110, metadata=FORMATS[path.suffix.lower()])
