"""The study's pages: README.md, claims.md, and the self-contained index.html."""

import base64
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from wordspace.report.account import account
from wordspace.report.claims.audit import audit
from wordspace.report.exhibits import Listing, Picture
from wordspace.report.figures.style import save
from wordspace.report.kinds import kind_module
from wordspace.report.notes import corpus_note
from wordspace.report.scores import BEYOND, Scores
from wordspace.report.settings_sheets import settings_sheets
from wordspace.report.sheet import Sheet, csv_text, markdown_text
from wordspace.report.tables.sentiment import SentimentTable, profiles
from wordspace.report.templates import TEMPLATES
from wordspace.storage.packing import THETA_STEP
from wordspace.study.config import Heading


def write_text(folder: Path, name: str, text: str) -> None:
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(text, encoding="utf-8", newline="\n")


def write_exhibits(scores: Scores, folder: Path) -> Iterator[Sheet | Picture]:
    """Write the files of a table and of its figures, and yield what the pages show."""
    kind = kind_module(scores.table.kind)
    for exhibit in chain(settings_sheets(scores), [kind.sheet(scores)], kind.exhibits(scores)):
        if isinstance(exhibit, Picture):
            for suffix in exhibit.formats:
                save(exhibit.figure, folder / f"{exhibit.stem}.{suffix}")
            exhibit.figure.clear()
        else:
            write_text(folder, f"{exhibit.stem}.csv", csv_text(exhibit.records))
        if isinstance(exhibit, Sheet):
            write_text(folder, f"{exhibit.stem}.md", exhibit.markdown())
            write_text(folder, f"{exhibit.stem}.tex", exhibit.latex())
        if not isinstance(exhibit, Listing):
            yield exhibit


def _about(study: Heading, tables: dict[str, Scores]) -> str:
    missing = [name for name in study.tables if name not in tables]
    sentences = [
        study.about,
        f"This run overrides: {', '.join(study.overrides)}." if study.overrides else "",
        f"Not run yet: {', '.join(missing)}." if missing else "",
    ]
    return " ".join(filter(None, sentences))


def write_report(study: Heading, tables: dict[str, Scores], folder: Path) -> None:
    exhibits: list[Sheet | Picture] = []
    beyond: list[Sheet | Picture] = []
    for scores in tables.values():
        (beyond if scores.part == BEYOND else exhibits).extend(write_exhibits(scores, folder))
    about, lean = _about(study, tables), study.tracked == "tables"

    def markdown(shown: list[Sheet | Picture], root: str = "") -> list[str]:
        """Without the pictures that git does not hold."""
        return [_markdown(one, root) for one in shown if not lean or isinstance(one, Sheet) or one.of_the_paper]

    verdicts = audit(tables)
    parts = [f"# {markdown_text(study.title)}\n", f"{markdown_text(about)}\n"]
    one_file = "A run also writes index.html," if lean else "[index.html](index.html) is"
    parts.append(f"{one_file} this page in one file. [provenance.json](provenance.json) says how it was made.\n")
    if beyond:
        own_page = [f"# Beyond the papers\n\n{markdown_text(about)}\n", *markdown(beyond, "../")]
        write_text(folder, "beyond/README.md", "\n".join(own_page))
        parts.append("[beyond/](beyond/README.md) holds the experiments that go past the papers.\n")
    if verdicts:
        summary = verdicts.summary.markdown().removeprefix("#")
        sections = account(tables, verdicts.claims)
        bullets = (
            f"## {heading}\n\n" + "".join(f"- {markdown_text(one)}\n" for one in points) for heading, points in sections
        )
        write_text(folder, "account.md", "\n".join([*parts[:2], *bullets]))
        parts.append("[account.md](account.md) says in five minutes what reproduces, what does not, and why.\n")
        parts += [summary, "[claims.md](claims.md) gives every comparison with its interval.\n"]
        details = (table.markdown().rstrip() + "\n" for table in verdicts.details)
        write_text(folder, "claims.md", "\n".join([*parts[:2], summary, "## Comparisons\n", *details]))
        write_text(folder, "claims.csv", csv_text(verdicts.summary.records))
    write_text(folder, "README.md", "\n".join([*parts, "## Tables and figures\n", *markdown(exhibits)]))

    page = TEMPLATES.get_template("page.html").render(
        title=study.title,
        about=about,
        verdicts=verdicts,
        exhibits=exhibits + beyond,
        embedded=lambda file: base64.b64encode((folder / file).read_bytes()).decode(),
        explorer=_explorer_data(tables),
    )
    write_text(folder, "index.html", page + "\n")


def _markdown(exhibit: Sheet | Picture, root: str) -> str:
    if isinstance(exhibit, Sheet):
        return exhibit.markdown()
    return f"![{markdown_text(exhibit.title)}]({root}{exhibit.file})\n"


def _explorer_data(tables: dict[str, Scores]) -> dict[str, Any] | None:
    """Every word's mean theta, from the first table that has any. The sentences are no part of it."""
    for scores in tables.values():
        cells = [
            {"name": f"{learned.cell.classifier.upper()} on {learned.cell.data.name}"}
            | {key: learned.stored[key] for key in ("window", "words", "mean")}
            for learned in (profiles(scores) if isinstance(scores.table, SentimentTable) else [])
        ]
        if cells:
            first_word = [*scores.table.figure_words, cells[0]["words"].split(" ")[0]][0]
            return {"step": THETA_STEP, "cells": cells, "word": first_word, "note": corpus_note(scores)}
    return None
