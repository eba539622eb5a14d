"""All the runs of one cell of a sentiment table."""

import json
from pathlib import Path
from typing import Any

from wordspace.corpus.stored import Corpus
from wordspace.data.sentences import read_sentences
from wordspace.outputs import replacing_file
from wordspace.packing import pack_theta
from wordspace.settings import CLASSIFIERS, RandomIndexing
from wordspace.tasks.sentiment.experiment import run_cell
from wordspace.tasks.sentiment.inputs import ParRi, Task, encode
from wordspace.vectors import load


def run(
    output: Path,
    source: str,
    data: dict[str, Any],
    update: str,
    ri: dict[str, Any] | None,
    classifier: str,
    settings: dict[str, Any],
    runs: int,
    threads: int,
) -> None:
    sentences = read_sentences(Path(data["path"]), data["encoding"])
    task, space = _task(sentences.texts, source, update, ri, threads)
    scores, theta = run_cell(task, sentences, CLASSIFIERS[classifier].of(settings), runs, threads)
    result = {"space": space, "settings": settings, "coverage": task.coverage, "runs": scores}
    if ri:
        result["theta"] = {"words": task.words, "shape": theta.shape, "values": pack_theta(theta)}
    with replacing_file(output) as new:
        new.write_text(json.dumps(result), encoding="utf-8")


def _task(
    texts: list[str], source: str, update: str, ri: dict[str, Any] | None, threads: int
) -> tuple[Task, dict[str, Any]]:
    """A function of its own, so that the corpus or the whole space is unmapped before training starts."""
    if ri:
        corpus = Corpus.load(source)
        task = encode(texts, ParRi(corpus, RandomIndexing.of(ri)), False, threads)
        return task, {"model": "ri", "settings": ri, "corpus": corpus.info, "dim": ri["dim"]}
    vectors = load(source)
    return encode(texts, vectors, update == "vectors", threads), {**vectors.info, "dim": vectors.dim}
