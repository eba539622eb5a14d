"""Collect all that one table rests on into one compact file, from which the report can be rebuilt anywhere."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wordspace.data.analogies import development_flags, read_questions, split_by_pair
from wordspace.data.archives import files_under
from wordspace.data.download import sha256
from wordspace.errors import WordspaceError
from wordspace.storage.outputs import replacing_file
from wordspace.storage.packing import SCORES_FORMAT, pack_flags, pack_theta, unpack_theta
from wordspace.study.layout import question_layout
from wordspace.study.steps.files import DataFile


@dataclass(frozen=True)
class Analogies(DataFile):
    development: int
    held_out: bool


def run(
    output: Path,
    table: dict[str, Any],
    results: dict[str, Path],
    lineage: dict[str, list[str]],
    records: dict[str, Path],
    inputs: list[Path],
    analogies: dict[str, Analogies],
    seed: int,
    words: list[str],
) -> None:
    """`table` is passed on as it is. `lineage` lists the jobs behind each result, and `records` has their files."""
    found = {key: json.loads(path.read_bytes()) for key, path in results.items()}
    for result in found.values():
        result.pop("analogies", None)  # the outcomes hold it
        if "theta" in result:
            result["theta"] = _compact_theta(result["theta"], words)
    scores = {
        "format": SCORES_FORMAT,
        "table": table,
        "questions": {key: _question_layout(data, seed) for key, data in analogies.items()},
        "sha256": {str(file): sha256(file) for path in inputs for file in files_under(path)},
        "lineage": lineage,
        "jobs": {job: json.loads(path.read_bytes()) for job, path in records.items()},
        "results": found,
    }
    with replacing_file(output) as new:
        new.write_text(_one_entry_a_line(scores), encoding="utf-8")


def _question_layout(data: Analogies, seed: int) -> dict[str, Any]:
    questions = read_questions(data.path, data.encoding)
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
    return question_layout(questions) | {name: pack_flags(flags) for name, flags in splits.items()}


def _compact_theta(theta: dict[str, Any], watched: list[str]) -> dict[str, Any]:
    """Every word's mean over the runs, and each run of the watched words. Sorting leaves no trace of the sentences."""
    values, rows = unpack_theta(theta["values"], theta["shape"]), {word: row for row, word in enumerate(theta["words"])}
    words, watched = sorted(rows), sorted(set(watched) & rows.keys())
    return {
        "window": values.shape[2] // 2,
        "words": " ".join(words),
        "mean": pack_theta(values.mean(axis=0)[[rows[word] for word in words]].round(3)),
        "watched": watched,
        "runs": pack_theta(values[:, [rows[word] for word in watched]]),
    }


def _one_entry_a_line(value: Any, depth: int = 2) -> str:
    """JSON that git can diff."""
    if not (depth and isinstance(value, dict)):
        return json.dumps(value)
    entries = ",\n".join(f"{json.dumps(key)}: {_one_entry_a_line(entry, depth - 1)}" for key, entry in value.items())
    return f"{{\n{entries}\n}}"
