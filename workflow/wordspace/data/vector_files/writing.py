"""Vectors as gensim's object, and the files that gensim writes from it."""

from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from wordspace.data.archives import check_writable
from wordspace.errors import WordspaceError

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

FORMATS = ("text", "binary", "glove")


def keyed_vectors(words: list[str], matrix: NDArray[np.float32]) -> "KeyedVectors":
    from gensim.models import KeyedVectors

    vectors = KeyedVectors(matrix.shape[1])
    vectors.index_to_key, vectors.vectors, vectors.next_index = list(words), matrix, len(words)
    vectors.key_to_index = {word: row for row, word in enumerate(words)}
    vectors.expandos["count"] = np.arange(len(words), 0, -1)  # gensim writes in order of count
    return vectors


def write(words: list[str], matrix: NDArray[np.float32], path: Path, format: str | None) -> None:
    format = format or ("binary" if ".bin" in map(str.lower, path.suffixes) else "text")
    if format not in FORMATS:
        raise WordspaceError(f"format must be one of {', '.join(FORMATS)}, not {format!r}")
    for word in words:
        if " " in word or "\n" in word:
            raise WordspaceError(
                f"{path.name}: these formats cannot hold the word {word!r}, which has a space or line break"
            )
    check_writable(path)
    lowered = path.with_suffix(path.suffix.lower())  # gensim compresses by the suffix, in lower case only
    keyed_vectors(words, matrix).save_word2vec_format(
        str(lowered), binary=format == "binary", write_header=format != "glove"
    )
    lowered.rename(path)
