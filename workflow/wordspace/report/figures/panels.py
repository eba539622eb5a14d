"""What the figures of several kinds of table share: their captions, and the plot of a score against a swept setting."""

from collections.abc import Callable, Iterator, Mapping
from math import log10
from typing import Any

from wordspace.report.departures import reductions, shown_value
from wordspace.report.exhibits import Picture
from wordspace.report.figures.charts import Axis, Chart, Panel, Plot, Point, Range, Series, bounds, fitted_axis
from wordspace.report.notes import standard_notes
from wordspace.report.statistics import Estimate
from wordspace.study.rows import Row
from wordspace.study.scores import Scores

COLUMNS, MOST_TICKS = 4, 6
Measures = Callable[[Row], Mapping[str, tuple[Estimate, Range]]]  # by name, each with the values that it can take


def table_picture(scores: Scores, suffix: str, subject: str, chart: Chart, method: str) -> Picture:
    corpus, *others = standard_notes(scores)
    title = f"{scores.table.title}: {subject}"
    return Picture(f"{scores.stem}{suffix}", title, chart, caption=f"{method} {corpus}", small_print=" ".join(others))


def sweep_pictures(scores: Scores, measures: Measures) -> Iterator[Picture]:
    """For each setting that a row sweeps first: a panel for each measure, and a line for each mix of the others."""
    swept = [row for row in scores.table.rows if row.swept]
    for setting in dict.fromkeys(next(iter(row.swept)) for row in swept):
        lines: dict[str, list[Row]] = {}
        for row in swept:
            first, *others = row.swept
            if first == setting:
                name = ", ".join([str(row.series), *(f"{key} {row.swept[key]}" for key in others)])
                lines.setdefault(name, []).append(row)
        chart = _sweep_plot(scores, setting, lines, measures)
        suffix = f".sweep-{setting.replace(' ', '-')}"
        yield table_picture(scores, suffix, f"by {setting}", chart, "Bars, where there are any, are 95% intervals.")


def _places(setting: str, values: list[Any]) -> tuple[Axis, dict[str, float]]:
    """The axis of a setting, and where each value lies on it, by its text."""
    if all(isinstance(value, int | float) for value in values):
        logarithmic = min(values) > 0 and max(values) > 20 * min(values)
        places = {shown_value(value): log10(value) if logarithmic else value for value in sorted(values)}
        title, step = f"{setting} (logarithmic)" if logarithmic else setting, -(-len(places) // MOST_TICKS)
    else:
        places = {text: place for place, text in enumerate(dict.fromkeys(map(shown_value, values)))}
        title, step = setting, 1
    ticks = {place: text for text, place in list(places.items())[::step]}
    return fitted_axis(title, places.values())._replace(ticks=ticks), places


def _sweep_plot(scores: Scores, setting: str, lines: dict[str, list[Row]], measures: Measures) -> Plot:
    x, places = _places(setting, [row.swept[setting] for rows in lines.values() for row in rows])
    points: dict[tuple[str, Range], dict[str, list[Point]]] = {}
    for name, rows in lines.items():
        for row in rows:
            place, reduced = places[shown_value(row.swept[setting])], bool(reductions(scores, row))
            for measure, (found, possible) in measures(row).items():
                point = Point(place, found.value, bounds(found, possible), reduced, row.label)
                points.setdefault((measure, possible), {}).setdefault(name, []).append(point)
    panels = []
    for (measure, possible), own in points.items():
        values = (value for line in own.values() for point in line for value in (point.y, *(point.span or ())))
        series = [
            Series(name, sorted(line, key=lambda point: point.x), list(lines).index(name), joined=True)
            for name, line in own.items()
        ]
        panels.append(Panel(x, fitted_axis(measure, values, possible), series))
    return Plot(panels, COLUMNS)
