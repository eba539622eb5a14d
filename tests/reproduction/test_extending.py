"""A researcher adds a model, a measurement and a kind of table as one file each, and rows with their own options."""

import json
import os
import re
import shutil
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from conftest import snapshot, topical_text
from helpers import ROOT
from scipy import stats
from workflows import copy_of_the_workflow, snakemake

import wordspace

MODEL = '''
import numpy as np

from wordspace.cost import Cost
from wordspace.settings import Dim, Settings


class Letters(Settings):
    """The letter and the digit of a word, under noise."""

    dim: Dim = 14


SETTINGS = Letters


def cost(size, settings):
    return Cost(1, size.matrix(settings.dim), size.matrix(settings.dim))


def train(job, settings):
    parts = np.array([[mark in word for mark in "abcd0123456789"] for word in job.corpus.vocabulary], float)
    return (parts + np.random.default_rng(settings.seed).normal(0, 0.2, parts.shape))[:, : settings.dim]
'''
MEASUREMENT = """
from pathlib import Path

from wordspace.cost import Cost
from wordspace.reproduction.measurements import Result
from wordspace.reproduction.products.spaces import Stored


class Known(Result):
    space: Stored

    @property
    def key(self):
        return f"known/{self.corpus.key}/{self.space.name}/{self.data.key}"

    def needs(self):
        return {"spaces": [self.space]}

    def cost(self, study, threads):
        return Cost(1, 0)


def run(spaces: list[Path], data: Path):
    from wordspace.spaces.vectors import load_stored

    return {"known": len(set(data.read_text().split()) & set(load_stored(spaces[0])))}
"""
KIND = """
from wordspace.reproduction.measurements.known import Known
from wordspace.reproduction.tables.base import NamedData, Table


class KnownWords(Table):
    questions: NamedData

    def results(self):
        return [Known(corpus=row.corpus, space=row.space, data=self.questions) for row in self.rows]


TABLE = KnownWords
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
    },
}
UNDRAWN = STUDY | {"tables": {"known": {"kind": "known", "corpus": "one", "questions": "first", "rows": ["mine"]}}}


@pytest.fixture(scope="module")
def extended(tmp_path_factory):
    root = copy_of_the_workflow(tmp_path_factory.mktemp("extended"))
    (root / "workflow/wordspace/models/letters.py").write_text(MODEL)
    (root / "workflow/wordspace/reproduction/measurements/known.py").write_text(MEASUREMENT)
    (kind := root / "workflow/wordspace/reproduction/tables/kinds/known").mkdir()
    (kind / "__init__.py").write_text(KIND)
    (root / "workflow/studies/undrawn.yaml").write_text(json.dumps(UNDRAWN))
    (root / "workflow/studies/own.yaml").write_text(json.dumps(STUDY))
    for name, seed in (("one", 0), ("two", 1)):
        (root / f"{name}.txt").write_text(topical_text(120 + 40 * seed, seed))
    for name, (x, y) in (("first", "ab"), ("second", "cd")):
        (root / f"{name}.txt").write_text(
            "\n".join(f"{x}{i} {y}{i} {x}{j} {y}{j}" for i in range(10) for j in range(i))
        )
    return root, snakemake(root, {}, "own", "build/undrawn/scores/known.json", root=root)


def accuracy(root, vectors, questions="first"):
    scores = wordspace.evaluate(root / "build/own/vectors" / vectors, analogies=root / f"{questions}.txt")
    return scores["analogies"]["overall"]


def test_a_model_in_one_new_file_is_trained_and_scored_over_seeds(extended):
    root, printed = extended
    assert re.search(r"Expect about \d min on 2 cores", printed)
    found = [accuracy(root, f"one/mine{seed}") for seed in ("", "@seed=2", "@seed=3")]
    (row,) = pd.read_csv(root / "results/own/tables/seeds.csv").itertuples()
    expected = np.mean(found), *stats.ttest_1samp(found, 0).confidence_interval()
    assert (row.overall, row.overall_low, row.overall_high) == pytest.approx(expected, abs=1e-4)
    assert row.overall > 0.3 and row.seeds == 3


def test_a_measurement_in_one_new_file_needs_no_new_rule(extended):
    scores = json.loads((extended[0] / "build/undrawn/scores/known.json").read_bytes())
    assert scores["results"] == {"known/one/mine/first": {"known": 20}}  # a0 to a9, and b0 to b9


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
        {"studies": {"own": {"tables": {"seeds": {"title": "New"}}}}},
    )
    assert "writes to results/own-custom/" in snakemake(tmp_path, overrides, "own-seeds", root=root)
    assert snapshot(tmp_path / "results/own") == before
    assert "overrides: tables.seeds.title" in (tmp_path / "results/own-custom/README.md").read_text(encoding="utf-8")
    status = subprocess.run(
        [sys.executable, "-P", "-m", "wordspace", "status", tmp_path / "results/own-custom"],
        env=os.environ | {"PYTHONPATH": str(root / "workflow")},
        capture_output=True,
        text=True,
    )
    assert status.stdout.splitlines()[:2] == ["seeds: current", "rows: not current: it has not run"]
    snakemake(tmp_path, overrides | {"overwrite": True}, "own-seeds", root=root)
    assert "New" in (tmp_path / "results/own/tables/seeds.md").read_text(encoding="utf-8")
    assert not (ROOT / "results/own").exists()
