"""Write a study's report: each table's and figure's files, the self-contained index.html, and the Markdown files."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd

from wordspace.drawing.canvas import save
from wordspace.reproduction.papers import further_papers
from wordspace.reproduction.report.latex import latex_figure, latex_table
from wordspace.reproduction.report.markdown import markdown_files
from wordspace.reproduction.report.outline import Outline
from wordspace.reproduction.report.page import html_page
from wordspace.reproduction.report.sheet import csv_text
from wordspace.reproduction.scores.stored import Scores
from wordspace.reproduction.studies.loading import Heading


def write_report(
    study: Heading, tables: Mapping[str, Scores], folder: Path, outdated: Mapping[str, Sequence[str]]
) -> None:
    """Write every file of the report into `folder`.

    `study` has the title, the text and the study's own claims. `tables` has the scores of each table that has run, by
    its name. `outdated` says, for each table whose settings or data have changed since it was made, what has changed.
    """
    with further_papers(study.papers):
        report = Outline(study, tables, outdated)
        for picture in report.pictures:
            save(picture.chart, [folder / f"{picture.stem}.{suffix}" for suffix in ("png", "pdf")])
        for name, text in text_files(report).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text, encoding="utf-8", newline="\n")


def text_files(report: Outline) -> dict[str, str]:
    """Return the text of each table and page, by its path in the study's folder."""
    files = {"index.html": html_page(report)} | markdown_files(report)
    for display in report.displays:
        files[f"{display.sheet.stem}.tex"] = latex_table(display.sheet)
        files[f"{display.sheet.stem}.csv"] = csv_text(display.sheet.records)
        files |= {f"{listing.stem}.csv": csv_text(listing.records) for listing in display.listings}
    files |= {f"{picture.stem}.figure.tex": latex_figure(picture) for picture in report.pictures}
    if report.cards:
        files["claims.csv"] = csv_text(pd.DataFrame(record for card in report.cards for record in card.records()))
    return files
