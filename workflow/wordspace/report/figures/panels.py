"""Plots that several kinds of table share: ours beside the paper's, and a score against a swept setting."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from wordspace.report.exhibits import Picture
from wordspace.report.figures.style import BLUE, ORANGE, new_figure
from wordspace.report.notes import standard_notes
from wordspace.report.scores import Scores
from wordspace.report.statistics import Estimate
from wordspace.study.rows import Row

COLUMNS = 4


def table_figure(scores: Scores, width: float, height: float, method: str) -> Figure:
    return new_figure(width, height, scores.table.title, " ".join([method, *standard_notes(scores)]))


def table_picture(scores: Scores, suffix: str, subject: str, figure: Figure) -> Picture:
    return Picture(f"{scores.stem}{suffix}", f"{scores.table.title}: {subject}", figure)


def _margins(estimates: Sequence[Estimate]) -> np.ndarray:
    return np.nan_to_num([estimate.margin(0.95) for estimate in estimates], posinf=0)


def dot_panel(panel: Axes, labels: list[str], ours: list[Estimate], theirs: list[float | None], title: str) -> None:
    rows, values = np.arange(len(labels)), [estimate.value for estimate in ours]
    panel.errorbar(values, rows, xerr=_margins(ours), fmt="o", color=BLUE, markersize=4, label="ours")
    if any(theirs):
        panel.plot(np.array(theirs, float), rows, "D", color=ORANGE, markerfacecolor="none", label="the paper's")
    panel.set(yticks=rows, yticklabels=labels, ylim=(len(labels) - 0.5, -0.5), title=title)
    panel.grid(axis="y", color="#eeeeee")


def sweep_pictures(scores: Scores, measures: Callable[[Row], Mapping[str, Estimate]]) -> Iterator[Picture]:
    """For each setting that a row sweeps first: a panel for each measure, and a line for each mix of the others."""
    swept = [row for row in scores.table.rows if row.swept]
    for setting in dict.fromkeys(next(iter(row.swept)) for row in swept):
        lines: dict[str, list[Row]] = {}
        for row in swept:
            first, *others = row.swept
            if first == setting:
                name = ", ".join([str(row.series), *(f"{key} {row.swept[key]}" for key in others)])
                lines.setdefault(name, []).append(row)
        suffix = f".sweep-{setting.replace(' ', '-')}"
        yield table_picture(scores, suffix, f"by {setting}", _sweep_plot(scores, setting, lines, measures))


def _sweep_plot(
    scores: Scores, setting: str, lines: dict[str, list[Row]], measures: Callable[[Row], Mapping[str, Estimate]]
) -> Figure:
    values = [row.swept[setting] for rows in lines.values() for row in rows]
    numeric = all(isinstance(value, int | float) for value in values)
    if numeric:
        lines = {name: sorted(rows, key=lambda row: row.swept[setting]) for name, rows in lines.items()}
    found = {name: [measures(row) for row in rows] for name, rows in lines.items()}
    names = list(dict.fromkeys(measure for points in found.values() for measure in points[0]))
    columns, height = min(COLUMNS, len(names)), -(-len(names) // COLUMNS)
    figure = table_figure(scores, max(3 * columns, 5) + 2, 2.8 * height + 1.5, "Bars are 95% intervals.")
    for number, measure in enumerate(names, 1):
        panel = figure.add_subplot(height, columns, number, xlabel=setting, ylabel=measure)
        for index, ((name, rows), marker) in enumerate(zip(lines.items(), cycle("osD^vP*X"))):
            if measure in found[name][0]:
                x = [row.swept[setting] if numeric else str(row.swept[setting]) for row in rows]
                y = [point[measure] for point in found[name]]
                style: dict[str, Any] = {"marker": marker, "color": f"C{index}", "label": name, "capsize": 2}
                panel.errorbar(x, [one.value for one in y], _margins(y), **style)
        if numeric and min(values) > 0 and max(values) > 20 * min(values):
            panel.set_xscale("log")
    figure.legend(*figure.axes[0].get_legend_handles_labels(), loc="outside right center")
    return figure
