"""Train any model on a stored corpus."""

import time
from dataclasses import asdict
from pathlib import Path
from typing import Any

from wordspace.corpus.stored import Corpus
from wordspace.cost import Size
from wordspace.errors import WordspaceError
from wordspace.models.common.job import Job
from wordspace.models.common.registry import model_module, model_names
from wordspace.spaces.vectors import Vectors, fill_store
from wordspace.storage.limits import require_memory, thread_count
from wordspace.storage.outputs import PathLike, beside
from wordspace.storage.store import writing_store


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
    if model not in model_names():
        raise WordspaceError(f"model must be one of {', '.join(model_names())}, not {model!r}")
    module = model_module(model)
    chosen, threads = module.SETTINGS.of(settings), thread_count(threads)
    source = corpus if isinstance(corpus, Corpus) else Corpus.load(corpus)
    needed = module.cost(Size(len(source.tokens), source.size), chosen).memory
    require_memory(needed, f"{source.path}: training {model} on {source.size:,} words")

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
