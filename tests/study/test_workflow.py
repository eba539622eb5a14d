"""The workflow itself, on the worked example, in a folder with an awkward name."""

import csv
import json
import os
import re
import shutil
import signal

import pytest
import yaml
from helpers import ROOT
from server import serving
from workflows import copy_of_the_workflow, planned, replace_in, snakemake, start

from wordspace.kernels.code_hash import code_hash
from wordspace.study.config import built_in
from wordspace.study.merging import merge
from wordspace.study.record import commit, machine

AWKWARD = """-my "data" it's; $(touch ran) `touch ran`"""
TITLE = "<b>=$x_1$ & [a](b) | 100%</b>"


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run") / AWKWARD
    shutil.copytree(ROOT / "examples/kitchen", folder / AWKWARD)
    config = yaml.safe_load((ROOT / "examples/kitchen/study.yaml").read_text(encoding="utf-8"))
    study = config["studies"]["example"]
    study["corpora"]["recipes"] |= {"paths": [f"{AWKWARD}/recipes"], "name": TITLE}
    for entry, key in [
        *((entry, "path") for entry in study["data"].values()),
        (study["models"]["existing"], "vectors"),
    ]:
        entry[key] = entry[key].replace("examples/kitchen", AWKWARD)
    study["title"] = study["tables"]["words"]["title"] = TITLE
    study["tables"]["words"]["rows"][2]["label"] = "=1+1 {x}"
    with start(folder, config) as first:  # every test below also shows that a killed run can be finished
        next(line for line in first.stdout if "in the vocabulary" in line)
        os.killpg(first.pid, signal.SIGKILL)
    snakemake(folder, config)
    return folder, config


def test_the_example_runs_and_users_text_stays_text(finished):
    folder, _ = finished
    results = folder / "results/example"
    with open(results / "tables/words.csv", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert [(row["model"], row["size"]) for row in rows] == [("mine", "50"), ("existing", "3"), ("'=1+1 {x}", "53")]
    assert (rows[1]["overall"], rows[1]["pairs_coverage"]) == ("1.0", "0.875")
    assert (results / "tables/reviews.profiles.png").exists()
    assert "<b>" not in (results / "index.html").read_text(encoding="utf-8")
    assert r"\<b\>=\$x_1\$ \& \[a\](b) \| 100%" in (results / "README.md").read_text(encoding="utf-8")
    assert r"=\$x\_1\$ \& {[}a{]}(b) \textbar{} 100\%" in (results / "tables/words.tex").read_text(encoding="utf-8")
    assert not list(folder.parent.rglob("ran"))


def test_a_second_run_does_nothing_whatever_the_mirror(finished):
    folder, config = finished
    assert "Nothing to be done" in snakemake(folder, config | {"mirror": "elsewhere"})


def test_a_changed_setting_reruns_only_what_uses_it(finished):
    folder, config = finished
    changed = merge(config, {"studies": {"example": {"models": {"ri": {"window": 2}}}}})
    assert planned(folder, changed) == {
        "results/sentiment/recipes/ri/reviews.mlp.theta.2.json",
        "scores/reviews.json",
        "report/_all",
    }
    outputs = planned(folder, merge(config, {"studies": {"example": {"models": {"mine": {"dim": 20}}}}}))
    assert "vectors/recipes/mine" in outputs
    assert not {output for output in outputs if re.search("corpora|adopted|/existing/|/ri/", output)}


def test_names_and_titles_only_redraw(finished):
    names = {"title": "T", "corpora": {"recipes": {"name": "N"}}, "data": {"pairs": {"name": "P"}}}
    outputs = planned(finished[0], merge(finished[1], {"studies": {"example": names}}))
    assert outputs == {"scores/words.json", "scores/reviews.json", "report/_all"}


def test_a_comment_reruns_nothing_a_plot_retrains_nothing_and_a_model_does(finished, tmp_path):
    package = copy_of_the_workflow(tmp_path) / "workflow/wordspace"
    for file in [*package.rglob("*.py"), *package.rglob("*.yaml"), *tmp_path.glob("workflow/rules/*")]:
        file.write_text("# a comment\n" + file.read_text(encoding="utf-8"), encoding="utf-8")
    replace_in(package / "models/dvrs.py", "Give each word to one thread", "Another docstring")
    assert "Nothing to be done" in snakemake(*finished, "-n", root=tmp_path)
    for module, expected in [("report/tables/scores/plots.py", set()), ("models/dvrs.py", {"vectors/recipes/mine"})]:
        with open(package / module, "a") as file:
            file.write("EDITED = True\n")
        outputs = planned(*finished, root=tmp_path)
        assert "report/_all" in outputs
        assert {output for output in outputs if re.match("vectors|corpora|adopted|.*theta", output)} == expected


def test_provenance_gives_each_results_commit_code_settings_and_machine(finished):
    table = json.loads((finished[0] / "results/example/provenance.json").read_bytes())["tables"]["words"]
    result = table["results"]["analogies/recipes/concat+mine+existing/questions"]
    assert (result["commit"], result["machine"]) == (commit(), machine())
    assert result["code"] == code_hash("wordspace.cli.evaluate")
    assert result["settings"]["mine"]["dim"] == 50
    assert result["made_from"] == [
        "prepare/recipes",
        "train/recipes/mine",
        "adopt/existing",
        "combine/recipes/concat+mine+existing",
    ]
    training = table["jobs"]["train/recipes/mine"]
    assert training["code"] == code_hash("wordspace.cli.train", "wordspace.models.dvrs")
    assert 0 < training["peak_mb"] <= training["declared_mb"]


def test_snakemakes_own_report_has_the_caption(finished):
    snakemake(*finished, "--report", "report.html")
    page = (finished[0] / "report.html").read_text(encoding="utf-8")
    assert "a verdict on each claim" in page
    assert "System Message" not in page


def test_a_deleted_result_comes_back(finished):
    table = finished[0] / "results/example/tables/words.csv"
    content = table.read_bytes()
    table.unlink()
    snakemake(*finished)
    assert table.read_bytes() == content


def test_offline_the_default_study_names_every_missing_file_at_once(tmp_path):
    with serving(b"") as server:
        sources = {name: {"urls": [server.url("missing", "x.zip")]} for name in built_in(ROOT)["sources"]}
        output = snakemake(tmp_path, {"sources": sources}, fails=True)
    assert re.findall(r"^  (\S+) from http://127\S+ \(HTTP 404\)", output, re.MULTILINE) == [
        "SimLex-999.zip",
        "enwik8.zip",
        "enwik9.zip",
        "questions-words.txt",
        "rt-polaritydata.tar.gz",
        "trainDevTestTrees_PTB.zip",
    ]
    assert re.search("WORDSPACE_MIRROR.*`demo`", output) and "Traceback" not in output
    assert not (tmp_path / "results").exists()
    assert not [path for path in tmp_path.glob("build/data/[a-z]*/**/*") if path.is_file()]


def test_an_unknown_key_is_one_line(tmp_path):
    output = snakemake(tmp_path, {"mirorr": "x"}, fails=True)
    assert output.splitlines()[-1].startswith("Error: config: top level: unknown key 'mirorr'")
    assert "Traceback" not in output
