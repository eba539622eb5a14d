"""The charts that several kinds of table share. Those of scores are drawn from the table's own entries."""

import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import NullLocator
from numpy.typing import NDArray

from wordspace.report.figures.canvas import GREY, Chart, Picture, look
from wordspace.report.notes import standard_notes
from wordspace.report.paper_profiles import PaperProfiles
from wordspace.report.sheet import Entry, Line, Sheet
from wordspace.study.scores import Scores
from wordspace.verdicts.departures import shown_value
from wordspace.verdicts.rule import Comparison
from wordspace.verdicts.samples import positions

GUIDE: dict[str, Any] = {"color": GREY, "linewidth": 0.8, "linestyle": ":"}
LONGEST_LABEL, MOST_TICKS, PROFILE_COLUMNS = 56, 6, 4
Marks = Sequence[tuple[Line, Entry]]


def table_picture(scores: Scores, sheet: Sheet, suffix: str, subject: str, chart: Chart, method: str) -> Picture:
    corpus, *others = standard_notes(scores)
    return Picture(sheet.stem + suffix, f"{sheet.title}: {subject}", chart, f"{method} {corpus}", " ".join(others))


def limits(values: Iterable[float | None], possible: tuple[float, float] = (-np.inf, np.inf)) -> tuple[float, float]:
    """The ends of an axis that holds all the values, and reaches no further than is possible."""
    known = [value for value in values if value is not None]
    margin = 0.06 * (max(known) - min(known))
    margin = margin if margin > 1e-9 else 0.05 * max(abs(known[0]), 1)
    return max(min(known) - margin, possible[0]), min(max(known) + margin, possible[1])


def legend_label(text: str) -> str:
    return f" {text}"  # Matplotlib hides a label that starts with _


def draw_marks(axes: Axes, x: Sequence[Any], y: Sequence[Any], reduced: Sequence[bool], **style: Any) -> None:
    """Draw a series. The marks of reduced cells are hollow."""
    style.setdefault("linestyle", "")
    style.update(clip_on=False, in_layout=False)
    axes.plot(x, y, **style)
    if hollow := [point for *point, is_reduced in zip(x, y, reduced, strict=True) if is_reduced]:
        style |= {"linestyle": "", "markerfacecolor": "white", "label": ""}
        axes.plot(*zip(*hollow, strict=True), **style)
        style |= {"color": GREY, "marker": "o", "label": "Hollow: fewer epochs or runs than the paper's"}
        axes.plot([], [], **style)


def _label_rows(axes: Axes, labels: Sequence[str]) -> None:
    """Each label stands above its row, which leaves a narrow panel its whole width."""
    for row, label in enumerate(labels):
        short = textwrap.fill(label, LONGEST_LABEL, max_lines=1, placeholder="…")
        axes.text(0.01, row - 0.3, short, transform=axes.get_yaxis_transform(), in_layout=False)
    axes.set(yticks=[], ylim=(len(labels) - 0.6, -0.8))


def by_panel(lines: Iterable[Line], wanted: Callable[[Entry], bool] = bool) -> dict[str, Marks]:
    """The scores of some lines, with a panel for each column and variant."""
    panels: dict[str, list[tuple[Line, Entry]]] = {}
    for line in lines:
        for entry in filter(wanted, line.scores):
            panels.setdefault(", ".join(filter(None, [line.variant, entry.heading])), []).append((line, entry))
    return dict(panels)


def dot_chart(panels: Mapping[str, Marks], measure: str) -> Chart:
    """Each row's score and interval beside the paper's, in panels that share one axis."""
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


def effect_chart(panels: Mapping[str, Mapping[str, Sequence[Comparison | None]]]) -> Chart:
    """Each row has one difference under a claim's first and second reading, and the published one."""

    def draw(title: str, rows: Mapping[str, Sequence[Comparison | None]], axes: Axes) -> None:
        axes.vlines([0] * len(rows), np.arange(len(rows)) - 0.17, np.arange(len(rows)) + 0.3, color="k", linewidth=0.8)
        axes.hlines(range(len(rows)), 0, 1, transform=axes.get_yaxis_transform(), color="#e8e8e8", linewidth=0.8)
        for row, readings in enumerate(rows.values()):
            for second, one in enumerate(readings):
                # A cell that the readings share is drawn once.
                if one and one.ours and not (second and readings[0] and one.cells == readings[0].cells):
                    style, at = look(2 * second), row + 0.2 * second
                    axes.hlines(at, *one.ours.interval(), color=style["color"])
                    axes.plot(one.ours.value, at, linestyle="", label=("Ours", "Ours, second version")[second], **style)
            theirs = next(filter(None, readings)).theirs
            axes.plot(np.array([theirs], float), row, linestyle="", label="The paper's", **look(1))
        _label_rows(axes, list(rows))
        axes.locator_params("x", nbins=7, integer=True)
        axes.set(title=title, xlabel="Difference in accuracy, percentage points")
        axes.spines["left"].set_visible(False)

    return Chart([partial(draw, *one) for one in panels.items()], (4.0, 0.42 * max(map(len, panels.values())) + 0.8))


def heat_chart(percents: NDArray, rows: Sequence[str], columns: Sequence[str], decimals: int) -> Chart:
    """A grid of accuracies. Many columns are split among several panels."""
    top = max(float(percents.max()), 1)

    def draw(chosen: NDArray, axes: Axes) -> None:
        for row, values in enumerate(percents[:, chosen]):
            edges = np.arange(len(chosen) + 1) - 0.5, [row - 0.2, row + 0.3]
            axes.pcolormesh(*edges, values[None], cmap="Blues", vmin=0, vmax=top)
            for column, value in enumerate(values):
                style: dict[str, Any] = {"ha": "center", "va": "center", "fontsize": 8, "in_layout": False}
                axes.text(
                    column, row + 0.07, f"{value:.{decimals}f}", color="w" if value > 0.68 * top else "k", **style
                )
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
        suffix, method = f".sweep-{setting.replace(' ', '-')}", "Bars are the table's 95% intervals."
        yield table_picture(scores, sheet, suffix, f"by {setting}", chart, method)


def _draw_sweep(setting: str, title: str, marks: Marks, axes: Axes) -> None:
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
    axes.set(xlabel=setting, title=textwrap.fill(title, 44))


def profile_chart(
    profiles: Mapping[str, NDArray | None],
    window: int,
    row_titles: Sequence[str] = (),
    theirs: PaperProfiles | None = None,
) -> Chart:
    """A panel for each word, from its (run, position) weights. The line is their mean, and the band their range.

    A paper's profiles stand behind ours, on the paper's axis, which grows if ours need more room.
    """
    ends = limits([1, *(end for runs in profiles.values() if runs is not None for end in (runs.min(), runs.max()))])
    if theirs:
        ends = min(ends[0], theirs.axis[0]), max(ends[1], theirs.axis[1])

    def draw(word: str, runs: NDArray | None, axes: Axes) -> None:
        axes.set(title=word, ylim=ends, xlim=(-window - 0.5, window + 0.5), xlabel="Position", ylabel="Weight θ")
        axes.set_xticks(np.unique(np.linspace(-window, window, 5).round()))
        if runs is None:
            message = "Not in the corpus,\nor not in the task"
            axes.text(0.5, 0.5, message, ha="center", color=GREY, transform=axes.transAxes)
            return
        axes.axhline(1, **GUIDE)
        if points := theirs.points(word) if theirs else {}:
            gapped = sorted(({0: np.nan} | points).items())  # the word itself has no weight
            thin = look(1)
            thin.update(markersize=2.2, linewidth=0.9)
            axes.plot(*zip(*gapped, strict=True), label="The paper's", **thin)
        ours = {"color": look(0)["color"], "label": "Ours" if theirs else ""}
        for x, side in zip(np.split(positions(window), 2), np.split(runs, 2, axis=1), strict=True):
            axes.fill_between(x, side.min(axis=0), side.max(axis=0), color=look(0)["color"], alpha=0.2, linewidth=0)
            axes.plot(x, side.mean(axis=0), ".-", markersize=4, linewidth=1.2, **ours)

    return Chart([partial(draw, *one) for one in profiles.items()], (2.1, 1.9), PROFILE_COLUMNS, row_titles)
