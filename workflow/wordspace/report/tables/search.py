"""The search for a combination: its choices on the test questions, and all pairs on the development ones."""

from collections.abc import Iterator
from typing import Annotated, Self

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from pydantic import Field, model_validator

from wordspace.report.exhibits import Exhibit, Listing
from wordspace.report.figures.panels import table_picture
from wordspace.report.figures.style import BLUE, GREY, heat_map, new_figure
from wordspace.report.notes import corpus_name, corpus_note, standard_notes
from wordspace.report.questions import Questions
from wordspace.report.scores import Scores
from wordspace.report.sheet import Sheet
from wordspace.study.products import Data
from wordspace.study.results import Search
from wordspace.study.spaces import Combined, models_of
from wordspace.study.tables import NamedData, Table, one_or_more


class SearchTable(Table):
    analogies: Annotated[tuple[NamedData, ...], Field(min_length=1, max_length=1), one_or_more]

    @model_validator(mode="after")
    def _can_be_searched(self) -> Self:
        if not self.analogies[0].development:
            raise ValueError("`kind: search` needs analogies with `development` questions")
        if len(self.rows) < 2 or any(isinstance(row.space, Combined) or row.corpus != self.corpus for row in self.rows):
            raise ValueError("a search takes two or more rows, each of one model on the table's corpus")
        return self

    def analogy_sets(self) -> tuple[Data, ...]:
        return self.analogies

    def results(self) -> list[Search]:
        parts = tuple(model for row in self.rows for model in models_of(row.space))
        return [Search(corpus=self.corpus, parts=parts, data=self.analogies[0], seed=self.seed)]


TABLE = SearchTable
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
    return Sheet(scores.stem, scores.table.title, frame, shown, notes, 3, ("choice", "rule"))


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
    subject = "all pairs, and their gain against their disagreement"
    yield table_picture(scores, ".pairs", subject, _pair_plot(scores, labels, grid, pairs))


def _pair_plot(scores: Searched, labels: list[str], grid: np.ndarray, pairs: pd.DataFrame) -> Figure:
    footnote = (
        "Development questions. The diagonal is each part alone. Disagreement is the share that only one part gets "
        f"right, of the questions that either does. {corpus_note(scores)}"
    )
    figure = new_figure(12, 5.8, "Every pair of spaces, concatenated", footnote)
    heat, scatter = figure.subplots(1, 2)
    heat_map(heat, grid, labels, labels, decimals=1, fontsize=9)
    heat.set_title("accuracy, %")
    scatter.axhline(0, color=GREY, linewidth=0.8)
    style = {"cmap": "Blues", "vmin": 0, "vmax": 1, "edgecolors": BLUE}
    dots = scatter.scatter(pairs["disagreement"], 100 * pairs["gain"], c=pairs["weaker_to_stronger"], **style)
    scatter.set(xlabel="disagreement", ylabel="gain over the better part, points")
    figure.colorbar(dots, label="the weaker part's accuracy over the stronger's")
    return figure
