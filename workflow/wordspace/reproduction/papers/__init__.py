"""The papers: each is a folder here that holds only data. A table named PAPER-... belongs to it."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import model_validator

from wordspace.reproduction.config.claims import Claim
from wordspace.reproduction.config.entries import Update
from wordspace.reproduction.config.files import read_config_file
from wordspace.reproduction.tables.rows import usual_id
from wordspace.validation import Frozen, Key, Text, at

FOLDER = Path(__file__).parent
Values = dict[str, Any]


class Citation(Frozen):
    subject: str
    authors: str
    year: int
    title: str
    venue: str
    pages: Text
    doi: Text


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

    @model_validator(mode="after")
    def _is_full(self) -> Self:
        if any(len(row.numbers) != len(self.columns) for row in self.rows):
            raise ValueError(f"each row needs {len(self.columns)} `numbers`, one for each of `columns`")
        return self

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


class Reading(Frozen):
    """A detail that a paper leaves open. Its twins have this reading and all those before it."""

    name: str
    twin: str = ""  # without one, the paper's tables themselves have it
    against: str


class Effects(Frozen):
    """A panel of the opening plot. Each row names a claim, and what tells one of its comparisons from the others."""

    title: str
    rows: dict[str, tuple[str, ...]]


class Paper(Frozen):
    key: Key
    name: str
    citation: Citation
    tables: dict[str, PublishedTable]
    settings: dict[str, Values] = {}  # by the name of a model of the config, of a classifier or of the fit
    runs: int | None = None
    open_settings: dict[str, dict[str, dict[str, str]]] = {}  # by kind and key, a note for each value that is a reading
    settings_tables: tuple[SettingsTable, ...] = ()
    readings: tuple[Reading, ...] = ()
    effects: Effects | None = None
    caveats: tuple[str, ...] = ()
    abbreviations: dict[str, str] = {}
    claims: dict[str, Claim] = {}

    @model_validator(mode="after")
    def _has_what_it_names(self) -> Self:
        if stray := [name for name in self.tables if not name.startswith(f"{self.key}-")]:
            raise ValueError(f"the name of the table {stray[0]} must start with {self.key}-")
        models = [name for table in self.tables.values() for row in table.rows for name in row.models]
        if unstated := [name for name in models if "train" not in self.settings.get(name, {})]:
            raise ValueError(f"`settings` needs the model {unstated[0]}, with at least its `train`")
        return self


_further: ContextVar[tuple[Paper, ...]] = ContextVar("further", default=())


@contextmanager
def further_papers(own: tuple[Paper, ...]) -> Iterator[None]:
    """Count a study's own papers among `papers()` while its report is drawn."""
    token = _further.set(own)
    try:
        yield
    finally:
        _further.reset(token)


def papers() -> tuple[Paper, ...]:
    return *built_in_papers(), *_further.get()


@cache
def built_in_papers() -> tuple[Paper, ...]:
    return tuple(read_paper(path.parent) for path in sorted(FOLDER.glob("*/paper.yaml")))


def read_paper(folder: Path) -> Paper:
    """The files are joined. A key that starts with x- only holds YAML anchors."""
    with at(f"papers/{folder.name}"):
        if not (folder / "paper.yaml").is_file():
            raise ValueError(f"{folder} has no paper.yaml")
        files = map(read_config_file, sorted(folder.glob("*.yaml")))
        given = {key: value for file in files for key, value in file.items() if not key.startswith("x-")}
        return Paper(**given | {"key": folder.resolve().name})


def paper_of(table: str) -> Paper | None:
    return next((paper for paper in papers() if table.startswith(f"{paper.key}-")), None)


def published(table: str) -> PublishedTable | None:
    """It is None for a table that the papers lack, such as our controls."""
    paper = paper_of(table)
    return paper.tables.get(table) if paper else None
