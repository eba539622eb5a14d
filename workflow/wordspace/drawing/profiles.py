"""Plot the weights that PAR-RI learns for the positions around each word."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from wordspace.drawing.canvas import GREY, GUIDE, Chart, limits, look
from wordspace.tasks.theta.settings import positions
from wordspace.validation import Frozen

PROFILE_COLUMNS = 4


class PaperProfiles(Frozen):
    """The points of a published figure, to draw behind ours."""

    source: str
    note: str = ""  # for the caption
    axis: tuple[float, float]
    positions: tuple[int, ...]
    theta: dict[str, tuple[float, ...]]

    def points(self, word: str) -> dict[int, float]:
        """Return a word's θ by position, which is empty if the figure lacks the word."""
        return dict(zip(self.positions, self.theta[word], strict=True)) if word in self.theta else {}


def profile_chart(
    profiles: Mapping[str, NDArray | None],
    window: int,
    row_titles: Sequence[str] = (),
    theirs: PaperProfiles | None = None,
) -> Chart:
    """Return a chart with a panel for each word. The line is the mean over the runs, and the band their range.

    `profiles` has each word's (run, position) weights, or None if it has none. `window` is the number of positions on
    each side, and `row_titles` label the rows of panels. A paper's profiles, `theirs`, stand behind ours on the paper's
    axis, which grows to hold every point.
    """
    ends = limits([1, *(end for runs in profiles.values() if runs is not None for end in (runs.min(), runs.max()))])
    if theirs:
        highest = limits([*theirs.axis, *(weight for word in profiles for weight in theirs.points(word).values())])[1]
        ends = min(ends[0], theirs.axis[0]), max(ends[1], highest)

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
            thin: dict[str, Any] = look(1) | {"markersize": 2.2, "linewidth": 0.9}
            axes.plot(*zip(*gapped, strict=True), label="The paper's", **thin)
        ours = {"color": look(0)["color"], "label": "Ours" if theirs else ""}
        for x, side in zip(np.split(positions(window), 2), np.split(runs, 2, axis=1), strict=True):
            axes.fill_between(x, side.min(axis=0), side.max(axis=0), color=look(0)["color"], alpha=0.2, linewidth=0)
            axes.plot(x, side.mean(axis=0), ".-", markersize=4, linewidth=1.2, **ours)

    panels = [partial(draw, word, runs) for word, runs in profiles.items()]
    return Chart(panels, (2.1, 1.9), PROFILE_COLUMNS, row_titles)
