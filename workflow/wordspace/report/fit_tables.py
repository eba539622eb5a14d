"""Norlund's Table 2: the fit of theta to similarity scores, beside its two controls."""

from typing import Any

from wordspace.report.notes import corpus_name, standard_notes
from wordspace.report.published import published
from wordspace.report.scores import Scores
from wordspace.report.table import Table

RUN_NAMES = {"fitted": "Fitted pairs", "held_out": "Held-out pairs", "shuffled": "Shuffled scores"}
MEASURES = {"error": "error", "spearman": "ρ"}


def fit_table(scores: Scores) -> Table:
    records, shown, coverage = [], [], []
    fits = [(row, data) for row in scores.rows for data in scores.table["similarity"]]
    theirs = published("simlex", scores.name)
    for row, data in fits:
        fit = scores.fit(row, data)
        prefix = f"{row['label']} on {scores.data_name(data)}: " if len(fits) > 1 else ""
        coverage.append(f"{prefix}{fit['covered']:,} of {fit['pairs']:,} pairs are covered.")
        for state, point in (("Initial (θ = 1)", 0), ("Optimised", -1)):
            record: dict[str, Any] = {"theta": prefix + state}
            cells = {"θ": prefix + state}
            for run, run_name in RUN_NAMES.items():
                for measure, symbol in MEASURES.items():
                    value = fit["runs"][run][measure][point]
                    record[measure if run == "fitted" else f"{run}_{measure}"] = value
                    cells[f"{run_name}: {symbol}"] = f"{value:.3f}"
                    if theirs and run == "fitted":
                        record[f"paper_{measure}"] = theirs[measure][point]
                        cells[f"Paper's {symbol}"] = f"{theirs[measure][point]:.2f}"
            records.append(record | {"coverage": fit["covered"] / fit["pairs"], "corpus": corpus_name(scores)})
            shown.append(cells)
    method = (
        "ρ is Spearman's correlation, and the error is the mean absolute one. As in the paper, the first columns score "
        f"the pairs that θ was fitted to. The controls score held-out pairs ({fit['settings']['folds']} folds), and "
        "repeat the fit with the scores shuffled, which shows what it reaches with nothing to learn."
    )
    return Table(scores.stem, scores.table["title"], records, shown, [*standard_notes(scores), *coverage, method])
