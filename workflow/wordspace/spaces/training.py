"""Train any model on a stored corpus."""

import time
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordspace.corpus.stored import Corpus
from wordspace.cost import Size
from wordspace.errors import WordspaceError
from wordspace.models.common.job import Job
from wordspace.models.common.registry import model_module, model_names
from wordspace.progress import note
from wordspace.spaces.vectors import Vectors, fill_store
from wordspace.storage.limits import require_memory, thread_count
from wordspace.storage.outputs import PathLike, beside
from wordspace.storage.store import writing_store

FEW_WORDS = 10**6  # in a larger corpus, subsampling always leaves some pairs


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
        if hasattr(chosen, "unit"):  # else the model reads no text
            _check_contexts(source, chosen)
        start = time.perf_counter()
        matrix = module.train(Job(source, threads, checkpoint), chosen)
        cost = {"threads": threads, "seconds": round(time.perf_counter() - start, 2)}
        _check_result(source, chosen, matrix)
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


def _check_contexts(corpus: Corpus, settings: Any) -> None:
    """Refuse a corpus that can teach nothing, and warn of one that can teach most of its words nothing."""
    text, nothing = corpus.text(), f"{corpus.path}: there is nothing to learn"
    lines = text.lines(settings.unit)
    alone = np.bincount(text.tokens[lines[:-1][np.diff(lines) == 1]], minlength=corpus.size)
    has_context = alone < corpus.counts[: corpus.size]
    if len(corpus.paragraphs if settings.unit == "paragraph" else corpus.sentences) > len(corpus.tokens):
        raise WordspaceError(f"{nothing}: each {settings.unit} holds one word; put a text's words on one line, spaced")
    if not has_context.any() or corpus.size == 1:
        cause = (
            "the vocabulary is one word"
            if corpus.size == 1
            else f"no {settings.unit} holds two words of the vocabulary"
        )
        raise WordspaceError(f"{nothing}: {cause}; use more text, longer lines or a lower --min-count")
    if 2 * has_context.sum() < corpus.size:
        note(
            f"{corpus.path}: nothing is learned about {np.sum(~has_context):,} of the {corpus.size:,} words, "
            f"which never share a {settings.unit} with another; put a text's words on one line"
        )
    if hasattr(settings, "negatives") and settings.sample and len(text.tokens) < FEW_WORDS:
        ratios = settings.sample * len(text.tokens) / corpus.counts[text.tokens]
        kept, starts = np.minimum(np.sqrt(ratios) + ratios, 1), lines[:-1]
        pairs = settings.epochs * np.sum(np.add.reduceat(kept, starts) ** 2 - np.add.reduceat(kept**2, starts))
        if pairs < 1:
            raise WordspaceError(f"{nothing}: subsampling leaves no pair of words; use more text, or --sample 0")


def _check_result(corpus: Corpus, settings: Any, matrix: NDArray[np.float32]) -> None:
    sizes = np.maximum(matrix.max(axis=1), -matrix.min(axis=1))
    if hasattr(settings, "damping"):
        cause = "the damping silences words that are this frequent; use more text, or a lower --damping"
    else:
        cause = "under these settings no context tells one word from another; use more text, or other settings"
    if not sizes.any():
        raise WordspaceError(f"{corpus.path}: nothing was learned, and every vector is zero: {cause}")
    if 2 * np.count_nonzero(sizes) < len(sizes):
        note(f"{corpus.path}: nothing was learned about {np.sum(sizes == 0):,} of the {len(sizes):,} words: {cause}")
    # word2vec starts within 1 / dim of zero.
    if getattr(settings, "keep", None) == "word" and sizes.max() < 1.05 / settings.dim:
        note(
            f"{corpus.path}: next to nothing was learned, and the vectors are still near their random start; "
            "use more text, more --epochs, a higher --rate or --sample 0"
        )
