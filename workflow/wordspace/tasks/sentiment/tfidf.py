"""The baseline that needs no word vectors: TF-IDF of words and word pairs, with logistic regression."""

from typing import Any

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from wordspace.corpus.tokenizers import words_of
from wordspace.data.sentences import Sentences
from wordspace.storage.packing import pack_flags
from wordspace.tasks.sentiment.experiment import Split, binary_labels, splits

INVERSE_PENALTIES = (1, 10, 100)  # the validation sentences choose one, as they choose the other classifiers' epoch


def tfidf_runs(data: Sentences, runs: int, seed: int) -> list[dict[str, Any]]:
    """On the splits of the other classifiers."""
    texts, labels = [" ".join(words_of(text, "unicode")) for text in data.texts], binary_labels(data.labels)

    def one(split: Split) -> dict[str, Any]:
        vectoriser = TfidfVectorizer(token_pattern=r"\S+", ngram_range=(1, 2), sublinear_tf=True)
        features = vectoriser.fit([texts[index] for index in split.train]).transform(texts)
        models = [
            LogisticRegression(C=value, solver="liblinear", random_state=seed).fit(
                features[split.train], labels[split.train]
            )
            for value in INVERSE_PENALTIES
        ]
        scores = [model.score(features[split.validation], labels[split.validation]) for model in models]
        right = models[scores.index(max(scores))].predict(features[split.test]) == labels[split.test]
        return {"test": right.mean(), "validation": max(scores), "sentences": len(right), "right": pack_flags(right)}

    chosen = splits(data, runs, seed)
    return [one(chosen[0])] * runs if data.splits else list(map(one, chosen))
