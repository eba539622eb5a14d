"""The search for a combination: its choices on the test questions, and all pairs on the development ones."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from wordspace.report.exhibits import Exhibit, Listing
from wordspace.report.figures.charts import SHARE, Heat, Panel, Plot, Point, Series, fitted_axis
from wordspace.report.figures.panels import table_picture
from wordspace.report.notes import corpus_name, standard_notes
from wordspace.report.questions import Questions
from wordspace.report.sheet import Sheet
from wordspace.study.scores import Scores
from wordspace.study.tables.search import SearchTable

BALANCES = {"under half": 0.0, "half to three quarters": 0.5, "over three quarters": 0.75}  # where each starts


Searched = Scores[SearchTable]


def _questions(scores: Searched) -> Questions:
    return Questions(scores.questions[scores.table.analogies[0].key])


def sheet(scores: Searched) -> Sheet:
    found, questions, records = scores[scores.table.results()[0]], _questions(scores), []
    test = questions.subsets["overall"]
    subsets = {"development": ~test} | {subset: questions.subsets[subset] for subset in questions.scored}
    for choice, lengths in found["choices"].items():
        used = [f"{length:g} {row.label}" for row, length in zip(scores.table.rows, lengths, strict=True) if length]
        for rule, outcomes in found["right"].items():
            right = questions.unpack(outcomes[choice])
            shares = {name: right[chosen].mean() for name, chosen in subsets.items()}
            records.append({"choice": choice, "rule": rule, "parts": ", ".join(used), **shares})
    frame = pd.DataFrame(records)
    shown = frame.assign(**{name: frame[name].map("{:.3f}".format) for name in subsets})
    shown = shown.rename(columns=str.capitalize).rename(columns={"Parts": "Lengths of the parts"})
    method = (
        f"Each part is centred. The choices were made by 3CosAdd on {(~test).sum():,} development questions, by "
        f"changing one length at a time from the best pair. The other columns are on {test.sum():,} test questions, "
        f"of which {questions.unpack(found['covered'])[test].mean():.3f} are covered; the rest are wrong."
    )
    frame["corpus"] = corpus_name(scores)
    notes = [*standard_notes(scores), method]
    ranked = tuple(name.capitalize() for name in subsets)
    return Sheet(scores.stem, scores.table.title, frame, shown, notes, 3, ("choice", "rule"), ranked=ranked)


def exhibits(scores: Searched) -> Iterator[Exhibit]:
    found, labels = scores[scores.table.results()[0]], [row.label for row in scores.table.rows]
    asked = (~_questions(scores).subsets["overall"]).sum()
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
    grid = np.diag(singles) / asked
    grid[first, second] = grid[second, first] = pairs["accuracy"]
    yield Listing(f"{scores.stem}.pairs", pairs)
    heat = Heat(100 * grid, labels, labels, "One part", "The other part", decimals=1)
    method = "Each pair is concatenated, and scored on the development questions. The diagonal is each part alone."
    yield table_picture(scores, ".pairs", "all pairs", heat, method)
    method = (
        "Each mark is a pair, on the development questions. Disagreement is the share that only one part gets right, "
        "of the questions that either does. The key compares the two parts' accuracies."
    )
    yield table_picture(scores, ".gains", "the gain of a pair against its disagreement", _gain_plot(pairs), method)


def _gain_plot(pairs: pd.DataFrame) -> Plot:
    balance = np.digitize(pairs["weaker_to_stronger"], list(BALANCES.values())) - 1
    series = [
        Series(
            f"The weaker has {list(BALANCES)[look]} of the stronger's",
            [Point(one.disagreement, 100 * one.gain, name=f"{one.first}, {one.second}") for one in own.itertuples()],
            look,
        )
        for look, own in pairs.groupby(balance)
    ]
    x = fitted_axis("Disagreement", pairs["disagreement"], SHARE)
    y = fitted_axis("Gain over the better part, points", [0, *(100 * pairs["gain"])])
    return Plot([Panel(x, y, series, guide=((x.low, x.high), (0, 0)))])
