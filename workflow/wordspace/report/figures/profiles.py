"""Context profiles: theta against window position, as in Norlund's Figure 1."""

from collections.abc import Mapping

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from wordspace.report.figures.style import BLUE, GREY, new_figure

COLUMNS = 4
MAX_PANELS = 48


def positions(window: int) -> NDArray[np.int64]:
    return np.delete(np.arange(-window, window + 1), window)


def profile_figure(profiles: Mapping[str, NDArray | None], window: int, title: str, footnote: str = "") -> Figure:
    """A panel for each word, from its (run, position) weights. The line is their mean, and the band their range."""
    columns, rows = min(COLUMNS, len(profiles)), -(-len(profiles) // COLUMNS)
    figure = new_figure(max(2.5 * columns, 5), 2 * rows + 1.1, title, footnote)
    panels = figure.subplots(rows, columns, sharex=True, sharey=True, squeeze=False)
    values = np.concatenate([[0.1, 1.9], *(runs.ravel() for runs in profiles.values() if runs is not None)])
    panels[0, 0].set(xlim=(-window - 0.5, window + 0.5), ylim=(values.min() - 0.1, values.max() + 0.1))
    panels[0, 0].set_xticks(np.unique(np.linspace(-window, window, 5).round()))
    for panel, (word, runs) in zip(panels.flat, profiles.items(), strict=False):
        panel.set_title(word)
        if runs is None:
            panel.text(
                0.5,
                0.5,
                "not in the corpus\nor not in the task",
                ha="center",
                va="center",
                color=GREY,
                transform=panel.transAxes,
            )
            continue
        panel.axhline(1, color=GREY, linewidth=0.6, linestyle=":")
        for side in (slice(None, window), slice(window, None)):
            panel.fill_between(
                positions(window)[side], runs.min(0)[side], runs.max(0)[side], color=BLUE, alpha=0.2, linewidth=0
            )
            panel.plot(positions(window)[side], runs.mean(0)[side], color=BLUE, marker="o", markersize=3)
    for panel in panels.flat[len(profiles) :]:
        panel.set_visible(False)
    for panel in panels[-1]:
        panel.set_xlabel("position in the window")
    for panel in panels[:, 0]:
        panel.set_ylabel("θ")
    return figure
