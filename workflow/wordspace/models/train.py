"""Train any model on a stored corpus."""

import time
from dataclasses import asdict
from importlib import import_module
from pathlib import Path
from typing import Any

from wordspace.corpus.stored import Corpus
from wordspace.errors import WordspaceError
from wordspace.limits import thread_count
from wordspace.models.job import Job
from wordspace.outputs import PathLike, beside
from wordspace.settings import MODELS, implementation
from wordspace.store import writing_store
from wordspace.vectors import Vectors, fill_store


def train(
    model: str,
    corpus: Corpus | PathLike,
    output: PathLike | None = None,
    *,
    threads: int | None = None,
    **settings: Any,
) -> Vectors:
    """Train a model that `wordspace train --help` lists; `wordspace train MODEL --help` lists its settings.

    With `output`, the vectors are stored in that folder, and an interrupted run resumes from its last epoch.
    """
    if model not in MODELS:
        raise WordspaceError(f"model must be one of {', '.join(MODELS)}, not {model!r}")
    chosen, threads = MODELS[model].of(settings), thread_count(threads)
    source = corpus if isinstance(corpus, Corpus) else Corpus.load(corpus)
    module = import_module(implementation(model, asdict(chosen)))

    def run(checkpoint: Path | None) -> Vectors:
        start = time.perf_counter()
        matrix = module.train(Job(source, threads, checkpoint), chosen)
        cost = {"threads": threads, "seconds": round(time.perf_counter() - start, 2)}
        info = {"model": model, "settings": asdict(chosen), "corpus": source.info, **cost}
        return Vectors(source.vocabulary, matrix, info, None if output is None else Path(output))

    if output is None:
        return run(None)
    checkpoint = beside(Path(output), "checkpoint")
    with writing_store(Path(output), "vectors", [source.path]) as store:
        vectors = run(checkpoint)
        fill_store(store, vectors.words, vectors.dim, [vectors.matrix], vectors.info)
    checkpoint.unlink(missing_ok=True)
    return vectors
