"""All the runs of one cell of a sentiment table."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from wordspace.corpus.stored import Corpus
from wordspace.data.sentences import read_sentences
from wordspace.models.ri import RandomIndexing
from wordspace.spaces.vectors import load_stored
from wordspace.storage.packing import pack_theta
from wordspace.study.steps.files import DataFile, write_result
from wordspace.tasks.sentiment.experiment import run_cell
from wordspace.tasks.sentiment.forms import FORMS, PLAIN
from wordspace.tasks.sentiment.inputs import ParRi, Task, encode, from_matrices
from wordspace.tasks.sentiment.settings import CLASSIFIERS
from wordspace.tasks.theta.contexts import par_ri_over


def run(
    output: Path,
    source: str,
    data: DataFile,
    update: str,
    ri: RandomIndexing | None,
    classifier: str,
    settings: dict[str, Any],
    runs: int,
    threads: int,
    contexts: str | None,
    form: str | None,
    unit_length: bool,
) -> None:
    sentences = read_sentences(data.path, data.encoding)
    task, space = _task(sentences.texts, source, update, ri, contexts, unit_length, threads)
    model = CLASSIFIERS[classifier].of(settings)
    scores, theta = run_cell(task, sentences, model, runs, threads, FORMS[form] if form else PLAIN)
    result = {"space": space, "settings": settings, "coverage": task.coverage, "runs": scores}
    if ri:
        result["theta"] = {"words": task.words, "shape": theta.shape, "values": pack_theta(theta)}
    write_result(output, result)


def _task(
    texts: list[str],
    source: str,
    update: str,
    ri: RandomIndexing | None,
    contexts: str | None,
    unit_length: bool,
    threads: int,
) -> tuple[Task, dict[str, Any]]:
    """A function of its own, so that the corpus or the whole space is unmapped before training starts."""
    if ri:
        corpus = Corpus.load(source)
        model, index, space = par_ri_over(corpus, ri, contexts)
        return encode(texts, ParRi(corpus, model, index), False, threads), space | {"dim": model.dim}
    vectors = load_stored(source)
    task = encode(texts, vectors, update == "vectors", threads, unit_length)
    if update == "scalar":  # PAR-RI with a single position
        task = replace(task, embedding=from_matrices(task.embedding.vectors[:, None]))
    return task, {**vectors.info, "dim": vectors.dim}
