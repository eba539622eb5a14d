"""Train any model on a stored corpus."""

import time
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordspace.corpus.stored import Corpus
from wordspace.cost import Size
from wordspace.errors import WordspaceError
from wordspace.models.common.job import Job, Learned
from wordspace.models.common.registry import model_module, model_names, training_module
from wordspace.progress import note
from wordspace.spaces.vectors import Vectors, fill_store
from wordspace.storage.limits import require_choice, require_memory, thread_count
from wordspace.storage.outputs import PathLike, beside
from wordspace.storage.store import writing_store

WHY_ZERO = "under these settings no context tells one word from another; use more text, or other settings"


def train(
    model: str,
    corpus: Corpus | PathLike,
    output: PathLike | None = None,
    *,
    threads: int | None = None,
    **settings: Any,
) -> Vectors:
    """Train one model on a corpus.

    Args:
        model: One of the names that `wordspace train --help` lists, such as "word2vec".
        corpus: A prepared corpus, or its folder.
        output: If this folder is given, the vectors are stored there, and an interrupted run resumes from its last
            epoch.
        threads: This many threads do the work. By default there is one for each core.
        **settings: The settings that `wordspace train MODEL --help` lists. Those that are not given suit the
            size of the corpus.

    Returns:
        The vectors, whose `info["settings"]` holds the settings that ran.
    """
    require_choice("model", model, model_names())
    module = model_module(model)
    source, threads = corpus if isinstance(corpus, Corpus) else Corpus.load(corpus), thread_count(threads)
    chosen = module.SETTINGS.of(module.SETTINGS.defaults_for(len(source.tokens), settings) | settings)
    if min_count := getattr(chosen, "min_count", 0):
        source = source.with_min_count(min_count)
    if not source.size:
        raise WordspaceError(f"{source.path}: no word occurs {min_count:,} times; lower --min-count")
    needed = module.cost(Size(len(source.tokens), source.size), chosen).memory
    require_memory(needed, f"{source.path}: training {model} on {source.size:,} words")

    def run(checkpoint: Path | None) -> Vectors:
        if hasattr(chosen, "unit"):  # else the model reads no text
            _check_contexts(source, chosen.unit)
        start = time.perf_counter()
        result = import_module(training_module(model)).train(Job(source, threads, checkpoint), chosen)
        matrix, subwords = result if isinstance(result, Learned) else Learned(result)
        cost = {"threads": threads, "seconds": round(time.perf_counter() - start, 2)}
        _check_result(source, matrix, getattr(module, "WHY_ZERO", WHY_ZERO))
        info = {"model": model, "settings": chosen.model_dump(), "corpus": source.info, **cost}
        return Vectors(source.vocabulary, matrix, info, None if output is None else Path(output), subwords=subwords)

    if output is None:
        return run(None)
    checkpoint = beside(Path(output), "checkpoint")
    with writing_store(Path(output), "vectors", [source.path]) as store:
        vectors = run(checkpoint)
        fill_store(store, vectors.words, vectors.dim, [vectors.matrix], vectors.info, subwords=vectors.subwords)
    checkpoint.unlink(missing_ok=True)
    return vectors


def _check_contexts(corpus: Corpus, unit: str) -> None:
    """Refuse a corpus that can teach nothing, and warn of one that can teach most of its words nothing."""
    text, nothing = corpus.text(), f"{corpus.path}: there is nothing to learn"
    lines = text.lines(unit)
    alone = np.bincount(text.tokens[lines[:-1][np.diff(lines) == 1]], minlength=corpus.size)
    has_context = alone < corpus.counts[: corpus.size]
    if len(corpus.paragraphs if unit == "paragraph" else corpus.sentences) > len(corpus.tokens):
        raise WordspaceError(f"{nothing}: each {unit} holds one word; put a text's words on one line, spaced")
    if not has_context.any() or corpus.size == 1:
        cause = "the vocabulary is one word" if corpus.size == 1 else f"no {unit} holds two words of the vocabulary"
        raise WordspaceError(f"{nothing}: {cause}; use more text, longer lines or a lower --min-count")
    if 2 * has_context.sum() < corpus.size:
        note(
            f"{corpus.path}: nothing is learned about {np.sum(~has_context):,} of the {corpus.size:,} words, "
            f"which never share a {unit} with another; put a text's words on one line"
        )


def _check_result(corpus: Corpus, matrix: NDArray[np.float32], cause: str) -> None:
    sizes = np.maximum(matrix.max(axis=1), -matrix.min(axis=1))
    if not sizes.any():
        raise WordspaceError(f"{corpus.path}: nothing was learned, and every vector is zero: {cause}")
    if 2 * np.count_nonzero(sizes) < len(sizes):
        note(f"{corpus.path}: nothing was learned about {np.sum(sizes == 0):,} of the {len(sizes):,} words: {cause}")
