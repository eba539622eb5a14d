"""The forms of theta on held-out pairs, each beside theta = 1."""

from collections.abc import Iterator

import pandas as pd

from wordspace.report.exhibits import Exhibit
from wordspace.report.figures.charts import CORRELATION, Range
from wordspace.report.figures.panels import sweep_pictures
from wordspace.report.notes import corpus_name, standard_notes
from wordspace.report.sheet import Sheet
from wordspace.report.statistics import Estimate, correlation_gap
from wordspace.study.rows import Row
from wordspace.study.scores import Scores
from wordspace.study.tables.theta import FormsTable
from wordspace.tasks.similarity import spearman


def sheet(scores: Scores[FormsTable]) -> Sheet:
    table, records, names = scores.table, [], []
    fits = [(row, data, scores[table.fit(row, data)]) for row in table.rows for data in table.similarity]
    level = 1 - 0.05 / sum(len(fit["forms"]) - 1 for _, _, fit in fits)
    for row, data, fit in fits:
        plain, targets = next(iter(fit["forms"].values())), fit["targets"]
        for form, cosines in fit["forms"].items():
            gain = correlation_gap((cosines, targets), (plain, targets))
            names.append(data.name)
            records.append(
                {"contexts": row.label, "data": data.key, "theta": form, "spearman": spearman(cosines, targets)}
                | {"gain": gain.value, "margin": gain.margin(level) if gain.error else 0.0}
                | {"coverage": len(targets) / fit["pairs"], "corpus": corpus_name(scores, [row])}
            )
    frame, three = pd.DataFrame(records), "{:.3f}".format
    # As the difference of the printed correlations, which a reader can check.
    printed, fit_of_row = frame["spearman"].map(three).astype(float), frame["contexts"] + " " + frame["data"]
    gains = printed - printed.groupby(fit_of_row).transform("first")
    shown = {
        "Contexts": frame["contexts"],
        "Pairs": names,
        "θ": frame["theta"],
        "Held-out ρ": frame["spearman"].map(three),
        "Gain over θ = 1": gains.map("{:+z.3f} ± ".format) + frame["margin"].map(three),
        "Coverage": frame["coverage"].map(three),
    }
    method = (
        f"Each pair is scored by the one of {table.simlex.folds} folds that held it out, though its words "
        "may be in fitted pairs. The bell is a Gaussian whose deviation is a third of the window. A shrunk θ loses "
        "that share of its distance from the shared θ after each epoch. The intervals are from a bootstrap over the "
        "pairs, and hold jointly at 95%."
    )
    notes = [*standard_notes(scores), method]
    keys, ranked = ("contexts", "data", "theta"), ("Held-out ρ",)
    return Sheet(
        scores.stem, table.title, frame, pd.DataFrame(shown), notes, 3, keys, ranked=ranked, groups=tuple(fit_of_row)
    )


def exhibits(scores: Scores[FormsTable]) -> Iterator[Exhibit]:
    def measures(row: Row) -> dict[str, tuple[Estimate, Range]]:
        fit = scores[scores.table.fit(row, scores.table.similarity[0])]
        return {
            f"{form}: ρ": (Estimate(spearman(cosines, fit["targets"]), 0), CORRELATION)
            for form, cosines in fit["forms"].items()
        }

    return sweep_pictures(scores, measures)
