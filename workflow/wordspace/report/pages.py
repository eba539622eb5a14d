"""Write a study's report: each table's and figure's files, the self-contained index.html, and its Markdown form."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd

from wordspace.report.figures.canvas import save
from wordspace.report.latex import latex_table
from wordspace.report.markdown import markdown_files
from wordspace.report.outline import outline
from wordspace.report.page import html_page
from wordspace.report.sheet import csv_text
from wordspace.study.config import Heading
from wordspace.study.scores import Scores


def write_report(
    study: Heading, tables: Mapping[str, Scores], folder: Path, outdated: Mapping[str, Sequence[str]]
) -> None:
    """`outdated` has the reasons for each table that today's code, settings or sources would make differently."""
    report = outline(study, tables, outdated)
    files = {"index.html": html_page(report)}
    files |= markdown_files(files["index.html"])
    for display in report.displays:
        files[f"{display.sheet.stem}.tex"] = latex_table(display.sheet)
        files[f"{display.sheet.stem}.csv"] = csv_text(display.sheet.records)
        files |= {f"{listing.stem}.csv": csv_text(listing.records) for listing in display.listings}
    if report.cards:
        files["claims.csv"] = csv_text(pd.DataFrame(record for card in report.cards for record in card.records()))
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8", newline="\n")
    for picture in filter(None, [report.overview, *(one for display in report.displays for one in display.pictures)]):
        paths = [folder / f"{picture.stem}.{suffix}" for suffix in picture.formats]
        save(picture.chart, picture.title, f"{picture.caption} {picture.small_print}".strip(), paths)
