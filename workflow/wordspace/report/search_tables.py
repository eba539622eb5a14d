"""The search for a combination: its choices on the test questions, and all pairs on the development ones."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from wordspace.report.notes import corpus_name, corpus_note, standard_notes
from wordspace.report.score_tables import scored_subsets
from wordspace.report.scores import Scores
from wordspace.report.style import BLUE, GREY, heat_map, new_figure
from wordspace.report.table import Table
from wordspace.storage.packing import unpack_flags


def search_table(scores: Scores) -> Table:
    found, test, records, shown = scores.search(), scores.subsets["overall"], [], []
    for choice, lengths in found["choices"].items():
        parts = ", ".join(
            f"{length:g} {row['label']}" for row, length in zip(scores.rows, lengths, strict=True) if length
        )
        for rule, outcomes in found["right"].items():
            right = unpack_flags(outcomes[choice], len(test))
            shares = {"development": float(right[~test].mean())} | {
                subset: float(right[scores.subsets[subset]].mean()) for subset in scored_subsets(scores)
            }
            records.append({"choice": choice, "rule": rule, "parts": parts, **shares, "corpus": corpus_name(scores)})
            cells = {name.capitalize(): f"{share:.3f}" for name, share in shares.items()}
            shown.append({"Choice": choice, "Rule": rule, "Lengths of the parts": parts, **cells})
    method = (
        f"Each part is centred. The choices were made by 3CosAdd on {(~test).sum():,} development questions, by "
        f"changing one length at a time from the best pair. The other columns are on {test.sum():,} test questions, "
        f"of which {unpack_flags(found['covered'], len(test))[test].mean():.3f} are covered; the rest are wrong."
    )
    return Table(scores.stem, scores.table["title"], records, shown, [*standard_notes(scores), method], 3, 2)


def pair_records(scores: Scores) -> list[dict[str, Any]]:
    found, questions = scores.search(), int((~scores.subsets["overall"]).sum())
    return [
        dict(zip(("first", "second"), (scores.rows[part]["label"] for part in pair["parts"]), strict=True))
        | {
            "accuracy": pair["right"] / questions,
            "gain": (pair["right"] - max(found["singles"][part] for part in pair["parts"])) / questions,
            "disagreement": (pair["either"] - pair["both"]) / max(pair["either"], 1),
            "weaker_to_stronger": min(counts := [found["singles"][part] for part in pair["parts"]]) / max(*counts, 1),
        }
        for pair in found["pairs"]
    ]


def pair_plot(scores: Scores) -> Figure:
    found, records, labels = scores.search(), pair_records(scores), [row["label"] for row in scores.rows]
    grid = np.diag(found["singles"]) / (~scores.subsets["overall"]).sum()
    for pair, record in zip(found["pairs"], records, strict=True):
        grid[tuple(pair["parts"])] = grid[tuple(reversed(pair["parts"]))] = record["accuracy"]
    footnote = (
        "Development questions. The diagonal is each part alone. Disagreement is the share that only one part gets "
        f"right, of the questions that either does. {corpus_note(scores)}"
    )
    figure = new_figure(12, 5.8, "Every pair of spaces, concatenated", footnote)
    heat, scatter = figure.subplots(1, 2)
    heat_map(heat, grid, labels, labels, decimals=1, fontsize=9)
    heat.set_title("accuracy, %")
    x, gain, balance = ([record[key] for record in records] for key in ("disagreement", "gain", "weaker_to_stronger"))
    scatter.axhline(0, color=GREY, linewidth=0.8)
    dots = scatter.scatter(x, 100 * np.array(gain), c=balance, cmap="Blues", vmin=0, vmax=1, edgecolors=BLUE)
    scatter.set(xlabel="disagreement", ylabel="gain over the better part, points")
    figure.colorbar(dots, label="the weaker part's accuracy over the stronger's")
    return figure
