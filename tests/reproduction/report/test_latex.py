"""The LaTeX tables and figures, compiled."""

import re
import subprocess

import pandas as pd
from browsers import program
from hypothesis import given
from hypothesis import strategies as st

from studies import OWN, TRACKED, redrawn
from wordspace.reproduction.report.latex import latex_table, latex_text
from wordspace.reproduction.report.sheet import Entry, Line, Sheet


def compiled(folder, tables):
    """The log of a paper in two columns that holds the tables."""
    body = "\n\\clearpage\n".join(tables)
    paper = (
        rf"\documentclass[twocolumn]{{article}}\usepackage{{booktabs,graphicx}}\begin{{document}}{body}\end{{document}}"
    )
    (folder / "paper.tex").write_text(paper, encoding="utf-8")
    command = [program("pdflatex"), "-interaction=nonstopmode", "-halt-on-error", "-draftmode", "paper.tex"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace", timeout=300)
    assert done.returncode == 0, done.stdout[-2000:]
    return (folder / "paper.log").read_text(errors="replace")


def test_every_table_and_figure_fits_a_paper_and_has_a_label(tmp_path, tmp_path_factory):
    for study in (*TRACKED, OWN):
        folder = redrawn(study, tmp_path_factory)
        files = sorted(folder.rglob("*.tex"))
        log = compiled(
            tmp_path, [rf"\graphicspath{{{{{folder}/}}}}", *(file.read_text(encoding="utf-8") for file in files)]
        )
        assert not re.findall(r"(?:Overfull|Missing character|Float too large).*", log)
        labels = (tmp_path / "paper.aux").read_text(errors="replace")
        for kind, suffix in (("tab", ".csv"), ("fig", ".png")):
            found = set(re.findall(rf"\\newlabel\{{{kind}:(.*?)\}}", labels))
            shown = (file for file in folder.rglob(f"*{suffix}") if kind == "fig" or file.with_suffix(".tex") in files)
            assert found == {"-".join(file.relative_to(folder).with_suffix("").parts) for file in shown} != set()


def test_the_best_of_each_classifier_is_bold_and_has_its_interval(tmp_path_factory):
    folder = redrawn("wiki2015", tmp_path_factory)
    table, records = (
        (folder / "norlund/table7.tex").read_text(encoding="utf-8"),
        pd.read_csv(folder / "norlund/table7.csv"),
    )
    best = records.groupby("classifier")[["pl05_mean", "sst_mean", "paper_pl05_mean", "paper_sst_mean"]].max()
    assert set(re.findall(r"\\textbf\{(.*?)\}", table)) == {f"{value:.2f}" for value in best.to_numpy().ravel()}
    assert len(re.findall(r"\d\d\.\d\d to \d\d\.\d\d", table)) == 2 * len(records)


def test_any_text_compiles(tmp_path):
    tables = []

    @given(st.text(max_size=12) | st.text("\\{}[]()*$&#%^_~-`'\"!? \n.1αΩéż€", max_size=12))
    def collect(text):
        lines = [
            Line([Entry("", text, "a", aside=text), Entry("", value, f"{text}2", 1, ranked=True)])
            for value in (1, 2, text)
        ]
        tables.append(latex_table(Sheet("any", text, lines, [text])))

    collect()
    tables += [
        latex_text(chr(code)) + r"\par" for code in (*range(0x250), *range(0x370, 0x400), *range(0x2010, 0x2030))
    ]
    assert "Missing character" not in compiled(tmp_path, tables)
