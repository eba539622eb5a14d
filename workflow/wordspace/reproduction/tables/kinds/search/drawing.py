"""The search for a combination: its choices on the test questions, and all pairs on the development ones."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from wordspace.drawing.canvas import GUIDE, Chart, look
from wordspace.reproduction.report.charts import Picture, heat_chart, table_picture
from wordspace.reproduction.report.notes import corpus_name, standard_notes, table_sheet
from wordspace.reproduction.report.sheet import Entry, Line, Listing, Sheet
from wordspace.reproduction.scores.stored import Scores
from wordspace.reproduction.tables.kinds.search import SearchTable
from wordspace.reproduction.verdicts.samples import questions_of

BALANCES = {"under half": 0.0, "half to three quarters": 0.5, "over three quarters": 0.75}  # where each starts


def sheet(scores: Scores[SearchTable]) -> Sheet:
    """Return the table, with a line for each choice and each rule of answering."""
    table, lines = scores.table, []
    found, questions = scores[table.results()[0]], questions_of(scores, table.analogies[0])
    test = questions.subsets["overall"]
    for choice, lengths in found["choices"].items():
        used = [f"{length:g} {row.label}" for row, length in zip(table.rows, lengths, strict=True) if length]
        for rule, outcomes in found["right"].items():
            right = questions.unpack(outcomes[choice])
            entries = [
                Entry("choice", choice, "Choice"),
                Entry("rule", rule, "Rule"),
                Entry("parts", ", ".join(used), "Lengths of the parts"),
                *(
                    Entry(name, right[asked].mean(), name.capitalize(), 3, ranked=True)
                    for name, asked in ({"development": ~test} | questions.subsets).items()
                ),
                Entry("corpus", corpus_name(scores)),
            ]
            lines.append(Line(entries))
    method = (
        f"Each part is centred. The choices were made by 3CosAdd on {(~test).sum():,} development questions, by "
        f"changing one length at a time from the best pair. The other columns are on {test.sum():,} test questions, "
        f"of which {questions.unpack(found['covered'])[test].mean():.3f} are covered; the rest are wrong."
    )
    return table_sheet(scores, lines, [*standard_notes(scores), method], "choice", "rule")


def exhibits(scores: Scores[SearchTable], sheet: Sheet) -> Iterator[Picture | Listing]:
    """Yield the CSV file and the two figures of all pairs of parts."""
    found, labels = scores[scores.table.results()[0]], [row.label for row in scores.table.rows]
    asked = (~questions_of(scores, scores.table.analogies[0]).subsets["overall"]).sum()
    counts = pd.DataFrame(found["pairs"])
    first, second = np.array(list(counts["parts"])).T
    singles = np.array(found["singles"])
    weaker, stronger = np.sort([singles[first], singles[second]], axis=0)
    pairs = pd.DataFrame(
        {
            "first": np.take(labels, first),
            "second": np.take(labels, second),
            "accuracy": counts["right"] / asked,
            "gain": (counts["right"] - stronger) / asked,
            "disagreement": (counts["either"] - counts["both"]) / counts["either"].clip(lower=1),
            "weaker_to_stronger": weaker / np.maximum(stronger, 1),
        }
    )
    yield Listing(f"{sheet.stem}.pairs", pairs)
    grid = np.diag(singles) / asked
    grid[first, second] = grid[second, first] = pairs["accuracy"]
    method = "Each pair is concatenated, and scored on the development questions. The diagonal is each part alone."
    yield table_picture(scores, sheet, ".pairs", "all pairs", heat_chart(100 * grid, labels, labels, 1), method)

    def draw_gains(axes: Axes) -> None:
        axes.axhline(0, **GUIDE)
        for number, own in pairs.groupby(np.digitize(pairs["weaker_to_stronger"], list(BALANCES.values())) - 1):
            label = f"The weaker has {list(BALANCES)[number]} of the stronger's"
            axes.plot(own["disagreement"], 100 * own["gain"], linestyle="", label=label, **look(number))
        axes.set(xlabel="Disagreement", ylabel="Gain over the better part, points")

    method = (
        "Each mark is a pair, on the development questions. Disagreement is the share that only one part gets right, "
        "of the questions that either does. The key compares the two parts' accuracies."
    )
    subject = "the gain of a pair against its disagreement"
    yield table_picture(scores, sheet, ".gains", subject, Chart([draw_gains]), method)
