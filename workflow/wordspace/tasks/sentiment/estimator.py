"""The sentiment classifiers behind scikit-learn's `fit` and `predict`."""

from collections.abc import Iterable, Mapping
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, log_expit, softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from wordspace.corpus.stored import Corpus
from wordspace.errors import WordspaceError
from wordspace.kernels.compiled import F, blas_threads
from wordspace.kernels.short_rows import short_zeros
from wordspace.models.ri import RandomIndexing
from wordspace.progress import note, progress
from wordspace.spaces.loading import as_vectors
from wordspace.spaces.vectors import Vectors
from wordspace.storage.limits import thread_count
from wordspace.storage.outputs import PathLike
from wordspace.tasks.sentiment.experiment import FOLDS, Split, fit, fit_one_vs_rest
from wordspace.tasks.sentiment.inputs import ParRi, encode, lookup_of, require_coverage
from wordspace.tasks.sentiment.settings import CLASSIFIERS
from wordspace.tasks.sentiment.validation import InvalidInput, as_classes, as_texts, for_text

UPDATES = ("none", "vectors", "theta")
MANY_CLASSES = 10
QUICKER = "for so many, SentenceVectorizer with LogisticRegression is far quicker, and usually better"
PAR_RI = {"window": 10}


class SentimentClassifier(ClassifierMixin, BaseEstimator):
    """This scikit-learn classifier is the MLP or the CNN of Norlund et al. (2016).

    With more than two classes, each gets a network of its own. Each setting is a parameter too, such as
    `settings__hidden` or `ri__window`.

    Args:
        source: The word vectors, or for PAR-RI a prepared corpus. A path can stand for either.
        classifier: This is "mlp" or "cnn".
        update: This says what is learned besides the classifier: "none", the word "vectors" (SGD-RI), or "theta"
            (PAR-RI).
        settings: The classifier's settings, as in config.yaml.
        ri: The Random Indexing settings of PAR-RI. The window is 10 by default.
        threads: This many threads do the work. By default there is one for each core.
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

    def __sklearn_tags__(self) -> Tags:
        return for_text(super().__sklearn_tags__())

    def _defaults(self) -> dict[str, dict[str, Any]]:
        chosen = [kind().model_dump() for name, kind in CLASSIFIERS.items() if name == str(self.classifier)]
        return {"settings": chosen[0] if chosen else {}, "ri": RandomIndexing.of(PAR_RI).model_dump()}

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """List the parameters, for scikit-learn.

        Args:
            deep: If this is true, each setting is listed too, as in `settings__hidden`.

        Returns:
            A dict from each parameter's name to its value.
        """
        parameters = super().get_params(deep)
        for group, defaults in self._defaults().items() if deep else ():
            given = parameters[group] if isinstance(parameters[group], Mapping) else {}
            parameters |= {f"{group}__{name}": value for name, value in {**defaults, **given}.items()}
        return parameters

    def set_params(self, **parameters: Any) -> Self:
        """Change parameters, for scikit-learn.

        Args:
            **parameters: The new values, under the names that `get_params` gives.

        Returns:
            The classifier itself.
        """
        nested = {key: parameters.pop(key) for key in list(parameters) if key.startswith(("settings__", "ri__"))}
        super().set_params(**parameters)
        for key, value in nested.items():
            group, _, name = key.partition("__")
            current = self.get_params()
            if key not in current:
                raise InvalidInput(f"Invalid parameter {key!r}; {group} has {', '.join(self._defaults()[group])}")
            if value is not current[key] and repr(value) != repr(current[key]):
                setattr(self, group, {**(current[group] or {}), name: value})  # a copy: the old one is the caller's
        return self

    def fit(self, X: Iterable[str], y: Any) -> Self:
        """Train on four fifths of the sentences, and keep the epoch that does best on the other fifth.

        Args:
            X: The sentences are a list, a column or a one-column table of strings.
            y: Each sentence has one of these labels, which are of two classes or more.

        Returns:
            The classifier itself, which now has `classes_`, `coverage_` and `validation_accuracy_`.
        """
        if self.classifier not in list(CLASSIFIERS) or self.update not in UPDATES:
            raise InvalidInput(
                f"classifier must be one of {', '.join(CLASSIFIERS)}, and update one of {', '.join(UPDATES)}"
            )
        settings, texts = CLASSIFIERS[self.classifier].of(self.settings or {}), as_texts(X)
        classes, labels = as_classes(y)
        if len(classes) < 2 or len(labels) != len(texts) or len(texts) < FOLDS:
            raise InvalidInput(
                f"fitting needs {FOLDS} or more sentences, each with a label, and two classes or more; "
                f"found {len(texts)} sentences and {len(labels)} labels of {len(classes)} classes"
            )
        source = self._open_source()
        task = encode(texts, source, self.update == "vectors", thread_count(self.threads), ngrams=True)
        require_coverage(task, "the sentences")
        order = np.random.default_rng(settings.seed).permutation(len(texts))
        validation, train = np.split(order, [len(texts) // FOLDS])
        split = Split(train, validation, train[:0])
        with blas_threads(1), progress(self.classifier, None, "epoch") as bar:  # its products are too small to share
            if len(classes) == 2:
                fitted = fit(task, labels.astype(F), split, settings, 0, bar.update)
                models, accuracy = [fitted.model], fitted.validation_accuracy
            else:
                if len(classes) > MANY_CLASSES:
                    note(f"training {len(classes)} networks, one for each class; {QUICKER}")
                models, accuracy = fit_one_vs_rest(
                    task, labels, split, settings, bar.update, thread_count(self.threads)
                )
        for model in models:
            model.embedding = model.embedding._replace(matrices=short_zeros(0, 0))  # 80 kB a word
        self._input, self._lookup, self._models = source, lookup_of(source), models
        self._slots = {self._lookup.identity(word): slot for slot, word in enumerate(task.words)}
        self.classes_, self.coverage_, self.validation_accuracy_ = classes, task.coverage, accuracy
        return self

    def _open_source(self) -> Vectors | ParRi:
        if isinstance(self.source, Vectors if self.update == "theta" else Corpus):
            raise InvalidInput('update="theta" takes a corpus as its source, and the other updates take vectors')
        source: Any = self.source
        if self.update != "theta":
            return as_vectors(source)
        corpus = source if isinstance(source, Corpus) else Corpus.load(source)
        return ParRi(corpus, RandomIndexing.of({**PAR_RI, **(self.ri or {})}))

    def decision_function(self, X: Iterable[str]) -> NDArray:
        """Score sentences. A word that fitting did not see keeps its original vector.

        Args:
            X: The sentences are a list, a column or a one-column table of strings.

        Returns:
            Each sentence's log-odds of `classes_[1]`, or with more classes a column for each against the
            rest.
        """
        check_is_fitted(self)
        task = encode(as_texts(X), self._input, False, thread_count(self.threads), ngrams=True)
        slots, logits = (
            np.array([self._slots.get(self._lookup.identity(word), -1) for word in task.words], np.int64),
            [],
        )
        for model in self._models:
            task.embedding.vectors[slots >= 0] = model.embedding.vectors[slots[slots >= 0]]
            logits.append(model.logits(task.embedding.vectors, task.sentences))
        return logits[0] if len(logits) == 1 else np.stack(logits, axis=1)

    def predict_proba(self, X: Iterable[str]) -> NDArray:
        """Estimate how probable each class is.

        Args:
            X: The sentences are a list, a column or a one-column table of strings.

        Returns:
            A row for each sentence, with a column for each of `classes_`.
        """
        logits = self.decision_function(X)
        if logits.ndim == 2:
            return softmax(log_expit(logits), axis=1)  # each class's own probability, as a share of their sum
        return np.stack([1 - expit(logits), expit(logits)], axis=1)

    def predict(self, X: Iterable[str]) -> NDArray:
        """Classify sentences.

        Args:
            X: The sentences are a list, a column or a one-column table of strings.

        Returns:
            The most probable label of each sentence.
        """
        logits = self.decision_function(X)
        return self.classes_[logits.argmax(axis=1) if logits.ndim == 2 else (logits > 0).astype(int)]

    def profile(self, word: str) -> NDArray | None:
        """Look up what PAR-RI learned about a word's window. This needs `update="theta"`.

        Args:
            word: This word's theta is looked up.

        Returns:
            Theta at the positions -k..-1 and +1..+k, or None if the sentences or the corpus lack the word.
            With more than two classes it is the mean over their classifiers.
        """
        check_is_fitted(self)
        if self.update != "theta":
            raise WordspaceError('context profiles need update="theta"')
        slot = self._slots.get(self._lookup.identity(self._lookup.query(word)))
        return None if slot is None else np.mean([model.embedding.theta[slot] for model in self._models], axis=0)
