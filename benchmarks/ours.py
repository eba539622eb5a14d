"""Each stage in wordspace. A function returns its seconds and its score; compiling and loading are not timed."""

import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import log_expit
from threadpoolctl import threadpool_limits

import wordspace
from benchmarks.shared import (
    PAPERS_SETTINGS,
    THREADS,
    WORD2VEC,
    WORK,
    analogy_accuracy,
    best_timed,
    peak_mb,
    source,
    timed,
    train_as_in_papers,
    wiki_slice,
)
from wordspace.data.sentences import read_sentences
from wordspace.settings import Settings
from wordspace.tasks.sentiment import experiment
from wordspace.tasks.sentiment.inputs import Encoded, encode
from wordspace.tasks.sentiment.settings import Cnn, Mlp

Measurement = dict[str, Any]
# Each has its settings and the number of epochs to time. The MLP is the authors', as its peer is.
CLASSIFIERS: dict[str, tuple[Settings, int]] = {
    "cnn": (Cnn(**PAPERS_SETTINGS["cnn"]), 1),
    "mlp": (Mlp(**PAPERS_SETTINGS["mlp"] | {"order": "fixed", "threshold": "sgd"}), 5),
}


def tiny_corpus() -> Any:
    """Return a corpus on which the kernels compile before the clock starts."""
    return wiki_slice(3000)


def stored(model: str) -> Any:
    if not (WORK / model).exists():
        train_as_in_papers(model, wiki_slice(), WORK / model, threads=THREADS)
    return wordspace.load(WORK / model)


def train(model: str, clock: Any, share: int = 1, threads: int = THREADS, **settings: Any) -> Measurement:
    corpus = wiki_slice(share)
    train_as_in_papers(model, tiny_corpus(), **settings)
    vectors, seconds = clock(lambda: train_as_in_papers(model, corpus, threads=threads, **settings))
    return {"seconds": seconds, "peak_mb": peak_mb(), "score": analogy_accuracy(vectors.words, vectors.matrix)}


def word2vec(name: str, epochs: int, share: int) -> Measurement:
    model, settings = WORD2VEC[name]
    return train(model, timed, share, epochs=epochs, **settings)


def sentiment_setup(name: str) -> tuple[Any, Encoded, Any, Encoded, Any]:
    """Return an untrained model on RI-2000, and SST's training and validation sentences with their labels."""
    data = read_sentences(source("sst"))
    task, labels = encode(data.texts, stored("ri"), False, 1), experiment.binary_labels(data.labels)
    train, validation, _ = experiment.splits(data, 1, 1)[0]
    model = experiment.new_model(task.embedding, CLASSIFIERS[name][0], 0)
    return model, task.sentences.take(train), labels[train], task.sentences.take(validation), labels[validation]


def cross_entropy(logits: Any, labels: Any) -> float:
    return float(-log_expit(np.where(labels, logits, -logits)).mean())


def classifier(name: str) -> Measurement:
    model, train, labels, validation, validation_labels = sentiment_setup(name)
    experiment.new_model(model.embedding, model.settings, 1).train_epoch(train.take(np.arange(5)), labels[:5])
    with threadpool_limits(1):
        _, seconds = timed(lambda: [model.train_epoch(train, labels) for _ in range(CLASSIFIERS[name][1])])
    loss = cross_entropy(model.logits(model.embedding.vectors, validation), validation_labels)
    return {"seconds": seconds, "peak_mb": peak_mb(), "score": loss}


def analogies() -> Measurement:
    vectors = stored("dvrs")
    analogy_accuracy(vectors.words[:5000], vectors.matrix[:5000])
    accuracy, seconds = timed(lambda: analogy_accuracy(vectors.words, vectors.matrix))
    return {"seconds": seconds, "peak_mb": peak_mb(), "score": accuracy}


def wikipedia() -> Measurement:
    dump, prepare = source("gensim-wikipedia"), wordspace.prepare
    with tempfile.TemporaryDirectory() as folder:
        corpus, seconds = best_timed(lambda: prepare(dump, Path(folder, "corpus"), tokenizer="az"))
        return {"seconds": seconds, "peak_mb": peak_mb(), "score": corpus.info["words"]}


def count_model(model: str) -> Measurement:
    return train(model, best_timed)
