"""Write a study's report: each table's and figure's files, the Markdown pages and the self-contained index.html."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from matplotlib.figure import Figure

from wordspace.report.displays import Display
from wordspace.report.exhibits import Listing, Picture
from wordspace.report.figures.drawing import draw
from wordspace.report.figures.style import save
from wordspace.report.html_page import html_page
from wordspace.report.latex import latex_table
from wordspace.report.markdown_pages import markdown_pages, table_page
from wordspace.report.outline import outline
from wordspace.report.sheet import csv_text
from wordspace.study.config import Heading
from wordspace.study.scores import Scores


def write_text(folder: Path, name: str, text: str) -> None:
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(text, encoding="utf-8", newline="\n")


def _write_picture(picture: Picture, folder: Path) -> None:
    figure = picture.figure
    if not isinstance(figure, Figure):
        figure = draw(figure, picture.title, f"{picture.caption} {picture.small_print}".strip())
    for suffix in picture.formats:
        save(figure, folder / f"{picture.stem}.{suffix}")


def _write_display(display: Display, folder: Path) -> None:
    sheet = display.sheet
    write_text(folder, f"{sheet.stem}.csv", csv_text(sheet.records))
    write_text(folder, f"{sheet.stem}.md", table_page(display))
    write_text(folder, f"{sheet.stem}.tex", latex_table(sheet))
    for exhibit in display.exhibits:
        if isinstance(exhibit, Picture):
            _write_picture(exhibit, folder)
        elif isinstance(exhibit, Listing):
            write_text(folder, f"{exhibit.stem}.csv", csv_text(exhibit.records))


def write_report(
    study: Heading, tables: dict[str, Scores], folder: Path, outdated: Mapping[str, Sequence[str]]
) -> None:
    report = outline(study, tables)
    for display in report.displays:
        _write_display(display, folder)
    if report.overview:
        _write_picture(report.overview, folder)
    if report.audit:
        write_text(folder, "claims.csv", csv_text(report.audit.records))
    for name, text in markdown_pages(report).items():
        write_text(folder, name, text)
    write_text(folder, "index.html", html_page(report, folder))
