"""What a researcher adds: a model and a kind of table as one file each, and rows with options of their own."""

import json
import shutil

import numpy as np
import pandas as pd
import pytest
from conftest import snapshot, topical_text
from helpers import ROOT
from scipy import stats
from workflows import copy_of_the_workflow, snakemake

import wordspace

MODEL = '''
from dataclasses import dataclass

import numpy as np

from wordspace.cost import Cost
from wordspace.settings import Settings, dimensions


@dataclass(frozen=True)
class Letters(Settings):
    """The letter and the digit of a word, under noise."""

    dim: int = dimensions(14)


SETTINGS = Letters


def cost(size, settings):
    return Cost(1, size.matrix(settings.dim), size.matrix(settings.dim))


def train(job, settings):
    parts = np.array([[mark in word for mark in "abcd0123456789"] for word in job.corpus.vocabulary], float)
    return (parts + np.random.default_rng(settings.seed).normal(0, 0.2, parts.shape))[:, : settings.dim]
'''
KIND = """
import pandas as pd

from wordspace.report.sheet import Sheet
from wordspace.study.measurements.scoring import Scoring
from wordspace.study.tables.base import NamedData, Table


class Widths(Table):
    questions: NamedData

    def results(self):
        return [Scoring(task="analogies", corpus=row.corpus, space=row.space, data=self.questions) for row in self.rows]


TABLE = Widths


def sheet(scores):
    frame = pd.DataFrame({"dim": [scores[result]["space"]["dim"] for result in scores.table.results()]})
    return Sheet(scores.stem, scores.table.title, frame, frame.astype(str))


def exhibits(scores):
    return []
"""
STUDY = {
    "tracked": "everything",
    "corpora": {"one": {"paths": ["one.txt"]}, "two": {"paths": ["two.txt"], "name": "the second"}},
    "data": {"first": {"path": "first.txt"}, "second": {"path": "second.txt"}},
    "models": {"mine": {"train": "letters"}},
    "tables": {
        "seeds": {"corpus": "one", "analogies": "first", "rows": [{"model": "mine", "seeds": 3}]},
        "rows": {
            "corpus": "one",
            "analogies": ["first", "second"],
            "rows": [
                {"model": "mine", "dim": [6, 14]},
                {"label": "elsewhere", "model": "mine", "corpus": "two"},
                {"label": "weighted", "concat": ["mine", "dvrs-300"], "weights": [1, 0]},
            ],
        },
        "widths": {"kind": "widths", "corpus": "one", "questions": "first", "rows": ["mine"]},
    },
}


@pytest.fixture(scope="module")
def extended(tmp_path_factory):
    root = copy_of_the_workflow(tmp_path_factory.mktemp("extended"))
    (root / "workflow/wordspace/models/letters.py").write_text(MODEL)
    (root / "workflow/wordspace/report/tables/widths.py").write_text(KIND)
    (root / "workflow/studies/own.yaml").write_text(json.dumps(STUDY))
    for name, seed in (("one", 0), ("two", 1)):
        (root / f"{name}.txt").write_text(topical_text(120 + 40 * seed, seed))
    for name, (x, y) in (("first", "ab"), ("second", "cd")):
        (root / f"{name}.txt").write_text(
            "\n".join(f"{x}{i} {y}{i} {x}{j} {y}{j}" for i in range(10) for j in range(i))
        )
    return root, snakemake(root, {}, "own", root=root)


def accuracy(root, vectors, questions="first"):
    scores = wordspace.evaluate(root / "build/own/vectors" / vectors, analogies=root / f"{questions}.txt")
    return scores["analogies"]["overall"]


def test_a_model_in_one_new_file_is_trained_and_scored_over_seeds(extended):
    root, printed = extended
    assert "Expect about 1 min on 2 cores" in printed
    found = [accuracy(root, f"one/mine{seed}") for seed in ("", "@seed=2", "@seed=3")]
    (row,) = pd.read_csv(root / "results/own/tables/seeds.csv").itertuples()
    expected = np.mean(found), *stats.ttest_1samp(found, 0).confidence_interval()
    assert (row.overall, row.overall_low, row.overall_high) == pytest.approx(expected, abs=1e-4)
    assert row.overall > 0.3 and row.seeds == 3


def test_a_kind_of_table_in_one_new_file_is_drawn(extended):
    assert (extended[0] / "results/own/tables/widths.csv").read_text() == "dim\n14\n"


def test_sweeps_corpora_weights_and_two_analogy_sets(extended):
    root, _ = extended
    table = pd.read_csv(root / "results/own/tables/rows.csv", index_col="model")
    spaces = {
        "mine, dim 6": "one/mine@dim=6",
        "mine, dim 14": "one/mine",
        "elsewhere": "two/mine",
        "weighted": "one/mine",
    }
    for questions in ("first", "second"):
        expected = {label: accuracy(root, space, questions) for label, space in spaces.items()}
        assert dict(table[f"{questions}_overall"]) == pytest.approx(expected, abs=1e-4)
    assert list(table["corpus"].str.startswith("the second, ")) == [False, False, True, False]
    assert (root / "results/own/tables/rows.sweep-dim.png").exists()


def test_overrides_spare_tracked_results_unless_told_otherwise(extended, tmp_path):
    root, _ = extended
    for name in ("build", ".snakemake", "results", "one.txt", "first.txt"):
        (shutil.copytree if (root / name).is_dir() else shutil.copy2)(root / name, tmp_path / name)
    before, overrides = (
        snapshot(tmp_path / "results/own"),
        {"studies": {"own": {"tables": {"widths": {"title": "New"}}}}},
    )
    assert "writes to results/own-custom/" in snakemake(tmp_path, overrides, "own-widths", root=root)
    assert snapshot(tmp_path / "results/own") == before
    assert "overrides: tables.widths.title" in (tmp_path / "results/own-custom/README.md").read_text(encoding="utf-8")
    snakemake(tmp_path, overrides | {"overwrite": True}, "own-widths", root=root)
    assert "New" in (tmp_path / "results/own/tables/widths.md").read_text(encoding="utf-8")
    assert not (ROOT / "results/own").exists()
