"""The look that all figures share, and how they are saved."""

import textwrap
from functools import cache
from pathlib import Path

import matplotlib
from matplotlib.colors import Colormap, to_hex
from matplotlib.figure import Figure

# Okabe and Ito's colours, which readers with colour blindness can tell apart.
BLUE, ORANGE, GREEN, GREY = "#0072B2", "#D55E00", "#009E73", "#777777"
COLOURS = (BLUE, ORANGE, GREEN, "#CC79A7", "#333333", "#E69F00", "#56B4E9")
MARKERS = "oDs^v<"
DASHES = ((), (5, 2), (5, 2, 1, 2))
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
    """The height is without the footnote's."""
    footnote = textwrap.fill(footnote, int(CHARACTERS_PER_INCH * width))
    figure = Figure((width, height + 0.15 * len(footnote.splitlines())), layout="constrained")
    figure.suptitle(textwrap.fill(title, int(10 * width)), fontweight="bold")
    if footnote:
        figure.supxlabel(footnote, fontsize=8.5, color="#444444")
    return figure


def colour(look: int) -> str:
    return COLOURS[look % len(COLOURS)]


def marker(look: int) -> str:
    return MARKERS[look % len(MARKERS)]


def dashes(look: int) -> tuple[int, ...]:
    return DASHES[look % len(DASHES)]


@cache
def shades() -> Colormap:
    return matplotlib.colormaps["Blues"]


def shade_and_ink(share: float) -> tuple[str, str]:
    """A heat map's colour, and that of the text on it."""
    return to_hex(shades()(float(share))), "#fff" if share > 0.68 else "#000"


def save(figure: Figure, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, dpi=110, metadata=FORMATS[path.suffix.lower()])
