"""Collect all that one table rests on into one compact file, from which the report can be rebuilt anywhere."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import SerializeAsAny

from wordspace.cost import Cost
from wordspace.data.analogies import Questions, development_flags, read_questions, split_by_pair
from wordspace.data.numbering import numbered
from wordspace.errors import WordspaceError
from wordspace.kernels.code_hash import code_hash
from wordspace.reproduction.measurements import Result
from wordspace.reproduction.measurements.measuring import Measuring, measuring_jobs
from wordspace.reproduction.products.base import Product
from wordspace.reproduction.scores.private_paths import paths_in, public_names, without_paths
from wordspace.reproduction.tables.base import Table
from wordspace.storage.outputs import replacing_file
from wordspace.storage.packing import SCORES_FORMAT, pack_flags, pack_numbers, pack_theta, unpack_theta

# These decide what the scores hold besides the jobs' results. The rest of this module only copies and checks.
SHAPING_CODE = (f"{__name__}._split_questions", f"{__name__}._compact_theta")


class Gathered(Product):
    rule, folder, suffix = "gather", "scores", ".json"
    step = f"{__name__}.run"

    table: SerializeAsAny[Table]
    downloads: dict[str, str]  # the digest of each source's entry, by the path of its file

    @property
    def key(self) -> str:
        return self.table.name

    @cached_property
    def _measuring(self) -> dict[str, Measuring]:
        return measuring_jobs(self.table.results(), self.table.name)

    def needs(self) -> Mapping[str, Sequence[Product]]:
        return {"results": list({job.key: job for job in self._measuring.values()}.values())}

    def _earlier(self) -> dict[str, Product]:
        return {product.job: product for job in self.needs()["results"] for product in job.lineage()}

    def reads(self) -> Mapping[str, Sequence[str]]:
        return {"the sources": list(dict.fromkeys(path for job in self._earlier().values() for path in job.files))}

    def records(self, study: str) -> dict[str, str]:
        return {job: product.record(study) for job, product in self._earlier().items()}

    def _lineage(self, result: Result) -> list[str]:
        """Name the jobs behind a result, ending in the one that measures it."""
        *earlier, _ = result.lineage()
        return [*dict.fromkeys(product.job for product in earlier), self._measuring[result.key].job]

    def step_arguments(self, study: str) -> dict[str, Any]:
        return super().step_arguments(study) | {
            "copied": {
                "table": self.table.model_dump(mode="json"),
                "code": code_hash(*SHAPING_CODE),
                "downloads": {path: self.downloads[path] for path in self.files if path in self.downloads},
                "lineage": {result.key: self._lineage(result) for result in self.table.results()},
            },
            "records": self.records(study),
            "analogies": {
                data.key: data.model_dump(exclude={"key", "name", "is_small"})
                | {"held_out": self.table.splits_by_pair()}
                for data in self.table.analogy_sets()
            },
            "seed": self.table.seed,
            "words": self.table.watched_words(),
        }

    def cost(self, study: str, threads: int) -> Cost:
        return Cost(2, 1e8)


@dataclass(frozen=True)
class AnalogyFile:
    path: str
    encoding: str
    development: int
    held_out: bool


def run(
    output: Path,
    copied: dict[str, Any],
    results: list[Path],
    records: dict[str, Path],
    analogies: dict[str, AnalogyFile],
    seed: int,
    words: list[str],
) -> None:
    jobs = {job: json.loads(path.read_bytes()) for job, path in records.items()}
    for record in jobs.values():
        del record["fingerprint"]  # it covers private paths
    questions = {key: _split_questions(data, seed) for key, data in analogies.items()}
    read = {pair for record in jobs.values() for pair in record["sha256"].items()}
    checksums = dict(sorted(read))
    if changed := read - checksums.items():
        raise WordspaceError(f"{min(changed)[0]}: it changed between the jobs of one table; run the study again")
    outcomes = {key: result for path in results for key, result in json.loads(path.read_bytes()).items()}
    for outcome in outcomes.values():
        if "theta" in outcome:
            outcome["theta"] = _compact_theta(outcome["theta"], words)
    scores = {"format": SCORES_FORMAT, **copied, "questions": questions, "sha256": checksums}
    names = public_names([*paths_in(copied["table"]), *checksums])
    scores = without_paths(scores | {"jobs": jobs, "results": outcomes}, names)
    with replacing_file(output) as new:
        new.write_text(_one_entry_a_line(scores), encoding="utf-8")


def question_structure(questions: Questions) -> dict[str, Any]:
    """Give the sections with their lengths and a number for each of a question's two word pairs, but no word."""
    pairs = numbered([words[at : at + 2] for words in questions.words] for at in (0, 2))
    sections = [[name, len(list(members))] for name, members in groupby(questions.sections)]
    return {"sections": sections, "pairs": pack_numbers(np.diff(pairs, prepend=0))}  # steps pack far smaller


def _split_questions(data: AnalogyFile, seed: int) -> dict[str, Any]:
    questions = read_questions(Path(data.path), data.encoding)
    count = len(questions.words)
    if data.development >= count:
        raise WordspaceError(
            f"{data.path}: `development: {data.development}` leaves none of its {count} questions for the test"
        )
    splits = {"development": development_flags(count, data.development, seed)}
    if data.held_out:
        splits["held_out"] = split_by_pair(questions) == "held out"
        if not splits["held_out"].any():
            raise WordspaceError(f"{data.path}: `held_out` needs a question whose two word pairs are both held out")
    return question_structure(questions) | {name: pack_flags(flags) for name, flags in splits.items()}


def _compact_theta(theta: dict[str, Any], watched: list[str]) -> dict[str, Any]:
    """Keep every word's mean over the runs, and each run of the watched words. Sorting hides the sentences."""
    values, rows = unpack_theta(theta["values"], theta["shape"]), {word: row for row, word in enumerate(theta["words"])}
    words, watched = sorted(rows), sorted(set(watched) & rows.keys())
    chosen = [rows[word] for word in watched]
    return {
        "window": values.shape[2] // 2,
        "words": " ".join(words),
        "mean": pack_theta(values.mean(axis=0)[[rows[word] for word in words]].round(3)),
        "watched": watched,
        "runs": pack_theta(values[:, chosen]),
        "last": pack_theta(unpack_theta(theta["last"], theta["shape"])[:, chosen]),
        "counts": [theta["counts"][row] for row in chosen],
    }


def _one_entry_a_line(value: Any, depth: int = 2) -> str:
    """Write JSON that git can diff."""
    if not (depth and isinstance(value, dict)):
        return json.dumps(value)
    entries = ",\n".join(f"{json.dumps(key)}: {_one_entry_a_line(entry, depth - 1)}" for key, entry in value.items())
    return f"{{\n{entries}\n}}"
