"""The fit of theta to similarity scores, beside its two controls."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import numpy as np
from matplotlib.axes import Axes

from wordspace.drawing.canvas import Chart, look
from wordspace.intervals import correlation_gap
from wordspace.reproduction.papers import published
from wordspace.reproduction.report.charts import Picture, table_picture
from wordspace.reproduction.report.notes import label_entry, origin_entries, standard_notes, table_sheet
from wordspace.reproduction.report.sheet import CORRELATION, Entry, Line, Sheet, measured, theirs
from wordspace.reproduction.scores.stored import Scores
from wordspace.reproduction.tables.kinds.scores.drawing import sampled
from wordspace.reproduction.tables.kinds.simlex import FIT_RUNS, START, FitTable
from wordspace.reproduction.verdicts.departures import reductions
from wordspace.reproduction.verdicts.samples import fit_pairs

RUN_NAMES = dict(zip(FIT_RUNS, ("Fitted pairs", "Held-out pairs", "Shuffled scores"), strict=True))
STATES = (("Initial (θ = 1)", START, 0), ("Optimised", "", -1))  # with the ending of its scores, and its epoch's place


def sheet(scores: Scores[FitTable]) -> Sheet:
    """Return the table, with a line before and a line after each fit."""
    table, paper, lines, coverage = scores.table, published(scores.name), [], []
    for row, data in product(table.rows, table.similarity):
        fit, reduced = scores[table.fit(row, data)], reductions(scores, row, [table.fit(row, data)])
        prefix = f"{row.label} on {data.name}: " if len(table.results()) > 1 else ""
        coverage.append(f"{prefix}{fit['covered']:,} of {fit['pairs']:,} pairs are covered.")
        for state, ending, epoch in STATES:
            entries = [label_entry("theta", "θ", prefix + state, reduced if epoch else "")]
            for run, name in RUN_NAMES.items():
                key, curves = "" if run == "fitted" else f"{run}_", fit["runs"][run]
                cosines, ratings, _, words = fit_pairs(fit, run + ending)  # these are rounded, and the curve is not
                found = replace(correlation_gap([(cosines, ratings)], words), value=curves["spearman"][epoch])
                printed = paper if paper and run == "fitted" else None
                error = printed.number(row.id, f"error{ending}") if printed else None
                number = printed.number(row.id, run + ending) if printed else None
                entries.append(Entry(f"{key}error", curves["error"][epoch], f"{name}: error", 3))
                entries += [theirs("error", "Paper's error", error, printed.decimals)] if printed else []
                more = {"score": run + ending, "published": number, "ranked": False}
                entries.append(measured(f"{key}spearman", f"{name}: ρ", found, CORRELATION, 3, **more))
                entries += [theirs("spearman", "Paper's ρ", number, printed.decimals)] if printed else []
            entries += [Entry("coverage", fit["covered"] / fit["pairs"]), *origin_entries(scores, row, reduced)]
            variant = f"{data.name}, {state}" if len(table.similarity) > 1 else state
            lines.append(Line(entries, row, variant, reduced=bool(reduced and epoch)))
    method = (
        f"ρ is Spearman's correlation, with its 95% interval over {sampled(fit)}, and the error is the mean absolute "
        "one. The first columns score the pairs that θ was fitted to. The controls score held-out pairs "
        f"({table.simlex.folds} folds), and repeat the fit with the scores shuffled, which shows what it reaches with "
        "nothing to learn."
    )
    return table_sheet(scores, lines, [*standard_notes(scores), *coverage, method], "theta")


def exhibits(scores: Scores[FitTable], sheet: Sheet) -> Iterator[Picture]:
    """Yield the figure of the first fit and its controls over the epochs."""
    table, (start, end, *_) = scores.table, sheet.lines
    fit = scores[table.results()[0]]
    last = fit["epochs"][-1]

    def draw(axes: Axes) -> None:
        for number, (run, name), dashes in zip((0, 2, 4), RUN_NAMES.items(), ("-", "--", "-."), strict=True):
            color = look(number)["color"]
            axes.plot(np.log1p(fit["epochs"]), fit["runs"][run]["spearman"], dashes, color=color, label=name)
        if (before := start.scores[0].published) is not None:
            label = "The paper's, fitted pairs" + (", after all its epochs" if end.reduced else "")
            ends = np.array([before, end.scores[0].published], float)
            axes.plot(np.log1p([0, last]), ends, linestyle="", label=label, **look(1))
        ticks = [0, *(10**power for power in range(len(str(last))))]
        axes.set_xticks(np.log1p(ticks), list(map(str, ticks)))
        axes.set(xlabel="Epoch (logarithmic)", ylabel="Spearman's ρ")

    method = f"{table.rows[0].label} on {table.similarity[0].name}. At epoch 0, θ is 1 everywhere."
    yield table_picture(scores, sheet, "", "the fit and its controls over the epochs", Chart([draw]), method)
