"""A study's own tables: held-out pairs, a downstream task, a string edit, pretrained and cut vectors, and claims."""

import hashlib
from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from helpers import ROOT
from workflows import loaded, snakemake

import wordspace
from wordspace import WordspaceError
from wordspace.data.analogies import is_development_pair
from wordspace.reproduction.jobs.plan import Plan
from wordspace.reproduction.scores.loading import load_tables
from wordspace.reproduction.tables.kinds.scores.drawing import sheet

SECTIONS = {
    "places": [(f"town{letter}", f"{letter * 3}land") for letter in "abcdefghij"],
    "gram-plural": [(f"{letter}at", f"{letter}ats") for letter in "bcfhmprstv"],
}
PAIRS = [pair for pairs in SECTIONS.values() for pair in pairs]
WORDS = [word for pair in PAIRS for word in pair]
KEPT = 25  # of the words, in the vectors that are cut short
PRETRAINED = "Big [pretrained]"


def question_file(path, keep):
    lines = []
    for section, pairs in SECTIONS.items():
        lines += [f": {section}", *(" ".join(one + other) for one, other in permutations(filter(keep, pairs), 2))]
    path.write_text("\n".join(lines))
    return path


def pair_file(path, keep):
    scored = enumerate(zip(WORDS, WORDS[3:], strict=False))
    path.write_text("\n".join(f"{a}\t{b}\t{score}" for score, (a, b) in scored if keep((a, b))))
    return path


def is_held_out(pair):
    return not is_development_pair(*pair)


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = tmp_path_factory.mktemp("side-by-side")
    reviews = ROOT / "examples/kitchen/reviews.tsv"
    (folder / "text.txt").write_text(" ".join(WORDS))
    question_file(folder / "questions.txt", bool), pair_file(folder / "pairs.tsv", bool)
    # Each pair has a direction of its own, and all share one offset. The noise leaves some questions wrong.
    matrix = np.c_[np.eye(len(PAIRS)).repeat(2, axis=0), np.arange(len(WORDS)) % 2]
    matrix = np.r_[matrix, np.eye(3, matrix.shape[1])]
    matrix += np.random.default_rng(0).normal(0, 0.2, matrix.shape)
    (folder / "mirror").mkdir()
    wordspace.Vectors([*WORDS, "the", "is", "and"], matrix).export(big := folder / "mirror/big.vec")
    wordspace.Vectors(WORDS[:KEPT], matrix[:KEPT]).export(folder / "cut.vec")
    rows = [
        {"label": "Chance", "model": "rand", "dim": 8},
        {"label": "Edit", "model": "rand", "dim": 8, "string_edit": True},
        {"label": "Big", "model": "big"},
    ]
    scored = {"analogies": "questions", "similarity": ["pairs"], "sentiment": "reviews", "held_out": True}
    study = {
        "runs": 2,
        "corpora": {"own": {"paths": ["text.txt", str(reviews)], "min_count": 1}},
        "data": {
            "questions": {"path": "questions.txt"},
            "pairs": {"path": "pairs.tsv"},
            "reviews": {"path": str(reviews)},
        },
        "models": {"big": {"source": "big", "pretrained_on": "all the web"}, "cut": {"vectors": "cut.vec"}},
        "tables": {
            "all": {"corpus": "own", "rows": rows, **scored},
            "cut": {"corpus": "own", "similarity": "pairs", "rows": [rows[2], "cut", rows[0]]},
        },
        "claims": {
            "better": {
                "statement": "Big wins",
                "table": "all",
                "compare": {"row": "big", "minus": "rand", "published": 50},
            },
            "worse": {"statement": "Chance wins", "table": "all", "compare": {"row": "rand", "minus": "big"}},
            "pairs": {"statement": "Cut wins", "table": "cut", "compare": {"row": "cut", "minus": "big"}},
        },
    }
    sources = {"big": {"file": big.name, "sha256": hashlib.sha256(big.read_bytes()).hexdigest()}}
    snakemake(folder, {"study": "own", "mirror": "mirror", "sources": sources, "studies": {"own": study}})
    return folder, pd.read_csv(folder / "results/own/tables/all.csv", index_col="model")


def test_held_out_scores_are_those_of_files_with_the_held_out_pairs_alone(finished, tmp_path):
    folder, table = finished
    files = question_file(tmp_path / "q.txt", is_held_out), pair_file(tmp_path / "p.tsv", is_held_out)
    expected = wordspace.evaluate(folder / "mirror/big.vec", analogies=files[0], similarity=files[1])
    row = table.loc[PRETRAINED]
    for subset in ("overall", "semantic", "syntactic", "questions"):
        assert row[f"held_out_{subset}"] == pytest.approx(expected["analogies"][subset], abs=1e-4)
    assert float(row["held_out_overall_low"]) < row["held_out_overall"] != row["overall"]
    assert float(row["pairs_held_out_spearman"]) == pytest.approx(expected["similarity"]["spearman"], abs=1e-4)


def test_a_string_edit_answers_what_it_can_and_leaves_the_rest_to_its_space(finished):
    _, table = finished
    assert table.loc["Edit", "syntactic"] == 1 > 5 * table.loc["Chance", "syntactic"]
    assert table.loc["Edit", "semantic"] == table.loc["Chance", "semantic"] > 0
    assert set(table.loc["Edit", ["pairs_spearman", "reviews_mean"]]) == {"not applicable"}


def test_the_downstream_column_is_the_mean_of_the_mlps_runs(finished):
    scores = load_tables(finished[0] / "results/own")["all"]
    for run, accuracy in zip(scores.results["sentiment/own/big/reviews.mlp.none.2"]["runs"], (0.6, 0.7), strict=True):
        run["test"] = accuracy
    row = sheet(scores).records.iloc[2]
    assert row["reviews_low"] < row["reviews_mean"] == pytest.approx(65)
    assert row["reviews_high"] > 70


def test_a_pretrained_row_names_its_text_and_is_never_the_best(finished):
    folder, table = finished
    assert table.loc[PRETRAINED, "corpus"] == "[pretrained] all the web"
    assert table["semantic"].idxmax() == PRETRAINED
    printed = sheet(load_tables(folder / "results/own")["all"])
    assert {line for line, _ in printed.best} == {1}


def test_no_row_gains_by_knowing_fewer_words(finished):
    folder, whole = finished
    table = pd.read_csv(folder / "results/own/tables/cut.csv", index_col="model")
    own_pairs = wordspace.evaluate(folder / "cut.vec", similarity=folder / "pairs.tsv")["similarity"]
    for label in (PRETRAINED, "cut"):
        assert table.loc[label, "pairs_spearman"] == pytest.approx(own_pairs["spearman"], abs=1e-4)
    assert abs(own_pairs["spearman"] - float(whole.loc[PRETRAINED, "pairs_spearman"])) > 0.01
    assert list(table["pairs_coverage"]) == pytest.approx([1, own_pairs["coverage"], 1], abs=1e-4)
    assert set(table["pairs_pairs"]) == {KEPT - 3}
    assert all(table["pairs_spearman_low"] < table["pairs_spearman"]) and all(table["pairs_spearman_high"] <= 1)


def test_a_studys_own_claims_get_verdicts_and_a_page(finished):
    folder, table = finished
    claims = pd.read_csv(folder / "results/own/claims.csv")
    assert list(claims["verdict"]) == ["holds", "fails", "cannot tell"]
    gap = 100 * (table.loc[PRETRAINED, "overall"] - table.loc["Chance", "overall"])
    assert list(claims["difference"]) == pytest.approx([gap, -gap, 0], abs=0.02)
    assert (folder / "results/own/index.html").read_text(encoding="utf-8").count('<details class="claim"') == 3


def smoke(tables, **models):
    return loaded({"studies": {"smoke": {"tables": tables, "models": models}}})


def test_a_sentiment_table_shares_its_cells():
    shared = {"corpus": "small", "rows": ["sgns"]}
    one = shared | {"analogies": "analogies", "sentiment": "sst"}
    other = shared | {"kind": "sentiment", "datasets": ["sst"], "classifiers": ["mlp"]}
    tables = smoke({"one": one, "other": other}).studies["smoke"].tables
    assert tables["other"].results()[0] in list(tables["one"].results())


def test_only_a_table_with_the_pretrained_row_needs_its_download():
    table = {"corpus": "small", "analogies": "analogies", "rows": ["big"]}
    plan = Plan(smoke({"own": table}, big={"source": "spacy-en-lg", "format": "spacy"}))
    gathered = {
        (name, job.key): one
        for name in plan.config.studies
        for job, one in plan.products(name).items()
        if one.rule == "gather"
    }
    needing = {key for key, one in gathered.items() if "spacy-en-lg" in str(one.reads())}
    assert {key for key in needing if key[0] not in ("wiki2015", "recipe")} == {("smoke", "own")}


@pytest.mark.parametrize(
    ("table", "model", "message"),
    [
        ({"rows": [{"oracle": ["sgns", "glove"], "string_edit": True}]}, {}, "falls back on one space"),
        ({"rows": [{"model": "sgns", "string_edit": True}], "analogies": []}, {}, "applies only to analogies"),
        ({"rows": [{"model": "sgns", "string_edit": True}], "kind": "search"}, {}, "`string_edit` does not apply"),
        ({"sentiment": "nothing"}, {}, "unknown data 'nothing'"),
        ({}, {"source": "nothing"}, "unknown source 'nothing'"),
        ({}, {"source": "men", "vectors": "file"}, "give one of"),
        ({}, {"train": "ri", "pretrained_on": "the web"}, "describe existing vectors"),
    ],
)
def test_mistakes_are_named(table, model, message):
    usual = {"corpus": "small", "analogies": "analogies", "similarity": ["simlex"], "rows": ["sgns"]}
    with pytest.raises(WordspaceError, match=message):
        smoke({"own": usual | table}, own=model or {"train": "ri"})
