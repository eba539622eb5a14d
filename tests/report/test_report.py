"""The report, drawn from the tracked scores of the smoke study."""

import csv
import json
import re
from pathlib import Path

import pytest
from conftest import snapshot
from helpers import ROOT, kill_at

from studies import redrawn
from wordspace.report.compare import changes
from wordspace.report.markdown import markdown_text
from wordspace.report.publish import publish
from wordspace.report.tables.scores import outcomes, questions_of, thread_seconds
from wordspace.study.config import Heading
from wordspace.study.loading import load_tables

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


@pytest.mark.parametrize("study", ["smoke", "wiki2015"])
def test_the_scores_alone_rebuild_the_tables(study, tmp_path_factory):
    rebuilt, tracked = snapshot(redrawn(study, tmp_path_factory)), snapshot(ROOT / "results" / study)
    untracked = {name.suffix for name in rebuilt.keys() - {*tracked, Path("notes.txt")}}
    assert untracked <= ({".png", ".pdf", ".html"} if study == "smoke" else set())
    assert rebuilt[Path("notes.txt")] == b"mine"
    assert not [name for name in tracked if name.suffix in (".csv", ".md", ".tex") and rebuilt[name] != tracked[name]]


def lines_without_links(text):
    """A link's address depends on the file that it stands in."""
    return set(re.sub(r'<a id="[^"]*"></a>|(?<!\\)\[|\]\([^)]*\)', "", text).splitlines())


def test_the_readme_repeats_tracked_rows():
    quotes = re.findall(r"<!-- from (\S+) -->\n(.*?)\n\n", (ROOT / "README.md").read_text(encoding="utf-8"), re.DOTALL)
    assert quotes
    for source, table in quotes:
        assert lines_without_links(table) <= lines_without_links((ROOT / source).read_text(encoding="utf-8"))


def test_a_blend_costs_its_parts_and_its_own_time():
    scores = load_tables(SMOKE)["beyond-recipe"]
    row = scores.table.rows[0]
    scores.made(row.space).update(blend_seconds=5, threads=2)
    for part, seconds in zip(row.space.parts, (10, 1, 0), strict=True):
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


def test_a_table_that_leaves_the_study_leaves_no_file_and_no_mention(tmp_path):
    results, names = tmp_path / "results", ("norlund-table2", "beyond-recipe")
    publish(results, [SMOKE / f"scores/{name}.json" for name in names], Heading(name="s", title="S", tables=names))
    assert (results / "beyond/recipe.md").exists()
    publish(results, [], Heading(name="s", title="S", tables=names[:1]))
    left = snapshot(results)
    assert Path("norlund/table2.md") in left and not (results / "beyond").exists()
    assert not [name for name, content in left.items() if "recipe" in name.name or b"beyond-recipe" in content]


def test_a_reduced_cell_says_so_and_so_does_each_comparison_that_uses_it():
    rows = {row["model"]: row["reduced"] for row in records(SMOKE / "garten/table1.csv")}
    assert [rows[label] for label in ("DVRS-300", "SG-300", "Add DVRS-300, SG-300")] == ["no", *["3 of 15 epochs"] * 2]
    assert markdown_text("SG-300 [3 of 15 epochs]") in (SMOKE / "garten/table1.md").read_text(encoding="utf-8")
    assert records(SMOKE / "norlund/table7.csv")[0]["reduced"] == "10 of 100 MLP epochs, 2 of 10 runs"
    found = {row["comparison"]: row["reduced"] for row in records(SMOKE / "claims.csv")}
    assert found["Table 3: DVRS para − DVRS sent"] == "no"
    assert found["Table 3: SG sent win 10 − SG sent win 50"] == found["CNN on SST: SGNS − GloVe"] == "yes"
