"""Context profiles: theta against window position, as in Norlund's Figure 1."""

from collections.abc import Mapping

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from wordspace.report.figures.charts import Axis, Panel, Plot, Point, Series, fitted_axis
from wordspace.report.figures.drawing import draw

COLUMNS = 4
MAX_PANELS = 48
PAPERS_ROWS: dict[tuple[str, ...], str] = {
    ("good", "reliable", "positive", "bad"): "Adjectives",
    ("the", "and", "of", "but"): "“Determiners”",
    ("tolkien", "show", "tv", "warfare"): "Nouns",
}


def positions(window: int) -> NDArray[np.int64]:
    return np.delete(np.arange(-window, window + 1), window)


def profile_chart(profiles: Mapping[str, NDArray | None], window: int) -> Plot:
    """A panel for each word, from its (run, position) weights. The line is their mean, and the band their range."""
    values = np.concatenate([[1], *(runs.ravel() for runs in profiles.values() if runs is not None)])
    y = fitted_axis("Weight θ", [values.min(), values.max()])
    ticks = {tick: f"{tick:+.0f}".replace("-", "−") for tick in np.linspace(-window, window, 5).round()}
    x = Axis("Position in the window", -window - 0.5, window + 0.5, ticks | {0.0: "0"})

    def panel(word: str, runs: NDArray | None) -> Panel:
        if runs is None:
            return Panel(x, y, [], word, message="Not in the corpus, or not in the task")
        points = [
            Point(position, own.mean(), (own.min(), own.max()))
            for position, own in zip(positions(window), runs.T, strict=True)
        ]
        sides = [Series("", side, joined=True, band=True) for side in (points[:window], points[window:])]
        return Panel(x, y, sides, word, guide=((x.low, x.high), (1, 1)))

    rows = [tuple(profiles)[start : start + COLUMNS] for start in range(0, len(profiles), COLUMNS)]
    labels = [PAPERS_ROWS[row] for row in rows] if all(row in PAPERS_ROWS for row in rows) else []
    return Plot([panel(*one) for one in profiles.items()], COLUMNS, labels)


def profile_figure(profiles: Mapping[str, NDArray | None], window: int, title: str) -> Figure:
    return draw(profile_chart(profiles, window), title)
