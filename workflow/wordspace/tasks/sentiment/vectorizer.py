"""Sentence vectors as a scikit-learn transformer."""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from wordspace.kernels.compiled import F, Floats
from wordspace.kernels.rows import unit
from wordspace.spaces.loading import as_vectors
from wordspace.spaces.vectors import Vectors
from wordspace.storage.outputs import PathLike
from wordspace.tasks.sentiment.inputs import Task, encode, require_coverage
from wordspace.tasks.sentiment.validation import InvalidInput, as_texts, for_text

POOLINGS = ("weighted", "mean", "sum")
# benchmarks/tuning/sentences.py sets each of these beside others.
RARITY = 0.7  # a word's weight is this power of its inverse document frequency
WHITENING = 0.5  # 1 would give each direction of the words the same variance
LENGTH = 7  # of each row, which suits the default regularisation of scikit-learn's linear models
FEW_WORDS = 100  # with so many, the words' own mean and covariance count half


class SentenceVectorizer(TransformerMixin, BaseEstimator):
    """This scikit-learn transformer turns a sentence into one vector, which it pools from those of its words.

    Sentences are split as the vectors' corpus was. A word outside the vocabulary gets its vector from the n-grams, if
    there are any, and is otherwise dropped. A sentence that keeps no word gives zeros.

    Args:
        source: The word vectors, or their path.
        pooling: "weighted" gives rare words more weight, takes away what the fitted sentences' words share, and scales
            all rows to one length. "mean" and "sum" are those of the unit vectors. Norlund et al. use the sum.
    """

    def __init__(self, source: Vectors | PathLike, *, pooling: str = "weighted") -> None:
        self.source, self.pooling = source, pooling

    def __sklearn_tags__(self) -> Tags:
        tags = for_text(super().__sklearn_tags__())
        tags.transformer_tags.preserves_dtype = []
        return tags

    def fit(self, X: Iterable[str], y: Any = None) -> Self:
        """Open the vectors, set `coverage_` to the share of the words that they hold, and learn how to weigh words.

        Args:
            X: The sentences are a list, a column or a one-column table of strings.
            y: This is ignored, and is there for scikit-learn's pipelines.

        Returns:
            The transformer itself.
        """
        self._fit(X)
        return self

    def _fit(self, X: Iterable[str]) -> Task:
        if self.pooling not in POOLINGS:
            raise InvalidInput(f"pooling must be one of {', '.join(POOLINGS)}, not {self.pooling!r}")
        vectors = as_vectors(self.source)
        task = encode(as_texts(X), vectors, False, 1, ngrams=True)
        require_coverage(task, "the sentences")
        self._vectors, self.coverage_ = vectors, task.coverage
        if self.pooling == "weighted":
            bags = _bags(task).copy()
            bags.sum_duplicates()
            self._sentences, holding = bags.shape[0], np.bincount(bags.indices)
            self._holding = dict(zip(map(vectors.lookup.identity, task.words), holding.tolist(), strict=True))
            self._centre, self._whitening = _centre_and_whitening(task.embedding.vectors, np.sqrt(holding))
        return task

    def fit_transform(self, X: Iterable[str], y: Any = None) -> NDArray[np.float32]:
        """Fit and transform, and read the sentences only once.

        Args:
            X: The sentences are a list, a column or a one-column table of strings.
            y: This is ignored, and is there for scikit-learn's pipelines.

        Returns:
            A float32 row for each sentence.
        """
        return self._pooled(self._fit(X))

    def transform(self, X: Iterable[str]) -> NDArray[np.float32]:
        """Turn sentences into vectors.

        Args:
            X: The sentences are a list, a column or a one-column table of strings.

        Returns:
            A float32 row for each sentence.
        """
        check_is_fitted(self)
        return self._pooled(encode(as_texts(X), self._vectors, False, 1, ngrams=True))

    def _pooled(self, task: Task) -> NDArray[np.float32]:
        vectors, lengths = task.embedding.vectors, np.diff(task.sentences.offsets).clip(min=1).astype(F)[:, None]
        if self.pooling != "weighted":
            return _bags(task) @ vectors / (lengths if self.pooling == "mean" else F(1))
        holding = np.array([self._holding.get(self._vectors.lookup.identity(word), 0) for word in task.words], F)
        weights = (1 + np.log((1 + self._sentences) / (1 + holding))) ** RARITY
        return LENGTH * unit(_bags(task) @ (weights[:, None] * unit((vectors - self._centre) @ self._whitening)))

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        """Name the columns that `transform` gives.

        Args:
            input_features: This is ignored, and is there for scikit-learn's pipelines.

        Returns:
            The names sentencevectorizer0, sentencevectorizer1, and so on.
        """
        check_is_fitted(self)
        return np.array([f"{type(self).__name__.lower()}{at}" for at in range(self._vectors.dim)], object)


def _bags(task: Task) -> sparse.csr_array:
    ids, offsets = task.sentences
    return sparse.csr_array((np.ones(len(ids), F), ids, offsets), (len(offsets) - 1, len(task.words)))


def _centre_and_whitening(vectors: Floats, weights: NDArray) -> tuple[Floats, Floats]:
    """Find the words' weighted mean, and a symmetric map that evens their variance. It keeps their coordinates."""
    trust, shares = len(vectors) / (len(vectors) + FEW_WORDS), (weights / weights.sum()).astype(F)
    deviations = vectors - (centre := trust * shares @ vectors)
    variances, axes = np.linalg.eigh((deviations.T * shares @ deviations).astype(float))
    variances = trust * variances.clip(min=0) + (1 - trust) * variances.mean()
    return centre, (axes * variances ** (-WHITENING / 2) @ axes.T).astype(F)
