"""The settings and cost of word2vec with n-grams, which the batched engine, gensim or the authors' code trains."""

from typing import Literal, Self

from pydantic import Field, model_validator

from wordspace.cost import FLOAT_BYTES, Cost, Size
from wordspace.errors import WordspaceError
from wordspace.models.word2vec import NegativeSampling, batched_seconds, reference_seconds
from wordspace.models.word2vec import engine as engine
from wordspace.models.word2vec import train as train

MIN_CBOW_BUCKETS = 1000  # a row that a word holds several times takes as many steps, from a whole group of windows


class Fasttext(NegativeSampling):
    """word2vec with character n-grams, which give unseen words a vector too (Bojanowski et al. 2017)."""

    engine: Literal["batched", "gensim", "authors"] = Field(  # type: ignore[assignment]
        "batched", description="The fast engine, gensim, or the package fasttext."
    )
    shortest: int = Field(3, ge=1, le=20, description="Characters of the shortest n-grams.")
    longest: int = Field(6, ge=1, le=20, description="Characters of the longest n-grams.")
    buckets: int = Field(2_000_000, ge=1, le=100_000_000, description="Rows that the n-grams are hashed to.")

    @model_validator(mode="after")
    def _check_together(self) -> Self:
        if self.shortest > self.longest:
            raise WordspaceError(f"shortest ({self.shortest}) cannot exceed longest ({self.longest})")
        if (self.engine, self.architecture) == ("batched", "cbow") and self.buckets < MIN_CBOW_BUCKETS:
            raise WordspaceError(
                f"CBOW on the batched engine needs --buckets {MIN_CBOW_BUCKETS} or more: "
                "it diverges when many of a word's n-grams share a row"
            )
        return self


SETTINGS = Fasttext


def cost(size: Size, settings: Fasttext) -> Cost:
    lengths = settings.longest - settings.shortest + 1
    matrix, row = size.matrix(settings.dim), FLOAT_BYTES * settings.dim
    ngrams = row * min(settings.buckets, 1.5 * lengths * size.vocabulary)
    memory = (7.2 if settings.keep == "both" else 4.2) * matrix + 1.1 * ngrams + 10 * size.words
    if settings.engine == "batched":
        words_read = 1 if settings.architecture == "skipgram" else settings.window / 4  # most stay in the cache
        seconds = batched_seconds(settings) + 0.002 * lengths * words_read
    else:
        seconds, memory = 0.05 + reference_seconds(settings), memory + row * settings.buckets
    return Cost(seconds * size.millions * settings.dim * settings.epochs, memory, matrix + ngrams)
