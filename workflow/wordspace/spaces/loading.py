"""Open vectors from a store or from another program's file."""

import os
from pathlib import Path

import numpy as np

from wordspace.data.spacy_vectors import vocabulary_folder
from wordspace.data.vector_files import reading
from wordspace.errors import WordspaceError
from wordspace.kernels.rows import all_finite
from wordspace.spaces.vectors import Vectors, load_stored
from wordspace.storage.outputs import PathLike
from wordspace.storage.store import is_store


def load(source: PathLike, *, encoding: str = "utf-8") -> Vectors:
    """Open stored vectors, a word2vec (text or binary), GloVe or fastText (.vec or .bin) file, or a spaCy pipeline.

    Args:
        source: The vectors are in this file or folder.
        encoding: The words of a file are in this encoding.

    Returns:
        The vectors, with their n-grams if they have any.
    """
    if not isinstance(source, str | os.PathLike):
        raise WordspaceError(
            f"a {type(source).__name__} is no path; make vectors with Vectors(words, matrix) or Vectors.from_gensim"
        )
    if is_store(path := Path(source)) or not path.exists():
        return load_stored(path)
    if path.is_dir() and not vocabulary_folder(path):
        kind = "a model in safetensors, such as model2vec's" if any(path.rglob("*.safetensors")) else "a folder"
        raise WordspaceError(f"{path}: is {kind}, and holds no wordspace or spaCy vectors; {reading.FORMATS_HINT}")
    words, matrix, subwords = reading.read(path, encoding)
    if not all_finite(matrix):
        word = words[np.flatnonzero(~np.isfinite(matrix).all(axis=1))[0]]
        raise WordspaceError(f"{path}: the vector of {word!r} holds a value that is not finite")
    return Vectors(words, matrix, {"model": "imported", "file": path.name}, path, subwords)


def as_vectors(source: Vectors | PathLike, encoding: str = "utf-8") -> Vectors:
    if hasattr(getattr(source, "wv", source), "index_to_key"):
        return Vectors.from_gensim(source)
    return source if isinstance(source, Vectors) else load(source, encoding=encoding)
