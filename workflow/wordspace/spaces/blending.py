"""Several spaces as one of a fixed size: concatenate, read the corpus again, project, and add what spelling says."""

import time
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import numpy as np
from pydantic import Field

from wordspace.cost import Size
from wordspace.kernels.rows import centred, unit
from wordspace.settings import MAX_DIM, Settings
from wordspace.spaces.projection import projected
from wordspace.storage.limits import require_memory

if TYPE_CHECKING:
    from wordspace.corpus.stored import Corpus
    from wordspace.spaces.vectors import Vectors

READING_DIM = 300  # of the vectors that the second reading sums
READING_OFFSETS = (-1, 1, -2, 2)
RARE_COUNT = 30
# In Wikipedia, so many forms leave 5 to 7% of English text, and 16% of German.
COMMON_FORMS, LEFT_SHARES = 20_000, (0.09, 0.15)


Strength = Annotated[float, Field(ge=0, le=100)]


class Blend(Settings):
    """The steps that turn a weighted concatenation into a blend.

    A `whitening` of 1 makes all directions equal. `inflected` scales the parts that read word order, in a corpus whose
    words come in many forms.
    """

    dim: int = Field(0, ge=0, le=MAX_DIM, description="Dimensions to project to; 0 keeps all.")
    positions: Strength = Field(0.0, description="Length of a part from the vectors of the two words on either side.")
    paragraphs: Strength = Field(0.0, description="Length of a part from the vectors of each paragraph's words.")
    whitening: float = Field(0.0, ge=0, le=1, description="How far the projection evens out its directions.")
    affixes: Strength = Field(0.0, description="Strength of the ties between words that differ by a common affix.")
    agreement: float = Field(0.8, ge=0, le=0.99, description="How sure it must be that two such words are related.")
    stretch: Strength = Field(3.0, description="Factor on the offset between tied words; a small one merges them.")
    spelling: Strength = Field(0.0, description="Length of the part that is predicted from character n-grams.")
    rare_spelling: Strength = Field(0.0, description="Added to that length, times 30 / (30 + the word's count).")
    inflected: float = Field(1.0, ge=0, le=1, description="Factor on word-order parts, if words have many forms.")

    @property
    def reads_corpus(self) -> bool:
        return bool(self.positions or self.paragraphs or self.rare_spelling or self.inflected < 1)

    def width(self, of_parts: int) -> int:
        """Count the dimensions before the projection."""
        return of_parts + min(READING_DIM, of_parts) * (bool(self.positions) + bool(self.paragraphs))


def blend(
    parts: Sequence["Vectors"],
    weights: Sequence[float],
    settings: Blend,
    corpus: "Corpus | None" = None,
    threads: int = 1,
) -> "Vectors":
    """Turn several spaces into one, by the steps in `settings`.

    A weight is its part's length, as in `combine`. The first part lists its commonest words first.
    """
    # These load SciPy and numba, which a config that only names a Blend must not wait for.
    from wordspace.kernels.compiled import blas_threads
    from wordspace.spaces.affixes import tied_by_affixes
    from wordspace.spaces.alignment import shared_rows
    from wordspace.spaces.second_reading import summed_parts
    from wordspace.spaces.spelling import fit_ngrams
    from wordspace.spaces.vectors import Vectors

    start, rows = time.perf_counter(), shared_rows(parts)
    words, width = [parts[0].words[row] for row in rows[0]], settings.width(sum(part.dim for part in parts))
    require_blending_memory(len(words), width, settings.dim or width, corpus)
    for part in parts:
        part.note_ngrams_dropped("the blend")
    order, lengths, subwords = 1.0, np.full(len(words), settings.spelling, np.float32), None
    if settings.reads_corpus:
        assert corpus is not None
        row_of = {word: row for row, word in enumerate(corpus.vocabulary)}
        in_corpus = np.array([row_of.get(word, -1) for word in words])
        lengths += settings.rare_spelling * (in_corpus >= 0) * RARE_COUNT / (RARE_COUNT + corpus.counts[in_corpus])
        order = 1 + (settings.inflected - 1) * inflection(corpus)
    pieces = [
        weight * (order if _reads_order(part) else 1) * centred(part.matrix[own])
        for part, own, weight in zip(parts, rows, weights, strict=True)
    ]
    with blas_threads(threads):
        if settings.positions or settings.paragraphs:
            assert corpus is not None
            sizes = (order * settings.positions, settings.paragraphs)
            pieces += summed_parts(
                projected(pieces, READING_DIM, settings.whitening), in_corpus, corpus, sizes, READING_OFFSETS, threads
            )
        matrix = projected(pieces, settings.dim, settings.whitening) if settings.dim else unit(np.hstack(pieces))
        del pieces
        if settings.affixes:
            matrix = tied_by_affixes(words, matrix, settings.affixes, settings.agreement, settings.stretch, threads)
            matrix = unit(matrix)
        if lengths.any():
            predicted, subwords = fit_ngrams(words, matrix, threads)
            matrix = unit(matrix + lengths[:, None] * unit(predicted))
    info = {
        "model": "blend",
        "settings": settings.model_dump() | {"weights": list(weights)},
        "parts": [part.info for part in parts],
        "blend_seconds": round(time.perf_counter() - start, 2),
    }
    info |= {key: parts[0].info[key] for key in {"corpus"} & parts[0].info.keys()}
    return Vectors(words, matrix, info, subwords=subwords)


def inflection(corpus: "Corpus") -> float:
    """Judge from 0 to 1 whether the words come in many forms, by how much of the text the commonest ones leave."""
    return float(np.interp(corpus.counts[COMMON_FORMS:].sum() / len(corpus.tokens), LEFT_SHARES, (0, 1)))


def _reads_order(part: "Vectors") -> bool:
    return bool(part.info.get("settings", {}).get("position_rate"))


def reading_bytes(size: Size) -> int:
    """Estimate what the second reading adds to a blend's memory: the text with its index, and the sums."""
    return 16 * size.words + len(READING_OFFSETS) * size.matrix(READING_DIM)


def require_blending_memory(words: int, width: int, dim: int, corpus: "Corpus | None") -> None:
    needed = 4 * words * (width + 4 * dim) + 24 * width**2
    needed += reading_bytes(Size(len(corpus.tokens), corpus.size)) if corpus else 0
    require_memory(needed, f"blending {words:,} words x {width:,} dimensions")
