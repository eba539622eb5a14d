"""The data that the benchmarks use, and how they measure and record."""

import csv
import multiprocessing
import os
import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np

import wordspace
from benchmarks.document import PAGES, with_table
from wordspace.data.download import fetch
from wordspace.data.sources import Source
from wordspace.models.common.registry import model_module
from wordspace.reproduction.studies.loading import built_in

ROOT = Path(__file__).parents[1]
WORK, RESULTS = ROOT / "build" / "bench", ROOT / "benchmarks" / "results"
CONFIG = built_in(ROOT)
SLICE_BYTES = CONFIG["studies"]["wiki2015"]["corpora"]["small"]["first_bytes"]
PAPERS_SETTINGS = CONFIG["defaults"]["settings"]
THREADS = 2
LIGHT = {"window": 5, "negatives": 5, "sample": 1e-3}
# Each is a model with the settings that differ from the papers'.
WORD2VEC: dict[str, tuple[str, dict[str, Any]]] = {
    "skipgram-300": ("word2vec", {"architecture": "skipgram"}),
    "skipgram-1024": ("word2vec", {"architecture": "skipgram", "dim": 1024}),
    "skipgram-window-50": ("word2vec", {"architecture": "skipgram", "dim": 200, "window": 50}),
    "cbow-300": ("word2vec", {"architecture": "cbow"}),
    "skipgram-100": ("word2vec", {"architecture": "skipgram", "dim": 100, **LIGHT}),
    "cbow-100": ("word2vec", {"architecture": "cbow", "dim": 100, "rate": 0.025, **LIGHT}),
    "subword-300": ("fasttext", {"architecture": "skipgram"}),
    "subword-tuned": ("fasttext", {"negatives": 5, "sample": 3e-5, "rate": 0.05, "keep": "both", "shortest": 5}),
}


def settings_of(name: str, epochs: int) -> Any:
    model, settings = WORD2VEC[name]
    return model_module(model).SETTINGS(**PAPERS_SETTINGS[model] | settings | {"epochs": epochs})


def train_as_in_papers(model: str, corpus: Any, output: Path | None = None, **changes: Any) -> Any:
    """Start from the papers' settings, since a model's own defaults follow the size of the corpus."""
    return wordspace.train(model, corpus, output, **PAPERS_SETTINGS[model] | changes)


def source(name: str) -> Path:
    """Return the file of one of the config's sources, where the workflow keeps it."""
    path = ROOT / "build" / "data" / name / CONFIG["sources"][name]["file"]
    if not path.exists():
        mirror = os.environ.get("WORDSPACE_MIRROR")
        fetch(Source(**CONFIG["sources"][name]), path, Path(mirror) if mirror else None)
    return path


def prepare_wiki2015(output: Path, **options: Any) -> Any:
    """Prepare wiki2015 with the papers' tokenizer, as the study of that name does."""
    return wordspace.prepare(source("wiki2015"), output, tokenizer="az", **options)


def wiki_slice(share: int = 1) -> Any:
    """Return the small corpus of wiki2015, which has 12.4M words, or the first of `share` equal parts of it."""
    path = WORK / f"slice-{share}"
    if not path.exists():
        prepare_wiki2015(path, first_bytes=SLICE_BYTES // share)
    return wordspace.Corpus.load(path)


def analogy_accuracy(words: list[str], matrix: Any) -> float:
    vectors = wordspace.Vectors(words, matrix)
    return wordspace.evaluate(vectors, analogies=source("questions-words"), threads=THREADS)["analogies"]["overall"]


def timed(work: Callable[[], Any]) -> tuple[Any, float]:
    start = time.perf_counter()
    return work(), time.perf_counter() - start


def best_timed(work: Callable[[], Any]) -> tuple[Any, float]:
    """Take the quickest of three tries, for work so short that a busy moment would decide its ratio."""
    earlier = min(timed(work)[1] for _ in range(2))
    result, seconds = timed(work)
    return result, min(earlier, seconds)


def peak_mb(usage: Any = None) -> int:
    usage = usage or resource.getrusage(resource.RUSAGE_SELF)
    return round(usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024))


def in_own_process(function: Callable[..., Any], *arguments: Any) -> Any:
    """Call a function in a new process, so that its peak memory is its own."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def recorded(name: str) -> list[dict[str, Any]]:
    path = RESULTS / f"{name}.csv"
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines())) if path.exists() else []


def record_stages(name: str, measurements: dict[str, Callable[[], dict[str, Any]]]) -> None:
    """Measure all stages, or those whose names start with a command-line argument; the others keep their rows."""
    rows = {row["stage"]: row for row in recorded(name)}
    for stage, measure in measurements.items():
        if stage.startswith(tuple(sys.argv[1:]) or ""):
            rows[stage] = measure()
            record(name, [rows[stage] for stage in measurements if stage in rows], rows[stage])


def _rounded(row: dict[str, Any]) -> dict[str, Any]:
    return {
        key: round(float(value), 4) if isinstance(value, float | np.floating) else value for key, value in row.items()
    }


def record(name: str, rows: list[dict[str, Any]], newest: dict[str, Any] | None = None) -> None:
    """Print the newest row, by default the last, and write all of them."""
    print(*_rounded(newest or rows[-1]).values(), sep=", ", flush=True)
    with open(RESULTS / f"{name}.csv", "w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(map(_rounded, rows))
    for page in PAGES:
        if f"<!-- {name}.csv -->" in (text := page.read_text(encoding="utf-8")):
            page.write_text(with_table(text, name, recorded(name)), encoding="utf-8")
