"""More than two classes from classifiers of two: one for each class, against the rest."""

import copy
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from wordspace.errors import WordspaceError
from wordspace.kernels.compiled import F
from wordspace.kernels.rows import all_finite
from wordspace.settings import Settings
from wordspace.tasks.sentiment.cnn import CnnModel
from wordspace.tasks.sentiment.experiment import Split, new_model, run_epoch
from wordspace.tasks.sentiment.inputs import Task
from wordspace.tasks.sentiment.mlp import MlpModel


def fit_one_vs_rest(
    task: Task, labels: NDArray[np.int64], split: Split, settings: Settings, after_epoch: Callable[[], object]
) -> tuple[list[MlpModel | CnnModel], float]:
    """The models, and their accuracy together on the validation sentences, at the epoch where that is best.

    Alone, a model's accuracy would pick an early epoch, in which it never answers with its own class.
    """
    models = [new_model(task.embedding, settings, run) for run in range(labels.max() + 1)]
    train, validation = task.sentences.take(split.train), task.sentences.take(split.validation)
    epochs, best_epoch, best_accuracy = 0, 0, -1.0
    while models[0].should_continue(epochs, best_epoch):
        for own, model in enumerate(models):
            run_epoch(model, train, (labels[split.train] == own).astype(F))
        epochs += 1
        logits = np.array([model.logits(model.embedding.vectors, validation) for model in models])
        if not all_finite(logits):
            raise WordspaceError(f"the classifier's output became non-finite in epoch {epochs}; lower its rate")
        if (accuracy := float(np.mean(logits.argmax(axis=0) == labels[split.validation]))) > best_accuracy:
            best_epoch, best_accuracy = epochs, accuracy
            best = [(copy.deepcopy(model.weights), model.embedding.fresh()) for model in models]
        after_epoch()
    for model, (weights, embedding) in zip(models, best, strict=True):
        model.weights, model.embedding = weights, embedding  # type: ignore[assignment]
    return models, best_accuracy
