"""The config as people type it. The schema is generated from these classes and from the kinds of table."""

import os
from collections.abc import Iterator
from itertools import product
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, NonNegativeInt, PositiveInt, model_validator

from wordspace.corpus.formats import Format
from wordspace.data.sources import Source
from wordspace.reproduction.config.claims import Claim
from wordspace.storage.limits import MAX_THREADS
from wordspace.validation import (
    Frozen,
    Key,
    Name,
    SettingValues,
    Text,
    Texts,
    UserPath,
    as_text,
    matching,
    one_or_more,
    with_home_expanded,
)

RULES = "download prepare train train_own adopt blend measure gather publish"
RESERVED = "|".join([*RULES.split(), "all", "data"])
MAX_SEEDS = MAX_SWEPT = 100

StudyName = Annotated[Key, *matching(f"(?!({RESERVED})$).*", "the workflow itself uses this name; choose another")]
Threads = Annotated[int, Field(ge=1, le=MAX_THREADS)]
Seeds = Annotated[int, Field(ge=1, le=MAX_SEEDS, description="Train with this many seeds, and report their mean.")]
Weight = Annotated[float, Field(ge=0, le=1000)]
SweptWeight = Annotated[tuple[Weight, ...], Field(min_length=1, max_length=MAX_SWEPT)]
Parts = Annotated[tuple[Name, ...], Field(min_length=2), one_or_more(Name)]
Classifier = Literal["mlp", "cnn"]
Update = Literal["none", "vectors", "theta", "scalar"]
Form = Literal["bell", "shared", "shrunk", "unseen"]
Tracked = Literal["nothing", "tables", "pages", "everything"]


def _require_one_of(entry: Frozen, keys: tuple[str, ...], message: str) -> None:
    if sum(getattr(entry, key) is not None for key in keys) != 1:
        raise ValueError(message)


class PrepareOptions(Frozen):
    """The options of `wordspace prepare`."""

    format: Format | None = None
    text_field: str | int | tuple[str | int, ...] | None = None
    tokenizer: Literal["unicode", "whitespace", "az"] | None = None
    keep_case: bool = False
    phrases: bool = False
    phrase_threshold: float | None = None
    encoding: str = "utf-8"
    exclude: Texts = Field(default=(), description="Globs of the files or folders to leave out.")
    min_count: PositiveInt | None = None
    first_bytes: PositiveInt | None = None


class CorpusEntry(PrepareOptions):
    name: Text | None = Field(default=None, description="What tables call it.")
    source: Annotated[tuple[Name, ...], Field(min_length=1), one_or_more(Name)] | None = None
    paths: Annotated[tuple[UserPath, ...], Field(min_length=1), one_or_more(UserPath)] | None = None

    @model_validator(mode="after")
    def _located(self) -> Self:
        _require_one_of(self, ("source", "paths"), "give either `source` or your own `paths`")
        return self


class DataEntry(Frozen):
    name: Text | None = Field(default=None, description="What tables call it.")
    source: Name | None = None
    path: UserPath | None = None
    encoding: str = "utf-8"
    development: NonNegativeInt = Field(default=0, description="Analogies held back from the test.")

    @model_validator(mode="after")
    def _located(self) -> Self:
        _require_one_of(self, ("source", "path"), "give either `source` or your own `path`")
        return self


class WithSettings(Frozen):
    """An entry whose other keys are a model's settings. A list of values is swept."""

    model_config = ConfigDict(extra="allow")

    @property
    def settings(self) -> dict[str, Any]:
        return with_home_expanded(self.model_extra or {})


class ModelEntry(WithSettings):
    train: str | None = Field(default=None, description="A kind of model, or your own as module:function.")
    blend: Annotated[dict[Key, Annotated[Weight, Field(gt=0)]], Field(min_length=1)] | None = None
    vectors: UserPath | None = Field(default=None, description="A file of existing vectors.")
    source: Name | None = Field(default=None, description="Existing vectors that are downloaded.")
    format: Literal["spacy"] | None = Field(
        default=None, description="The format of existing vectors that are no vector file."
    )
    pretrained_on: Annotated[str, Field(min_length=1), BeforeValidator(as_text)] | None = Field(
        default=None, description="The text that existing vectors were trained on. Tables name it, and mark the rows."
    )

    @model_validator(mode="after")
    def _made_one_way(self) -> Self:
        message = "give one of `train` (a kind of model), `blend` (other models), `vectors` (a file) and `source`"
        _require_one_of(self, ("train", "blend", "vectors", "source"), message)
        if (self.train or self.blend) and (self.format or self.pretrained_on):
            raise ValueError("`format` and `pretrained_on` describe existing vectors, from `vectors` or `source`")
        return self


class RowEntry(WithSettings):
    id: Text = Field(default="", description="What claims call it. By default it is made from its models' names.")
    label: Text | None = None
    model: Name | None = None
    concat: Parts | None = None
    add: Parts | None = None
    oracle: Parts | None = None
    string_edit: bool = Field(
        default=False, description="Answer analogies by editing the spelling, and ask the space only where that fails."
    )
    weights: tuple[Weight | SweptWeight, ...] | None = Field(
        default=None, description="The length of each part of `concat` or `add`. One may be a list, which is swept."
    )
    corpus: Name | None = Field(default=None, description="A corpus to use in the place of the table's.")
    seeds: Seeds | None = None
    contexts: Name | None = Field(default=None, description="A model whose vectors replace PAR-RI's index vectors.")
    pretrained: Name | None = Field(default=None, description="Existing vectors to join the model to, as `build` does.")
    update: Update | None = Field(default=None, description="What a classifier learns besides its own weights.")
    form: Form | None = None
    unit_length: bool = Field(default=True, description="Whether a classifier gets the vectors at unit length.")
    mlp: dict[str, Any] = Field(default={}, description="Settings of the MLP, for this row.")
    cnn: dict[str, Any] = Field(default={}, description="Settings of the CNN, for this row.")
    runs: PositiveInt | dict[str, PositiveInt] | None = Field(
        default=None, description="The number of runs of both classifiers, or of each."
    )

    @model_validator(mode="before")
    @classmethod
    def _name_stands_for_model(cls, given: Any) -> Any:
        return {"model": given} if isinstance(given, str | int | float) else given

    @model_validator(mode="after")
    def _made_one_way(self) -> Self:
        _require_one_of(
            self, ("model", "concat", "add", "oracle"), "a row has exactly one of model, concat, add and oracle"
        )
        if self.string_edit and (self.oracle or self.contexts):
            raise ValueError("`string_edit` falls back on one space, so it takes neither `oracle` nor `contexts`")
        if self.pretrained and (self.contexts or not self.model):
            raise ValueError("`pretrained` is joined to one `model`, and takes no `contexts`")
        parts = self.concat or self.add or ()
        if sum(isinstance(weight, tuple) for weight in self.weights or ()) > 1:
            raise ValueError("only one of the `weights` can be swept")
        if self.weights is not None and not all(len(own) == len(parts) and any(own) for own, _ in self.weightings()):
            raise ValueError("`weights` needs `concat` or `add`, with one weight for each part, and not all 0")
        return self

    def weightings(self) -> Iterator[tuple[tuple[float, ...], dict[str, float]]]:
        """Yield the weights of each row that the entry makes, and any swept one by itself."""
        given = self.weights or ()
        for weights in product(*(own if isinstance(own, tuple) else [own] for own in given)):
            swept = [weight for weight, own in zip(weights, given, strict=True) if isinstance(own, tuple)]
            yield weights, {"weight": swept[0]} if swept else {}


Rows = Annotated[tuple[RowEntry, ...], one_or_more(RowEntry | Name)]


class WordClasses(Frozen):
    adjectives: Texts = ()
    determiners: Texts = ()
    nouns: Texts = ()


class StudyEntry(Frozen):
    title: Text | None = None
    about: Text = ""
    article: str = Field(default="", description="The prose that opens the report, with its numbers to fill in.")
    tracked: Tracked = Field(
        default="nothing", description="What git holds of results/STUDY/, which overrides then spare."
    )
    seed: NonNegativeInt = 1
    threads: Threads = Field(default=1, description="The most that one job uses.")
    training_threads: Threads | None = None
    min_count: PositiveInt = 5
    runs: PositiveInt = Field(default=10, description="The number of runs of each sentiment cell.")
    corpora: dict[Key, CorpusEntry] = {}
    data: dict[Key, DataEntry | None] = {}
    settings: dict[str, SettingValues] = Field(
        default={}, description="Settings for all models or classifiers of a kind."
    )
    models: dict[Key, ModelEntry] = {}
    tables: dict[Key, dict[str, Any] | None] = {}
    claims: dict[Key, Claim] = {}
    papers: Annotated[tuple[UserPath, ...], one_or_more(UserPath)] = Field(
        default=(), description="Folders with a paper.yaml, whose numbers stand beside the tables of their names."
    )
    cheap_rows: dict[Key, tuple[Text, ...]] = Field(
        default={}, description="By table, what `wordspace verify STUDY` remakes."
    )
    word_classes: WordClasses = WordClasses()


class ConfigEntry(Frozen):
    """`defaults` and each study are parts of a StudyEntry, and are checked once they are merged."""

    study: Name = Field(description="What `snakemake` runs when it is given no target.")
    verify: Name = Field(description="What `wordspace verify` checks when it is given no table.")
    mirror: Annotated[Text, AfterValidator(os.path.expanduser)] | None = Field(
        default=None, description="A folder that replaces the network."
    )
    overwrite: bool = Field(default=False, description="Let a run with overrides replace tracked results.")
    sources: dict[Key, Source]
    defaults: dict[str, Any]
    studies: dict[StudyName, dict[str, Any] | None]
