"""The CNN's convolutions, from the product of each distinct word of a batch with each filter row; and its gradient.

The product is in 16-bit integers, and leaves out the entries that dropout makes needless.
"""

from typing import NamedTuple

import numpy as np

from wordspace.kernels.compiled import F, Floats, Ids, Offsets, leaf
from wordspace.kernels.dot_tile import MOST_ROWS, TILE_COLUMNS, dot_tile
from wordspace.kernels.rows import Flags
from wordspace.kernels.short_rows import ShortRows, Shorts, rounded
from wordspace.tasks.sentiment.inputs import Encoded

PANEL_BYTES = 300_000  # of words, which stay in the cache while every filter meets them


class Batch(NamedTuple):
    """Sentences in the numbers of their distinct `words`, with blanks around each. A blank is `len(words)`."""

    words: Offsets
    text: Ids
    firsts: Offsets  # where each sentence starts in `text`
    lengths: Offsets


class Pooled(NamedTuple):
    batch: Batch
    inputs: ShortRows  # the vectors of the batch's words
    features: Floats  # sentences x filters, after the ReLU and the dropout
    starts: Ids  # where each winning window starts in the batch's text


class Sparse(NamedTuple):
    """A matrix in SciPy's compressed rows."""

    data: Floats
    indices: Ids
    indptr: Ids


def pool(
    filters: ShortRows, first_rows: Offsets, bias: Floats, vectors: Floats, sentences: Encoded, kept: Flags
) -> Pooled:
    """Convolve a batch with the filters, and keep each filter's maximum over a sentence.

    Filter f starts at row `first_rows[f]`, and `kept` is the dropout mask.
    """
    highest = np.diff(first_rows).max()
    batch = _batch(sentences, highest - 1)
    pooled = Pooled(batch, rounded(vectors, batch.words), np.zeros(kept.shape, F), np.empty(kept.shape, np.int32))
    needed, scaled = np.zeros((len(batch.words), len(bias)), bool), np.zeros((highest, len(batch.words) + 1), F)
    _mark_needed(batch, kept, needed)
    products = project(filters.shorts, first_rows, pooled.inputs.shorts, needed.T.copy())
    _convolve_and_pool(products, filters.scales, first_rows, bias, kept, scaled, pooled)
    return pooled


def _batch(sentences: Encoded, blanks: int) -> Batch:
    words, numbers = np.unique(sentences.ids.astype(np.int64), return_inverse=True)
    text = np.insert(numbers.astype(np.int32), sentences.offsets.repeat(blanks), len(words))
    firsts = sentences.offsets[:-1] + blanks * np.arange(1, len(sentences.offsets))
    return Batch(words, text, firsts, np.diff(sentences.offsets))


@leaf
def _mark_needed(batch: Batch, kept: Flags, needed: Flags) -> None:
    """Mark, for each word, the filters that are kept in one of its sentences."""
    for sentence, first in enumerate(batch.firsts):
        for word in batch.text[first : first + batch.lengths[sentence]]:
            own, mask = needed[word], kept[sentence]
            for filter in range(len(mask)):
                own[filter] |= mask[filter]


def project(filters: Shorts, first_rows: Offsets, words: Shorts, needed: Flags) -> Floats:
    """Compute filters @ words.T where `needed[filter, word]` holds. The rest is zero."""
    out, panel = np.zeros((len(filters), len(words)), F), 1 + PANEL_BYTES // filters[0].nbytes
    _multiply(
        filters,
        first_rows,
        words,
        needed,
        np.empty(panel + TILE_COLUMNS, np.int32),
        np.empty((MOST_ROWS, panel + TILE_COLUMNS), F),
        out,
    )
    return out


@leaf
def _multiply(
    filters: Shorts, first_rows: Offsets, words: Shorts, needed: Flags, chosen: Ids, tiles: Floats, out: Floats
) -> None:
    panel = len(chosen) - TILE_COLUMNS
    for first in range(0, len(words), panel):
        for filter in range(len(needed)):
            count, end = 0, first_rows[filter + 1]
            for slot, wanted in enumerate(needed[filter][first : first + panel]):
                chosen[count] = first + slot
                count += wanted
            for slot in range(count, count + TILE_COLUMNS):  # a last tile that is not full repeats a word
                chosen[slot] = chosen[0]
            for row in range(first_rows[filter], end, MOST_ROWS):
                height = min(MOST_ROWS, end - row)
                for slot in range(0, count, TILE_COLUMNS):
                    dot_tile(filters[row:], 0, height, words, chosen, slot, tiles)
                for offset in range(height):
                    for slot in range(count):
                        out[row + offset, np.uint32(chosen[slot])] = tiles[offset, slot]


@leaf
def _convolve_and_pool(
    products: Floats, scales: Floats, first_rows: Offsets, bias: Floats, kept: Flags, scaled: Floats, pooled: Pooled
) -> None:
    """Fill in each feature of `pooled`, and the start of its winning window.

    `scaled` holds one filter's products at a time, and then a column of zeros for the blank.
    """
    batch, word_scales = pooled.batch, pooled.inputs.scales
    for filter in range(len(bias)):
        first, height = first_rows[filter], first_rows[filter + 1] - first_rows[filter]
        for offset in range(height):
            own, unscaled, scale = scaled[offset], products[first + offset], scales[first + offset]
            for word in range(len(unscaled)):
                own[word] = unscaled[word] * scale * word_scales[word]
        for sentence in range(len(kept)):
            if not kept[sentence, filter]:
                continue
            best, winner = F(0), 0  # the ReLU; a feature that stays at zero has no gradient, and so needs no start
            for start in range(batch.firsts[sentence] + 1 - height, batch.firsts[sentence] + batch.lengths[sentence]):
                window = bias[filter]
                for offset in range(height):
                    window += scaled[offset, np.uint32(batch.text[np.uint64(start + offset)])]
                winner, best = start if window > best else winner, np.maximum(best, window)  # a NaN stays, and shows
            pooled.features[sentence, filter], pooled.starts[sentence, filter] = best, winner


def product_gradient(pooled: Pooled, first_rows: Offsets, feature_gradient: Floats) -> Sparse:
    """Compute the gradient for each filter row's product with each word. It flows only through the winning windows."""
    most, words = len(feature_gradient) * first_rows[-1], len(pooled.batch.words)
    out = Sparse(np.zeros(most, F), np.empty(most, np.int32), np.zeros(first_rows[-1] + 1, np.int32))
    active, latest = np.empty(len(feature_gradient), np.int32), np.full(words, -1)
    _add_winners(pooled, first_rows, feature_gradient, active, latest, out)
    return Sparse(out.data[: out.indptr[-1]], out.indices[: out.indptr[-1]], out.indptr)


@leaf
def _add_winners(
    pooled: Pooled, first_rows: Offsets, feature_gradient: Floats, active: Ids, latest: Offsets, out: Sparse
) -> None:
    """Add each feature's gradient to the words of its winning window.

    A word has one entry in a row, however many sentences it wins in. `latest` is each word's latest entry.
    """
    entries = 0
    for filter in range(len(first_rows) - 1):
        count = 0
        for sentence in range(len(active)):
            active[count] = sentence
            count += pooled.features[sentence, filter] > 0
        for row in range(first_rows[filter], first_rows[filter + 1]):
            for sentence in active[:count]:
                word = pooled.batch.text[pooled.starts[sentence, filter] + row - first_rows[filter]]
                if word < len(latest):  # it is no blank
                    is_new = latest[word] < out.indptr[row]
                    latest[word] = entry = entries if is_new else latest[word]
                    out.indices[entry] = word
                    out.data[entry] += feature_gradient[sentence, filter]
                    entries += is_new
            out.indptr[row + 1] = entries
