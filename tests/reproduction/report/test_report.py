"""The report, drawn from the tracked scores of the smoke study."""

import csv
import re
import subprocess
import sys
from dataclasses import replace

import pytest
from conftest import snapshot
from helpers import ROOT
from matplotlib.text import Text

from studies import OWN, TRACKED, redrawn, report, tracked
from wordspace.reproduction.report.commits import tables_by_commit
from wordspace.reproduction.report.markdown import markdown_files
from wordspace.reproduction.report.outline import Outline
from wordspace.reproduction.report.pages import write_report
from wordspace.reproduction.scores.loading import load_tables
from wordspace.reproduction.tables.kinds.scores.drawing import cpu_seconds
from wordspace.reproduction.verdicts.samples import outcomes, questions_of

SMOKE, FIT = ROOT / "results/smoke", "norlund-table2"
ROWS = {"garten/table1": 10, "garten/table2": 10, "garten/table3": 16, "norlund/table2": 2, "norlund/table7": 12}


def records(path):
    with open(path, encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_the_tracked_smoke_study_is_complete():
    assert {name: len(records(SMOKE / f"{name}.csv")) for name in ROWS} == ROWS
    assert all((SMOKE / f"norlund/table{number}.tex").exists() for number in range(1, 8))
    for path in set(SMOKE.rglob("*.csv")) - {SMOKE / "garten/readings.csv"}:
        # The study leaves out Table 3's further readings.
        rows = [row for row in records(path) if not re.search("CBOW|paragraphs", row.get("reading", ""))]
        cells = {cell for row in rows for key, cell in row.items() if not key.endswith(("_low", "_high"))}
        assert not cells & {"", "nan", "not run", "not in the paper"}


@pytest.mark.parametrize("study", TRACKED)
def test_the_numbers_in_the_tracked_csv_files_follow_from_the_tracked_scores(study, tmp_path_factory):
    def numbers(folder):
        def numeric(path):
            return [
                [cell for cell in row.values() if re.fullmatch(r"-?[\d.]+(e-?\d+)?", cell)] for row in records(path)
            ]

        names = (path.relative_to(folder).as_posix() for path in folder.rglob("*.csv"))
        return {name: numeric(folder / name) for name in names if report(study).is_tracked(name)}

    assert numbers(redrawn(study, tmp_path_factory)) == numbers(ROOT / "results" / study) != {}


def test_a_figures_title_and_caption_are_text_beside_it(tmp_path, monkeypatch):
    heading, tables, _ = tracked("smoke")
    drawn, draw = set(), Text.draw
    monkeypatch.setattr(Text, "draw", lambda text, renderer: (drawn.add(text.get_text()), draw(text, renderer)))
    write_report(heading.model_copy(update={"tracked": "everything"}), {FIT: tables[FIT]}, tmp_path, {})
    (picture,) = Outline(heading, {FIT: tables[FIT]}, {}).pictures
    assert len(drawn) > 5
    for text in (picture.title, picture.caption):
        words = max(re.findall(r"[a-z][a-z ]+[a-z]", text), key=len)
        assert words not in " ".join(drawn)
        for name in ("README.md", "index.html", "norlund/table2.figure.tex"):
            assert words in (tmp_path / name).read_text(encoding="utf-8")
    pdf = (tmp_path / "norlund/table2.pdf").read_bytes()
    assert b"/FontFile2" in pdf and b"/Type3" not in pdf


def test_another_process_draws_the_same_bytes(tmp_path):
    script = """import sys, pathlib
from wordspace.drawing.canvas import Chart, save
chart = Chart([lambda axes: axes.set(title="θ of a word")], row_titles=["bold"])
save(chart, [pathlib.Path(sys.argv[1], name) for name in ("a.png", "a.pdf")])"""
    for name in ("1", "2"):
        subprocess.run([sys.executable, "-c", script, tmp_path / name], check=True)
    assert snapshot(tmp_path / "1") == snapshot(tmp_path / "2") != {}


def test_the_readme_quotes_tracked_numbers():
    """Each paragraph that has numbers of ours names their files in a comment."""
    quotes = re.findall(r"<!-- from (.*?) -->\n(.*?)\n\n", (ROOT / "README.md").read_text(encoding="utf-8"), re.DOTALL)
    assert quotes
    for sources, text in quotes:
        rows = [row for source in sources.split() for row in records(ROOT / source)]
        keys = (
            "overall",
            "spearman",
            "held_out_spearman",
            "correlation",
            "simlex_spearman",
            "held_out_overall",
            "held_out_semantic",
        )
        main = [float(row[key]) for row in rows for key in keys if row.get(key, "n")[0] != "n"]
        for quoted in re.findall(r"\d\.\d+", text):
            assert min(abs(float(quoted) - value) for value in main) < 5.5e-4, quoted


@pytest.mark.parametrize("study", TRACKED)
def test_a_csv_file_holds_the_printed_interval_as_numbers(study, tmp_path_factory):
    checked = 0
    for display in report(study).displays:
        stem = redrawn(study, tmp_path_factory) / display.sheet.stem
        printed = [line for line in stem.with_suffix(".md").read_text(encoding="utf-8").splitlines() if line[:1] == "|"]
        for record, line in zip(records(stem.with_suffix(".csv")), printed[2:], strict=False):
            intervals = re.findall(r"(-?\d+\.\d+) to (-?\d+\.\d+)", line.replace("−", "-"))
            lows = [key for key in record if key.endswith("_low") and record[key]]
            for key, ends in zip(lows, intervals, strict=True):
                last_digit = 0.1 ** len(ends[0].partition(".")[2])
                stored = [float(record[key]), float(record[key.removesuffix("low") + "high"])]
                assert list(map(float, ends)) == pytest.approx(stored, abs=0.6 * last_digit)
                checked += 1
    assert checked > 200


def test_a_table_that_is_out_of_date_says_so_in_every_form(tmp_path_factory):
    folder = redrawn(OWN, tmp_path_factory)
    for name in ("README.md", "index.html", "tables/mine.md", "tables/mine.tex", "tables/mine.figure.tex"):
        assert "another window" in (folder / name).read_text(encoding="utf-8")


def test_a_table_names_its_commits_in_every_form(tmp_path_factory):
    folder = redrawn(OWN, tmp_path_factory)
    for name in ("README.md", "index.html", "tables/mine.md", "tables/mine.tex"):
        assert "0123456+edits, unknown" in (folder / name).read_text(encoding="utf-8")


def remade(scores, stage, **record):
    """The same scores, with other records for the jobs whose names start with `stage`."""
    return replace(
        scores, jobs={job: own | record if job.startswith(stage) else own for job, own in scores.jobs.items()}
    )


@pytest.mark.parametrize(
    ("stage", "record", "differs"),
    [
        ("", {}, False),
        ("train/", {"code": "other"}, True),  # no job is in both tables, whose corpora differ
        ("measure/", {"code": "other"}, True),
        ("prepare/", {"code": "other"}, True),
    ],
)
def test_tables_are_listed_by_commit_only_if_their_code_differs(stage, record, differs):
    heading, tables, _ = tracked("smoke")
    first, second = (remade(tables[f"garten-table{n}"], "", commit=f"{n}" * 40) for n in (1, 2))
    shown = Outline(heading, {first.name: first, second.name: remade(second, stage, **record)}, {})
    assert shown.tables_by_commit == ([("1111111", first.name), ("2222222", second.name)] if differs else [])
    assert (f"**2222222**: {second.name}" in markdown_files(shown)["README.md"]) == differs


def test_different_kinds_of_model_and_measurement_are_not_different_code():
    tables = {name: remade(scores, "", commit=name) for name, scores in tracked("smoke")[1].items()}
    assert tables_by_commit(tables) == []


def test_a_blend_costs_its_parts_and_its_own_time():
    scores = load_tables(SMOKE)["beyond-recipe"]
    row = scores.table.rows[0]
    for model, seconds in zip((row.space, *row.space.parts), (5, 10, 1), strict=True):
        scores.jobs[model.job].update(cpu_seconds=seconds, seconds=100)
    assert cpu_seconds(scores, row) == 16
    del scores.jobs[model.job]["cpu_seconds"]  # as in scores of format 1
    assert cpu_seconds(scores, row) is None


def test_an_oracle_is_right_where_either_part_is():
    scores = load_tables(SMOKE)["garten-table2"]
    data = scores.table.analogies[0]
    parts = [outcomes(scores, scores.table.row(name), data)[0] for name in ("dvrs-1024", "sg-300")]
    test = questions_of(scores, data).subsets["overall"]
    assert test.sum() == 15_646
    expected = (parts[0] | parts[1])[test].mean()
    assert float(records(SMOKE / "garten/table2.csv")[-1]["overall"]) == round(expected, 4) > parts[0].mean()


def test_a_reduced_cell_says_so_and_so_does_each_comparison_that_uses_it():
    rows = {row["model"]: row["reduced"] for row in records(SMOKE / "garten/table1.csv")}
    assert [rows[label] for label in ("DVRS-300", "SG-300", "Add DVRS-300, SG-300")] == ["no", *["3 of 15 epochs"] * 2]
    assert r"SG-300 \[3 of 15 epochs\]" in (SMOKE / "garten/table1.md").read_text(encoding="utf-8")
    assert records(SMOKE / "norlund/table7.csv")[0]["reduced"] == "10 of 100 MLP epochs, 2 of 10 runs"
    found = {row["comparison"]: row["reduced"] for row in records(SMOKE / "claims.csv")}
    assert found["Table 3: DVRS para − DVRS sent"] == "no"
    assert found["Table 3: SG sent win 10 − SG sent win 50"] == found["Table 7, CNN, SST: SGNS − GloVe"] == "yes"
