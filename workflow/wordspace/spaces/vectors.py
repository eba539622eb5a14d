"""A vector space: words, a float32 matrix, and how it was made."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from wordspace.data import vector_files
from wordspace.data.folding import fold
from wordspace.errors import WordspaceError
from wordspace.kernels.rows import BLOCK_ROWS, all_finite, unit
from wordspace.storage.outputs import PathLike, replacing_file
from wordspace.storage.store import StoreWriter, read_store, writing_store

if TYPE_CHECKING:
    from gensim.models import KeyedVectors


@dataclass(frozen=True, eq=False)
class Vectors:
    """Row i of `matrix` belongs to `words[i]`. `info` holds the corpus and settings that made it."""

    words: list[str] = field(repr=False)
    matrix: NDArray[np.float32] = field(repr=False)
    info: dict[str, Any] = field(default_factory=dict)
    path: Path | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "matrix", np.asarray(self.matrix, np.float32))
        if self.matrix.ndim != 2 or len(self.matrix) != len(self.words) or not self.matrix.size:
            raise WordspaceError(
                f"{self.label}: {len(self.words)} words do not fit a matrix of shape {self.matrix.shape}"
            )

    @property
    def label(self) -> str:
        return str(self.path or "the vectors")

    @property
    def dim(self) -> int:
        return self.matrix.shape[1]

    @property
    def tokenizer(self) -> str:
        return self.info.get("corpus", {}).get("tokenizer", "unicode")

    @cached_property
    def folded_rows(self) -> dict[str, int]:
        """Folded word to row. Of spellings that fold alike the first wins, which is the commonest."""
        rows: dict[str, int] = {}
        for row, word in enumerate(self.words):
            rows.setdefault(fold(word), row)
        return rows

    def rows(self, words: Iterable[str]) -> NDArray[np.int64]:
        """Each word's row, whatever its letter case, or -1."""
        return np.array([self.folded_rows.get(fold(word), -1) for word in words], np.int64)

    def neighbours(self, word: str, count: int = 10) -> list[tuple[str, float]]:
        """The nearest words by cosine, nearest first."""
        row = self.words.index(word) if word in self.words else self.rows([word])[0]
        if row < 0:
            raise WordspaceError(f"{self.label}: the word {word!r} is not in the vocabulary")
        query = unit(self.matrix[row])
        starts = range(0, len(self.words), BLOCK_ROWS)
        cosines = np.concatenate([unit(self.matrix[start : start + BLOCK_ROWS]) @ query for start in starts])
        nearest = np.argsort(-cosines, kind="stable")[: count + 1]
        return [(self.words[other], float(cosines[other])) for other in nearest if other != row][:count]

    def save(self, output: PathLike) -> None:
        """Store the vectors in the folder `output`."""
        with writing_store(Path(output), "vectors") as store:
            fill_store(store, self.words, self.dim, [self.matrix], self.info)

    def export(self, output: PathLike, format: str | None = None) -> None:
        """Write a "text", "binary" or "glove" file. The default is binary for the suffix .bin, and else text."""
        with replacing_file(Path(output), [self.path] if self.path else []) as new:
            vector_files.write(self.words, self.matrix, new, format)

    def to_gensim(self) -> "KeyedVectors":
        return vector_files.keyed_vectors(self.words, np.array(self.matrix))

    @classmethod
    def from_gensim(cls, vectors: "KeyedVectors") -> "Vectors":
        return cls([str(word) for word in vectors.index_to_key], vectors.vectors)


def fill_store(store: StoreWriter, words: list[str], dim: int, blocks: Iterable[NDArray], info: dict[str, Any]) -> None:
    store.words(words)
    store.blocks("vectors", (len(words), dim), np.float32, blocks)
    store.info = info


def load(source: PathLike, *, encoding: str = "utf-8") -> Vectors:
    """Open stored vectors, or a word2vec (text or binary), GloVe or fastText .vec file."""
    path = Path(source)
    if not path.is_file():
        manifest, words, arrays = read_store(path, "vectors")
        return Vectors(words, arrays["vectors"], manifest["info"], path)
    words, matrix = vector_files.read(path, encoding)
    if not all_finite(matrix):
        word = words[np.flatnonzero(~np.isfinite(matrix).all(axis=1))[0]]
        raise WordspaceError(f"{path}: the vector of {word!r} holds a value that is not finite")
    return Vectors(words, matrix, {"model": "imported", "file": path.name}, path)


def as_vectors(source: Vectors | PathLike, encoding: str = "utf-8") -> Vectors:
    return source if isinstance(source, Vectors) else load(source, encoding=encoding)


def paths_of(spaces: Sequence[Vectors]) -> list[Path]:
    return [space.path for space in spaces if space.path]
