"""The report, drawn from the tracked scores of the smoke study."""

import csv
import functools
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from conftest import snapshot
from helpers import ROOT, kill_at
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from numpy.testing import assert_allclose

from wordspace.report.compare import changes
from wordspace.report.loading import load_tables
from wordspace.report.publish import publish
from wordspace.report.sheet import markdown_text
from wordspace.report.tables.scores import outcomes, questions_of, thread_seconds
from wordspace.study.config import Heading

SMOKE = ROOT / "results/smoke"
ROWS = {"garten/table1": 10, "garten/table2": 10, "garten/table3": 16, "norlund/table2": 2, "norlund/table7": 12}


def records(path):
    with open(path, encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_the_tracked_smoke_study_is_complete():
    assert {name: len(records(SMOKE / f"{name}.csv")) for name in ROWS} == ROWS
    assert all((SMOKE / f"norlund/table{number}.tex").exists() for number in range(1, 8))
    for path in SMOKE.rglob("*.csv"):
        assert not {cell for row in records(path) for cell in row.values()} & {"", "nan", "not run", "not in the paper"}


@pytest.fixture(scope="module")
def redrawn(tmp_path_factory):
    @functools.cache
    def redraw(study):
        folder = tmp_path_factory.mktemp(study)
        shutil.copytree(ROOT / "results" / study / "scores", folder / "scores")
        shutil.copy(ROOT / "results" / study / "provenance.json", folder)
        (folder / "notes.txt").write_text("mine")
        publish(folder)
        return folder

    return redraw


@pytest.mark.parametrize("study", ["smoke", "wiki2015"])
def test_the_scores_alone_rebuild_the_tables(study, redrawn):
    rebuilt, tracked = snapshot(redrawn(study)), snapshot(ROOT / "results" / study)
    untracked = {name.suffix for name in rebuilt.keys() - {*tracked, Path("notes.txt")}}
    assert untracked <= ({".png", ".pdf", ".html"} if study == "smoke" else set())
    assert rebuilt[Path("notes.txt")] == b"mine"
    assert not [name for name in tracked if name.suffix in (".csv", ".md", ".tex") and rebuilt[name] != tracked[name]]


def test_the_readme_repeats_tracked_rows():
    quotes = re.findall(r"<!-- from (\S+) -->\n(.*?)\n\n", (ROOT / "README.md").read_text(encoding="utf-8"), re.DOTALL)
    assert quotes
    for source, table in quotes:
        assert set(table.splitlines()) <= set((ROOT / source).read_text(encoding="utf-8").splitlines())


def test_a_blend_costs_its_parts_and_its_own_time():
    scores = load_tables(SMOKE)["beyond-recipe"]
    row = scores.table.rows[0]
    scores.made(row.space).update(blend_seconds=5, threads=2)
    for part, seconds in zip(row.space.parts, (10, 1, 0, 0), strict=True):
        scores.made(part).update(seconds=seconds, threads=4)
    assert thread_seconds(scores, row) == 54
    del scores.made(part)["seconds"]  # from a file
    assert thread_seconds(scores, row) is None


def test_an_oracle_is_right_where_either_part_is():
    scores = load_tables(SMOKE)["garten-table2"]
    data = scores.table.analogies[0]
    parts = [outcomes(scores, scores.table.row(label), data)[0] for label in ("DVRS-1024", "SG-300")]
    test = questions_of(scores, data).subsets["overall"]
    assert test.sum() == 15_646
    expected = (parts[0] | parts[1])[test].mean()
    assert float(records(SMOKE / "garten/table2.csv")[-1]["overall"]) == round(expected, 4) > parts[0].mean()


@pytest.fixture
def two_versions(tmp_path):
    """Published results of one table, and new scores for it in which one number differs."""
    study = {"name": "s", "title": "S", "about": "", "tables": ["norlund-table2"]}
    original = SMOKE / "scores/norlund-table2.json"
    publish(tmp_path / "results", [original], Heading(**study))
    scores = json.loads(original.read_bytes())
    next(iter(scores["results"].values()))["runs"]["fitted"]["spearman"][-1] = 0.999
    (tmp_path / original.name).write_text(json.dumps(scores))
    arguments = {"results": str(tmp_path / "results"), "scores": [str(tmp_path / original.name)], "heading": study}
    (tmp_path / "arguments.json").write_text(json.dumps(arguments))
    return tmp_path / "results", [
        "step",
        "wordspace.report.step",
        tmp_path / "arguments.json",
        "-o",
        tmp_path / "build/report",
    ]


@pytest.mark.parametrize(("event", "pattern"), [("open", "README.md"), ("os.rename", "scratch/results")])
def test_a_kill_while_publishing_never_leaves_a_mixture(two_versions, cli, event, pattern):
    results, command = two_versions
    old, tables = snapshot(results), load_tables(results)
    kill_at(event, pattern, 1, *command)
    assert snapshot(results) in (old, {})  # between two renames the old folder stands aside, and the rerun finds it
    assert "Optimised, spearman" in cli(*command)
    assert [change.new for change in changes(tables, load_tables(results))] == [0.999]
    assert snapshot(results).keys() == old.keys()


def test_a_reduced_cell_says_so_and_so_does_each_comparison_that_uses_it():
    rows = {row["model"]: row["reduced"] for row in records(SMOKE / "garten/table1.csv")}
    assert [rows[label] for label in ("DVRS-300", "SG-300", "Add DVRS-300, SG-300")] == ["no", *["3 of 15 epochs"] * 2]
    assert markdown_text("SG-300 [3 of 15 epochs]") in (SMOKE / "garten/table1.md").read_text(encoding="utf-8")
    assert records(SMOKE / "norlund/table7.csv")[0]["reduced"] == "10 of 100 MLP epochs, 2 of 10 runs"
    found = {row["comparison"]: row["reduced"] for row in records(SMOKE / "claims.csv")}
    assert found["Table 3: DVRS para − DVRS sent"] == "no"
    assert found["Table 3: SG sent win 10 − SG sent win 50"] == found["CNN on SST: SGNS − GloVe"] == "yes"


@given(st.text("ab1_*`[]()<>&;#|\\!~$-. ", max_size=15))
def test_any_text_stays_text_in_markdown(text):
    tokens = MarkdownIt().enable(["table", "strikethrough"]).parse(f"| x |\n| - |\n| {markdown_text(text)} |")
    cell = [token for token in tokens if token.type == "inline"][-1]
    assert {child.type for child in cell.children} <= {"text"}
    assert "".join(child.content for child in cell.children) == " ".join(text.split())


def test_the_page_draws_a_typed_words_profile(tmp_path, redrawn):
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not installed")
    typing = """<script type="module">
        const pause = () => new Promise((resolve) => setTimeout(resolve, 20));
        while (!document.querySelector("#profiles svg")) await pause();
        for (const word of ["<i>x", " Bad "]) {
            document.getElementById("word").value = word;
            document.getElementById("word").dispatchEvent(new Event("input"));
            document.title += document.querySelector("#profiles p")?.textContent ?? "";
        }</script>"""
    (page := tmp_path / "page.html").write_text(
        (redrawn("smoke") / "index.html").read_text(encoding="utf-8") + typing, encoding="utf-8"
    )
    flags = [
        "--headless",
        "--disable-gpu",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
    ]
    flags += ["--no-first-run", "--disable-quic", f"--user-data-dir={tmp_path}/profile", "--virtual-time-budget=20000"]
    flags += ["--no-sandbox"] * (os.geteuid() == 0 or "CI" in os.environ)  # Ubuntu's runners forbid the sandbox
    shown = subprocess.run(
        [chromium, *flags, "--dump-dom", page.as_uri()], capture_output=True, text=True, timeout=120
    ).stdout
    assert "“&lt;i&gt;x” is not in the corpus" in shown
    drawn = [float(value) for value in re.findall(r"<title>-?\d+: (-?[\d.]+)</title>", shown)]
    tracked = [float(row["theta"]) for row in records(SMOKE / "norlund/figure1.csv") if row["word"] == "bad"]
    assert_allclose(drawn, tracked, atol=1e-3)
