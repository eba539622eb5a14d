"""Vectors of character n-grams, which give any word a vector (Bojanowski et al. 2017)."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

LONGEST_WORD = 100  # anything longer is no word, and has no n-grams
LONGEST_IMPORTED_WORD = 2**16  # fastText and gensim set no limit
LINE_END = "</s>"  # fastText's word for it, which has no n-grams
SURROGATE = re.compile("[\ud800-\udfff]")  # what Python makes of an argument that is not text


@dataclass(frozen=True)
class Ngrams:
    """fastText's n-grams: those of `<word>` with `shortest` to `longest` characters, hashed to `buckets` numbers."""

    shortest: int
    longest: int
    buckets: int
    longest_word: int = LONGEST_WORD

    def of(self, words: Sequence[str]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Return the buckets of all words in a row, and the offsets at which the words start and end."""
        hashes = [self.of_word(word) for word in words]
        return np.fromiter(chain.from_iterable(hashes), np.int64), np.cumsum([0, *map(len, hashes)])

    def of_word(self, word: str) -> list[int]:
        from gensim.models.fasttext import ft_ngram_hashes  # a second to import, and known words need none of it

        if not 0 < len(word) <= self.longest_word or word == LINE_END or SURROGATE.search(word):
            return []
        return ft_ngram_hashes(word, self.shortest, self.longest, self.buckets)


def imported_ngrams(shortest: int, longest: int, buckets: int) -> Ngrams | None:
    """Return the n-grams that these settings of fastText or gensim mean. They have several ways to say "none"."""
    shortest = max(shortest, 1)
    return Ngrams(shortest, longest, buckets, LONGEST_IMPORTED_WORD) if buckets and shortest <= longest else None


@dataclass(frozen=True, eq=False)
class Subwords:
    """Row i of `matrix` belongs to the bucket `used[i]`. `used` ascends, and any other bucket's vector is zero."""

    ngrams: Ngrams
    used: NDArray[np.int64] = field(repr=False)
    matrix: NDArray[np.float32] = field(repr=False)

    def fits(self, dim: int) -> bool:
        """Say whether the parts agree with each other, and with word vectors of `dim` dimensions."""
        ngrams, used = self.ngrams, self.used
        if used.ndim != 1 or used.dtype.kind not in "iu" or not used.size or self.matrix.shape != (used.size, dim):
            return False
        ascending = 0 <= int(used[0]) <= int(used[-1]) < ngrams.buckets and bool((used[:-1] < used[1:]).all())
        return ascending and 1 <= ngrams.shortest <= ngrams.longest < 2**31 and self.matrix.dtype.kind == "f"

    def vectors(self, words: Sequence[str]) -> NDArray[np.float32]:
        """Return the mean of each word's n-grams. It is zero if none of them has a vector."""
        buckets, offsets = self.ngrams.of(words)
        rows, sizes = np.searchsorted(self.used, buckets).clip(max=len(self.used) - 1), np.diff(offsets)
        shares = (self.used[rows] == buckets) / np.repeat(sizes, sizes)
        return sparse.csr_array((shares.astype(np.float32), rows, offsets), (len(words), len(self.used))) @ self.matrix
