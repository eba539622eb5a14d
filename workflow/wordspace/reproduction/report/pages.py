"""Write a study's report: each table's and figure's files, the self-contained index.html, and its Markdown form."""

import multiprocessing
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

import pandas as pd

from wordspace.drawing.canvas import save
from wordspace.reproduction.report.charts import Picture
from wordspace.reproduction.report.latex import latex_figure, latex_table
from wordspace.reproduction.report.markdown import markdown_files
from wordspace.reproduction.report.outline import Outline, outline
from wordspace.reproduction.report.page import html_page
from wordspace.reproduction.report.sheet import csv_text
from wordspace.reproduction.scores.stored import Scores
from wordspace.reproduction.studies.loading import Heading


def write_report(
    study: Heading, tables: Mapping[str, Scores], folder: Path, outdated: Mapping[str, Sequence[str]], threads: int = 1
) -> None:
    """`outdated` has the reasons for each table that today's code, settings or sources would make differently."""
    report = outline(study, tables, outdated)
    with _saving(report.pictures, folder, threads):
        _write_texts(report, folder)


def _write_texts(report: Outline, folder: Path) -> None:
    files = {"index.html": html_page(report)}
    files |= markdown_files(files["index.html"])
    for display in report.displays:
        files[f"{display.sheet.stem}.tex"] = latex_table(display.sheet)
        files[f"{display.sheet.stem}.csv"] = csv_text(display.sheet.records)
        files |= {f"{listing.stem}.csv": csv_text(listing.records) for listing in display.listings}
    files |= {f"{picture.stem}.figure.tex": latex_figure(picture) for picture in report.pictures}
    if report.cards:
        files["claims.csv"] = csv_text(pd.DataFrame(record for card in report.cards for record in card.records()))
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8", newline="\n")


@contextmanager
def _saving(pictures: Sequence[Picture], folder: Path, threads: int) -> Iterator[None]:
    """Save the pictures in a fork while the block runs, if there is a core for it. Matplotlib holds the GIL."""
    is_saved = False
    if threads > 1 and sys.platform == "linux":
        kept = len(pictures) // 4  # The pages take about half as long as the files, so both then end together.
        fork = multiprocessing.get_context("fork").Process(target=_save_in_fork, args=(pictures[kept:], folder))
        fork.start()
        try:
            yield
            for picture in pictures[:kept]:
                _save(picture, folder)
            fork.join()
        finally:
            fork.kill()
            fork.join()
        is_saved = fork.exitcode == 0
    else:
        yield
    if not is_saved:  # What made a fork fail then comes up here.
        for picture in pictures:
            _save(picture, folder)


def _save_in_fork(pictures: Sequence[Picture], folder: Path) -> None:
    parent = multiprocessing.parent_process()
    try:
        for picture in pictures:
            if parent and parent.is_alive():  # After a kill, the folder is the next publishing's.
                _save(picture, folder)
    except (Exception, KeyboardInterrupt):
        sys.exit(1)


def _save(picture: Picture, folder: Path) -> None:
    save(picture.chart, [folder / f"{picture.stem}.{suffix}" for suffix in ("png", "pdf")])
