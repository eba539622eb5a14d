"""The sentiment classifiers behind scikit-learn's `fit` and `predict`."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from wordspace.corpus.stored import Corpus
from wordspace.data.folding import fold
from wordspace.errors import WordspaceError
from wordspace.kernels.compiled import F
from wordspace.models.ri import RandomIndexing
from wordspace.progress import progress
from wordspace.spaces.vectors import Vectors, as_vectors
from wordspace.storage.limits import thread_count
from wordspace.storage.outputs import PathLike
from wordspace.tasks.sentiment.experiment import FOLDS, Split, fit
from wordspace.tasks.sentiment.inputs import ParRi, encode, require_coverage
from wordspace.tasks.sentiment.settings import CLASSIFIERS

UPDATES = ("none", "vectors", "theta")


class SentimentClassifier(ClassifierMixin, BaseEstimator):
    """Classify sentences into two classes, with the MLP or the CNN of Norlund et al.

    `update` says what is learned besides the classifier. With "none" or "vectors" (SGD-RI), `source` is vectors.
    With "theta" (PAR-RI), `source` is a prepared corpus, and `ri` may hold Random Indexing settings (window 10 by
    default). `settings` are the classifier's, as in config.yaml. A fifth of the sentences picks the epoch.
    """

    def __init__(
        self,
        source: Vectors | Corpus | PathLike,
        *,
        classifier: str = "mlp",
        update: str = "none",
        settings: Mapping[str, Any] | None = None,
        ri: Mapping[str, Any] | None = None,
        threads: int | None = None,
    ) -> None:
        self.source, self.classifier, self.update = source, classifier, update
        self.settings, self.ri, self.threads = settings, ri, threads

    def fit(self, X: Sequence[str], y: Sequence[Any]) -> Self:
        if self.classifier not in CLASSIFIERS or self.update not in UPDATES:
            raise WordspaceError(
                f"classifier must be one of {', '.join(CLASSIFIERS)}, and update one of {', '.join(UPDATES)}"
            )
        settings, texts = CLASSIFIERS[self.classifier].of(self.settings or {}), _texts(X)
        classes, labels = np.unique(y, return_inverse=True)
        if len(classes) != 2 or len(labels) != len(texts) or len(texts) < FOLDS:
            raise WordspaceError(
                f"fitting needs {FOLDS} or more sentences, each with one of two labels; "
                f"found {len(texts)} sentences and {len(labels)} labels of {len(classes)} kinds"
            )
        self._input = self._open_source()
        task = encode(texts, self._input, self.update == "vectors", thread_count(self.threads))
        require_coverage(task, "the sentences")
        validation, train = np.split(
            np.random.default_rng(settings.seed).permutation(len(texts)), [len(texts) // FOLDS]
        )
        with progress(self.classifier, None, "epoch") as bar:
            fitted = fit(task, labels.astype(F), Split(train, validation, train[:0]), settings, 0, bar.update)
        self._model, self._rows = fitted.model, {word: row for row, word in enumerate(task.words)}
        self._model.embedding = self._model.embedding._replace(matrices=np.empty((0, 0, 0), F))  # 160 kB a word
        self.classes_, self.coverage_, self.validation_accuracy_ = classes, task.coverage, fitted.validation_accuracy
        return self

    def _open_source(self) -> Vectors | ParRi:
        if isinstance(self.source, Vectors if self.update == "theta" else Corpus):
            raise WordspaceError('update="theta" takes a corpus as its source, and the other updates take vectors')
        source: Any = self.source
        if self.update != "theta":
            return as_vectors(source)
        corpus = source if isinstance(source, Corpus) else Corpus.load(source)
        return ParRi(corpus, RandomIndexing.of({"window": 10, **(self.ri or {})}))

    def decision_function(self, X: Sequence[str]) -> NDArray:
        """The log-odds of `classes_[1]`. A word that fitting did not see keeps its original vector."""
        check_is_fitted(self)
        task = encode(_texts(X), self._input, False, thread_count(self.threads))
        rows = np.array([self._rows.get(word, -1) for word in task.words], np.int64)
        task.embedding.vectors[rows >= 0] = self._model.embedding.vectors[rows[rows >= 0]]
        return self._model.logits(task.embedding.vectors, task.sentences)

    def predict_proba(self, X: Sequence[str]) -> NDArray:
        second = expit(self.decision_function(X))
        return np.stack([1 - second, second], axis=1)

    def predict(self, X: Sequence[str]) -> NDArray:
        second = self.decision_function(X) > 0
        return self.classes_[second.astype(int)]

    def profile(self, word: str) -> NDArray | None:
        """A word's theta at positions -k..-1 and +1..+k, or None if the sentences or the corpus lack the word."""
        check_is_fitted(self)
        if self.update != "theta":
            raise WordspaceError('context profiles need update="theta"')
        row = self._rows.get(fold(word))
        return None if row is None else self._model.embedding.theta[row].copy()


def _texts(sentences: Sequence[str]) -> list[str]:
    texts = list(sentences)
    if isinstance(sentences, str) or not all(isinstance(text, str) for text in texts):
        raise WordspaceError("give the sentences as a list of strings")
    return texts
