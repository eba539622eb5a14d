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
from wordspace.tasks.sentiment.embedding import Embedding
from wordspace.tasks.sentiment.forms import PLAIN, Form
from wordspace.tasks.sentiment.inputs import Task, require_coverage
from wordspace.tasks.sentiment.mlp import MlpModel
from wordspace.tasks.sentiment.settings import Mlp

TEST_SHARE = 0.25
FOLDS = 5
Model = MlpModel | CnnModel
Callback = Callable[[], object]


class Split(NamedTuple):
    train: Offsets
    validation: Offsets
    test: Offsets


@dataclass(frozen=True)
class Fitted:
    """A model with the weights and word vectors of its best epoch."""

    model: Model
    best_epoch: int
    epochs: int
    validation_accuracy: float
    last_theta: Floats  # as it stood when training ended


def splits(data: Sentences, runs: int, seed: int) -> list[Split]:
    """Use the data set's own split, or one test quarter with repeated 5-fold cross-validation on the rest."""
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


def new_model(embedding: Embedding, settings: Settings, run: int) -> Model:
    kind: Callable[..., Model] = MlpModel if isinstance(settings, Mlp) else CnnModel
    return kind(embedding.fresh(), settings, np.random.default_rng([settings.seed, run]))


def fit(
    task: Task, labels: Floats, split: Split, settings: Settings, run: int, after_epoch: Callback, form: Form = PLAIN
) -> Fitted:
    """Train a classifier of two classes, and keep the epoch with the best validation accuracy."""
    model = new_model(task.embedding, settings, run)
    form.start(model.embedding, task.sentences.take(split.train).ids, settings.seed)
    trained = model.embedding.theta  # Training changes it in place, and the model then gets the best epoch's copy.
    return Fitted(model, *_train_to_best_epoch({1: model}, task, labels, split, after_epoch, form), trained)


def fit_one_vs_rest(
    task: Task, labels: NDArray[np.int64], split: Split, settings: Settings, after_epoch: Callback, threads: int
) -> tuple[list[Model], float]:
    """Train a classifier for each class against the rest. Return them, and their validation accuracy together.

    Alone, a model's accuracy would pick an early epoch, in which it never answers with its own class.
    """
    models = {label: new_model(task.embedding, settings, label) for label in range(labels.max() + 1)}
    *_, accuracy = _train_to_best_epoch(models, task, labels, split, after_epoch, PLAIN, threads)
    return list(models.values()), accuracy


def _train_to_best_epoch(
    by_label: dict[int, Model],
    task: Task,
    labels: NDArray,
    split: Split,
    after_epoch: Callback,
    form: Form,
    threads: int = 1,
) -> tuple[int, int, float]:
    """Teach each model to recognise its label. Return the best epoch, the epochs that ran, and the best accuracy."""
    train, validation = task.sentences.take(split.train), task.sentences.take(split.validation)
    models, epochs, best_epoch, best_accuracy = list(by_label.values()), 0, 0, -1.0

    def validated_epoch(label: int) -> NDArray:
        model, targets = by_label[label], (labels[split.train] == label).astype(F)
        model.train_epoch(train, targets)
        form.end_epoch(model.embedding, train.ids)
        if isinstance(model, MlpModel) and model.settings.threshold == "refitted":
            model.refit_threshold(train, targets)
        return model.logits(model.embedding.vectors, validation)

    while models[0].should_continue(epochs, best_epoch):
        logits = np.array(
            [*(threaded(validated_epoch, by_label, threads) if threads > 1 else map(validated_epoch, by_label))]
        )
        epochs += 1
        if not all_finite(logits):
            raise WordspaceError(f"the classifier's output became non-finite in epoch {epochs}; lower its rate")
        answers = logits[0] > 0 if len(models) == 1 else logits.argmax(axis=0)
        if (accuracy := float(np.mean(answers == labels[split.validation]))) > best_accuracy:
            best_epoch, best_accuracy = epochs, accuracy
            best: list[Any] = [(copy.deepcopy(model.weights), model.embedding.fresh()) for model in models]
        after_epoch()
    for model, state in zip(models, best, strict=True):
        model.weights, model.embedding = state
    return best_epoch, epochs, best_accuracy


def binary_labels(labels: list[str]) -> Floats:
    """Give 1 to the label that sorts last."""
    return (np.array(labels) == max(labels)).astype(F)


def run_cell(
    task: Task, data: Sentences, settings: Settings, runs: int, threads: int, form: Form = PLAIN
) -> tuple[list[dict[str, Any]], Floats]:
    """Return the scores of each run, and theta at the best and at the last epoch as (2, run, word, position)."""
    require_coverage(task, data.label)
    labels = binary_labels(data.labels)
    with progress(type(settings).__name__, None, "epoch") as bar:

        def scored_run(numbered: tuple[int, Split]) -> tuple[dict[str, Any], list[Floats]]:
            run, split = numbered
            fitted = fit(task, labels, split, settings, run, bar.update, form)
            positive = fitted.model.logits(fitted.model.embedding.vectors, task.sentences.take(split.test)) > 0
            right = positive == labels[split.test]
            scores: dict[str, Any] = {"test": float(right.mean()), "validation": fitted.validation_accuracy}
            scores |= {"sentences": len(right), "right": pack_flags(right), "positive": float(positive.mean())}
            scores |= {"best_epoch": fitted.best_epoch, "epochs": fitted.epochs}
            return scores, [fitted.model.embedding.theta, fitted.last_theta]

        results = list(threaded(scored_run, enumerate(splits(data, runs, settings.seed)), threads))
    return [scores for scores, _ in results], np.array([thetas for _, thetas in results]).swapaxes(0, 1)
