"""`make bench-centring`: how much of the gap in `norlund-contexts` comes from a direction that all words share.

It takes the table's settings and built files, and repeats its two rows with the mean of the task's words taken away.
"""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from benchmarks.shared import ROOT, THREADS, record_stages
from wordspace.corpus.stored import Corpus
from wordspace.data.sentences import read_sentences
from wordspace.kernels.rows import centred
from wordspace.reproduction.scores.loading import load_scores
from wordspace.spaces.vectors import load_stored
from wordspace.tasks.sentiment.embedding import from_matrices, from_vectors
from wordspace.tasks.sentiment.experiment import run_cell
from wordspace.tasks.sentiment.inputs import ParRi, Task, encode
from wordspace.tasks.theta.contexts import par_ri_over

STUDY = "wiki2015"
TABLE: Any = load_scores(ROOT / "results" / STUDY / "scores" / "norlund-contexts.json").table


def skipgram(cell: Any, texts: list[str]) -> tuple[Task, Task]:
    task = encode(texts, load_stored(ROOT / cell.space.path(STUDY)), False, THREADS)
    return task, replace(task, embedding=from_vectors(centred(task.embedding.vectors), False))


def sums(cell: Any, texts: list[str]) -> tuple[Task, Task]:
    corpus = Corpus.load(ROOT / cell.corpus.path(STUDY))
    model, index, _ = par_ri_over(corpus, cell.ri, str(ROOT / cell.contexts[0].path(STUDY)))
    task = encode(texts, ParRi(corpus, model, index), False, THREADS)
    shorts, scales = task.embedding.matrices
    matrices = (shorts[:, : model.dim] * scales[:, None]).reshape(len(task.words), -1, model.dim)
    matrices -= matrices.mean(axis=0)
    matrices /= np.linalg.norm(matrices.sum(axis=1), axis=1)[:, None, None]  # θ = 1 gives unit length again
    return task, replace(task, embedding=from_matrices(matrices))


def measure(row: Any) -> dict[str, Any]:
    found = {"stage": row.label}
    for dataset in TABLE.datasets:
        sentences = read_sentences(ROOT / dataset.path)
        cells = [TABLE.classifications(row, classifier, dataset)[0] for classifier in TABLE.classifiers]
        plain, task = (sums if row.update == "theta" else skipgram)(cells[0], sentences.texts)
        found[f"{dataset.key}_mean_length"] = round(float(np.linalg.norm(plain.embedding.vectors.mean(axis=0))), 2)
        for cell in cells:
            runs, _ = run_cell(task, sentences, cell.settings, cell.runs, THREADS)
            found[f"{dataset.key}_{cell.classifier}"] = round(100 * np.mean([run["test"] for run in runs]), 2)
    return found


def main() -> None:
    record_stages("centring", {row.label: partial(measure, row) for row in TABLE.rows})


if __name__ == "__main__":
    main()
