"""Charts as Matplotlib figures, for the files."""

import textwrap
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from wordspace.report.figures.charts import REDUCED, Axis, Chart, Dots, Heat, Panel, Plot, Series
from wordspace.report.figures.style import BLUE, GREY, ORANGE, colour, dashes, marker, new_figure, shade_and_ink, shades

LONGEST_LABEL = 64


def draw(chart: Chart, title: str, footnote: str = "") -> Figure:
    if isinstance(chart, Dots):
        return _dots(chart, title, footnote)
    return _heat(chart, title, footnote) if isinstance(chart, Heat) else _plot(chart, title, footnote)


def _scale(panel: Axes, side: str, axis: Axis, titled: bool = True) -> None:
    getattr(panel, f"set_{side}ticks")(list(axis.ticks), list(axis.ticks.values()))
    panel.set(**{f"{side}lim": (axis.low, axis.high), f"{side}label": textwrap.fill(axis.title, 44) if titled else ""})


def _short(label: str) -> str:
    return textwrap.fill(label, LONGEST_LABEL, max_lines=2)


def _key(figure: Figure, entries: list[tuple[str, dict[str, Any]]], reduced: bool) -> None:
    hollow = {"marker": "o", "linestyle": "", "color": GREY, "markerfacecolor": "white"}
    if entries := entries + [(f"Hollow: {REDUCED}", hollow)] * reduced:
        handles, labels = zip(
            *((Line2D([], [], **look), textwrap.fill(text, 26)) for text, look in entries), strict=True
        )
        figure.legend(handles, labels, loc="outside right center", fontsize=9)


def _look(series: Series) -> dict[str, Any]:
    line = "-" if series.marked else (0, dashes(series.look))
    return {
        "color": colour(series.look),
        "marker": marker(series.look) if series.marked else "",
        "markersize": 3 if series.band else 6,
        "linestyle": line if series.joined else "",
    }


def _panel(axes: Axes, panel: Panel) -> None:
    axes.set_title(panel.title, y=1)  # a fixed place spares Matplotlib a search for one
    if panel.message:
        axes.text(0.5, 0.5, textwrap.fill(panel.message, 20), ha="center", color=GREY, transform=axes.transAxes)
    if panel.guide:
        axes.plot(*panel.guide, color=GREY, linewidth=0.8, linestyle=":")
    for series in panel.series:
        look, spans = _look(series), [(point.x, *point.span) for point in series.points if point.span]
        if spans and series.band:
            places, lows, highs = np.array(spans).T
            axes.fill_between(places, lows, highs, color=look["color"], alpha=0.2, linewidth=0)
        elif spans:
            axes.vlines(*zip(*spans, strict=True), color=look["color"])
        x, y, reduced = np.array([(point.x, point.y, point.reduced) for point in series.points]).T
        axes.plot(x, y, clip_on=False, **look)
        if reduced.any():
            hollow: dict[str, Any] = look | {"linestyle": "", "markerfacecolor": "white"}
            axes.plot(x[reduced > 0], y[reduced > 0], clip_on=False, **hollow)


def _plot(chart: Plot, title: str, footnote: str) -> Figure:
    columns = min(chart.columns, len(chart.panels))
    rows, key = -(-len(chart.panels) // columns), [(series.label, _look(series)) for series in chart.key]
    width, height = (6, 4.6) if len(chart.panels) == 1 else (max(2.7 * columns, 5), 2.2 * rows)
    figure = new_figure(width + 2.2 * bool(key), height + 0.6, title, footnote)
    shared = all(panel.y == chart.panels[0].y for panel in chart.panels)
    for number, panel in enumerate(chart.panels):
        axes, (row, column) = figure.add_subplot(rows, columns, number + 1), divmod(number, columns)
        _panel(axes, panel)
        _scale(axes, "x", panel.x, titled=number + columns >= len(chart.panels))
        _scale(axes, "y", panel.y, titled=not (shared and column))
        axes.tick_params(labelleft=not (shared and column))
        if chart.row_labels and not column:
            style: dict[str, Any] = {"rotation": 90, "ha": "right", "va": "center", "fontweight": "bold"}
            axes.annotate(chart.row_labels[row], (-0.3, 0.5), xycoords=(axes.yaxis.label, "axes fraction"), **style)
    _key(figure, key, chart.has_reduced)
    return figure


def _dots(chart: Dots, title: str, footnote: str) -> Figure:
    figure = new_figure(12 if len(chart.panels) > 1 else 9, 0.3 * len(chart.rows) + 1.5, title, footnote)
    panels = figure.subplots(1, len(chart.panels), squeeze=False)[0]
    ours: dict[str, Any] = {"marker": "o", "markersize": 5, "color": BLUE, "linestyle": "", "clip_on": False}
    theirs = ours | {"marker": "D", "color": ORANGE, "markersize": 4.5}
    for axes, name in zip(panels, chart.panels, strict=True):
        dots = {row: own[name] for row, own in enumerate(chart.rows.values()) if name in own}
        axes.hlines(range(len(chart.rows)), chart.axis.low, chart.axis.high, color="#e8e8e8", linewidth=0.8)
        if spans := [(row, *dot.span) for row, dot in dots.items() if dot.span]:
            axes.hlines(*zip(*spans, strict=True), color=BLUE)
        axes.plot(np.array([dot.theirs for dot in dots.values()], float), list(dots), **theirs)
        for reduced, face in ((False, BLUE), (True, "white")):
            values = [dot.value if dot.reduced == reduced else np.nan for dot in dots.values()]
            axes.plot(values, list(dots), markerfacecolor=face, **ours)
        axes.set(yticks=[], ylim=(len(chart.rows) - 0.5, -0.5))
        axes.set_title(textwrap.fill(name, 24), y=1, fontsize=10)
        _scale(axes, "x", chart.axis)
    panels[0].set_yticks(range(len(chart.rows)), list(map(_short, chart.rows)))
    key = [("Ours, with 95% interval", ours | {"linestyle": "-"})] + [("The paper's", theirs)] * chart.has_theirs
    _key(figure, key, chart.has_reduced)
    return figure


def _heat(chart: Heat, title: str, footnote: str) -> Figure:
    figure = new_figure(min(0.5 * len(chart.columns) + 5, 14), 0.32 * len(chart.rows) + 2.7, title, footnote)
    axes = figure.subplots()
    image = axes.imshow(chart.percents, cmap=shades(), aspect="auto", vmin=chart.scale.low, vmax=chart.scale.high)
    axes.set_xticks(range(len(chart.columns)), list(map(_short, chart.columns)), rotation=35, ha="right")
    axes.set_yticks(range(len(chart.rows)), list(map(_short, chart.rows)))
    axes.set(xlabel=chart.column_title, ylabel=chart.row_title)
    style: dict[str, Any] = {"ha": "center", "va": "center", "fontsize": 8.5, "in_layout": False}
    for (row, column), value in np.ndenumerate(chart.percents):
        axes.text(column, row, f"{value:.{chart.decimals}f}", color=shade_and_ink(chart.scale.share(value))[1], **style)
    figure.colorbar(image, label=chart.measure, ticks=list(chart.scale.ticks), pad=0.02)
    return figure
