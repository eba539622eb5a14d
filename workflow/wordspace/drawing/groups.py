"""Groups' means with their intervals: periods along a line, and other groups one above the other."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from wordspace.errors import WordspaceError
from wordspace.storage.outputs import PathLike, replacing_file

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Means = list[dict[str, Any]]  # each has `group`, `mean`, `low` and `high`


def check_figure(path: PathLike | None) -> None:
    """Refuse a name that no figure can have, before the work starts."""
    if path and Path(path).suffix.lower() not in (".png", ".pdf", ".svg"):
        raise WordspaceError(f"{path}: a figure ends in .png, .pdf or .svg")


def draw_groups(panels: dict[str, Means], are_periods: bool, measure: str, path: Path) -> None:
    """Draw a panel for each title."""
    import matplotlib.style  # Most runs draw nothing.

    from wordspace.drawing.canvas import Chart, save
    from wordspace.drawing.fonts import any_weight, characters_by_family

    names = [mean["group"] for mean in next(iter(panels.values()))]
    style: Any = ["default", {"font.family": [*characters_by_family([*panels, *names, measure])]}]
    drawers = [partial(_panel, title, means, are_periods, measure) for title, means in panels.items()]
    chart = Chart(drawers, (5, 3.2 if are_periods else 1.2 + 0.25 * len(names)), columns=2)
    with replacing_file(path) as new, matplotlib.style.context(style), any_weight():
        save(chart, [new])


def _panel(title: str, means: Means, are_periods: bool, measure: str, axes: "Axes") -> None:
    from wordspace.drawing.canvas import look

    middle, low, high = np.array([[mean[key] for key in ("mean", "low", "high")] for mean in means], float).T
    names, margins = [mean["group"] for mean in means], [middle - low, high - middle]
    if are_periods:
        starts = [int(name[0] + name[1:].partition("-")[0]) for name in names]
        axes.errorbar(starts, middle, margins, linewidth=1, **look(0))
        axes.locator_params("x", integer=True)
        axes.set(xlabel="Start of the period", ylabel=measure)
    else:
        axes.errorbar(middle, range(len(names)), xerr=margins, linestyle="none", linewidth=1, **look(0))
        axes.set(
            yticks=range(len(names)),
            yticklabels=[name[:30] for name in names],
            ylim=(len(names) - 0.5, -0.5),
            xlabel=measure,
        )
    axes.set_title(title, wrap=True)
