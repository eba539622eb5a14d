"""The papers: each is a folder here that holds only data. A table named PAPER-... belongs to it."""

from functools import cache, cached_property
from pathlib import Path
from typing import Any, Literal

import yaml

from wordspace.reproduction.config.claims import Claim
from wordspace.reproduction.config.entries import Update
from wordspace.reproduction.tables.rows import usual_id
from wordspace.validation import Frozen, at

FOLDER = Path(__file__).parent
Values = dict[str, Any]


class Citation(Frozen):
    subject: str
    authors: str
    year: int
    title: str
    venue: str
    pages: str
    doi: str


class PublishedRow(Frozen):
    """How the paper makes a row, from the models under its `settings`, and what it prints there."""

    models: tuple[str, ...]
    method: Literal["concat", "add", "oracle"] | None = None
    update: Update = "none"
    unit_length: bool = True
    numbers: tuple[float | tuple[float, ...], ...]  # one for each column; a list starts with the mean


class ProfileFigure(Frozen):
    name: str
    title: str
    row_titles: dict[str, str]  # by the words of a row of panels, with spaces between them


class PublishedTable(Frozen):
    short_name: str
    corpus: str
    decimals: int
    columns: tuple[str, ...]  # scores, as claims name them; a classifier's name comes first
    rows: tuple[PublishedRow, ...]
    remark: str = ""
    twin_of: str = ""
    figure: ProfileFigure | None = None

    @cached_property
    def by_id(self) -> dict[str, PublishedRow]:
        return {usual_id(row.method, row.models, row.update): row for row in self.rows}

    def printed(self, row: str, score: str, classifier: str = "") -> tuple[float, ...]:
        """A cell's number, and any that the paper prints beside it. It is empty if the paper has no such cell."""
        column = f"{classifier} {score}".strip()
        if row not in self.by_id or column not in self.columns:
            return ()
        found = self.by_id[row].numbers[self.columns.index(column)]
        return found if isinstance(found, tuple) else (found,)

    def number(self, row: str, score: str, classifier: str = "") -> float | None:
        return next(iter(self.printed(row, score, classifier)), None)


class SettingsTable(Frozen):
    """A table of the paper that lists the settings of one model or classifier."""

    name: str
    title: str
    beside: str  # the table of results in which it runs
    of: str
    descriptions: dict[str, str]


class Paper(Frozen):
    key: str
    name: str
    citation: Citation
    tables: dict[str, PublishedTable]
    settings: dict[str, Values]  # by the name of a model of the config, of a classifier or of the fit
    runs: int | None = None
    open_settings: dict[str, dict[str, dict[str, str]]] = {}  # by kind and key, a note for each value that is a reading
    settings_tables: tuple[SettingsTable, ...] = ()
    caveats: tuple[str, ...] = ()
    abbreviations: dict[str, str] = {}
    claims: dict[str, Claim]


@cache
def papers() -> tuple[Paper, ...]:
    return tuple(_paper(path.parent) for path in sorted(FOLDER.glob("*/paper.yaml")))


def _paper(folder: Path) -> Paper:
    """The files are joined. A key that starts with x- only holds YAML anchors."""
    files = (yaml.load(path.read_bytes(), yaml.CSafeLoader) for path in sorted(folder.glob("*.yaml")))
    given = {key: value for file in files for key, value in file.items() if not key.startswith("x-")}
    with at(f"papers/{folder.name}"):
        return Paper(key=folder.name, **given)


def paper_of(table: str) -> Paper | None:
    return next((paper for paper in papers() if table.startswith(f"{paper.key}-")), None)


def published(table: str) -> PublishedTable | None:
    """It is None for a table that the papers lack, such as our controls."""
    paper = paper_of(table)
    return paper.tables.get(table) if paper else None
