"""`wordspace verify`, a paper outside the package, and one code for one folder, on a small study in a clone."""

import json
import os
import shutil
import subprocess
import sys

import pandas as pd
import pytest
import yaml
from conftest import snapshot
from helpers import ROOT
from workflows import copy_of_the_workflow, loaded, replace_in, snakemake

from wordspace import WordspaceError

PAPER = {
    "name": "Example",
    "citation": {
        "subject": "A test",
        "authors": "None",
        "year": 2020,
        "title": "T",
        "venue": "V",
        "pages": 1,
        "doi": "-",
    },
    "tables": {
        "example-table1": {
            "short_name": "Table 1",
            "corpus": "theirs",
            "decimals": 2,
            "columns": ["overall", "pairs", "other"],
            "rows": [{"models": ["small"], "numbers": [0.11, 0.37, 0.5]}],
        }
    },
    "settings": {"small": {"train": "dvrs"}},
}
STUDY = {
    "papers": "example",
    "tracked": "tables",
    "min_count": 1,
    "corpora": {"own": {"paths": "text.txt"}},
    "data": {"questions": {"path": "questions.txt"}, "pairs": {"path": "pairs.txt"}},
    "models": {"small": {"train": "dvrs", "dim": 20}, "wide": {"train": "dvrs", "dim": 30}},
    "tables": {
        "example-table1": {"corpus": "own", "analogies": "questions", "similarity": "pairs", "rows": ["small", "wide"]}
    },
    "cheap_rows": {"example-table1": ["small"]},
}


@pytest.fixture(scope="module")
def finished(tmp_path_factory, corpus):
    folder = copy_of_the_workflow(tmp_path_factory.mktemp("clone"))
    shutil.copy(corpus.path.parent / "text.txt", folder)
    (folder / "questions.txt").write_text("".join(f"a{n} b{n} a{n + 1} b{n + 1}\n" for n in range(9)))
    pairs = (f"a{n} {topic}{n + 1} {n + 9 * (topic == 'a')}\n" for n in range(9) for topic in "abc")
    (folder / "pairs.txt").write_text("".join(pairs))
    (folder / "example").mkdir()
    (folder / "example/paper.yaml").write_text(yaml.safe_dump(PAPER))
    assert "nothing in results/mine/ to compare" in snakemake(folder, {"studies": {"mine": STUDY}}, root=folder)
    return folder


@pytest.fixture
def clone(finished, tmp_path):
    return shutil.copytree(finished, tmp_path / "clone", ignore=shutil.ignore_patterns("build", ".snakemake"))


def run(clone, *arguments, code=None):
    command = [sys.executable, "-P", "-m", "wordspace", *arguments, "--configfile", "mine.yaml"]
    variables = os.environ | {"PYTHONPATH": str((code or clone) / "workflow")}
    done = subprocess.run(command, cwd=clone, env=variables, capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


def test_a_rename_passes_and_a_changed_kernel_fails(clone):
    kernel, before = clone / "workflow/wordspace/models/dvrs/training.py", snapshot(clone / "results")
    replace_in(kernel, "_to_length", "_factor_for")
    status, printed = run(clone, "verify", "mine")
    (line,) = [line for line in printed.splitlines() if "pairs ρ" in line]
    assert (status, line.split()[-3:]) == (0, ["0.37", "0.0005", "identical"]), printed
    assert " wide " not in printed and not list((clone / "build").glob("_verify*"))
    replace_in(kernel, "without_itself = splat(-shares[word])", "without_itself = splat(9)")
    status, printed = run(clone, "verify", "mine-example-table1", "wide")
    assert status == 1 and "DIFFERENT" in printed and snapshot(clone / "results") == before


def test_an_edited_file_is_named(clone):
    names = ["example/table1.csv", "example/table1.tex", "index.html"]
    for name in names:
        replace_in(clone / "results/mine" / name, "0.37", "0.73")
    status, printed = run(clone, "verify", "mine")
    assert status == 1 and printed.count("DIFFERENT") == 3 and all(f"{name}: DIFFERENT" in printed for name in names)


def test_a_page_that_is_not_tracked_may_be_missing(clone):
    (clone / "results/mine/index.html").unlink()
    assert run(clone, "verify", "mine")[0] == 0
    (clone / "results/mine/example/table1.csv").unlink()
    assert run(clone, "verify", "mine")[0] == 1


def test_a_whole_table_is_remade_and_a_misspelled_cheap_row_is_not_skipped(clone):
    status, printed = run(clone, "verify", "mine-example-table1")
    assert status == 0 and " small " in printed and " wide " in printed
    study = STUDY | {"cheap_rows": {"example-table1": ["small", "wode"]}}
    (clone / "mine.yaml").write_text(yaml.safe_dump({"studies": {"mine": study}}))
    status, printed = run(clone, "verify", "mine")
    assert status == 1 and "unknown row 'wode'" in printed


def test_another_installation_does_not_speak_for_an_edited_clone(clone):
    assert run(clone, "status", "results/mine", code=ROOT)[0] == 0
    replace_in(clone / "workflow/wordspace/models/dvrs/training.py", "splat(-shares[word])", "splat(9)")
    for command in (["status", "results/mine"], ["run"], ["verify", "mine"]):
        status, printed = run(clone, *command, code=ROOT)
        assert status == 1 and "differs from the installed wordspace" in printed


def test_status_names_a_library_of_another_version(clone):
    scores = json.loads((path := clone / "results/mine/scores/example-table1.json").read_text())
    assert "other versions" not in run(clone, "status", "results/mine")[1]
    next(iter(scores["jobs"].values()))["versions"]["icu"] = "1.0"
    path.write_text(json.dumps(scores))
    assert "icu 1.0 (now " in run(clone, "status", "results/mine")[1]


def test_a_further_papers_numbers_stand_beside_ours_and_are_drawn_again_without_its_folder(clone, cli):
    table, before = pd.read_csv(clone / "results/mine/example/table1.csv"), snapshot(clone / "results")
    assert table.filter(like="paper_").iloc[0].to_dict() == {"paper_overall": "0.11", "paper_pairs_spearman": "0.37"}
    assert "The paper also has other" in (clone / "results/mine/example/table1.md").read_text(encoding="utf-8")
    shutil.rmtree(clone / "example")
    cli("report", clone / "results/mine")
    assert snapshot(clone / "results") == before


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("absent", None, "has no paper.yaml"),
        ("other", json.dumps(PAPER), "must start with other-"),
        ("example", json.dumps(PAPER).replace(", 0.5]", "]"), "3 `numbers`"),
        ("example", json.dumps(PAPER | {"settings": {}}), "needs the model small"),
    ],
)
def test_a_faulty_paper_is_refused(tmp_path, name, text, message):
    if text:
        (tmp_path / name).mkdir()
        (tmp_path / name / "paper.yaml").write_text(text)
    with pytest.raises(WordspaceError, match=message):
        loaded({"studies": {"mine": STUDY | {"papers": str(tmp_path / name)}}}).studies["mine"]


def test_snakemakes_report_is_of_the_study_that_last_ran(finished):
    command = [sys.executable, "-m", "snakemake", "--report", "report.html"]
    subprocess.run(command, cwd=finished, check=True, capture_output=True)
    assert "build/mine/pages" in (finished / "report.html").read_text(encoding="utf-8")
