"""The workflow itself, on the worked example, in a folder with an awkward name."""

import copy
import csv
import os
import re
import shutil
import signal
import subprocess
import sys

import pytest
import yaml
from helpers import ROOT
from server import serving

from wordspace import WordspaceError
from wordspace.study.config import merge, resolve_studies
from wordspace.study.names import result_names

CONFIG = yaml.safe_load((ROOT / "config.yaml").read_text(encoding="utf-8"))
AWKWARD = """-my "data" it's; $(touch ran) `touch ran`"""
TITLE = "<b>=$x_1$ & [a](b) | 100%</b>"


def start(folder, config, *arguments, root=ROOT):
    (folder / "mine.yaml").write_text(yaml.safe_dump(config, sort_keys=False))
    command = [sys.executable, "-m", "snakemake", "-s", root / "Snakefile", *arguments, "--configfile", "mine.yaml"]
    environment = {name: value for name, value in os.environ.items() if name != "WORDSPACE_MIRROR"}
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    return subprocess.Popen([*command, "-c2"], cwd=folder, env=environment, start_new_session=True, **streams)


def snakemake(*arguments, fails=False, **options):
    process = start(*arguments, **options)
    output, _ = process.communicate()
    assert bool(process.returncode) == fails, output
    return output


def planned(*arguments, **options):
    outputs = re.findall(r"^ +output: build/example/([^\s,]+)", snakemake(*arguments, "-n", **options), re.MULTILINE)
    return set(outputs)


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


def test_a_changed_plot_retrains_nothing_and_a_changed_model_does(finished, tmp_path):
    for name in ("workflow", "envs", "profiles"):
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("Snakefile", "config.yaml"):
        shutil.copy(ROOT / name, tmp_path)
    for module, expected in [("report/plots.py", set()), ("models/dvrs.py", {"vectors/recipes/mine"})]:
        with open(tmp_path / "workflow/wordspace" / module, "a") as file:
            file.write("EDITED = True\n")
        outputs = planned(*finished, root=tmp_path)
        assert "report/_all" in outputs
        assert {output for output in outputs if re.match("vectors|corpora|adopted|.*theta", output)} == expected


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


def test_a_failed_download_stops_the_default_study(tmp_path):
    with serving(b"") as server:
        sources = {name: {"urls": [server.url("missing", "x.zip")]} for name in CONFIG["sources"]}
        output = snakemake(tmp_path, {"sources": sources}, fails=True)
    assert re.search(r"Error: cannot download \S+ from http://127\.0\.0\.1.*WORDSPACE_MIRROR", output)
    assert not (tmp_path / "results").exists()
    assert not [path for path in tmp_path.glob("build/data/[a-z]*/**/*") if path.is_file()]


def test_an_unknown_key_is_one_line(tmp_path):
    output = snakemake(tmp_path, {"mirorr": "x"}, fails=True)
    assert output.splitlines()[-1].startswith("Error: config: top level: unknown key 'mirorr'")
    assert "Traceback" not in output


def resolved(changes):
    return resolve_studies(merge(copy.deepcopy(CONFIG), changes), ROOT / "workflow/schemas/config.schema.yaml")


@pytest.mark.parametrize(
    ("study", "message"),
    [
        ({"setings": {}}, "unknown key 'setings'"),
        ({"settings": {"cnn": {"filter": 1}}}, "settings.cnn: unknown setting 'filter'"),
        ({"models": {"sg-300": {"dim": 0}}}, "models.sg-300: dim must be"),
        ({"models": {"a;b": {"train": "ri"}}}, "a name is part of file names"),
        ({"data": {"sst": {"path": "{a}"}}}, "braces"),
        ({"data": {"sst": {"source": "none"}}}, "unknown source 'none'"),
        ({"tables": {"garten-table1": {"corpus": "tiny"}}}, "unknown corpus 'tiny'"),
        ({"tables": {"garten-table1": {"rows": ["nothing"]}}}, "unknown model 'nothing'"),
        ({"tables": {"garten-table1": {"rows": [{"label": "x"}]}}}, "exactly one of"),
        ({"tables": {"norlund-table7": {"rows": [{"model": "sgns", "update": "theta"}]}}}, "Random Indexing"),
        ({"tables": {"norlund-table7": {"rows": [{"model": "rand", "runs": {"svm": 1}}]}}}, "unknown key 'svm'"),
        ({"tables": {"norlund-table7": {"rows": [{"model": "ri-2", "form": "bell"}]}}}, "needs `update: theta`"),
        ({"tables": {"norlund-table7": {"rows": [{"model": "ri-2", "form": "unseen"}]}}}, "needs `update: vectors`"),
        ({"tables": {"norlund-table7": {"rows": [{"model": "ri-2", "contexts": "sgns"}]}}}, "`contexts` needs"),
    ],
)
def test_config_mistakes_are_named(study, message):
    with pytest.raises(WordspaceError, match=message):
        resolved({"studies": {"smoke": study}})


def test_a_row_can_give_one_classifier_fewer_runs():
    rows = [{"model": "rand", "runs": {"cnn": 1}}, {"model": "sgns", "runs": 7}]
    table = resolved({"studies": {"smoke": {"tables": {"norlund-table7": {"rows": rows}}}}})["smoke"]["tables"][
        "norlund-table7"
    ]
    assert [name.split("/sst.")[1] for name in result_names(table) if "/sst." in name] == [
        "mlp.none.2",
        "mlp.none.7",
        "cnn.none.1",
        "cnn.none.7",
    ]


def test_studies_override_the_defaults_and_stand_ins_say_so():
    studies = resolved({"defaults": {"settings": {"word2vec": {"sample": "1e-5"}}}})
    assert studies["papers"]["models"]["sg-300"]["settings"]["sample"] == 1e-5
    assert studies["smoke"]["models"]["sg-300"]["settings"]["sample"] == 1e-3
    assert [len(studies["papers"]["tables"][f"garten-table{number}"]["rows"]) for number in (1, 2, 3)] == [10, 10, 16]
    assert all("stand-in" in corpus["name"] for corpus in studies["wiki2015"]["corpora"].values())
