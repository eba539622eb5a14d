"""Collect all that one table rests on into one compact file, from which the report can be rebuilt anywhere."""

import csv
import json
import platform
from importlib import metadata
from itertools import groupby
from pathlib import Path
from typing import Any

import psutil

from wordspace import __version__
from wordspace.data.analogies import development_flags, read_questions
from wordspace.data.archives import files_under
from wordspace.data.download import sha256
from wordspace.errors import WordspaceError
from wordspace.storage.outputs import replacing_file
from wordspace.storage.packing import SCORES_FORMAT, pack_flags, pack_theta, unpack_theta

LIBRARIES = ("numpy", "scipy", "numba", "gensim")


def run(
    output: Path,
    table: dict[str, Any],
    results: dict[str, str],
    inputs: list[str],
    benchmarks: list[str],
    words: list[str],
) -> None:
    scores: dict[str, Any] = {
        "format": SCORES_FORMAT,
        "table": table,
        "results": {name: json.loads(Path(path).read_bytes()) for name, path in results.items()},
    }
    for result in scores["results"].values():
        result.pop("analogies", None)  # the outcomes hold it
        if "theta" in result:
            result["theta"] = _compact_theta(result["theta"], words)
    if table.get("analogies"):
        scores["questions"] = _question_layout(table["data"][table["analogies"]], table["seed"])
    scores["provenance"] = {
        "sha256": {str(file): sha256(file) for path in inputs for file in files_under(Path(path))},
        "versions": {"wordspace": __version__, "python": platform.python_version()}
        | {name: metadata.version(name) for name in LIBRARIES},
        "hardware": _hardware(),
        "jobs": {
            job.split("/benchmarks/")[1].removesuffix(".tsv"): _cost(Path(job))
            for job in benchmarks
            if Path(job).exists()
        },
    }
    with replacing_file(output) as new:
        new.write_text(_one_result_a_line(scores), encoding="utf-8")


def _question_layout(data: dict[str, Any], seed: int) -> dict[str, Any]:
    questions, held_back = read_questions(Path(data["path"]), data["encoding"]), data["development"]
    count = len(questions.words)
    if held_back >= count:
        raise WordspaceError(
            f"{data['path']}: `development: {held_back}` leaves none of its {count} questions for the test"
        )
    sections = [(name, len(list(members))) for name, members in groupby(questions.sections)]
    return {"sections": sections, "development": pack_flags(development_flags(count, held_back, seed))}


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


def _hardware() -> dict[str, Any]:
    details = Path("/proc/cpuinfo").read_text().splitlines() if platform.system() == "Linux" else []
    processor = next(
        (line.partition(":")[2].strip() for line in details if line.startswith("model name")), platform.processor()
    )
    memory = round(psutil.virtual_memory().total / 2**30)
    return {
        "system": f"{platform.system()} {platform.machine()}",
        "processor": processor,
        "cores": psutil.cpu_count(),
        "memory_gib": memory,
    }


def _cost(benchmark: Path) -> dict[str, float | None]:
    with open(benchmark, newline="") as file:
        row = next(csv.DictReader(file, delimiter="\t"))
    columns = {"seconds": "s", "sampled_cpu_seconds": "cpu_time", "sampled_peak_mb": "max_rss"}
    return {name: round(float(row[key]), 1) if row[key][0].isdigit() else None for name, key in columns.items()}


def _one_result_a_line(scores: dict[str, Any]) -> str:
    """JSON that git can diff."""
    results = ",\n".join(f"{json.dumps(name)}: {json.dumps(result)}" for name, result in scores["results"].items())
    rest = "".join(f"{json.dumps(key)}: {json.dumps(value)},\n" for key, value in scores.items() if key != "results")
    return f'{{\n{rest}"results": {{\n{results}\n}}}}\n'
