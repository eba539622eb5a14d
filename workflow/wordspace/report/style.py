"""The look that all figures share, and how they are saved."""

import textwrap
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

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


def save(figure: Figure, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, dpi=110, metadata=FORMATS[path.suffix.lower()])
