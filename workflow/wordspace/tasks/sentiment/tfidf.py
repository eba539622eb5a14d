"""The baseline that needs no word vectors: TF-IDF of words and word pairs, with logistic regression."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import add_dummy_feature

from wordspace.corpus.tokenizers import words_of
from wordspace.data.sentences import Sentences
from wordspace.storage.packing import pack_flags
from wordspace.tasks.sentiment.experiment import Split, binary_labels, splits

INVERSE_PENALTIES = (1, 10, 100)  # the validation sentences choose one, as they choose the other classifiers' epoch


def tfidf_runs(data: Sentences, runs: int, seed: int) -> list[dict[str, Any]]:
    """Run the baseline on the splits of the other classifiers."""
    texts, labels = [" ".join(words_of(text, "unicode")) for text in data.texts], binary_labels(data.labels)

    def scored_run(split: Split) -> dict[str, Any]:
        vectoriser = TfidfVectorizer(token_pattern=r"\S+", ngram_range=(1, 2), sublinear_tf=True)
        features = add_dummy_feature(vectoriser.fit([texts[index] for index in split.train]).transform(texts))
        models = [_regression(features[split.train], labels[split.train], value) for value in INVERSE_PENALTIES]
        scores = [model.score(features[split.validation], labels[split.validation]) for model in models]
        right = models[scores.index(max(scores))].predict(features[split.test]) == labels[split.test]
        return {"test": right.mean(), "validation": max(scores), "sentences": len(right), "right": pack_flags(right)}

    chosen = splits(data, runs, seed)
    return [scored_run(chosen[0])] * runs if data.splits else list(map(scored_run, chosen))


def _regression(features: Any, labels: NDArray, inverse_penalty: float) -> LogisticRegression:
    """Solve LIBLINEAR's problem, in which the intercept is a feature of ones and is penalised like the others.

    scikit-learn 1.10 deprecates both that solver and the parameter C. To weight every sentence by C does the same.
    """
    model = LogisticRegression(solver="newton-cg", tol=1e-8, fit_intercept=False)
    return model.fit(features, labels, np.full(len(labels), float(inverse_penalty)))
