"""A second reading of the corpus, which describes each word by the learned vectors of the words around it.

These are the sums of Random Indexing and of DVRS, with learned vectors in the place of random ones. So a rare word
gains from all that is known about its few contexts.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from wordspace.corpus.stored import Corpus, Text
from wordspace.kernels.compiled import F, Floats, Offsets, leaf, prefetch_row
from wordspace.kernels.rows import BLOCK_ROWS, unit
from wordspace.kernels.simd import add_row, padded_zeros
from wordspace.models.common.occurrences import Occurrences, Tally, count_in, fill_rows, index_occurrences, look_ahead
from wordspace.models.dvrs.training import context_sums
from wordspace.spaces.projection import projected

# Sums of many vectors lie mostly along a few directions, and say little until those are shortened.
POSITIONS_WHITENING, PARAGRAPHS_WHITENING = 0.7, 0.9
SMOOTHING = 0.75  # of the contexts' counts, as in word2vec
HALF_WEIGHT = 1e-4  # the relative frequency at which a word counts half in its paragraph (Arora et al. 2017)
SPAN_WORDS = 200_000
LOOK_AHEAD = 2


def summed_parts(
    learned: Floats, rows: Offsets, corpus: Corpus, lengths: tuple[float, float], offsets: Sequence[int], threads: int
) -> Iterator[Floats]:
    """Yield the part from window positions and the part from paragraphs, each at its length in `lengths`.

    A part of length 0 is left out. A word whose row in the corpus is -1 gets zeros.
    """
    positions, paragraphs = lengths
    text, counts, dim = corpus.text(), corpus.counts[: corpus.size], learned.shape[1]
    vectors, known = padded_zeros(corpus.size, dim), (rows >= 0)[:, None]
    vectors[rows[rows >= 0], :dim] = learned[rows >= 0]
    del learned

    def part(sums: list[Floats], length: float, whitening: float) -> Floats:
        directions = projected(sums, dim, whitening)
        sums.clear()
        return np.multiply(directions[rows], length * known, dtype=F)

    if positions:
        sides = zip(offsets, by_position(text, counts, vectors, offsets, threads), strict=True)
        yield part([_centre(sums[:, :dim], abs(at) ** -0.5) for at, sums in sides], positions, POSITIONS_WHITENING)
    if paragraphs:
        sums = [_centre(by_paragraph(text, counts, vectors, threads)[:, :dim], 1)]
        yield part(sums, paragraphs, PARAGRAPHS_WHITENING)


def by_position(text: Text, counts: Offsets, vectors: Floats, offsets: Sequence[int], threads: int) -> Iterator[Floats]:
    """For each offset and word, sum the padded vectors of the words that stand there, by their positive PMI."""
    index = index_occurrences(text.tokens, text.paragraphs, counts, threads)
    chances = counts**SMOOTHING / np.sum(counts**SMOOTHING)
    for offset in offsets:
        sums = padded_zeros(*vectors.shape)
        list(fill_rows(index, SPAN_WORDS, threads, _sum_at, index, offset, chances, vectors, sums))
        yield sums


def by_paragraph(text: Text, counts: Offsets, vectors: Floats, threads: int) -> Floats:
    """For each word, sum the directions that the padded vectors give to the paragraphs that hold it."""
    shares = (HALF_WEIGHT / (HALF_WEIGHT + counts / counts.sum())).astype(F)
    return context_sums(text, counts, np.multiply(shares[:, None], vectors, out=padded_zeros(*vectors.shape)), threads)


def _centre(sums: Floats, length: float) -> Floats:
    """Compute `length * centred(sums)` in place, since a blend's memory peaks here."""
    blocks = np.split(sums, range(BLOCK_ROWS, len(sums), BLOCK_ROWS))
    mean = np.sum([unit(block).sum(axis=0, dtype=float) / len(sums) for block in blocks], axis=0).astype(F)
    for block in blocks:
        block[:] = length * unit(unit(block) - mean)
    return sums


@leaf
def _sum_at(
    first: int, last: int, tally: Tally, index: Occurrences, offset: int, chances: Floats, vectors: Floats, sums: Floats
) -> None:
    for word in range(first, last):
        used, slots = 0, range(index.offsets[word], index.offsets[word + 1])
        for slot in slots:
            look_ahead(index, slot, abs(offset))
            position, context = np.int64(index.positions[slot]), np.int32(0)
            for _ in range(abs(offset)):
                if context >= 0:  # -1 ends the paragraph
                    position += np.sign(offset)
                    context = index.text[position]["word"]
            if context >= 0:
                used = count_in(tally, used, context, 1.0)
        for slot, context in enumerate(tally.words[:used]):
            prefetch_row(vectors, tally.words[min(slot + LOOK_AHEAD, used - 1)])
            ratio = tally.totals[context] / len(slots) / chances[context]
            if ratio > 1:
                add_row(sums, word, F(np.log(ratio)), vectors, context)
            tally.totals[context] = 0
