"""RI and DVRS as sparse co-occurrence counts times the random vectors, with SciPy's products on threads."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from scipy import sparse

from benchmarks.ours import tiny_corpus
from benchmarks.shared import THREADS, analogy_accuracy, best_timed, peak_mb, wiki_slice
from wordspace.models.dvrs import Dvrs
from wordspace.models.dvrs.training import random_vectors
from wordspace.models.ri import RandomIndexing
from wordspace.models.ri.training import frequency_weights, index_vectors


def _sum_on_threads(function: Callable[[int], Any], items: Iterable[int]) -> Any:
    with ThreadPoolExecutor(THREADS) as pool:
        return sum(pool.map(function, items))


def _line_numbers(offsets: Any) -> Any:
    return np.repeat(np.arange(len(offsets) - 1, dtype=np.int32), np.diff(offsets))


def _counts(tokens: Any, lines: Any, size: int, offset: int, weights: Any) -> Any:
    """Count how often each word has each other word `offset` places away, on the same line."""
    focus, context = (
        slice(max(0, -offset), len(tokens) - max(0, offset)),
        slice(max(0, offset), len(tokens) + min(0, offset)),
    )
    same = lines[focus] == lines[context]
    values = weights[context][same]
    return sparse.csr_array((values, (tokens[focus][same], tokens[context][same])), (size, size))


def _ri(corpus: Any) -> Any:
    settings, size, text = RandomIndexing(), corpus.size, corpus.text()
    weights = frequency_weights(corpus.tokens, corpus.counts, size, settings.damping, True)
    index, lines = index_vectors(size, settings), _line_numbers(text.paragraphs)
    rows = (index.signs.ravel().astype(np.float32), index.columns.ravel(), np.arange(size + 1) * settings.nonzeros)
    vectors = sparse.csr_array(rows, (size, settings.dim))
    counts = _sum_on_threads(lambda offset: _counts(text.tokens, lines, size, offset, weights), (-2, -1, 1, 2))
    with ThreadPoolExecutor(THREADS) as pool:
        result = np.empty((size, settings.dim), np.float32)
        list(
            pool.map(
                lambda at: (counts[at : at + 1000] @ vectors).toarray(out=result[at : at + 1000]), range(0, size, 1000)
            )
        )
    return result


def _dvrs(corpus: Any) -> Any:
    """Counts cannot scale each occurrence to unit length, so this scales by the paragraph's and the expected length."""
    settings, size, text = Dvrs(), corpus.size, corpus.text()
    environment, sequence = (
        np.ascontiguousarray(matrix[:, : settings.dim]) for matrix in random_vectors(size, settings)
    )
    sentences, ones = _line_numbers(text.sentences), np.ones(len(text.tokens), np.float32)

    def part(offset: int) -> Any:
        if offset:
            order = _counts(text.tokens, sentences, size, offset, ones) @ environment
            return order * (sequence[offset + 4] * np.float32(settings.order_weight / np.sqrt(8 * settings.dim / 9)))
        bags = sparse.csr_array((ones, (_line_numbers(text.paragraphs), text.tokens)), (len(text.paragraphs) - 1, size))
        sums = bags @ environment
        scales = settings.context_weight / np.linalg.norm(sums, axis=1, keepdims=True)
        return bags.T @ (sums * scales) - (bags.T @ scales) * environment

    return _sum_on_threads(part, (0, -4, -3, -2, -1, 1, 2, 3, 4))


def count_model(model: str) -> dict[str, Any]:
    corpus, train = wiki_slice(), {"ri": _ri, "dvrs": _dvrs}[model]
    train(tiny_corpus())
    matrix, seconds = best_timed(lambda: train(corpus))
    return {
        "peer": "SciPy (sparse)",
        "seconds": seconds,
        "peak_mb": peak_mb(),
        "score": analogy_accuracy(corpus.vocabulary, matrix),
    }
