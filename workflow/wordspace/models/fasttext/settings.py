"""The settings of all three engines."""

from dataclasses import dataclass

from wordspace.data.subwords import Ngrams
from wordspace.errors import WordspaceError
from wordspace.models.word2vec.settings import NegativeSampling
from wordspace.settings import choice, number

MIN_CBOW_BUCKETS = 1000  # a row that a word holds several times takes as many steps, from a whole group of windows


@dataclass(frozen=True)
class Fasttext(NegativeSampling):
    """word2vec with character n-grams, which give unseen words a vector too (Bojanowski et al. 2017)."""

    engine: str = choice(("batched", "gensim", "authors"), help="The fast engine, gensim, or the package fasttext.")
    shortest: int = number(3, 1, 20, help="Characters of the shortest n-grams.")
    longest: int = number(6, 1, 20, help="Characters of the longest n-grams.")
    buckets: int = number(2_000_000, 1, 100_000_000, help="Rows that the n-grams are hashed to.")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.shortest > self.longest:
            raise WordspaceError(f"shortest ({self.shortest}) cannot exceed longest ({self.longest})")
        if (self.engine, self.architecture) == ("batched", "cbow") and self.buckets < MIN_CBOW_BUCKETS:
            raise WordspaceError(
                f"CBOW on the batched engine needs --buckets {MIN_CBOW_BUCKETS} or more: "
                "it diverges when many of a word's n-grams share a row"
            )

    @property
    def ngrams(self) -> Ngrams:
        return Ngrams(self.shortest, self.longest, self.buckets)
