"""Where a study's results are published, what stands there, and the plan of the job that publishes them."""

import filecmp
import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from wordspace.cost import Cost
from wordspace.errors import WordspaceError
from wordspace.reproduction.products.base import Product
from wordspace.reproduction.scores.gathering import Gathered
from wordspace.reproduction.studies.loading import Heading

ALL_TABLES = "_all"  # no table can have this name
CUSTOM = "-custom"  # ends the name of the folder of a run with overrides
PROVENANCE = "provenance.json"
WORKSPACE = ".wordspace.partial"  # within the results, while they are published


class Contents(BaseModel):
    """The part of provenance.json that says what a folder of results holds."""

    study: Heading
    files: list[str]
    outdated: dict[str, list[str]] = {}


def read_contents(results: Path) -> Contents:
    if not (results / PROVENANCE).is_file():
        raise WordspaceError(f"{results}: not the results of a study (it has no {PROVENANCE})")
    try:
        return Contents.model_validate(json.loads((results / PROVENANCE).read_bytes()))
    except ValueError:
        raise WordspaceError(f"{results / PROVENANCE}: the file is corrupt, or wordspace did not make it") from None


def results_folder(heading: Heading) -> str:
    """Choose where a run publishes. One with overrides spares tracked results, unless it is told to overwrite them."""
    usual = f"results/{heading.name}"
    if heading.protected or heading.tracked == "nothing" or not Path(usual, PROVENANCE).is_file():
        return usual
    try:
        spared = read_contents(Path(usual)).study.protected
    except WordspaceError:
        spared = True
    return usual + CUSTOM if spared else usual


class Published(Product):
    """Its output is a copy of the page. The results cannot be outputs, which Snakemake deletes when a job starts."""

    rule, folder, suffix = "publish", "pages", ".html"
    step = "wordspace.reproduction.report.publish.run"

    target: str  # a table, or ALL_TABLES
    heading: Heading
    tables: tuple[Gathered, ...]
    results: str

    @property
    def key(self) -> str:
        return f"page-{self.target}"  # a leading _ would break the reST of Snakemake's own report

    @property
    def code(self) -> tuple[str, ...]:
        return self.step, *(f"wordspace.reproduction.{folder}.*" for folder in ("report", "papers", "tables"))

    def needs(self) -> Mapping[str, Sequence[Product]]:
        return {"scores": self.tables}

    def arguments(self) -> dict[str, Any]:
        return {"results": self.results, "heading": self.heading.model_dump(mode="json")}

    def cost(self, study: str, threads: int) -> Cost:
        return Cost(2 * len(self.heading.tables), 5e8, 2e7)

    def is_intact(self) -> bool:
        """Say whether the results still are what this job would publish."""
        results, scores = Path(self.results), [table.path(self.heading.name) for table in self.tables]
        try:
            contents = read_contents(results)
            return (
                contents.study == self.heading
                and not (results / WORKSPACE).exists()
                and not any(table.key in contents.outdated for table in self.tables)
                and all((results / name).exists() for name in contents.files)
                and all(filecmp.cmp(path, results / "scores" / Path(path).name, False) for path in scores)
            )
        except (WordspaceError, OSError):
            return False
