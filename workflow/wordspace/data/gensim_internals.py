"""All that the file formats take from gensim beyond its documented interface. Check it before allowing gensim 5."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from gensim.models import KeyedVectors


def keyed_vectors(words: list[str], matrix: NDArray[np.float32]) -> "KeyedVectors":
    """Wrap the matrix in gensim's KeyedVectors without a copy. `add_vectors` would copy it twice."""
    from gensim.models import KeyedVectors

    vectors = KeyedVectors(matrix.shape[1])
    vectors.index_to_key, vectors.vectors, vectors.next_index = list(words), matrix, len(words)
    vectors.key_to_index = {word: row for row, word in enumerate(words)}
    vectors.expandos["count"] = np.arange(len(words), 0, -1)  # gensim writes in order of count
    return vectors


def fasttext_hash(ngram: bytes) -> int:
    from gensim.models.fasttext import ft_hash_bytes

    return ft_hash_bytes(ngram)
