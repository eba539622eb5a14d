"""The classifiers with theta, in names that the earlier commit has too, so that one file times both."""

import time
from pathlib import Path

import numpy as np
from scipy.special import log_expit
from threadpoolctl import threadpool_limits

from wordspace.corpus.stored import Corpus
from wordspace.data.sentences import read_sentences
from wordspace.models.ri import RandomIndexing
from wordspace.tasks.sentiment import experiment
from wordspace.tasks.sentiment.inputs import ParRi, encode
from wordspace.tasks.sentiment.settings import Cnn, Mlp

# Each has the settings of Norlund's Table 7, and the number of epochs to time.
CLASSIFIERS = {"mlp": (Mlp(order="fixed"), 3), "cnn": (Cnn(), 2)}


def with_theta(name: str, corpus: Path, sst: Path) -> tuple[float, float]:
    """Train PAR-RI's classifier on one thread. Return the seconds of its epochs, and its validation loss."""
    data, (settings, epochs) = read_sentences(sst), CLASSIFIERS[name]
    task = encode(data.texts, ParRi(Corpus.load(corpus), RandomIndexing(window=10)), False, 1)
    labels, split = experiment.binary_labels(data.labels), experiment.splits(data, 1, 1)[0]
    train, validation = task.sentences.take(split.train), task.sentences.take(split.validation)
    with threadpool_limits(1):
        few = split.train[:5]  # on which the kernels compile
        experiment.new_model(task.embedding, settings, 1).train_epoch(task.sentences.take(few), labels[few])
        model = experiment.new_model(task.embedding, settings, 0)
        start = time.perf_counter()
        for _ in range(epochs):
            model.train_epoch(train, labels[split.train])
        seconds = time.perf_counter() - start
        logits = model.logits(model.embedding.vectors, validation)
    return seconds, float(-log_expit(np.where(labels[split.validation], logits, -logits)).mean())
