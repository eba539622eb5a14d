"""The two jobs that end a study: gathering a table's results in one file, and publishing the tables."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from pydantic import SerializeAsAny

from wordspace.cost import Cost
from wordspace.study.config import Heading
from wordspace.study.products import Arguments, Product
from wordspace.study.results import Result
from wordspace.study.tables.base import Table

ALL_TABLES = "_all"  # no table can have this name
PROVENANCE = "provenance.json"


class Gathered(Product):
    rule, folder, suffix = "gather", "scores", ".json"

    table: SerializeAsAny[Table]

    @property
    def key(self) -> str:
        return self.table.name

    @property
    def modules(self) -> tuple[str, ...]:
        return ("wordspace.study.steps.gather",)

    def _results(self) -> list[Result]:
        return list({result.key: result for result in self.table.results()}.values())

    def _sources(self) -> list[Product]:
        return list({product.job: product for result in self._results() for product in result.lineage()}.values())

    def needs(self) -> Mapping[str, Sequence[Product]]:
        return {"results": self._results()}

    def reads(self) -> Mapping[str, Sequence[str]]:
        paths = (path for product in self._sources() for paths in product.reads().values() for path in paths)
        return {"sources": list(dict.fromkeys(paths))}

    def records(self, study: str) -> dict[str, str]:
        return {product.job: product.record(study) for product in self._sources()}

    def arguments(self, study: str) -> Arguments:
        results = self._results()
        return {
            "table": self.table.model_dump(mode="json"),
            "results": {result.key: result.path(study) for result in results},
            "lineage": {result.key: list(dict.fromkeys(one.job for one in result.lineage())) for result in results},
            "records": self.records(study),
            "inputs": self.reads()["sources"],
            "analogies": {
                data.key: {**data.file, "development": data.development, "held_out": self.table.splits_by_pair()}
                for data in self.table.analogy_sets()
            },
            "seed": self.table.seed,
            "words": self.table.watched_words(),
        }

    def cost(self, study: str, threads: int) -> Cost:
        return Cost(2, 1e8)


class Published(Product):
    rule, folder = "publish", "report"

    target: str  # a table, or ALL_TABLES
    heading: Heading
    tables: tuple[Gathered, ...]
    results: str

    @property
    def key(self) -> str:
        return self.target

    @property
    def modules(self) -> tuple[str, ...]:
        return "wordspace.report.step", *sorted({type(one.table).__module__ for one in self.tables})

    def needs(self) -> Mapping[str, Sequence[Product]]:
        return {"scores": self.tables}

    def arguments(self, study: str) -> Arguments:
        scores = [table.path(study) for table in self.tables]
        return {"results": self.results, "scores": scores, "heading": self.heading.model_dump(mode="json")}

    def cost(self, study: str, threads: int) -> Cost:
        return Cost(1.5 * len(self.heading.tables), 5e8, 2e7)


def results_folder(heading: Heading) -> str:
    """A run with overrides leaves the results of a tracked study alone, unless it is told to overwrite them."""
    usual = f"results/{heading.name}"
    if heading.protected or heading.tracked == "nothing" or not Path(usual, PROVENANCE).is_file():
        return usual
    try:
        spared = json.loads(Path(usual, PROVENANCE).read_bytes())["study"].get("protected", True)
    except (ValueError, KeyError, TypeError, AttributeError):
        spared = True
    return f"{usual}-custom" if spared else usual
