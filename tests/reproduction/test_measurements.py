"""What the jobs store for the verdicts, beside their scores."""

from collections import Counter

import numpy as np
import pytest
from conftest import topical_text
from workflows import loaded

import wordspace
from wordspace.models.ri import RandomIndexing
from wordspace.models.ri.training import position_matrices
from wordspace.reproduction.measurements import classification, scoring, theta_fit, theta_forms
from wordspace.reproduction.scores.gathering import _compact_theta
from wordspace.storage.packing import unpack_flags, unpack_numbers, unpack_theta
from wordspace.tasks.sentiment import experiment
from wordspace.tasks.sentiment.settings import Mlp
from wordspace.tasks.theta.settings import SimlexFit

RI = RandomIndexing(dim=40, window=2)
TEXTS, LABELS = topical_text(80, seed=5).split("\n"), np.array(["good", "bad"] * 40)


@pytest.fixture
def classify(corpus, tmp_path):
    (file := tmp_path / "reviews.tsv").write_text("".join(map("{}\t{}\n".format, LABELS, TEXTS)))

    def run(unit_length=True, epochs=20):
        settings = Mlp(rate=0.1, epochs=epochs).model_dump()
        return classification.run(file, "utf-8", "mlp", settings, RI, "theta", None, unit_length, 1, 1, corpus.path)

    return run


def test_a_run_keeps_its_share_of_positive_answers(classify):
    (run,) = classify(epochs=1)["runs"]
    test = np.random.default_rng(1).permutation(80)[:20]
    answers = unpack_flags(run["right"], 20) == (LABELS[test] == "good")
    assert run["positive"] == answers.mean()


def test_theta_is_kept_at_the_best_and_the_last_epoch_with_each_words_count(classify, corpus):
    result, word = classify(), corpus.vocabulary[0]
    (run,), theta = result["runs"], _compact_theta(result["theta"], [word])
    stopped = _compact_theta(classify(epochs=run["best_epoch"])["theta"], [word])
    assert run["best_epoch"] < run["epochs"] and stopped["last"] == theta["runs"] != theta["last"]
    assert unpack_theta(theta["last"], (4,)).tolist() != [1] * 4
    assert theta["counts"] == [Counter(" ".join(TEXTS).replace(".", "").split())[word]]


def test_without_unit_length_each_matrix_has_a_norm_of_1(classify, corpus, monkeypatch):
    tasks, run_cell = [], experiment.run_cell
    monkeypatch.setattr(experiment, "run_cell", lambda task, *rest: tasks.append(task) or run_cell(task, *rest))
    classify(unit_length=False, epochs=1)
    matrices = position_matrices(corpus, RI, np.array([corpus.vocabulary.index(word) for word in tasks[0].words]), 1)
    expected = matrices.sum(axis=1) / np.linalg.norm(matrices, axis=(1, 2))[:, None]
    assert tasks[0].embedding.vectors == pytest.approx(expected, abs=1e-3)


def test_rated_pairs_say_which_share_a_word(corpus, tmp_path):
    a, b, c, d = corpus.vocabulary[:4]
    (file := tmp_path / "pairs.txt").write_text(f"{a}\t{b}\t1\nunknown\t{a}\t2\n{b}\t{c}\t3\n{d}\t{a}\t4\n")
    wordspace.train("dvrs", corpus, dim=8).save(tmp_path / "vectors")
    scored = scoring.run([tmp_path / "vectors"], None, file, "similarity", "utf-8", 1)["pairs"]
    assert unpack_numbers(scored["words"]).tolist() == [0, 1, 2, 0, 1, 3, 4, 0]
    for job in (theta_fit, theta_forms):  # these keep only the covered pairs
        fit = job.run(corpus.path, file, "utf-8", RI, SimlexFit(epochs=2, folds=2), 1)
        assert unpack_numbers(fit["words"]).tolist() == [0, 1, 1, 2, 3, 0]


def test_more_corpora_sweeps_each_row_over_them():
    rows = loaded().studies["wiki2015"].tables["corpus-size"].rows[:3]
    assert [(row.series, row.swept["corpus"]) for row in rows] == [
        ("DVRS-300", key) for key in ("small", "medium", "large")
    ]
    assert [row.space.corpus.expected_words // 10**6 for row in rows] == [12, 70, 123]
