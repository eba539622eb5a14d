"""The forms of theta on held-out pairs, each beside theta = 1."""

from wordspace.report.notes import corpus_name, standard_notes
from wordspace.report.scores import Scores
from wordspace.report.statistics import correlation_gap
from wordspace.report.table import Table
from wordspace.tasks.similarity import spearman


def theta_table(scores: Scores) -> Table:
    fits = [(row, data, scores.fit(row, data)) for row in scores.rows for data in scores.table["similarity"]]
    level = 1 - 0.05 / sum(len(fit["forms"]) - 1 for _, _, fit in fits)
    records, shown = [], []
    for row, data, fit in fits:
        plain, targets = next(iter(fit["forms"].values())), fit["targets"]
        for form, cosines in fit["forms"].items():
            rho, gain = spearman(cosines, targets), correlation_gap((cosines, targets), (plain, targets))
            margin = gain.margin(level) if gain.error else 0.0
            names = {"Contexts": row["label"], "Pairs": scores.data_name(data), "θ": form}
            numbers = {"spearman": rho, "gain": gain.value, "margin": margin, "coverage": len(targets) / fit["pairs"]}
            records.append(
                {"contexts": row["label"], "data": data, "theta": form, **numbers, "corpus": corpus_name(scores)}
            )
            cells = {"Held-out ρ": f"{rho:.3f}", "Gain over θ = 1": f"{gain.value:+.3f} ± {margin:.3f}"}
            shown.append(names | cells | {"Coverage": f"{numbers['coverage']:.3f}"})
    method = (
        f"Each pair is scored by the one of {fits[0][2]['settings']['folds']} folds that held it out, though its words "
        "may be in fitted pairs. The bell is a Gaussian whose deviation is a third of the window. A shrunk θ loses "
        "that share of its distance from the shared θ after each epoch. The intervals are from a bootstrap over the "
        "pairs, and hold jointly at 95%."
    )
    return Table(scores.stem, scores.table["title"], records, shown, [*standard_notes(scores), method], 3)
