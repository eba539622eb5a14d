"""The paper's protocol: which sentences each run trains on, and which epoch it reports."""

import copy
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordspace.data.sentences import Sentences
from wordspace.errors import WordspaceError
from wordspace.kernels.compiled import F, Floats, Offsets, threaded
from wordspace.kernels.rows import all_finite
from wordspace.progress import progress
from wordspace.settings import Settings
from wordspace.storage.packing import pack_flags
from wordspace.tasks.sentiment.cnn import CnnModel
from wordspace.tasks.sentiment.forms import PLAIN, Form
from wordspace.tasks.sentiment.inputs import Embedding, Encoded, Task, require_coverage
from wordspace.tasks.sentiment.mlp import MlpModel
from wordspace.tasks.sentiment.settings import Cnn, Mlp

TEST_SHARE = 0.25
FOLDS = 5


class Split(NamedTuple):
    train: Offsets
    validation: Offsets
    test: Offsets


@dataclass(frozen=True)
class Fitted:
    """A model with the weights and word vectors of its best epoch."""

    model: MlpModel | CnnModel
    best_epoch: int
    epochs: int
    validation_accuracy: float

    def right(self, sentences: Encoded, labels: Floats) -> NDArray[np.bool_]:
        return (self.model.logits(self.model.embedding.vectors, sentences) > 0) == labels


def splits(data: Sentences, runs: int, seed: int) -> list[Split]:
    """The data set's own split, or one test quarter with repeated 5-fold cross-validation on the rest."""
    if data.splits:
        given = np.array(data.splits)
        return [Split._make(np.flatnonzero(given == name) for name in Split._fields)] * runs
    rng, count = np.random.default_rng(seed), len(data.texts)
    if count < 2 * FOLDS:
        raise WordspaceError(f"{data.label}: {count} sentences are too few to split; at least {2 * FOLDS} are needed")
    test, rest = np.split(rng.permutation(count), [round(TEST_SHARE * count)])
    result: list[Split] = []
    while len(result) < runs:
        result += [Split(np.setdiff1d(rest, fold), fold, test) for fold in np.array_split(rng.permutation(rest), FOLDS)]
    return result[:runs]


def new_model(embedding: Embedding, settings: Settings, run: int) -> MlpModel | CnnModel:
    rng = np.random.default_rng([settings.seed, run])
    if isinstance(settings, Mlp):
        return MlpModel(embedding.fresh(), settings, rng)
    assert isinstance(settings, Cnn)
    return CnnModel(embedding.fresh(), settings, rng)


def run_epoch(model: MlpModel | CnnModel, sentences: Encoded, labels: Floats, form: Form = PLAIN) -> None:
    model.train_epoch(sentences, labels)
    form.end_epoch(model.embedding, sentences.ids)
    if isinstance(model, MlpModel) and model.settings.threshold == "refitted":
        model.refit_threshold(sentences, labels)


def fit(
    task: Task,
    labels: Floats,
    split: Split,
    settings: Settings,
    run: int,
    after_epoch: Callable[[], object],
    form: Form = PLAIN,
) -> Fitted:
    """Train, and keep the epoch with the best validation accuracy."""
    model = new_model(task.embedding, settings, run)
    embedding, train, validation = (
        model.embedding,
        task.sentences.take(split.train),
        task.sentences.take(split.validation),
    )
    form.start(embedding, train.ids, settings.seed)
    epochs, best_epoch, best_accuracy = 0, 0, -1.0
    while model.should_continue(epochs, best_epoch):
        run_epoch(model, train, labels[split.train], form)
        epochs += 1
        logits = model.logits(embedding.vectors, validation)
        if not all_finite(logits):
            raise WordspaceError(f"the classifier's output became non-finite in epoch {epochs}; lower its rate")
        accuracy = float(np.mean((logits > 0) == labels[split.validation]))
        if accuracy > best_accuracy:
            best_epoch, best_accuracy = epochs, accuracy
            best: Any = copy.deepcopy(model.weights), embedding.fresh()
        after_epoch()
    model.weights, model.embedding = best
    return Fitted(model, best_epoch, epochs, best_accuracy)


def binary_labels(labels: list[str]) -> Floats:
    """1 for the label that sorts last."""
    return (np.array(labels) == max(labels)).astype(F)


def run_cell(
    task: Task, data: Sentences, settings: Settings, runs: int, threads: int, form: Form = PLAIN
) -> tuple[list[dict[str, Any]], Floats]:
    """The scores of each run, and each run's theta as (run, word, position)."""
    require_coverage(task, data.label)
    labels = binary_labels(data.labels)
    with progress(type(settings).__name__, None, "epoch") as bar:

        def one(numbered: tuple[int, Split]) -> tuple[dict[str, Any], Floats]:
            run, split = numbered
            fitted = fit(task, labels, split, settings, run, bar.update, form)
            right = fitted.right(task.sentences.take(split.test), labels[split.test])
            scores: dict[str, Any] = {"test": float(right.mean()), "validation": fitted.validation_accuracy}
            scores |= {"sentences": len(right), "right": pack_flags(right)}
            return {**scores, "best_epoch": fitted.best_epoch, "epochs": fitted.epochs}, fitted.model.embedding.theta

        results = list(threaded(one, enumerate(splits(data, runs, settings.seed)), threads))
    return [scores for scores, _ in results], np.array([theta for _, theta in results])
