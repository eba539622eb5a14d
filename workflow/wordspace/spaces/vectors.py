"""A vector space: words, a float32 matrix, and how it was made."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, dataclass, field
from functools import cached_property
from numbers import Real
from pathlib import Path
from typing import TYPE_CHECKING, Any, overload

import numpy as np
from numpy.typing import NDArray

from wordspace.corpus.lookup import Lookup, corpus_spelling, folded_rows, tokenising_of
from wordspace.data.folding import fold
from wordspace.data.gensim_internals import keyed_vectors
from wordspace.data.subwords import Ngrams, Subwords, imported_ngrams
from wordspace.errors import WordspaceError
from wordspace.kernels.rows import BLOCK_ROWS, inverse_lengths, largest, unit
from wordspace.progress import note, with_progress
from wordspace.storage.outputs import PathLike
from wordspace.storage.store import StoreWriter, read_store, writing_store

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

COSINES_AT_ONCE = 2**24
Nearest = list[tuple[str, float]]
Term = str | NDArray[np.floating]
Terms = Term | Iterable[Term]


class UnknownWord(WordspaceError, KeyError):
    __str__ = WordspaceError.__str__  # a KeyError would quote its message


@dataclass(frozen=True, eq=False)
class Vectors:
    """A space holds a vector for each word, and finds words as its corpus spelled them.

    Args:
        words: The words, usually with the commonest first.
        matrix: Row i is the vector of `words[i]`. It is kept as float32.
        info: This holds the corpus and settings that made the vectors.
        path: The vectors came from this file or folder, which messages name.
        subwords: With these n-grams, a word outside the vocabulary gets a vector from its spelling.
    """

    words: list[str] = field(repr=False)
    matrix: NDArray[np.float32] = field(repr=False)
    info: dict[str, Any] = field(default_factory=dict)
    path: Path | None = None
    subwords: Subwords | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "matrix", np.asarray(self.matrix, np.float32))
        if self.matrix.ndim != 2 or len(self.matrix) != len(self.words) or not self.matrix.size:
            raise WordspaceError(f"{self.label}: {len(self)} words do not fit a matrix of shape {self.matrix.shape}")
        if self.subwords and not self.subwords.fits(self.dim):
            raise WordspaceError(f"{self.label}: the n-grams do not fit their buckets or the words' vectors")

    @property
    def label(self) -> str:
        """Messages call the vectors by this name."""
        return str(self.path or "the vectors")

    @property
    def dim(self) -> int:
        """Each vector has this many dimensions."""
        return self.matrix.shape[1]

    @cached_property
    def lookup(self) -> Lookup:
        return Lookup(self.words, self.folded_rows, tokenising_of(self.info), self.label)

    @cached_property
    def folded_rows(self) -> dict[str, int]:
        """A row of zeros is no vector, so its word is left out."""
        return folded_rows(self.words, self.zero_rows)

    @cached_property
    def zero_rows(self) -> set[int]:
        return {row for row in np.flatnonzero(self.matrix[:, 0] == 0).tolist() if not self.matrix[row].any()}

    def rows(self, words: Iterable[str]) -> NDArray[np.int64]:
        """Find words, whatever their letter case.

        Args:
            words: These words are looked up.

        Returns:
            Each word's row, or -1.
        """
        return np.array([self.folded_rows.get(fold(word), -1) for word in words], np.int64)

    def item_rows(self, items: Sequence[Sequence[str]]) -> NDArray[np.int64]:
        """Find the words of some questions or pairs, whatever their letter case.

        Args:
            items: Each of these holds the same number of words.

        Returns:
            Each word's row or -1, as items x words.
        """
        return self.rows(word for item in items for word in item).reshape(len(items), -1)

    def rows_as_spelled(self, words: Iterable[str]) -> NDArray[np.int64]:
        """Find words, and prefer the same spelling to one in another case.

        Args:
            words: These words are looked up.

        Returns:
            Each word's row, or -1.
        """
        return np.array([self._find(word) for word in words], np.int64)

    def row_of(self, typed: object) -> int:
        """Find a word as `vectors[typed]` does.

        Args:
            typed: The word as a user would type it, such as `Mr.`.

        Returns:
            The word's row, or -1.
        """
        return row if (row := self._find(typed)) >= 0 else self._find(self._as_in_corpus(typed))

    @cached_property
    def _spelled(self) -> dict[str, int]:
        return self.lookup.spelled

    def _find(self, word: object) -> int:
        if not isinstance(word, str):
            return -1
        return row if (row := self._spelled.get(word)) is not None else self.folded_rows.get(fold(word), -1)

    def _as_in_corpus(self, typed: Any) -> Any:
        """Read a typed word such as `Mr.` as the corpus was read. Imported n-grams get an unknown one as it is."""
        if self._find(typed) >= 0 or not isinstance(typed, str):
            return typed
        word = self.lookup.query(typed)
        return word if self.lookup.tokenizer or self._find(word) >= 0 else typed

    @property
    def ngram_tokenising(self) -> dict[str, Any]:
        """These options spelled the words of the n-grams. The parts of a combination may differ in them."""
        own = self.info.get("ngrams")
        return tokenising_of(own if isinstance(own, dict) else self.info)

    def from_spelling(self, words: Sequence[str]) -> NDArray[np.float32]:
        """Make vectors from n-grams alone.

        Args:
            words: These words need not be in the vocabulary.

        Returns:
            A row for each word, which is zero if none of its n-grams has a vector.
        """
        if not self.subwords:
            return np.zeros((len(words), self.dim), np.float32)
        tokenising = self.ngram_tokenising
        means = self.subwords.vectors([corpus_spelling(word, tokenising) for word in words]).astype(np.float32)
        return unit(means) if self._has_unit_rows else means

    @cached_property
    def _has_unit_rows(self) -> bool:
        """Say whether the rows have length 1.

        Rows that were scaled to unit length no longer share a scale with the n-grams.
        """
        lengths = np.linalg.norm(self.matrix[:BLOCK_ROWS].astype(float), axis=1)
        return np.allclose(lengths[lengths > 0], 1, atol=1e-4)

    def _vector(self, typed: Any) -> NDArray[np.float32]:
        if (row := self.row_of(typed)) >= 0:
            return self.matrix[row].copy()
        word = self._as_in_corpus(typed)
        if isinstance(word, str) and len(word.split(" ")) > 3 and word[0].isalpha():
            raise UnknownWord(f"{self.label}: {typed[:60]!r} is no word; SentenceVectorizer takes whole sentences")
        if isinstance(word, str) and (vector := self.from_spelling([word])[0]).any():
            return vector
        cause = ", and none of its n-grams has a vector" if self.subwords else ""
        raise UnknownWord(f"{self.label}: the word {typed!r} is not in the vocabulary{cause}")

    def direction(self, typed: str) -> NDArray[np.float32]:
        """Find a word's vector at unit length.

        Args:
            typed: The word as a user would type it.

        Returns:
            A new vector.
        """
        vector = self._vector(typed)
        if 1e-30 < (square := float(np.vdot(vector, vector))) < 1e30:  # the same as below, but quicker
            return vector / square**0.5
        if not vector.any():
            raise UnknownWord(f"{self.label}: the word {typed!r} has no vector: its row is all zeros")
        return unit(vector[None])[0]

    def note_unseen(self, words: Iterable[str]) -> None:
        """Say which words get their vectors from n-grams.

        Args:
            words: These words were asked about.
        """
        for word in dict.fromkeys(words):
            if word not in self:
                note(f"{word!r} is not in the vocabulary, so its vector comes from its spelling")

    def note_ngrams_dropped(self, result: str) -> None:
        """Warn, if there are n-grams, that something made from these vectors lacks them.

        Args:
            result: The warning calls that thing by this name.
        """
        if self.subwords:
            note(f"{self.label}: the n-grams are left out of {result}, so unseen words have no vector there")

    def __len__(self) -> int:
        return len(self.words)

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __contains__(self, word: object) -> bool:
        return (type(word) is str and word in self._spelled) or self.row_of(word) >= 0

    def __getitem__(self, word: str | Iterable[str]) -> NDArray[np.float32]:
        """Look up vectors. An unknown word raises a WordspaceError that is a KeyError too.

        Args:
            word: One word, or several.

        Returns:
            A copy of the word's vector, or a matrix with a row for each word.
        """
        if type(word) is str and (row := self._spelled.get(word)) is not None:  # the usual case, without further calls
            return self.matrix[row].copy()
        if isinstance(word, str) or not isinstance(word, Iterable):
            return self._vector(word)
        rows = list(map(self.row_of, words := list(word)))
        return np.array(list(map(self._vector, words))) if -1 in rows else self.matrix[rows]

    def similarity(self, first: str, second: str) -> float:
        """Measure how alike two words are.

        Args:
            first: One word.
            second: The other.

        Returns:
            The cosine of their vectors.
        """
        return float(self.direction(first) @ self.direction(second))

    @overload
    def neighbours(self, word: Term, count: int = 10, *, plus: Terms = (), minus: Terms = ()) -> Nearest: ...  # type: ignore[overload-overlap]

    @overload
    def neighbours(
        self, word: Iterable[str], count: int = 10, *, plus: Terms = (), minus: Terms = ()
    ) -> dict[str, Nearest]: ...

    def neighbours(self, word: Any, count: int = 10, *, plus: Terms = (), minus: Terms = ()) -> Any:
        """Find the nearest words by cosine. No word that is asked about is an answer.

        Args:
            word: One word, several words, or a vector.
            count: Each word gets this many neighbours.
            plus: This word, or each of these words or vectors, is added first. Words count at unit length.
            minus: These are subtracted in the same way.

        Returns:
            A list of (word, cosine), nearest first. For several words, a dict maps each to its list.
        """
        if (
            isinstance(word, str)
            and not (_terms(plus) or _terms(minus))
            and (row := self.row_of(word)) not in self.zero_rows
        ):
            return self._nearest(self.direction(word)[None], [[row]], count)[0]  # the same as below, but quicker
        asked, added, taken = map(_terms, (word, plus, minus))
        offset = sum(map(self._term, added), np.float32(0)) - sum(map(self._term, taken))
        given = [self.row_of(term) for term in (*added, *taken)]
        rows = [self.row_of(term) for term in asked]
        for term in (term for term, row in zip(asked, rows, strict=True) if row in self.zero_rows):
            note(f"{self.label}: the word {term!r} has no neighbours, since its row is all zeros")
        terms = [
            self.matrix[row] if row in self.zero_rows else self._term(term)
            for term, row in zip(asked, rows, strict=True)
        ]
        found = self._nearest(np.reshape(terms, (-1, self.dim)) + offset, [[row, *given] for row in rows], count)
        return found[0] if _is_one(word) else dict(zip(asked, found, strict=True))

    def _term(self, term: Any) -> NDArray[np.float32]:
        if not _is_vector(term):
            return self.direction(term)
        if np.shape(term) != (self.dim,) or not np.isfinite(term).all():
            raise WordspaceError(
                f"{self.label}: a vector needs {self.dim} finite numbers, and this has the shape {np.shape(term)}"
            )
        return np.asarray(term, np.float32)

    def analogy(self, a: str, b: str, c: str, count: int = 10) -> Nearest:
        """Answer the question: a is to b as c is to what?

        Args:
            a: The first word of the example, such as "man".
            b: The second word of the example, such as "king".
            c: The answer belongs with this word, such as "woman".
            count: This many answers are listed.

        Returns:
            A list of (word, cosine) for the words nearest to b - a + c, without those three.
        """
        of_a, of_b, of_c = map(self.direction, (a, b, c))
        given = {fold(self._as_in_corpus(word)) for word in (a, b, c)}
        rows = [row for word in given for row in self._other_cases.get(word, [dict.get(self.folded_rows, word, -1)])]
        return self._nearest((of_b - of_a + of_c)[None], [rows], count)[0]

    @cached_property
    def _other_cases(self) -> dict[str, list[int]]:
        """List the rows of each word that is spelled in several letter cases."""
        found: dict[str, list[int]] = {}
        for row in np.setdiff1d(np.arange(len(self)), [*self.folded_rows.values(), *self.zero_rows]).tolist():
            found.setdefault(word := fold(self.words[row]), [self.folded_rows[word]]).append(row)
        return found

    @cached_property
    def _scales(self) -> NDArray[np.float32]:
        return inverse_lengths(self.matrix)

    def _nearest(self, queries: NDArray, left_out: list[list[int]], count: int) -> list[Nearest]:
        """Find each query's nearest words, but for its rows in `left_out`. A query of zeros has none."""
        found, queries, zero_rows = [], unit(queries), list(self.zero_rows)
        starts = range(0, len(queries), at_once := max(COSINES_AT_ONCE // len(self), 1))
        for start in with_progress(starts, "searching", "batch") if len(starts) > 1 else starts:
            for at, cosines in enumerate(queries[start : start + at_once] @ self.matrix.T, start):
                cosines *= self._scales
                cosines[[*zero_rows, *(row for row in left_out[at] if row >= 0)]] = -np.inf
                rows = largest(cosines, count if queries[at].any() else 0)
                found.append(
                    [
                        (self.words[row], cosine)
                        for row, cosine in zip(rows.tolist(), cosines[rows].tolist(), strict=True)
                    ]
                )
        return found

    def save(self, output: PathLike) -> None:
        """Store the vectors, with their n-grams, so that `load` opens them.

        Args:
            output: They are stored in this folder.
        """
        with writing_store(Path(output), "vectors") as store:
            fill_store(store, self.words, self.dim, [self.matrix], self.info, self.subwords)

    def export(self, output: PathLike, format: str | None = None) -> None:
        """Write the vectors for another program, without their n-grams.

        Args:
            output: They go to this file, or to this folder for the projector.
            format: This is "text", "binary", "glove", or "projector" for TensorBoard. The default is binary for the
                suffix .bin, and else text.
        """
        from wordspace.data.vector_files.writing import write  # The archive writers are slow to import.

        write(self.words, self.matrix, Path(output), format, paths_of([self]))
        self.note_ngrams_dropped(str(output))

    def to_gensim(self) -> "KeyedVectors":
        """Copy the vectors for gensim. N-grams are left out, with a note.

        Returns:
            Gensim's KeyedVectors.
        """
        self.note_ngrams_dropped("gensim's KeyedVectors")
        return keyed_vectors(self.words, np.array(self.matrix))

    @classmethod
    def from_gensim(cls, vectors: "KeyedVectors") -> "Vectors":
        """Take over gensim's vectors.

        Args:
            vectors: These are KeyedVectors, or a model that has some. The n-grams of FastTextKeyedVectors are kept.

        Returns:
            The same words and vectors as a `Vectors`.
        """
        vectors = getattr(vectors, "wv", vectors)
        has_buckets = getattr(vectors, "vectors_ngrams", None) is not None
        ngrams = imported_ngrams(vectors.min_n, vectors.max_n, vectors.bucket) if has_buckets else None
        subwords = Subwords(ngrams, np.arange(ngrams.buckets), vectors.vectors_ngrams) if ngrams else None
        return cls([str(word) for word in vectors.index_to_key], vectors.vectors, subwords=subwords)


def _is_vector(given: Any) -> bool:
    if isinstance(given, list | tuple):
        return bool(given) and all(isinstance(number, Real) for number in given)
    return isinstance(given, np.ndarray) and given.dtype.kind in "fiu"


def _is_one(given: Any) -> bool:
    return isinstance(given, str) or not isinstance(given, Iterable) or _is_vector(given)


def _terms(given: Any) -> list[Any]:
    return [given] if _is_one(given) else list(given)


def fill_store(
    store: StoreWriter,
    words: list[str],
    dim: int,
    blocks: Iterable[NDArray],
    info: dict[str, Any],
    subwords: Subwords | None = None,
) -> None:
    store.words(words)
    store.blocks("vectors", (len(words), dim), np.float32, blocks)
    store.info = info
    if subwords:
        store.format = 2
        store.array("ngrams", np.array(astuple(subwords.ngrams), np.int64))
        store.array("buckets", np.asarray(subwords.used, np.int64))
        store.array("bucket_vectors", np.asarray(subwords.matrix, np.float32))


def load_stored(folder: PathLike) -> Vectors:
    """Open vectors that wordspace stored. `loading.load` takes other programs' files too."""
    path = Path(folder)
    manifest, words, arrays = read_store(path, "vectors")
    subwords = None
    if "ngrams" in arrays:
        if arrays["ngrams"].shape != (4,) or arrays["ngrams"].dtype.kind != "i":
            raise WordspaceError(f"{path / 'ngrams.npy'}: the file is corrupt")
        subwords = Subwords(Ngrams(*arrays["ngrams"].tolist()), arrays["buckets"], arrays["bucket_vectors"])
    return Vectors(words, arrays["vectors"], manifest["info"], path, subwords)


def paths_of(spaces: Sequence[Vectors]) -> list[Path]:
    return [space.path for space in spaces if space.path]
