"""GloVe (Pennington et al. 2014), as the authors' program of 2015: counts weighted by 1/distance, AdaGrad, W + W~."""

import numpy as np
from numpy.typing import NDArray

from wordspace.corpus.stored import Corpus
from wordspace.kernels.compiled import F, Floats, dot, kernel, leaf, prefetch_row, spans, threaded
from wordspace.models.common.job import Advance, Job
from wordspace.models.common.occurrences import Occurrences, Tally, index_occurrences, new_tally, tally_contexts
from wordspace.models.glove import Glove
from wordspace.storage.limits import require_memory

CELL = np.dtype([("word", np.int32), ("context", np.int32), ("count", np.float32)])
SPAN_WORDS = 500_000
SPAN_CELLS = 200_000
LOOK_AHEAD = 2


def cooccurrences(corpus: Corpus, settings: Glove, threads: int) -> NDArray:
    """List the non-zero cells of the matrix X, by row."""
    text = corpus.text()
    occurrences = index_occurrences(text.tokens, text.lines(settings.unit), corpus.counts[: corpus.size], threads)
    by_distance, pieces = 1 / np.arange(1, settings.window + 1), spans(occurrences.offsets, SPAN_WORDS)

    def count(span: tuple[int, int], cells: NDArray) -> int:
        return _fill_cells(occurrences, *span, by_distance, new_tally(corpus.size), cells)

    ends = np.cumsum(list(threaded(lambda span: count(span, np.empty(0, CELL)), pieces, threads)))
    require_memory(int(ends[-1]) * (CELL.itemsize + 8), f"GloVe's table of {ends[-1]:,} counts")
    cells = np.empty(ends[-1], CELL)
    list(threaded(lambda task: count(*task), zip(pieces, np.split(cells, ends[:-1]), strict=True), threads))
    return cells


@leaf
def _fill_cells(
    occurrences: Occurrences, first: int, last: int, by_distance: NDArray, tally: Tally, cells: NDArray
) -> int:
    """Count the cells of some rows, and write them too unless `cells` is empty."""
    filled = 0
    for word in range(first, last):
        for context in tally.words[: tally_contexts(occurrences, word, by_distance, tally)]:
            if len(cells):
                cell = cells[filled]
                cell["word"], cell["context"], cell["count"] = word, context, tally.totals[context]
            tally.totals[context] = 0
            filled += 1
    return filled


def train(job: Job, settings: Glove) -> Floats:
    size, rng = job.corpus.size, np.random.default_rng(settings.seed)
    cells = cooccurrences(job.corpus, settings, job.threads)
    _shuffle(cells, rng.random(len(cells)))
    # Rows of words, then of contexts; each ends with its bias.
    weights = rng.random((2 * size, settings.dim + 1), F)
    weights -= 0.5
    weights /= settings.dim
    squares = np.ones_like(weights)

    bias_factor = 1 if settings.bias_step == "scaled" else 1 / settings.rate

    def descend(start: int) -> float:
        span = cells[start : start + SPAN_CELLS]
        adagrad(span, weights, squares, F(settings.x_max), F(settings.alpha), F(settings.rate), F(bias_factor))
        return len(span) / len(cells)

    def step(epoch: int, advance: Advance) -> None:
        for share in threaded(descend, range(0, len(cells), SPAN_CELLS), job.threads):
            advance(share)

    job.run_epochs(settings, settings.epochs, [weights, squares], step)
    return weights[:size, :-1] + weights[size:, :-1]


@kernel
def _shuffle(cells: NDArray, uniform: NDArray[np.float64]) -> None:
    # NumPy shuffles records through Python objects.
    words = cells.view(np.int32).reshape(len(cells), 3)
    for last in range(len(cells) - 1, 0, -1):
        other = int(uniform[last] * (last + 1))
        for field in range(3):
            words[last, field], words[other, field] = words[other, field], words[last, field]


@leaf
def adagrad(
    cells: NDArray,
    weights: Floats,
    squares: Floats,
    x_max: np.float32,
    alpha: np.float32,
    rate: np.float32,
    bias_factor: np.float32,
) -> None:
    """Take a step on f(X) (w.w~ + b + b~ - log X)^2 / 2 for each cell (Equation 8).

    As in the authors' program, the squares that AdaGrad sums include the rate.
    """
    size, dim = len(weights) // 2, weights.shape[1] - 1
    for index in range(len(cells)):
        coming = cells[min(index + LOOK_AHEAD, len(cells) - 1)]
        for row in (np.int64(coming["word"]), size + coming["context"]):
            prefetch_row(weights, row)
            prefetch_row(squares, row)
        word, context, count = np.int64(cells[index]["word"]), size + cells[index]["context"], cells[index]["count"]
        w, c, w_squares, c_squares = weights[word], weights[context], squares[word], squares[context]
        error = dot(w[:dim], c[:dim]) + w[dim] + c[dim] - np.log(count)
        scaled = rate * error * ((count / x_max) ** alpha if count < x_max else F(1))
        for i in range(dim):
            for_word, for_context = scaled * c[i], scaled * w[i]
            _descend(w, w_squares, i, for_word)
            _descend(c, c_squares, i, for_context)
        _descend(w, w_squares, dim, bias_factor * scaled)
        _descend(c, c_squares, dim, bias_factor * scaled)


@leaf
def _descend(row: Floats, squares: Floats, i: int, gradient: np.float32) -> None:
    row[i] -= gradient / np.sqrt(squares[i])
    squares[i] += gradient * gradient
