"""The scores of earlier releases open whole, show no private path, and are judged by `wordspace status`."""

import json
import re
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner
from conftest import snapshot
from helpers import ROOT
from hypothesis import given
from hypothesis import strategies as st
from workflows import copy_of_the_workflow, loaded, replace_in

from wordspace.cli.main import main
from wordspace.reproduction.jobs.status import status_of
from wordspace.reproduction.report.compare import numbers
from wordspace.reproduction.report.publish import publish
from wordspace.reproduction.scores.loading import load_scores, load_tables
from wordspace.reproduction.scores.private_paths import paths_in, public_names, without_paths
from wordspace.reproduction.studies.loading import Heading

SAMPLE = ROOT / "tests/format2/scores/beyond-recipe.json"


@pytest.mark.parametrize(
    ("sample", "printed"),
    [
        ("format1/scores/garten-table1", {0.0027, 0.0031, 0.0006, 0.0022, 0.0032, 0.0035, 0.0029, 0.0917}),
        ("format1/scores/norlund-table7", {69.4111, 73.2839, 66.973, 73.531}),
        ("format1/scores/beyond-recipe", {0.0181, 0.0021, 0.0314}),
        ("format1/scores/beyond-search", {0.0022, 0.0051, 0.0043, 0.0049}),
        ("format1/scores/norlund-table2", {0.0243, 0.9307, 0.0423, 0.9263}),
        ("format1/scores/beyond-theta", {0.0747, 0.0429, 0.0556}),
        ("format2/scores/beyond-recipe", {0.0138, 0.0304, 0.0082, 0.026, 0.1163, 61.8616}),
    ],
)
def test_old_scores_give_the_numbers_that_their_release_printed(sample, printed):
    scores = load_scores(ROOT / f"tests/{sample}.json")
    assert printed <= {value for _, value in numbers({scores.name: scores})}


def test_old_classifiers_keep_the_settings_that_they_ran_with():
    first, second = load_scores(ROOT / "tests/format1/scores/norlund-table7.json"), load_scores(SAMPLE)
    assert [(one.table.mlp.order, one.table.mlp.threshold) for one in (first, second)] == [
        ("shuffled", "sgd"),
        ("fixed", "sgd"),
    ]
    assert second.results["sentiment/small/recipe/sst.mlp.none.2"]["settings"]["threshold"] == "sgd"


def test_the_tracked_scores_of_wiki2015_open_whole():
    results = ROOT / "results/wiki2015"
    for name, scores in load_tables(results).items():
        stored = json.loads((results / f"scores/{name}.json").read_bytes())
        assert {result.key for result in scores.table.results()} == stored["results"].keys()
        assert len(scores.table.rows) == len(stored["table"]["rows"])


@pytest.mark.parametrize("sample", [SAMPLE, ROOT / "tests/format1/scores/garten-table1.json"], ids=["2", "1"])
def test_old_scores_are_drawn_without_their_absolute_paths(tmp_path, sample):
    text = sample.read_text().replace("build/data/", "/home/a-users-name/")
    (tmp_path / sample.name).write_text(text.replace('"stop_words": "none"', '"stop_words": "/home/a-users-name/stop"'))
    publish(tmp_path / "mine", [tmp_path / sample.name], Heading(name="mine", title="T", tables=(sample.stem,)))
    drawn = snapshot(tmp_path / "mine")
    assert [name for name in drawn if b"a-users-name" in drawn[name]] == [Path("scores", sample.name)]


@given(
    st.lists(st.lists(st.sampled_from(["a", "b c", "a.txt", "é"]), min_size=1, max_size=3), min_size=1, unique_by=tuple)
)
def test_different_paths_get_different_public_names(tails):
    paths = ["/".join(["/home/a-users-name", *tail]) for tail in tails] + ["/home/a-users-name", "../a-users-name/a"]
    public = without_paths({path: f"stop list {path}, dim 5" for path in paths}, public_names(paths))
    assert len(public) == len(paths) and "a-users-name" not in str(public)
    assert all(text == f"stop list {name}, dim 5" for name, text in public.items())


def test_a_corpus_that_no_job_of_the_table_reads_is_private_too():
    study = {
        "corpora": {"own": {"paths": ["/home/a-users-name/texts/"]}},
        "models": {"given": {"vectors": "given.vec"}},
        "tables": {"t": {"corpus": "own", "similarity": ["simlex"], "rows": ["given"]}},
    }
    table = loaded({"studies": {"mine": study}}).studies["mine"].tables["t"].model_dump(mode="json")
    assert without_paths(table, public_names(paths_in(table)))["corpus"]["paths"] == [".../texts"]


def test_status_of_a_clone_names_what_differs_and_fails(tmp_path):
    (results := tmp_path / "results/smoke/scores").mkdir(parents=True)
    for sample in (SAMPLE, ROOT / "tests/format1/scores/garten-table1.json"):
        (results / sample.name).write_bytes(sample.read_bytes())
    study = loaded().studies["smoke"].heading.model_dump()
    (results.parent / "provenance.json").write_text(json.dumps({"study": study, "files": []}))
    before = snapshot(tmp_path)
    run = CliRunner().invoke(main, ["status", str(results.parent)])
    printed = [line for line in run.output.splitlines()[:-1] if not line.startswith("Made with other versions")]
    lines = dict(line.split(": not current: ") for line in printed)
    assert run.exit_code == 1 and list(lines) == list(study["tables"])
    assert lines["garten-table1"].endswith("it has no record of the code that made it")
    assert lines["garten-table2"] == "it has not run"
    assert "the code of prepare, train" in lines["beyond-recipe"]
    assert snapshot(tmp_path) == before


def test_status_tells_changed_code_from_changed_settings_and_data(tmp_path):
    results = shutil.copytree(ROOT / "results/smoke", tmp_path / "results/smoke")
    for file in results.glob("scores/*.json"):
        file.write_text(re.sub(r'"code": "\w+"', '"code": "other"', file.read_text()))
    run = CliRunner().invoke(main, ["status", str(results)])
    assert run.exit_code == 3 and "not current" not in run.output
    assert re.match(
        r"garten-table1: same settings and data, but the code of prepare, .* since commit \w{7}", run.output
    )
    (tmp_path / "mine.yaml").write_text(f"sources: {{simlex: {{sha256: {'a' * 64}}}}}\ndefaults: {{seed: 5}}")
    run = CliRunner().invoke(main, ["status", str(results), "--configfile", str(tmp_path / "mine.yaml")])
    assert run.exit_code == 1
    assert "norlund-table2: not current: the data simlex has changed; the settings differ in seed" in run.output


def test_status_in_a_clone_reads_that_clones_config(tmp_path):
    results = shutil.copytree(ROOT / "results/smoke", copy_of_the_workflow(tmp_path) / "results/smoke")
    replace_in(tmp_path / "config.yaml", "dvrs: {dim: 300", "dvrs: {dim: 30")
    assert status_of(results).outdated["garten-table1"] == ["the settings differ in dim"]
