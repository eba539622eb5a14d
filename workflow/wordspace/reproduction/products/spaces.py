"""The spaces that a row can name. `name` is unique among the spaces of one corpus."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field, SerializeAsAny, ValidationInfo, field_validator

from wordspace.cost import Cost
from wordspace.models.common.registry import model_module, model_names, training_module
from wordspace.reproduction.products.base import PreparedCorpus, Product, unpacked_bytes
from wordspace.settings import Settings
from wordspace.spaces.blending import Blend, reading_bytes
from wordspace.validation import Frozen, choose

USUAL_DIM = 300  # for the cost of vectors that have not been read yet
ZIPF = 0.83  # enwik9 has 5 ** ZIPF times as many words at a min-count of 1 as of 5


class _OfCorpus(Product):
    name: str
    corpus: PreparedCorpus

    @property
    def key(self) -> str:
        return f"{self.corpus.key}/{self.name}"


class Trained(_OfCorpus):
    rule, folder = "train", "vectors"
    step = "wordspace.cli.train.train"

    made: Literal["trained"] = "trained"
    entry: str  # in the config's `models`; the name adds what a row changed
    model: str
    settings: SerializeAsAny[Settings]

    @field_validator("settings", mode="before")
    @classmethod
    def _of_its_model(cls, given: Any, info: ValidationInfo) -> Settings:
        if isinstance(given, Settings):
            return given
        model = choose("kind of model", info.data.get("model"), {name: name for name in model_names()})
        return model_module(model).SETTINGS.of(given)

    @property
    def code(self) -> tuple[str, ...]:
        model = model_module(self.model)
        engines = [f"{model.engine(self.settings)}.train"] if hasattr(model, "engine") else []
        return self.step, f"{model.__name__}.SETTINGS", f"{training_module(self.model)}.train", *engines

    @property
    def dim(self) -> int:
        return getattr(self.settings, "dim", USUAL_DIM)

    def needs(self) -> Mapping[str, Sequence[Product]]:
        return {"corpus": [self.corpus]}

    def reads(self) -> Mapping[str, Sequence[str]]:
        return {f"the stop list of {self.name}": files} if (files := self.settings.files()) else {}

    def arguments(self) -> dict[str, Any]:
        return {"model": self.model, **self.settings.model_dump()}

    def threads(self, most: int) -> int:
        return most

    def cost(self, study: str, threads: int) -> Cost:
        size, usual = self.corpus.size(study), self.corpus.reading.min_count or 1
        growth = (usual / (getattr(self.settings, "min_count", 0) or usual)) ** ZIPF
        return model_module(self.model).cost(size._replace(vocabulary=round(growth * size.vocabulary)), self.settings)


class Own(Trained):
    """Vectors that a function of the user's trains. `model` is its name, as module:function."""

    rule, folder, runs_users_code = "train_own", "own", True
    step = "wordspace.reproduction.products.own_models.train"

    made: Literal["own"] = "own"  # type: ignore[assignment]
    own_settings: dict[str, Any]  # all but the seed; only the function knows what they may be
    paths: tuple[str, ...]  # its code

    @field_validator("settings", mode="before")
    @classmethod
    def _of_its_model(cls, given: Any, info: ValidationInfo) -> Settings:
        return given if isinstance(given, Settings) else Settings.of(given)

    @property
    def code(self) -> tuple[str, ...]:
        return (self.step,)

    @property
    def dim(self) -> int:
        return dim if isinstance(dim := self.own_settings.get("dim"), int) else USUAL_DIM

    def reads(self) -> Mapping[str, Sequence[str]]:
        return {f"the code of {self.model}": self.paths}

    def arguments(self) -> dict[str, Any]:
        return {"model": self.model, "settings": self.settings.model_dump() | self.own_settings}

    def cost(self, study: str, threads: int) -> Cost:
        """Guess that it takes about what gensim's skip-gram does."""
        size = self.corpus.size(study)
        return Cost(60 * size.millions, 20 * size.words + 6 * size.matrix(self.dim), size.matrix(self.dim))


class Adopted(Product):
    """Vectors that exist already, in a user's file or in a download."""

    rule, folder = "adopt", "adopted"
    step = "wordspace.reproduction.products.steps.adopt"
    dim: ClassVar[int] = USUAL_DIM

    made: Literal["adopted"] = "adopted"
    name: str
    file: str
    encoding: str = "utf-8"
    format: Literal["spacy"] | None = None
    pretrained_on: str | None = None
    expected_bytes: int | None = Field(default=None, exclude=True)

    @property
    def key(self) -> str:
        return self.name

    def reads(self) -> Mapping[str, Sequence[str]]:
        return {f"the vector file {self.name}": [self.file]}

    def arguments(self) -> dict[str, Any]:
        return {"encoding": self.encoding}

    def step_arguments(self, study: str) -> dict[str, Any]:
        return self.arguments() | {"data": self.file}

    def cost(self, study: str, threads: int) -> Cost:
        size = self.expected_bytes or unpacked_bytes([self.file])
        return Cost(size / 2e7, 3 * size, size)


class _FromParts(_OfCorpus):
    parts: tuple["Stored", ...]

    def needs(self) -> Mapping[str, Sequence[Product]]:
        return {"spaces": self.parts}


class Blended(_FromParts):
    rule, folder = "blend", "blended"
    step = "wordspace.reproduction.products.steps.blend"

    made: Literal["blended"] = "blended"
    weights: tuple[float, ...]
    settings: Blend

    @property
    def dim(self) -> int:
        return self.settings.dim or self.settings.width(sum(part.dim for part in self.parts))

    def needs(self) -> Mapping[str, Sequence[Product]]:
        return {**super().needs(), **({"corpus": [self.corpus]} if self.settings.reads_corpus else {})}

    def arguments(self) -> dict[str, Any]:
        return {"weights": self.weights, "settings": self.settings.model_dump()}

    def cost(self, study: str, threads: int) -> Cost:
        size, parts = self.corpus.size(study), stored_bytes(self.parts, study)
        own, reading = size.matrix(self.dim), reading_bytes(size) if self.settings.reads_corpus else 0
        ngrams = 2.5 * own if self.settings.spelling or self.settings.rare_spelling else 0
        return Cost((parts + 4 * own + reading) / 2e7, 2 * parts + 10 * own + reading, own + ngrams)


class Joined(_FromParts):
    """A model of the corpus, joined to existing vectors as `wordspace build --pretrained` does."""

    rule, folder = "blend", "blended"
    step = "wordspace.reproduction.products.steps.join"

    made: Literal["joined"] = "joined"
    weights: None = None  # in stored scores

    @property
    def dim(self) -> int:
        return self.parts[0].dim

    def needs(self) -> Mapping[str, Sequence[Product]]:
        return {**super().needs(), "corpus": [self.corpus]}

    def cost(self, study: str, threads: int) -> Cost:
        parts = stored_bytes(self.parts, study)
        return Cost(parts / 3e7, 4 * parts, 2 * parts)


Stored = Annotated[Trained | Own | Adopted | Blended | Joined, Field(discriminator="made")]


class Combined(Frozen):
    """A sum or concatenation. It is large and quick to make, so each job that measures it makes it in memory."""

    made: Literal["concat", "add"]
    name: str
    corpus: PreparedCorpus
    parts: tuple[Stored, ...]
    weights: tuple[float, ...] | None = None

    @property
    def dim(self) -> int:
        return self.parts[0].dim if self.made == "add" else sum(part.dim for part in self.parts)


WithVectors = Stored | Combined


class Oracle(Frozen):
    """An oracle is right wherever one of its parts is."""

    made: Literal["oracle"] = "oracle"
    name: str
    parts: tuple[Stored, ...]


class Edited(Frozen):
    """A string edit, which leaves an analogy to its one part where it makes no known word."""

    made: Literal["string_edit"] = "string_edit"
    name: str
    parts: tuple[WithVectors]


class Over(Frozen):
    """A PAR-RI that sums the vectors of another space in the place of its random index vectors."""

    made: Literal["over"] = "over"
    name: str
    parts: tuple[Trained, Stored]


Space = Annotated[
    Trained | Own | Adopted | Blended | Combined | Joined | Oracle | Edited | Over, Field(discriminator="made")
]


def stored_bytes(spaces: Sequence[Product], study: str) -> float:
    return sum(space.cost(study, 1).disk for space in spaces)


def pretraining(space: Space) -> list[str]:
    """List the texts that the pretrained vectors in a space come from."""
    if isinstance(space, Adopted):
        return [space.pretrained_on] if space.pretrained_on else []
    return [] if isinstance(space, Trained) else [text for part in space.parts for text in pretraining(part)]


def trained_parts(space: Space) -> list[Trained]:
    parts = (part for model in models_of(space) for part in (model.parts if isinstance(model, Blended) else [model]))
    return [part for part in parts if isinstance(part, Trained)]


def models_of(space: Space) -> tuple[Stored, ...]:
    """List the entries of `models` that a row names."""
    if isinstance(space, Edited):
        return models_of(space.parts[0])
    return space.parts if isinstance(space, Combined | Joined | Oracle | Over) else (space,)
