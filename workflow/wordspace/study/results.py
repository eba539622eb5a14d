"""The results that tables ask for. Each is one job, and its key finds it in build/ and in the tracked scores."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any, Literal

from pydantic import SerializeAsAny

from wordspace.cost import FLOAT_BYTES, Cost
from wordspace.models.ri import RandomIndexing
from wordspace.settings import Settings
from wordspace.study.entries import Classifier, Form, Update
from wordspace.study.products import Arguments, Data, PreparedCorpus, Product, flags
from wordspace.study.spaces import Over, Space, Stored, Trained, stored_bytes
from wordspace.tasks.sentiment.settings import Cnn, Mlp
from wordspace.tasks.theta.settings import SimlexFit

SIMLEX_WORDS = 1100
TASK_WORDS = 17_000  # at most this many types of PL05 or SST are in a vocabulary


class Result(Product):
    folder, suffix = "results", ".json"

    corpus: PreparedCorpus
    data: Data

    def reads(self) -> Mapping[str, Sequence[str]]:
        return {"data": [self.data.path]}


class Scoring(Result):
    """One space on one analogy or similarity file."""

    rule = "evaluate"

    task: Literal["analogies", "similarity"]
    space: Stored

    @property
    def key(self) -> str:
        return f"{self.task}/{self.corpus.key}/{self.space.name}/{self.data.key}"

    @property
    def modules(self) -> tuple[str, ...]:
        return ("wordspace.cli.evaluate",)

    def needs(self) -> Mapping[str, Sequence[Product]]:
        return {"space": [self.space]}

    def arguments(self, study: str) -> Arguments:
        return flags({self.task: self.data.path, "encoding": self.data.encoding})

    def cost(self, study: str, threads: int) -> Cost:
        matrix = stored_bytes([self.space], study)
        return Cost(matrix / (1e8 if self.task == "analogies" else 1e9), matrix)


class StringEdits(Result):
    """The analogies that a string edit answers, within the vocabulary of one space."""

    rule = "edit_strings"

    space: Stored

    @property
    def key(self) -> str:
        return f"edits/{self.corpus.key}/{self.space.name}/{self.data.key}"

    @property
    def modules(self) -> tuple[str, ...]:
        return ("wordspace.study.steps.edit_strings",)

    def needs(self) -> Mapping[str, Sequence[Product]]:
        return {"space": [self.space]}

    def arguments(self, study: str) -> Arguments:
        return {"space": self.space.path(study), "data": self.data.file}

    def cost(self, study: str, threads: int) -> Cost:
        return Cost(1, stored_bytes([self.space], study))


class Search(Result):
    rule = "search"

    parts: tuple[Stored, ...]
    seed: int

    @property
    def key(self) -> str:
        return f"search/{self.corpus.key}/{'+'.join(['search', *(part.name for part in self.parts)])}/{self.data.key}"

    @property
    def modules(self) -> tuple[str, ...]:
        return ("wordspace.study.steps.search",)

    def needs(self) -> Mapping[str, Sequence[Product]]:
        return {"parts": self.parts}

    def arguments(self, study: str) -> Arguments:
        parts = [part.path(study) for part in self.parts]
        return {"parts": parts, "data": self.data.file, "development": self.data.development, "seed": self.seed}

    def cost(self, study: str, threads: int) -> Cost:
        parts = stored_bytes(self.parts, study)
        return Cost(parts / 1e7, 4 * parts)


class _MayFitTheta(Result):
    """PAR-RI reads the corpus, and not the vectors of its RI model."""

    space: Space

    @property
    def ri(self) -> RandomIndexing:
        model = self.space.parts[0] if isinstance(self.space, Over) else self.space
        assert isinstance(model, Trained) and isinstance(model.settings, RandomIndexing)
        return model.settings

    @property
    def contexts(self) -> tuple[Stored, ...]:
        return self.space.parts[1:] if isinstance(self.space, Over) else ()

    def needs(self) -> Mapping[str, Sequence[Product]]:
        return {"source": [self.corpus], "contexts": self.contexts}

    def _par_ri(self, study: str) -> dict[str, Any]:
        return {"ri": asdict(self.ri), "contexts": next((space.path(study) for space in self.contexts), None)}

    def _par_ri_cost(self, study: str, words: int, threads: int) -> Cost:
        """The memory is the most of three phases: indexing the corpus, filling the matrices, and training."""
        size, dim = self.corpus.size(study), next((space.dim for space in self.contexts), self.ri.dim)
        vectors = FLOAT_BYTES * dim * min(words, size.vocabulary)
        beside_matrices = max(14 * size.words, (1 + 2 * threads) * vectors)
        memory = max(26 * size.words, 2 * self.ri.window * vectors + beside_matrices)
        return Cost(size.millions * (0.2 + 0.03 * self.ri.window), memory + 4 * stored_bytes(self.contexts, study))


class ThetaFit(_MayFitTheta):
    """The fit of theta to word similarities, with its controls."""

    rule = "fit_similarity"

    settings: SimlexFit

    @property
    def key(self) -> str:
        return f"simlex/{self.corpus.key}/{self.space.name}/{self.data.key}"

    @property
    def modules(self) -> tuple[str, ...]:
        return ("wordspace.study.steps.simlex",)

    def arguments(self, study: str) -> dict[str, Any]:
        corpus = self.corpus.path(study)
        return {"corpus": corpus, "data": self.data.file, "ri": asdict(self.ri), "settings": asdict(self.settings)}

    def cost(self, study: str, threads: int) -> Cost:
        matrices = self._par_ri_cost(study, SIMLEX_WORDS, 1)
        return matrices._replace(seconds=matrices.seconds + 0.001 * self.settings.epochs * self.settings.folds)


class ThetaForms(ThetaFit):
    """Other forms of theta, on held-out word pairs."""

    rule = "compare_theta"

    @property
    def key(self) -> str:
        return f"theta/{self.corpus.key}/{self.space.name}/{self.data.key}"

    @property
    def modules(self) -> tuple[str, ...]:
        return ("wordspace.study.steps.theta",)

    def arguments(self, study: str) -> dict[str, Any]:
        return super().arguments(study) | self._par_ri(study)


class Classification(_MayFitTheta):
    """All the runs of one classifier on one set of sentences."""

    rule = "classify"

    classifier: Classifier
    settings: SerializeAsAny[Settings]
    update: Update
    form: Form | None
    unit_length: bool
    variant: str = ""  # tells a row's own settings from the study's
    runs: int

    @property
    def key(self) -> str:
        classifier = self.classifier + self.variant
        updated = "-".join(filter(None, [self.update, self.form, "" if self.unit_length else "raw"]))
        return f"sentiment/{self.corpus.key}/{self.space.name}/{self.data.key}.{classifier}.{updated}.{self.runs}"

    @property
    def modules(self) -> tuple[str, ...]:
        return ("wordspace.study.steps.sentiment",)

    def needs(self) -> Mapping[str, Sequence[Product]]:
        if self.update == "theta":
            return super().needs()
        assert isinstance(self.space, Product)
        return {"source": [self.space]}

    def threads(self, most: int) -> int:
        return min(most, self.runs)

    def arguments(self, study: str) -> Arguments:
        return {
            "source": self.needs()["source"][0].path(study),
            "data": self.data.file,
            "classifier": self.classifier,
            "settings": asdict(self.settings),
            **{key: getattr(self, key) for key in ("update", "form", "unit_length", "runs")},
            **(self._par_ri(study) if self.update == "theta" else {"ri": None, "contexts": None}),
        }

    def cost(self, study: str, threads: int) -> Cost:
        dim = getattr(self.contexts[0] if self.contexts else self.space, "dim")  # noqa: B009  an oracle has no cell
        if self.update == "theta":
            inputs, positions = self._par_ri_cost(study, TASK_WORDS, threads), self.ri.window
        else:
            matrix, positions = stored_bytes(self.needs()["source"], study), 0
            copies = 1 + threads * (1 if self.update == "none" else 5)
            inputs = Cost(0, max(matrix, copies * min(matrix, FLOAT_BYTES * dim * TASK_WORDS)))
        assert isinstance(self.settings, Mlp | Cnn)
        if isinstance(self.settings, Mlp):  # seconds for each dimension and epoch
            seconds = {"none": 6e-5, "vectors": 1e-4, "scalar": 2e-4, "theta": 2e-4 + 4e-5 * positions}[self.update]
        else:
            seconds = (
                1.6e-5 * self.settings.filters
                + {"none": 0, "vectors": 5e-4, "scalar": 5e-4, "theta": 1e-3}[self.update]
            )
        return inputs._replace(seconds=inputs.seconds + seconds * dim * self.settings.epochs * self.runs)


class Tfidf(Result):
    """All the runs of the baseline that needs no vectors."""

    rule = "classify"

    runs: int
    seed: int

    @property
    def key(self) -> str:
        return f"sentiment/{self.data.key}.tfidf.{self.runs}"

    @property
    def modules(self) -> tuple[str, ...]:
        return ("wordspace.study.steps.tfidf",)

    def arguments(self, study: str) -> Arguments:
        return {"data": self.data.file, "runs": self.runs, "seed": self.seed}

    def cost(self, study: str, threads: int) -> Cost:
        return Cost(self.runs, 1e8)
