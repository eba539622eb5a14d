"""One table's tracked scores, as the rest of the report reads them."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordspace.data.analogies import is_syntactic
from wordspace.errors import WordspaceError
from wordspace.report.published import PAPERS
from wordspace.storage.packing import SCORES_FORMAT, unpack_flags, unpack_theta
from wordspace.study.names import cell_name, fit_name, score_name, search_name

Entry = dict[str, Any]
Flags = NDArray[np.bool_]


@dataclass(frozen=True)
class Profiles:
    """The theta that one classifier learned on one data set."""

    classifier: str
    data: str
    window: int
    stored: Entry
    runs: dict[str, NDArray]  # (run, position) for each watched word that the task has


@dataclass(frozen=True)
class Scores:
    table: Entry
    results: dict[str, Entry]
    provenance: Entry
    questions: Entry

    @classmethod
    def load(cls, path: Path) -> "Scores":
        try:
            stored = json.loads(path.read_bytes())
            if stored["format"] > SCORES_FORMAT:
                raise WordspaceError(f"{path}: format {stored['format']} needs a newer wordspace")
            return cls(stored["table"], stored["results"], stored["provenance"], stored.get("questions", {}))
        except (ValueError, KeyError, TypeError):
            raise WordspaceError(f"{path}: the file is truncated or corrupt") from None

    @property
    def name(self) -> str:
        return self.table["name"]

    @property
    def of_a_paper(self) -> bool:
        return self.name.startswith(tuple(f"{paper}-" for paper in PAPERS))

    @property
    def beyond_the_papers(self) -> bool:
        return self.name.startswith("beyond-")

    @property
    def stem(self) -> str:
        """Where its files go, without a suffix."""
        return self.name.replace("-", "/", 1) if self.of_a_paper or self.beyond_the_papers else f"tables/{self.name}"

    @property
    def rows(self) -> list[Entry]:
        return self.table["rows"]

    def row(self, label: str) -> Entry | None:
        return next((row for row in self.rows if row["label"] == label), None)

    def data_name(self, data: str) -> str:
        return (self.table["data"][data] or {}).get("name", data.upper() if self.of_a_paper else data)

    def trained_models(self) -> dict[str, Entry]:
        """How each model of the table was made, by its name."""
        models: dict[str, Entry] = {}
        for name, result in self.results.items():
            method, *parts = name.split("/")[2].split("+")
            models |= dict(zip(parts, result["space"]["parts"], strict=True)) if parts else {method: result["space"]}
        return models

    @property
    def corpus(self) -> Entry | None:
        return next((model["corpus"] for model in self.trained_models().values() if "corpus" in model), None)

    @cached_property
    def sections(self) -> NDArray[np.str_]:
        names, counts = zip(*self.questions["sections"], strict=True)
        return np.repeat(names, counts)

    @cached_property
    def subsets(self) -> dict[str, Flags]:
        """The questions that the table scores: all of its split, the semantic ones and the syntactic ones."""
        development = unpack_flags(self.questions["development"], len(self.sections))
        split = development if self.table.get("split") == "development" else ~development
        syntactic = np.array([is_syntactic(section) for section in self.sections])
        return {"overall": split, "semantic": split & ~syntactic, "syntactic": split & syntactic}

    def outcomes(self, row: Entry, kind: str = "right") -> Flags:
        """For every question, whether it is "right" or "covered". An oracle takes the best of its spaces."""
        results = [
            self.results[score_name(self.table, space, self.table["analogies"], "analogies")] for space in row["spaces"]
        ]
        return np.any([unpack_flags(result["outcomes"][kind], len(self.sections)) for result in results], axis=0)

    def size(self, row: Entry) -> str:
        dims = {name.split("/")[2]: result["space"]["dim"] for name, result in self.results.items()}
        return "/".join(str(dims[space]) for space in row["spaces"])

    def thread_seconds(self, row: Entry) -> float | None:
        """What training a row's models took. None if any came from a file."""
        models = [self.trained_models()[name] for name in row["parts"]]
        parts = [part for model in models for part in model.get("parts", [model])]
        if not all("seconds" in part for part in parts):
            return None
        blending = sum(model.get("blend_seconds", 0) * model.get("threads", 1) for model in models)
        return blending + sum(part["seconds"] * part["threads"] for part in parts)

    def similarity(self, row: Entry, data: str) -> Entry | None:
        if row["method"] == "oracle":
            return None
        return self.results[score_name(self.table, row["spaces"][0], data, "similarity")]["similarity"]

    def fit(self, row: Entry, data: str) -> Entry:
        return self.results[fit_name(self.table, row, data)]

    def search(self) -> Entry:
        return self.results[search_name(self.table)]

    def cell(self, row: Entry, classifier: str, data: str) -> Entry | None:
        """None for a data set that the study lacks."""
        return self.results.get(cell_name(self.table, row, classifier, data))

    def accuracies(self, row: Entry, classifier: str, data: str) -> NDArray | None:
        cell = self.cell(row, classifier, data)
        return None if cell is None else 100 * np.array([run["test"] for run in cell["runs"]])

    def profiles(self) -> Iterator[Profiles]:
        """Those of the first PAR-RI row. The first classifier on the last data set, the MLP on SST, comes first."""
        row = next((row for row in self.rows if row.get("update") == "theta"), None)
        for classifier in self.table["classifiers"] if row else []:
            for data in reversed(self.table["datasets"]):
                if row and (cell := self.cell(row, classifier, data)):
                    theta = cell["theta"]
                    runs = unpack_theta(theta["runs"], (len(cell["runs"]), len(theta["watched"]), 2 * theta["window"]))
                    by_word = dict(zip(theta["watched"], runs.swapaxes(0, 1), strict=True))
                    yield Profiles(classifier, data, theta["window"], theta, by_word)
