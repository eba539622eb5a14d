"""The study's pages: README.md, claims.md, and the self-contained index.html."""

import base64
from pathlib import Path
from typing import Any

import jinja2

from wordspace.report.audit import audit
from wordspace.report.exhibits import Picture, write_exhibits, write_text
from wordspace.report.notes import corpus_note
from wordspace.report.scores import Scores
from wordspace.report.table import Table, csv_text, markdown_text
from wordspace.storage.packing import THETA_STEP


def write_report(study: dict[str, Any], tables: dict[str, Scores], folder: Path) -> None:
    exhibits: list[Table | Picture] = []
    beyond: list[Table | Picture] = []
    for scores in tables.values():
        (beyond if scores.beyond_the_papers else exhibits).extend(write_exhibits(scores, folder))
    missing = [name for name in study["tables"] if name not in tables]
    about = " ".join([study["about"], *([f"Not run yet: {', '.join(missing)}."] if missing else [])]).strip()
    verdicts = audit(tables)
    parts = [f"# {markdown_text(study['title'])}\n", f"{markdown_text(about)}\n"]
    parts.append(
        "[index.html](index.html) is this page in one file. [provenance.json](provenance.json) says how it was made.\n"
    )
    if beyond:
        own_page = [f"# Beyond the papers\n\n{markdown_text(about)}\n", *(_markdown(one, "../") for one in beyond)]
        write_text(folder, "beyond/README.md", "\n".join(own_page))
        parts.append("[beyond/](beyond/README.md) holds the experiments that go past the papers.\n")
    if verdicts:
        summary = verdicts.summary.markdown().removeprefix("#")
        parts += [summary, "[claims.md](claims.md) gives every comparison with its interval.\n"]
        details = (table.markdown().rstrip() + "\n" for table in verdicts.details)
        write_text(folder, "claims.md", "\n".join([*parts[:2], summary, "## Comparisons\n", *details]))
        write_text(folder, "claims.csv", csv_text(verdicts.summary.records))
    write_text(folder, "README.md", "\n".join([*parts, "## Tables and figures\n", *map(_markdown, exhibits)]))

    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent), autoescape=True, trim_blocks=True
    )
    page = templates.get_template("page.html").render(
        title=study["title"],
        about=about,
        verdicts=verdicts,
        exhibits=exhibits + beyond,
        embedded=lambda file: base64.b64encode((folder / file).read_bytes()).decode(),
        explorer=_explorer_data(tables),
    )
    write_text(folder, "index.html", page + "\n")


def _markdown(exhibit: Table | Picture, root: str = "") -> str:
    if isinstance(exhibit, Table):
        return exhibit.markdown()
    return f"![{markdown_text(exhibit.title)}]({root}{exhibit.file})\n"


def _explorer_data(tables: dict[str, Scores]) -> dict[str, Any] | None:
    """Every word's mean theta, from the first table that has any. The sentences are no part of it."""
    for scores in tables.values():
        cells = [
            {"name": f"{learned.classifier.upper()} on {scores.data_name(learned.data)}"}
            | {key: learned.stored[key] for key in ("window", "words", "mean")}
            for learned in (scores.profiles() if scores.table["kind"] == "sentiment" else [])
        ]
        if cells:
            first_word = [*scores.table.get("figure_words", []), cells[0]["words"].split(" ")[0]][0]
            return {"step": THETA_STEP, "cells": cells, "word": first_word, "note": corpus_note(scores)}
    return None
