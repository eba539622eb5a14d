"""What a figure shows. `drawing.py` makes the files from it, and the page's template a form that fits any screen."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import inf, isfinite
from typing import ClassVar, NamedTuple

import numpy as np
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from wordspace.report.statistics import Estimate

Range = tuple[float, float]
ANY, SHARE, PERCENT, CORRELATION = (-inf, inf), (0.0, 1.0), (0.0, 100.0), (-1.0, 1.0)
TICKS, TICK_CHARACTERS = 5, 13  # as many as fit under a narrow panel
REDUCED = "fewer epochs or runs than the paper's"


class Axis(NamedTuple):
    """Always linear: a logarithmic one has logarithms for values, and says so in its ticks."""

    title: str
    low: float
    high: float
    ticks: Mapping[float, str]

    def share(self, value: float) -> float:
        return (value - self.low) / (self.high - self.low)


def fitted_axis(title: str, values: Iterable[float | None], possible: Range = ANY) -> Axis:
    """It holds all the values, and reaches no further than is possible."""
    known = [value for value in values if value is not None and isfinite(value)] or [0.0]
    margin = 0.06 * (max(known) - min(known))
    margin = margin if margin > 1e-9 else 0.05 * max(abs(known[0]), 1)
    low, high = max(min(known) - margin, possible[0]), min(max(known) + margin, possible[1])
    ticks = np.round(MaxNLocator(TICKS, steps=[1, 2, 5, 10], min_n_ticks=3).tick_values(low, high), 12)
    return Axis(title, low, high, {tick: f"{tick:zg}".replace("-", "−") for tick in ticks if low <= tick <= high})


def bounds(estimate: Estimate, possible: Range) -> Range | None:
    """The 95% interval, cut to what is possible. None if there is no spread to go by."""
    margin = estimate.margin(0.95)
    if not isfinite(margin):
        return None
    return max(estimate.value - margin, possible[0]), min(estimate.value + margin, possible[1])


class Point(NamedTuple):
    x: float
    y: float
    span: Range | None = None  # of y
    reduced: bool = False
    name: str = ""


@dataclass(frozen=True)
class Series:
    label: str
    points: Sequence[Point]
    look: int = 0  # numbers its colour and marker
    joined: bool = False
    marked: bool = True
    band: bool = False  # the spans are one band, and not bars


@dataclass(frozen=True)
class Panel:
    x: Axis
    y: Axis
    series: Sequence[Series]
    title: str = ""
    guide: tuple[Range, Range] | None = None  # a dotted line, by its two x and its two y
    message: str = ""  # in the place of data


@dataclass(frozen=True)
class Plot:
    kind: ClassVar = "plot"

    panels: Sequence[Panel]
    columns: int = 1
    row_labels: Sequence[str] = ()

    @property
    def key(self) -> list[Series]:
        return list({one.label: one for panel in self.panels for one in panel.series if one.label}.values())

    @property
    def has_reduced(self) -> bool:
        return any(point.reduced for panel in self.panels for one in panel.series for point in one.points)


class Dot(NamedTuple):
    value: float
    span: Range | None
    theirs: float | None = None
    reduced: bool = False


@dataclass(frozen=True)
class Dots:
    """Each row's score beside the paper's, in panels that share one axis."""

    kind: ClassVar = "dots"

    rows: Mapping[str, Mapping[str, Dot]]  # by the row's label, then by the panel's title
    measure: str
    possible: Range
    decimals: int

    @property
    def panels(self) -> list[str]:
        return list(next(iter(self.rows.values())))

    @property
    def dots(self) -> list[Dot]:
        return [dot for row in self.rows.values() for dot in row.values()]

    @cached_property
    def axis(self) -> Axis:
        values = (value for dot in self.dots for value in (dot.value, dot.theirs, *(dot.span or ())))
        axis = fitted_axis(self.measure, values, self.possible)
        crowded = len("".join(axis.ticks.values())) > TICK_CHARACTERS or len(axis.ticks) > TICKS
        return axis._replace(ticks=dict(list(axis.ticks.items())[:: 2 if crowded else 1]))

    @property
    def has_theirs(self) -> bool:
        return any(dot.theirs is not None for dot in self.dots)

    @property
    def has_reduced(self) -> bool:
        return any(dot.reduced for dot in self.dots)


@dataclass(frozen=True)
class Heat:
    kind: ClassVar = "heat"

    percents: NDArray = field(compare=False)
    rows: Sequence[str]
    columns: Sequence[str]
    row_title: str
    column_title: str
    decimals: int = 0
    measure: str = "Accuracy, %"

    @cached_property
    def scale(self) -> Axis:
        return fitted_axis(self.measure, [0, 1, float(np.nanmax(self.percents))], PERCENT)


Chart = Plot | Dots | Heat
