"""Sentence vectors as a scikit-learn transformer."""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from wordspace.spaces.loading import as_vectors
from wordspace.spaces.vectors import Vectors
from wordspace.storage.outputs import PathLike
from wordspace.tasks.sentiment.inputs import encode, require_coverage
from wordspace.tasks.sentiment.validation import InvalidInput, as_texts, for_text

POOLINGS = ("mean", "sum")


class SentenceVectorizer(TransformerMixin, BaseEstimator):
    """This scikit-learn transformer turns a sentence into the mean or sum of its words' unit vectors.

    Sentences are split as the vectors' corpus was. A word outside the vocabulary gets its vector from the n-grams, if
    there are any, and is otherwise dropped. A sentence that keeps no word gives zeros.

    Args:
        source: The word vectors, or their path.
        pooling: This is "mean" or "sum". The MLP of Norlund et al. reads the sum.
    """

    def __init__(self, source: Vectors | PathLike, *, pooling: str = "mean") -> None:
        self.source, self.pooling = source, pooling

    def __sklearn_tags__(self) -> Tags:
        tags = for_text(super().__sklearn_tags__())
        tags.transformer_tags.preserves_dtype = []
        return tags

    def fit(self, X: Iterable[str], y: Any = None) -> Self:
        """Open the vectors, and set `coverage_` to the share of the words that they hold. Nothing is learned.

        Args:
            X: The sentences are a list, a column or a one-column table of strings.
            y: This is ignored, and is there for scikit-learn's pipelines.

        Returns:
            The transformer itself.
        """
        if self.pooling not in POOLINGS:
            raise InvalidInput(f"pooling must be one of {', '.join(POOLINGS)}, not {self.pooling!r}")
        vectors = as_vectors(self.source)
        task = encode(as_texts(X), vectors, False, 1, ngrams=True)
        require_coverage(task, "the sentences")
        self._vectors, self.coverage_ = vectors, task.coverage
        return self

    def fit_transform(self, X: Iterable[str], y: Any = None) -> NDArray[np.float32]:
        """Fit and transform, and read the sentences only once.

        Args:
            X: The sentences are a list, a column or a one-column table of strings.
            y: This is ignored, and is there for scikit-learn's pipelines.

        Returns:
            A float32 row for each sentence.
        """
        texts = as_texts(X)  # a generator can be read only once
        return self.fit(texts)._pooled(texts)

    def transform(self, X: Iterable[str]) -> NDArray[np.float32]:
        """Turn sentences into vectors.

        Args:
            X: The sentences are a list, a column or a one-column table of strings.

        Returns:
            A float32 row for each sentence.
        """
        check_is_fitted(self)
        return self._pooled(as_texts(X))

    def _pooled(self, texts: list[str]) -> NDArray[np.float32]:
        task = encode(texts, self._vectors, False, 1, ngrams=True)
        ids, offsets = task.sentences
        counts = sparse.csr_array((np.ones(len(ids), np.float32), ids, offsets), (len(texts), len(task.words)))
        sums = counts @ task.embedding.vectors
        return sums if self.pooling == "sum" else sums / np.maximum(np.diff(offsets), 1).astype(np.float32)[:, None]

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        """Name the columns that `transform` gives.

        Args:
            input_features: This is ignored, and is there for scikit-learn's pipelines.

        Returns:
            The names sentencevectorizer0, sentencevectorizer1, and so on.
        """
        check_is_fitted(self)
        return np.array([f"{type(self).__name__.lower()}{at}" for at in range(self._vectors.dim)], object)
