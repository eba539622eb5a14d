"""Train and test all the runs of one classifier on one set of sentences, a run on each thread."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import SerializeAsAny

from wordspace.cost import FLOAT_BYTES, SHORT_BYTES, Cost
from wordspace.models.ri import RandomIndexing
from wordspace.reproduction.config.entries import Classifier, Form, Update
from wordspace.reproduction.measurements import Combination, OfSpace, load_space
from wordspace.reproduction.measurements.theta_fit import MayFitTheta
from wordspace.reproduction.products.base import Product
from wordspace.settings import Settings
from wordspace.storage.packing import pack_theta
from wordspace.tasks.sentiment.settings import CLASSIFIERS, Cnn, Mlp

TASK_WORDS = 17_000  # at most this many types of PL05 or SST are in a vocabulary


class Classification(MayFitTheta):
    task: str = "sentiment"
    classifier: Classifier
    settings: SerializeAsAny[Settings]
    update: Update = "none"
    form: Form | None = None
    unit_length: bool = True
    variant: str = ""  # tells a row's own settings from the study's
    runs: int

    @property
    def key(self) -> str:
        classifier = self.classifier + self.variant
        updated = "-".join(filter(None, [self.update, self.form, "" if self.unit_length else "raw"]))
        return f"{super().key}.{classifier}.{updated}.{self.runs}"

    def needs(self) -> Mapping[str, Sequence[Product]]:
        return super().needs() if self.update == "theta" else OfSpace.needs(self)

    def threads(self, most: int) -> int:
        return min(most, self.runs)

    def arguments(self) -> dict[str, Any]:
        return super().arguments() | {
            "settings": self.settings.model_dump(),
            "ri": self.ri.model_dump() if self.update == "theta" else None,
            **{key: getattr(self, key) for key in ("classifier", "update", "form", "unit_length", "runs")},
        }

    def cost(self, study: str, threads: int) -> Cost:
        dim = getattr(self.contexts[0] if self.contexts else self.space, "dim")  # noqa: B009  an oracle has no cell
        if self.update == "theta":
            inputs, positions = self.par_ri_cost(study, TASK_WORDS, threads, SHORT_BYTES), self.ri.window
        else:
            matrix, positions = super().cost(study, threads).memory, 0
            copies = 1 + threads * (1 if self.update == "none" else 5)
            inputs = Cost(0, max(matrix, copies * min(matrix, FLOAT_BYTES * dim * TASK_WORDS)))
        assert isinstance(self.settings, Mlp | Cnn)
        epochs = self.settings.epochs
        if isinstance(self.settings, Mlp):  # seconds for each dimension and epoch
            rates = {"none": 1.2e-4, "vectors": 2.3e-4, "scalar": 3.2e-4, "theta": 3.2e-4 + 4e-5 * positions}
            seconds = rates[self.update]
            if self.update != "theta":  # θ learns late, and other runs stop about halfway if they may
                epochs = min(epochs, max(self.settings.patience, epochs // 2))
        else:
            learning = {"none": 0, "vectors": 3.5e-4, "scalar": 3.5e-4, "theta": 7e-4}[self.update]
            seconds = 1.45e-5 * self.settings.filters + learning
        return inputs._replace(seconds=inputs.seconds + seconds * dim * epochs * self.runs)


def run(
    data: Path,
    encoding: str,
    classifier: str,
    settings: dict[str, Any],
    ri: RandomIndexing | None,
    update: str,
    form: str | None,
    unit_length: bool,
    runs: int,
    threads: int,
    corpus: str = "",
    spaces: Sequence[Path] = (),
    combination: Combination = None,
) -> dict[str, Any]:
    from wordspace.corpus.stored import Corpus
    from wordspace.data.sentences import read_sentences
    from wordspace.tasks.sentiment.embedding import from_matrices, set_theta
    from wordspace.tasks.sentiment.experiment import run_cell
    from wordspace.tasks.sentiment.forms import FORMS, PLAIN
    from wordspace.tasks.sentiment.inputs import ParRi, Task, encode
    from wordspace.tasks.theta.contexts import par_ri_over

    def encoded(texts: list[str]) -> tuple[Task, dict[str, Any]]:
        """Encode the sentences. This is a function so that the corpus or the space leaves memory before training."""
        if ri:
            source = Corpus.load(corpus)
            model, index, space = par_ri_over(source, ri, str(spaces[0]) if spaces else None)
            task = encode(texts, ParRi(source, model, index), False, threads)
            if not unit_length:  # each matrix gets a norm of 1, in the place of its sum
                shorts, scales = task.embedding.matrices
                squares = (np.einsum("ij,ij->i", shorts, shorts, dtype=float) * scales**2).reshape(len(task.words), -1)
                scales /= np.repeat(np.sqrt(squares.sum(axis=1)).clip(1e-9), squares.shape[1])
                set_theta(task.embedding, 1)
            return task, space | {"dim": model.dim}
        vectors = load_space(spaces, combination)
        task = encode(texts, vectors, update == "vectors", threads, unit_length)
        if update == "scalar":  # PAR-RI with a single position
            task = replace(task, embedding=from_matrices(task.embedding.vectors[:, None]))
        return task, {**vectors.info, "dim": vectors.dim}

    sentences = read_sentences(data, encoding)
    task, space = encoded(sentences.texts)
    chosen = CLASSIFIERS[classifier].of(settings)
    scores, (theta, last) = run_cell(task, sentences, chosen, runs, threads, FORMS[form] if form else PLAIN)
    result: dict[str, Any] = {"space": space, "settings": settings, "coverage": task.coverage, "runs": scores}
    if ri:
        result["theta"] = {"words": task.words, "shape": theta.shape, "values": pack_theta(theta)}
        result["theta"] |= {"last": pack_theta(last), "counts": np.bincount(task.sentences.ids).tolist()}
    return result
