"""A user's function is a model of a study, and a user can have the vectors behind any row."""

import json
import shutil
import sys
from contextlib import chdir

import numpy as np
import pandas as pd
import pytest
from conftest import topical_text
from helpers import ROOT
from workflows import loaded, planned, snakemake, swap_keeping_size_and_date

import wordspace
from wordspace.reproduction.jobs.status import status_of
from wordspace.reproduction.products import own_models

MARKS = 'MARKS = "abcd0123456789"\n'
MODELS = """
import importlib

import far
import numpy as np

from letters.marks import MARKS


def spelled(corpus, seed, noise, notes):
    parts = np.array([[mark in word for mark in MARKS] for word in corpus.vocabulary], float)
    parts *= importlib.import_module("near").FACTOR * far.ONE
    return parts + np.random.default_rng(seed).normal(0, noise, parts.shape)
"""


def config(folder):
    rows = [
        {"model": "mine", "seeds": 2},
        {"label": "noisy", "model": "mine", "noise": 9},
        {"label": "joined", "concat": ["mine", "chance"], "weights": [1, 0.5]},
        {"label": "either", "oracle": ["mine", "chance"]},
    ]
    mine = {"train": "letters.models:spelled", "noise": 0.2, "notes": {"kept in": [str(folder / "private.txt")]}}
    study = {
        "corpora": {"one": {"paths": ["one.txt"]}},
        "data": {"questions": {"path": "questions.txt"}},
        "models": {"mine": mine, "chance": {"train": "random", "dim": 6}},
        "tables": {"table": {"corpus": "one", "analogies": "questions", "rows": rows}},
    }
    return {"studies": {"example": study}}


@pytest.fixture(scope="module")
def ran(tmp_path_factory):
    """The package is installed, in that it is on the PYTHONPATH."""
    folder, installed = tmp_path_factory.mktemp("own"), tmp_path_factory.mktemp("installed")
    (installed / "letters").mkdir()
    for name, text in {"__init__": "", "marks": MARKS, "models": MODELS}.items():
        (installed / f"letters/{name}.py").write_text(text)
    (installed / "far.py").write_text("ONE = 1")
    (folder / "near.py").write_text("FACTOR = 1")
    (folder / "one.txt").write_text(topical_text(120))
    (folder / "questions.txt").write_text("\n".join(f"a{i} b{i} a{j} b{j}" for i in range(10) for j in range(i)))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(installed), prepend=":")
        patch.syspath_prepend(installed)
        snakemake(folder, config(folder))
        yield folder, installed


def expected(words, seed):
    parts = np.array([[mark in word for mark in "abcd0123456789"] for word in words], float)
    return parts + np.random.default_rng(seed).normal(0, 0.2, parts.shape)


def test_it_gets_the_corpus_the_seed_and_the_settings(ran, cli):
    folder, _ = ran
    words = wordspace.Corpus.load(folder / "build/example/corpora/one").vocabulary
    scores = [
        wordspace.evaluate(wordspace.Vectors(words, expected(words, seed)), analogies=folder / "questions.txt")
        for seed in (1, 2)
    ]
    table = pd.read_csv(folder / "results/example/tables/table.csv")
    assert table.overall[0] == pytest.approx(np.mean([one["analogies"]["overall"] for one in scores]), abs=1e-4)
    assert table.overall[1] < 0.2 < table.overall[0]
    assert "1 of 1 tables are current" in cli("status", folder / "results/example")


def test_no_private_path_is_published(ran):
    texts = [file.read_bytes() for file in (ran[0] / "results").rglob("*") if file.is_file()]
    assert any(b"letters.models:spelled" in text for text in texts)
    assert not any(str(ran[0].parent).encode() in text for text in texts)


def test_the_vectors_of_a_combination_are_those_that_were_scored(ran, cli):
    folder, _ = ran
    with chdir(folder):
        shutil.rmtree("build/example/vectors/one/chance")
        printed = cli("vectors", "example-table", "joined", "--configfile", "mine.yaml", "-o", "joined", "--json")
        joined, table = wordspace.load("joined"), pd.read_csv("results/example/tables/table.csv", index_col="model")
        score = wordspace.evaluate(joined, analogies="questions.txt")["analogies"]["overall"]
    assert json.loads(printed) == {"output": "joined", "words": len(joined), "dim": 20, "ngrams": False}
    assert score == pytest.approx(table.overall["joined"], abs=1e-4)
    assert np.linalg.norm(joined.matrix[:, 14:]) == pytest.approx(np.linalg.norm(joined.matrix[:, :14]) / 2, rel=1e-4)


def test_a_rows_second_seed(ran):
    with chdir(ran[0]):
        second = wordspace.row_vectors("example-table", "mine", configfile="mine.yaml", repeat=2)
        assert second.matrix == pytest.approx(expected(second.words, 2), abs=1e-6)


@pytest.mark.parametrize(
    ("table", "row", "repeat", "message"),
    [
        ("example", "mine", 1, "unknown table 'example'; choose from .*example-table"),
        ("example-table", "other", 1, "unknown row 'other'; choose from .*joined"),
        ("example-table", "mine", 3, "no repeat 3"),
        ("example-table", "mine", 0, "no repeat 0"),
        ("example-table", "oracle+mine+chance", 1, "no vectors of its own; it draws on mine and chance"),
    ],
)
def test_a_row_without_vectors_is_refused(ran, table, row, repeat, message):
    with chdir(ran[0]), pytest.raises(wordspace.WordspaceError, match=message):
        wordspace.row_vectors(table, row, configfile="mine.yaml", repeat=repeat)


@pytest.mark.parametrize(
    ("place", "file", "old", "new"),
    [(1, "letters/marks.py", "abcd", "dcba"), (1, "far.py", "1", "2"), (0, "near.py", "1", "2")],
)
def test_a_change_in_its_package_or_in_a_module_that_it_imports_trains_it_again(ran, place, file, old, new):
    folder, _ = ran
    assert not any(job.startswith("own/") for job in planned(folder, config(folder)))
    swap_keeping_size_and_date(ran[place] / file, old, new)
    try:
        jobs = planned(folder, config(folder))
        assert sum(job.startswith("own/") for job in jobs) == 3 and "pages" in jobs
        assert not any(job.startswith(("vectors/", "corpora/")) for job in jobs)
        assert status_of(folder / "results/example").outdated == {
            "table": ["the code of letters.models:spelled has changed"]
        }
    finally:
        swap_keeping_size_and_date(ran[place] / file, new, old)


@pytest.fixture
def train(corpus, tmp_path, monkeypatch):
    """Train with a module that lies in the working folder."""

    def run(source, function="model", **settings):
        (tmp_path / "beside.py").write_text(f"import gensim, numpy as np, wordspace\n{source}")
        assert own_models.code_files(f"beside:{function}") == ("beside.py",)
        own_models.train(tmp_path / "vectors", corpus.path, f"beside:{function}", {"seed": 1, **settings}, 1)
        return wordspace.load(tmp_path / "vectors")

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    yield run
    sys.modules.pop("beside", None)


def test_the_manuals_example(train, corpus):
    source = (ROOT / "docs/studies.md").read_text(encoding="utf-8").split("```python\n")[1].partition("```")[0]
    vectors = train(source, "skipgram", dim=8)
    assert vectors.dim == 8 and sorted(vectors) == sorted(corpus.vocabulary)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("", "has no attribute 'model'"),
        ("def model(corpus): pass", "cannot take the corpus and seed: .*unexpected keyword argument 'seed'"),
        ("def model(corpus, seed): pass", "returned NoneType; it must return Vectors"),
        ("def model(corpus, seed): return np.ones((3, 4))", r"returned the shape \(3, 4\); .* each of the 41 words"),
        ("def model(corpus, seed): return np.full((41, 4), np.nan)", "not all finite"),
    ],
)
def test_a_faulty_function_gets_one_clear_error(train, source, message):
    with pytest.raises(wordspace.WordspaceError, match=message):
        train(source)


@pytest.mark.parametrize(
    ("name", "message"), [("absent:model", "absent is neither installed nor in"), ("my.py:", "not of the form")]
)
def test_a_missing_module_stops_the_plan(tmp_path, name, message):
    overrides = config(tmp_path)
    overrides["studies"]["example"]["models"]["mine"]["train"] = name
    with pytest.raises(wordspace.WordspaceError, match=f"models.mine: .*{message}"):
        loaded(overrides)


def test_a_corpus_yields_its_paragraphs_each_time(tmp_path):
    texts = [["rare", "a", "b"], ["a", "b"] * 600]
    corpus = wordspace.Corpus.from_texts(texts, tmp_path / "corpus")
    assert list(corpus) == list(corpus) == [texts[0], texts[1][:1000], texts[1][1000:]]
