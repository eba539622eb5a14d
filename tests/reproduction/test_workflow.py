"""The workflow itself, on the worked example, in a folder with an awkward name."""

import csv
import hashlib
import json
import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from conftest import snapshot
from helpers import ROOT
from server import serving
from workflows import copy_of_the_workflow, planned, replace_in, snakemake, start, swap_keeping_size_and_date

from wordspace.kernels.code_hash import code_hash
from wordspace.reproduction.config.merging import merge
from wordspace.reproduction.jobs.publication import read_contents
from wordspace.reproduction.jobs.record import commit, machine
from wordspace.reproduction.jobs.status import status_of
from wordspace.reproduction.scores.loading import load_tables
from wordspace.reproduction.studies.loading import built_in

AWKWARD = """-my "data" it's; $(touch ran) `touch ran`"""
USER = "a-users-name"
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
    (private := folder.parent / USER).mkdir()
    (private / "stop.txt").write_text("the\nand\n")
    study["models"]["mine"]["stop_words"] = str(private / "stop.txt")
    study["models"]["existing"]["vectors"] = str(shutil.copy(folder / AWKWARD / "existing.vec", private))
    study["data"]["pairs"]["path"] = str(shutil.copy(folder / AWKWARD / "pairs.csv", private))
    study["corpora"]["recipes"]["paths"].append(str(shutil.copy(private / "stop.txt", private / "more.txt")))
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
    assert "<b>=$" not in (results / "index.html").read_text(encoding="utf-8")
    assert r"\<b\>=\$x_1\$ \& \[a\](b) \| 100%" in (results / "README.md").read_text(encoding="utf-8")
    assert r"=\$x\_1\$ \& {[}a{]}(b) \textbar{} 100\%" in (results / "tables/words.tex").read_text(encoding="utf-8")
    assert not list(folder.parent.rglob("ran"))


def test_a_second_run_does_nothing_whatever_the_mirror_the_threads_and_the_memory(finished):
    folder, config = finished
    others = ["--set-threads", "train=2", "measure=2", "--resources", "mem_mb=400"]
    assert "Nothing to be done" in snakemake(folder, config | {"mirror": "elsewhere"}, *others)


def test_a_changed_setting_reruns_only_what_uses_it(finished):
    folder, config = finished
    changed = merge(config, {"studies": {"example": {"models": {"ri": {"window": 2}}}}})
    assert planned(folder, changed) == {
        "results/tables/reviews.json",
        "scores/reviews.json",
        "pages",
    }
    outputs = planned(folder, merge(config, {"studies": {"example": {"models": {"mine": {"dim": 20}}}}}))
    assert "vectors/recipes/mine" in outputs
    assert not {output for output in outputs if re.search("corpora|adopted", output)}


def test_names_and_titles_only_redraw(finished):
    names = {"title": "T", "corpora": {"recipes": {"name": "N"}}, "data": {"pairs": {"name": "P"}}}
    outputs = planned(finished[0], merge(finished[1], {"studies": {"example": names}}))
    assert outputs == {"scores/words.json", "scores/reviews.json", "pages"}


def test_only_code_that_makes_a_result_reruns_its_job(finished, tmp_path):
    package = copy_of_the_workflow(tmp_path) / "workflow/wordspace"
    for file in [*package.rglob("*.py"), *package.rglob("*.yaml"), *tmp_path.glob("workflow/rules/*")]:
        file.write_text("# a comment\n" + file.read_text(encoding="utf-8"), encoding="utf-8")
    assert "Nothing to be done" in snakemake(*finished, "-n", root=tmp_path)
    for file in package.rglob("*.py"):
        source = file.read_text(encoding="utf-8").replace("return Cost(", "return Cost(1 + ")
        file.write_text(source.replace('Error(f"', 'Error(f"Alas, '), encoding="utf-8")
    for module in ("reproduction/report/pages.py", "models/dvrs/training.py"):
        with open(package / module, "a") as file:
            file.write("print(end='')\n")
    outputs = planned(*finished, root=tmp_path)
    assert "pages" in outputs
    assert {output for output in outputs if re.match("vectors|corpora|adopted", output)} == {"vectors/recipes/mine"}


def test_provenance_gives_each_results_commit_code_settings_and_machine(finished):
    table = json.loads((finished[0] / "results/example/provenance.json").read_bytes())["tables"]["words"]
    result = table["results"]["analogies/recipes/concat+mine+existing/questions"]
    assert (result["commit"], result["machine"]) == (commit(), machine())
    assert result["code"] == code_hash(
        *(f"wordspace.reproduction.measurements.{name}.run" for name in ("measuring", "scoring"))
    )
    assert result["settings"]["mine"]["dim"] == 50
    assert result["made_from"] == [
        "prepare/recipes",
        "train/recipes/mine",
        "adopt/existing",
    ]
    training = table["jobs"]["train/recipes/mine"]
    assert training["sha256"] == {".../stop.txt": hashlib.sha256(b"the\nand\n").hexdigest()}
    assert 0 < training["peak_mb"] <= training["declared_mb"]


def test_snakemakes_own_report_has_the_caption(finished):
    snakemake(*finished, "--report", "report.html")
    page = (finished[0] / "report.html").read_text(encoding="utf-8")
    assert "a verdict on each claim" in page
    assert "System Message" not in page


def test_no_absolute_path_is_published(finished):
    published = snapshot(finished[0] / "results")
    assert b".../pairs.csv" in published[Path("example/provenance.json")]
    assert not [name for name, content in published.items() if USER.encode() in content]


@pytest.fixture
def copy(finished, tmp_path):
    """This copy of the finished study may be changed, and so may the files outside it, which are put back."""
    private = finished[0].parent / USER
    before = snapshot(private)
    yield shutil.copytree(finished[0], tmp_path / "copy"), finished[1], private
    for name, content in before.items():
        (private / name).write_bytes(content)


def reasons(folder, *configfiles):
    return status_of(folder / "results/example", configfiles).outdated


def test_a_deleted_result_comes_back_and_touched_files_retrain_nothing(copy):
    folder, config, private = copy
    table = folder / "results/example/tables/words.csv"
    content = table.read_bytes()
    table.unlink()
    for file in [*(folder / AWKWARD).rglob("*"), *private.iterdir()]:
        file.touch()
    assert set(re.findall(r"rule (\w+):", snakemake(folder, config))) == {"publish", "all"}
    assert table.read_bytes() == content
    assert planned(folder, config) == set()


def test_each_kind_of_file_reruns_its_jobs_whatever_its_date_and_size(copy):
    folder, config, private = copy
    swap_keeping_size_and_date(private / "stop.txt", "and", "but")
    swap_keeping_size_and_date(private / "existing.vec", "0.1", "0.2")
    swap_keeping_size_and_date(folder / AWKWARD / "reviews.tsv", "fresh", "fried")
    shutil.rmtree(folder / ".snakemake")  # without this memory, Snakemake goes by dates alone
    outputs = planned(folder, config)
    assert {
        "vectors/recipes/mine",
        "adopted/existing",
        "results/tables/reviews.json",
    } < outputs
    assert "corpora/recipes" not in outputs
    assert reasons(folder) == {
        "words": ["the stop list of mine and the vector file existing have changed"],
        "reviews": ["the stop list of mine and the data reviews have changed"],
    }


def test_a_table_that_is_left_on_an_earlier_corpus_is_marked(copy, cli):
    folder, config, _ = copy
    recipes, results = folder / AWKWARD / "recipes", folder / "results/example"
    before = load_tables(results)
    (added := recipes / "older.txt").write_text("the bread is in the oven\n" * 9)
    os.utime(added, (0, 0))
    snakemake(folder, config, "example-words")
    after, corpus = load_tables(results), f"{AWKWARD}/recipes"
    assert after["words"].sha256[corpus] != after["reviews"].sha256[corpus] == before["reviews"].sha256[corpus]
    marked = {"reviews": ["the corpus recipes has changed"]}
    assert read_contents(results).outdated == marked
    for absent in (folder / AWKWARD, folder / "build"):  # as in a clone, where only the other table tells
        shutil.rmtree(absent)
    cli("report", results)
    assert read_contents(results).outdated == marked
    assert reasons(folder, folder / "mine.yaml") == {"words": [], **marked}


def test_a_copy_with_another_setting_is_remade_without_snakemakes_memory(copy):
    folder, config, _ = copy
    changed = merge(config, {"studies": {"example": {"models": {"mine": {"dim": 20}}}}})
    (folder / "mine.yaml").write_text(yaml.safe_dump(changed))
    assert reasons(folder)["words"] == ["the settings differ in dim"]
    shutil.rmtree(folder / ".snakemake")
    assert "corpora/recipes" not in planned(folder, changed)
    assert not planned(folder, config)  # a dry run leaves no trace
    snakemake(folder, changed)
    with open(folder / "results/example/tables/words.csv", encoding="utf-8") as file:
        assert [row["size"] for row in csv.DictReader(file)] == ["20", "3", "23"]


def test_vectors_that_are_deleted_to_free_the_disk_are_not_trained_again(copy):
    folder, config, _ = copy
    shutil.rmtree(folder / "build/example/vectors")
    assert not planned(folder, config)


def test_a_later_edit_to_the_code_alters_nothing_that_is_published(copy, tmp_path):
    results, root = copy[0] / "results/example", copy_of_the_workflow(tmp_path)
    before = snapshot(results)
    replace_in(root / "workflow/wordspace/models/dvrs/training.py", "LOOK_AHEAD", "AHEAD")

    def wordspace(command):
        environment = os.environ | {"PYTHONPATH": str(root / "workflow")}
        arguments = [sys.executable, "-Pm", "wordspace", command, results]
        return subprocess.run(arguments, cwd=root, env=environment, capture_output=True, text=True)

    assert wordspace("report").returncode == 0 and snapshot(results) == before
    assert "words: same settings and data, but the code of train has changed" in wordspace("status").stdout


def test_status_follows_the_config_that_ran_but_not_its_titles_and_labels(copy, cli):
    folder, config, _ = copy

    def after(changes, *named):
        (folder / "mine.yaml").write_text(yaml.safe_dump(merge(config, {"studies": {"example": changes}})))
        return reasons(folder, *named)

    words = config["studies"]["example"]["tables"]["words"]
    rows = [{"model": "mine", "label": "L"}, *words["rows"][1:]]
    names = {"corpora": {"recipes": {"name": "N"}}, "tables": {"words": {"title": "T", "rows": rows}}}
    assert after(names) == {"words": [], "reviews": []}
    assert cli("status", folder / "results/example").endswith("2 of 2 tables are current\n")
    assert after({"models": {"ri": {"window": 2}}}) == {"words": [], "reviews": ["the settings differ in window"]}
    assert after({"tables": {"words": {"rows": [*rows, "ri"]}, "more": words}}) == {
        "words": ["the settings differ in its rows or columns"],
        "reviews": [],
        "more": ["it has not run"],
    }
    (folder / "mine.yaml").write_text("studies: {example: {runs: many}}")
    assert "runs must be" in cli("status", folder / "results/example", fails=True)
    shutil.rmtree(folder / "build")
    assert after({"runs": 3}, folder / "mine.yaml")["reviews"]
    assert "--configfile" in cli("status", folder / "results/example", fails=True)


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
    assert {path.parts[-3] for path in tmp_path.glob("build/data/**/*") if path.is_file()} == {"stamps"}


def test_an_unknown_key_is_one_line(tmp_path):
    output = snakemake(tmp_path, {"mirorr": "x"}, fails=True)
    assert output.splitlines()[-1].startswith("Error: config: top level: unknown key 'mirorr'")
    assert "Traceback" not in output
