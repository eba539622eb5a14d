"""What a job is expected to take. The seconds are those of one thread of the machine in docs/performance.md."""

from typing import NamedTuple

FLOAT_BYTES = 4
SHORT_BYTES = 2
PADDING = 16  # the most columns that a kernel adds to a matrix to fill its registers


class Size(NamedTuple):
    """The numbers of running words and of vocabulary words in a corpus."""

    words: int
    vocabulary: int

    @property
    def millions(self) -> float:
        return self.words / 1e6

    def matrix(self, dim: int) -> int:
        """Return the bytes of a row of `dim` numbers for each word of the vocabulary."""
        return FLOAT_BYTES * self.vocabulary * dim


class Cost(NamedTuple):
    seconds: float
    memory: float  # bytes at the peak, without the interpreter and its libraries
    disk: float = 0  # bytes of the output
