"""`python -m benchmarks.sentences`: sentence vectors beside TF-IDF, on the test split of CLINC150."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import pairwise_distances_argmin

from benchmarks.own_vectors import requests, vectors_of
from benchmarks.shared import record_stages
from wordspace import SentenceVectorizer

FEW, DRAWS = 10, 5
SPACES = {"built from the training requests": "requests", "built from Wikipedia": "Wikipedia", "of spaCy": "spaCy"}


def scores(vectorizer: Any, split: str, **regression: Any) -> dict[str, float]:
    """Classify with all examples, with a few of each class, and by the nearest example."""
    train, (texts, labels) = pd.DataFrame(zip(*requests("train"), strict=True)), requests(split)

    def accuracy(examples: pd.DataFrame) -> float:
        model = LogisticRegression(**regression).fit(vectorizer.fit_transform(examples[0]), examples[1])
        return model.score(vectorizer.transform(texts), labels)

    few = np.mean([accuracy(train.groupby(1).sample(FEW, random_state=seed)) for seed in range(DRAWS)])
    whole = accuracy(train)
    nearest = pairwise_distances_argmin(vectorizer.transform(texts), vectorizer.transform(train[0]), metric="cosine")
    return {"all_examples": whole, "ten_examples": few, "nearest": np.mean(train[1].to_numpy()[nearest] == labels)}


def of_tfidf(stage: str, **options: Any) -> dict[str, Any]:
    return {"stage": stage, **scores(TfidfVectorizer(**options), "test", C=30, max_iter=1000)}


def of_vectors(stage: str, name: str, pooling: str) -> dict[str, Any]:
    return {"stage": stage, **scores(SentenceVectorizer(vectors_of(name), pooling=pooling), "test")}


if __name__ == "__main__":
    stages: dict[str, Any] = {
        "TF-IDF of words": of_tfidf,
        "TF-IDF of characters": partial(of_tfidf, analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True),
    }
    for pooling in ("weighted", "mean"):
        stages |= {
            f"{pooling.title()}, vectors {label}": partial(of_vectors, name=name, pooling=pooling)
            for label, name in SPACES.items()
        }
    record_stages("sentences", {stage: partial(measure, stage) for stage, measure in stages.items()})
