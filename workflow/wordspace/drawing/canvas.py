"""A chart is a list of panels, each a function that draws on Matplotlib axes.

A file has them all in one figure. The page has an image for each, so that they wrap on a narrow screen.
"""

import io
import re
import textwrap
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.legend import Legend
from PIL import Image

# Okabe and Ito's colours, which readers with colour blindness can tell apart.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#333333", "#E69F00", "#56B4E9")
GREY = "#777777"
GUIDE: dict[str, Any] = {"color": GREY, "linewidth": 0.8, "linestyle": ":"}
MARKERS = "oDs^v<"
# Without dates, the same figure gives the same bytes.
FORMATS: dict[str, dict[str, None]] = {".png": {}, ".pdf": {"CreationDate": None}, ".svg": {"Date": None}}
STYLE: Any = {
    "text.parse_math": False,
    "font.size": 9,
    "axes.titlesize": 10,
    "axes.titley": 1,  # a fixed place spares Matplotlib a search for one
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "svg.hashsalt": "wordspace",
}


@dataclass(frozen=True)
class Chart:
    """Some panels, each a function that draws on the axes that it is given, and how they are arranged."""

    panels: Sequence[Callable[[Axes], None]]
    size: tuple[float, float] = (4.0, 3.4)  # of a panel, in inches; a phone shows 4 inches across
    columns: int = 3
    row_titles: Sequence[str] = ()


def look(number: int) -> dict[str, Any]:
    """Return the colour and the marker of the series with this number, as keywords for Matplotlib."""
    return {"color": COLOURS[number % len(COLOURS)], "marker": MARKERS[number % len(MARKERS)], "markersize": 4.5}


def limits(values: Iterable[float | None], possible: tuple[float, float] = (-np.inf, np.inf)) -> tuple[float, float]:
    """Return the ends of an axis that holds all the `values` with a margin, and stays within `possible`."""
    known = [value for value in values if value is not None]
    margin = 0.06 * (max(known) - min(known))
    margin = margin if margin > 1e-9 else 0.05 * max(abs(known[0]), 1)
    return max(min(known) - margin, possible[0]), min(max(known) + margin, possible[1])


def _legend(figure: Figure, panels: Sequence[Axes], **place: Any) -> Legend | None:
    """Add one legend for all the panels, if there is anything to put in it."""
    found = {label: mark for axes in panels for mark, label in zip(*axes.get_legend_handles_labels(), strict=True)}
    labels = [textwrap.fill(label.strip(), 52) for label in found]
    return figure.legend(list(found.values()), labels, **place) if found else None


def _lay_out(figure: Figure) -> None:
    """Lay the figure out once. A figure that had the engine as its own would be drawn twice for each file."""
    ConstrainedLayoutEngine().execute(figure)


@matplotlib.rc_context(STYLE | {"pdf.fonttype": 42})  # TrueType, since publishers refuse Type 3
def save(chart: Chart, paths: Sequence[Path]) -> None:
    """Draw the chart as one figure, and write it to each of the `paths` in the format that its suffix names."""
    columns = min(chart.columns, len(chart.panels))
    rows = -(-len(chart.panels) // columns)
    canvas = FigureCanvasAgg(figure := Figure(dpi=110))
    panels = [figure.add_subplot(rows, columns, number + 1) for number in range(len(chart.panels))]
    for draw, axes in zip(chart.panels, panels, strict=True):
        draw(axes)
    for axes, text in zip(panels[::columns], chart.row_titles, strict=False):
        style: dict[str, Any] = {"rotation": 90, "ha": "right", "va": "center", "fontweight": "bold"}
        axes.annotate(text, (-0.3, 0.5), xycoords=(axes.yaxis.label, "axes fraction"), **style)
    width = max(columns * chart.size[0], 5)
    # Below the panels, the key leaves them all of a paper's width.
    key = _legend(figure, panels, loc="outside lower center", ncols=int(width // 4))
    key_height = key.get_window_extent().height / figure.dpi if key else 0
    figure.set_size_inches(width, rows * chart.size[1] + key_height)
    _lay_out(figure)
    for path in paths:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.suffix.lower() == ".png":  # A palette makes the file less than a third as large.
            pixels = Image.frombytes("RGBA", *canvas.print_to_buffer()[::-1]).convert("RGB")
            pixels.quantize(method=Image.Quantize.MAXCOVERAGE).save(path)
        else:
            figure.savefig(path, metadata=FORMATS[path.suffix.lower()])


@matplotlib.rc_context(STYLE | {"svg.fonttype": "none"})  # the browser sets the type, and so knows every script
def page_images(chart: Chart) -> tuple[list[str], str | None]:
    """Return the SVG of each of the chart's panels, and that of its legend, or None if it has none."""
    figures = [FigureCanvasSVG(Figure(chart.size, dpi=72)).figure for _ in chart.panels]
    for draw, figure in zip(chart.panels, figures, strict=True):
        draw(figure.add_subplot())
        _lay_out(figure)
    legend = Figure()
    has_legend = _legend(legend, [figure.axes[0] for figure in figures], loc="center")
    return list(map(_svg, figures)), _svg(legend, bbox_inches="tight", pad_inches=0) if has_legend else None


def _svg(figure: Figure, **options: Any) -> str:
    """Return a figure as SVG on one line, without its metadata. The `options` go to `savefig`."""
    figure.savefig(text := io.StringIO(), format="svg", **options)
    svg = text.getvalue()
    svg = re.sub(r"(?s)<metadata>.*?</metadata>", "", svg[svg.index("<svg") :])
    classes: dict[str, str] = {}
    svg = re.sub(r"<[^>]*>", lambda tag: _with_class(_shortened(tag[0]), classes), svg)
    svg = svg.replace("</style>", "".join(f".{name}{{{style}}}" for style, name in classes.items()) + "</style>", 1)
    return re.sub(r"\s+", " ", svg).replace("> <", "><").replace("*{", "*{font-family:sans-serif;", 1)


def _shortened(tag: str) -> str:
    """Cut from a tag what no reader sees: names, null turns, spaces and a third decimal."""
    short = re.sub(r' id="[\w.]+_\d+"| transform="rotate\(-0 [^"]*"|(?<=\.\d\d)\d+', "", tag)
    return re.sub(r'font-family: [^;"]*;?|(?<=[:;ML])\s+|\s+(?=[LCz]\s)', "", short)


def _with_class(tag: str, classes: dict[str, str]) -> str:
    """Replace a tag's style with its class in `classes`, which gains it if it is new. Most marks share their style."""
    if not (style := re.search(r'style="([^"]*)"', tag)):
        return tag
    name = classes.setdefault(style[1], f"s{len(classes)}")
    return tag.replace(style[0], f'class="{name}"')
