"""The charts that several kinds of table share. Those of scores are drawn from the table's own entries."""

import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import NullLocator
from numpy.typing import NDArray

from wordspace.drawing.canvas import GREY, Chart, limits, look
from wordspace.reproduction.config.claims import Cell
from wordspace.reproduction.report.notes import standard_notes
from wordspace.reproduction.report.sheet import CORRELATION, PERCENT, SHARE, Entry, Line, Sheet, anchor_of
from wordspace.reproduction.scores.stored import Scores
from wordspace.reproduction.verdicts.departures import shown_value
from wordspace.reproduction.verdicts.rule import Comparison

LONGEST_LABEL, MOST_TICKS = 56, 6
BARS = "Bars are the table's 95% intervals."
AXES = {"million words": "Size of the corpus, million words", "weight": "Weight of the swept part"}
MEASURES = {SHARE: "Accuracy", PERCENT: "Accuracy, %", CORRELATION: "Spearman's ρ"}
Marks = Sequence[tuple[Line, Entry]]


@dataclass(frozen=True)
class Picture:
    """A chart with its title and caption, which are text beside it and no part of the drawing."""

    stem: str
    title: str
    chart: Chart
    caption: str = ""
    small_print: str = ""  # for LaTeX alone: on a page it stands under the table
    name_in_paper: str = ""  # of a paper's own figure, which even a study that tracks only tables keeps
    learned_in: Cell | None = None  # the cell whose θ it shows

    @property
    def anchor(self) -> str:
        return anchor_of(f"figure-{self.stem}")


def table_picture(scores: Scores, sheet: Sheet, suffix: str, subject: str, chart: Chart, method: str = BARS) -> Picture:
    """Return a table's chart as a figure, whose files have the table's name followed by `suffix`.

    The title ends with `subject`, and the caption starts with `method`.
    """
    corpus, *others = standard_notes(scores)
    return Picture(sheet.stem + suffix, f"{sheet.title}: {subject}", chart, f"{method} {corpus}", " ".join(others))


def legend_label(text: str) -> str:
    """Return a user's text as a label that a legend will show."""
    return f" {text}"  # Matplotlib hides a label that starts with _


def draw_marks(axes: Axes, x: Sequence[Any], y: Sequence[Any], reduced: Sequence[bool], **style: Any) -> None:
    """Draw a series of points in Matplotlib's `style`. Those that are `reduced` get hollow marks."""
    style.setdefault("linestyle", "")
    style.update(clip_on=False, in_layout=False)
    axes.plot(x, y, **style)
    if hollow := [point for *point, is_reduced in zip(x, y, reduced, strict=True) if is_reduced]:
        style |= {"linestyle": "", "markerfacecolor": "white", "label": ""}
        axes.plot(*zip(*hollow, strict=True), **style)
        style |= {"color": GREY, "marker": "o", "label": "Hollow: fewer epochs or runs than the paper's"}
        axes.plot([], [], **style)


def _label_rows(axes: Axes, labels: Sequence[str]) -> None:
    """Write each label above its row, which leaves a narrow panel its whole width."""
    for row, label in enumerate(labels):
        short = textwrap.fill(label, LONGEST_LABEL, max_lines=1, placeholder="…")
        axes.text(0.01, row - 0.3, short, transform=axes.get_yaxis_transform(), in_layout=False)
    axes.set(yticks=[], ylim=(len(labels) - 0.6, -0.8))


def by_panel(lines: Iterable[Line], wanted: Callable[[Entry], bool] = bool) -> Mapping[str, Marks]:
    """Group the `wanted` scores of some lines by the title of their panel, which is their variant and column."""
    panels: dict[str, list[tuple[Line, Entry]]] = {}
    for line in lines:
        for entry in filter(wanted, line.scores):
            panels.setdefault(", ".join(filter(None, [line.variant, entry.heading])), []).append((line, entry))
    return panels


def dot_chart(panels: Mapping[str, Marks], measure: str) -> Chart:
    """Chart each row's score and interval beside the paper's, in `panels` that share an axis named `measure`."""
    entries = [entry for marks in panels.values() for _, entry in marks]
    values = (value for entry in entries for value in (entry.number, entry.published, *(entry.interval or ())))
    ends = limits(values, entries[0].possible)

    def draw(title: str, marks: Marks, axes: Axes) -> None:
        rows, (lines, own) = range(len(marks)), zip(*marks, strict=True)
        _label_rows(axes, [line.printed[0].text + (" [repeated]" if line.repeated else "") for line in lines])
        axes.hlines(rows, *ends, color="#e8e8e8", linewidth=0.8)
        axes.hlines(rows, *zip(*(entry.interval for entry in own), strict=True), color=look(0)["color"])
        reduced = [line.reduced for line in lines]
        draw_marks(axes, [entry.number for entry in own], rows, reduced, label="Ours, with its 95% interval", **look(0))
        if any(entry.published is not None for entry in own):
            axes.plot([entry.published for entry in own], rows, linestyle="", label="The paper's", **look(1))
        axes.set(xlim=ends, xlabel=measure, title=textwrap.fill(title, 44))

    height = 0.36 * max(map(len, panels.values())) + 0.9
    return Chart([partial(draw, *panel) for panel in panels.items()], (4.0, height), 2 if len(panels) == 4 else 3)


def effect_chart(panels: Mapping[str, Mapping[str, Mapping[str, Comparison]]]) -> Chart:
    """Chart differences that have run, given by panel, label and reading, beside the published ones.

    The first reading of each row has one look, and every other reading its own, which the key names.
    """
    others = list(dict.fromkeys(name for rows in panels.values() for own in rows.values() for name in list(own)[1:]))

    def draw(title: str, rows: Mapping[str, Mapping[str, Comparison]], axes: Axes) -> None:
        axes.vlines([0] * len(rows), np.arange(len(rows)) - 0.17, np.arange(len(rows)) + 0.3, color="k", linewidth=0.8)
        axes.hlines(range(len(rows)), 0, 1, transform=axes.get_yaxis_transform(), color="#e8e8e8", linewidth=0.8)
        for row, readings in enumerate(rows.values()):
            for number, (name, effect) in enumerate(readings.items()):
                assert effect.ours
                style, label = (look(2 + others.index(name)), f"Ours, {name}") if number else (look(0), "Ours")
                axes.hlines(row + 0.2 * number, *effect.ours.interval(), color=style["color"])
                axes.plot(effect.ours.value, row + 0.2 * number, linestyle="", label=label, **style)
            axes.plot(np.array([effect.theirs], float), row, linestyle="", label="The paper's", **look(1))
        _label_rows(axes, list(rows))
        axes.locator_params("x", nbins=7, integer=True)
        axes.set(title=title, xlabel="Difference in accuracy, percentage points")
        axes.spines["left"].set_visible(False)

    height = 0.42 * max(map(len, panels.values())) + 0.8
    return Chart([partial(draw, *panel) for panel in panels.items()], (4.0, height))


def heat_chart(percents: NDArray, rows: Sequence[str], columns: Sequence[str], decimals: int) -> Chart:
    """Chart a (row, column) grid of `percents` with so many `decimals`. Many columns take several panels."""
    top = max(float(percents.max()), 1)
    style: dict[str, Any] = {"ha": "center", "va": "center", "fontsize": 8, "in_layout": False}

    def draw(chosen: NDArray, axes: Axes) -> None:
        for row, values in enumerate(percents[:, chosen]):
            edges = np.arange(len(chosen) + 1) - 0.5, [row - 0.2, row + 0.3]
            axes.pcolormesh(*edges, values[None], cmap="Blues", vmin=0, vmax=top)
            for column, value in enumerate(values):
                colour = "w" if value > 0.68 * top else "k"
                axes.text(column, row + 0.07, f"{value:.{decimals}f}", color=colour, **style)
        _label_rows(axes, rows)
        axes.set_xticks(range(len(chosen)), [columns[at][:28] for at in chosen], rotation=90)
        axes.set(title="Accuracy, %", frame_on=False)

    parts = np.array_split(np.arange(len(columns)), -(-len(columns) // 15))
    height = 0.38 * len(rows) + 0.6 + 0.07 * min(max(map(len, columns)), 28)
    return Chart([partial(draw, chosen) for chosen in parts], (4.0, height))


def sweep_pictures(scores: Scores, sheet: Sheet) -> Iterator[Picture]:
    """Plot each setting that a row sweeps first, with a panel for each score and a line for the other settings."""
    swept = [(next(iter(line.row.swept)), line) for line in sheet.lines if line.row and line.row.swept]
    for setting in dict(swept):
        panels = by_panel(line for first, line in swept if first == setting)
        chart = Chart([partial(_draw_sweep, setting, *panel) for panel in panels.items()])
        yield table_picture(scores, sheet, f".sweep-{setting.replace(' ', '-')}", f"by {setting}", chart)


def _draw_sweep(setting: str, title: str, marks: Marks, axes: Axes) -> None:
    """Draw one score against a swept `setting`, with a line for each choice of the other swept settings."""
    rows = [line.row for line, _ in marks if line.row]
    values = [row.swept[setting] for row in rows]
    numeric = all(isinstance(value, int | float) for value in values)
    series: dict[str, list[tuple[Any, Line, Entry]]] = {}
    for row, value, mark in zip(rows, values, marks, strict=True):
        name = ", ".join([str(row.series), *(f"{key} {other}" for key, other in row.swept.items() if key != setting)])
        series.setdefault(name, []).append((value if numeric else shown_value(value), *mark))
    for number, (name, points) in enumerate(series.items()):
        x, lines, entries = zip(*(sorted(points, key=lambda point: point[0]) if numeric else points), strict=True)
        y, reduced = [entry.number for entry in entries], [line.reduced for line in lines]
        draw_marks(axes, x, y, reduced, linestyle="-", label=legend_label(name), **look(number))
        if bars := [(at, *entry.interval) for at, entry in zip(x, entries, strict=True) if entry.interval]:
            axes.vlines(*zip(*bars, strict=True), color=look(number)["color"])
    if numeric:
        if min(values) > 0 and max(values) > 20 * min(values):
            axes.set_xscale("log")
            axes.xaxis.set_minor_locator(NullLocator())
        ticks = sorted(set(values))
        ticks = ticks[:: -(-len(ticks) // MOST_TICKS)]
        axes.set_xticks(ticks, list(map(shown_value, ticks)))
    axes.set(xlabel=AXES.get(setting, setting), ylabel=MEASURES[marks[0][1].possible], title=textwrap.fill(title, 44))
