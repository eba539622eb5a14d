"""Plots of the tables: ours against the papers', accuracy by section and by cost, and the SimLex fit."""

from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from wordspace.report.fit_tables import RUN_NAMES
from wordspace.report.notes import standard_notes
from wordspace.report.published import SUBSETS, published
from wordspace.report.score_tables import scored_subsets
from wordspace.report.scores import Scores
from wordspace.report.statistics import mean_of_runs, share_of_questions
from wordspace.report.style import BLUE, GREEN, ORANGE, heat_map, new_figure


def _figure(scores: Scores, width: float, height: float, method: str) -> Figure:
    return new_figure(width, height, scores.table["title"], " ".join([method, *standard_notes(scores)]))


def _dot_panel(panel: Axes, labels: list[str], ours: list[Any], theirs: list[float | None], title: str) -> None:
    rows = np.arange(len(labels))
    values = [np.nan if estimate is None else estimate.value for estimate in ours]
    margins = [np.nan if estimate is None else estimate.margin(0.95) for estimate in ours]
    panel.errorbar(values, rows, xerr=np.nan_to_num(margins, posinf=0), fmt="o", color=BLUE, markersize=4, label="ours")
    if any(theirs):
        panel.plot(np.array(theirs, float), rows, "D", color=ORANGE, markerfacecolor="none", label="the paper's")
    panel.set(yticks=rows, yticklabels=labels, ylim=(len(labels) - 0.5, -0.5), title=title)
    panel.grid(axis="y", color="#eeeeee")


def accuracy_plot(scores: Scores) -> Figure:
    subsets, labels = scored_subsets(scores), [row["label"] for row in scores.rows]
    figure = _figure(scores, 11, 0.27 * len(labels) + 2.2, "Bars are 95% intervals over the questions.")
    panels = figure.subplots(1, len(subsets), sharex=True, sharey=True, squeeze=False)[0]
    for panel, subset in zip(panels, subsets, strict=True):
        ours = [share_of_questions(scores.outcomes(row)[scores.subsets[subset]]) for row in scores.rows]
        theirs = [(published("analogies", scores.name, label) or [None] * 3)[SUBSETS.index(subset)] for label in labels]
        _dot_panel(panel, labels, ours, theirs, subset)
        panel.set_xlabel("accuracy")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside right center")
    return figure


def section_plot(scores: Scores, records: list[dict[str, Any]]) -> Figure:
    sections = list(dict.fromkeys(record["section"] for record in records))
    grid = np.reshape([record["accuracy"] for record in records], (len(scores.rows), len(sections)))
    figure = _figure(scores, 11, 0.3 * len(scores.rows) + 3.2, "Accuracy in percent for each section of the analogies.")
    heat_map(figure.subplots(), grid, [row["label"] for row in scores.rows], sections, decimals=0, fontsize=8)
    return figure


def cost_plot(scores: Scores) -> Figure:
    figure = _figure(scores, 9, 5.2, "Time is the clock time of training, times its threads.")
    panel = figure.subplots()
    for row, marker in zip(scores.rows, cycle("osD^vP*X")):
        accuracy = scores.outcomes(row)[scores.subsets["overall"]].mean()
        panel.plot((scores.thread_seconds(row) or np.nan) / 60, accuracy, marker, markersize=8, label=row["label"])
    panel.update_datalim([(0, 0)])
    panel.autoscale_view()
    panel.set(xlabel="training, thread-minutes", ylabel="analogy accuracy", xlim=(0, None), ylim=(0, None))
    figure.legend(loc="outside right center")
    return figure


def fit_plot(scores: Scores) -> Figure:
    fit = scores.fit(scores.rows[0], scores.table["similarity"][0])
    figure = _figure(scores, 8, 4.8, "")
    panel = figure.subplots()
    for (run, name), colour, style in zip(RUN_NAMES.items(), (BLUE, GREEN, ORANGE), ("-", "--", "-."), strict=True):
        panel.plot(fit["epochs"], fit["runs"][run]["spearman"], style, color=colour, label=name)
    if theirs := published("simlex", scores.name, "spearman"):
        panel.plot(
            [0, fit["epochs"][-1]],
            theirs,
            "D",
            color="black",
            markerfacecolor="none",
            label="The paper's, fitted pairs",
        )
    panel.set_xscale("symlog", linthresh=1, linscale=0.4)
    panel.xaxis.set_major_formatter("{x:g}")
    panel.set(xlabel="epoch", ylabel="Spearman's ρ")
    panel.legend()
    return figure


def sentiment_plot(scores: Scores) -> Figure:
    labels = [row["label"] for row in scores.rows]
    cells = [
        (classifier, data)
        for classifier in scores.table["classifiers"]
        for data, entry in scores.table["data"].items()
        if entry
    ]
    figure = _figure(scores, 11, 0.3 * len(labels) + 2.5, "Bars are 95% intervals of the mean over the runs.")
    panels = figure.subplots(1, len(cells), sharey=True, squeeze=False)[0]
    for panel, (classifier, data) in zip(panels, cells, strict=True):
        ours = [
            mean_of_runs(runs) for row in scores.rows if (runs := scores.accuracies(row, classifier, data)) is not None
        ]
        theirs = [(published("sentiment", scores.name, classifier, label, data) or [None])[0] for label in labels]
        _dot_panel(panel, labels, ours, theirs, f"{classifier.upper()}, {scores.data_name(data)}")
        panel.set_xlabel("test accuracy, %")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside right center")
    return figure
