"""The names of one study, and the typed objects that they stand for."""

import hashlib
import re
from collections.abc import Iterator, Mapping
from copy import copy
from functools import cache
from itertools import product
from typing import Any

from wordspace.data.sources import Source
from wordspace.models.common.registry import model_module, model_names
from wordspace.reproduction.config.entries import CorpusEntry, DataEntry, Reading, StudyEntry
from wordspace.reproduction.products.base import Data, PreparedCorpus
from wordspace.reproduction.products.own_models import code_files
from wordspace.reproduction.products.spaces import Adopted, Blended, Own, Stored, Trained
from wordspace.settings import Settings
from wordspace.spaces.blending import Blend
from wordspace.tasks.sentiment.settings import CLASSIFIERS
from wordspace.tasks.theta.settings import SimlexFit
from wordspace.validation import at, choose, refuse_unknown_keys

EXPONENT = re.compile(r"[-+]?[\d.]+[eE][-+]?\d+")
MAX_SWEPT = 100
Values = Mapping[str, Any]


@cache
def families() -> dict[str, type[Settings]]:
    """All that `settings` can hold."""
    return {name: model_module(name).SETTINGS for name in model_names()} | CLASSIFIERS | {"simlex": SimlexFit}


def download_path(name: str, source: Source) -> str:
    return f"build/data/{name}/{source.file}"


class Scope:
    def __init__(self, entry: StudyEntry, sources: Mapping[str, Source]) -> None:
        self.entry, self.sources, self.settings = entry, sources, dict[str, Settings]()
        self.of_table: Mapping[str, Values] = {}
        with at("settings"):
            refuse_unknown_keys(entry.settings, families())
        for family, declared in families().items():
            with at(f"settings.{family}"):
                self.settings[family] = _typed(declared, {"seed": entry.seed, **entry.settings.get(family, {})})
        self.corpora = {key: self._corpus(key, corpus) for key, corpus in entry.corpora.items()}
        self.data = {key: data and self._data(key, data) for key, data in entry.data.items()}

    def with_settings(self, changes: Mapping[str, Values]) -> "Scope":
        """Make the scope of one table. Its changes count as a row's do, so its models get names of their own."""
        with at("settings"):
            refuse_unknown_keys(changes, [*model_names(), *CLASSIFIERS])
        scope = copy(self)
        scope.of_table = changes
        return scope

    def changes(self, family: str, values: Values) -> dict[str, Any]:
        """Check the values, and keep those that differ from the study's."""
        shared = self.settings[family].model_dump()
        return {
            key: new
            for key, new in _typed(families()[family], shared | dict(values)).model_dump().items()
            if new != shared[key]
        }

    def _corpus(self, key: str, entry: CorpusEntry) -> PreparedCorpus:
        reading = {name: getattr(entry, name) for name in Reading.model_fields}
        reading["min_count"] = entry.min_count or self.entry.min_count
        paths, words = entry.paths or tuple(self._download(key, name) for name in entry.source or ()), None
        sources = [self.sources[name] for name in entry.source or ()]
        if sources and all(one.words and one.bytes for one in sources):
            size = sum(one.bytes or 0 for one in sources)
            words = round(sum(one.words or 0 for one in sources) * min(1, (entry.first_bytes or size) / size))
        return PreparedCorpus(
            entry=key, name=entry.name or key, paths=paths, reading=Reading(**reading), expected_words=words
        )

    def _data(self, key: str, entry: DataEntry) -> Data:
        path = entry.path or self._download(key, entry.source)
        return Data(key=key, name=entry.name or key, path=path, encoding=entry.encoding, development=entry.development)

    def _download(self, key: str, source: str | None) -> str:
        with at(key):
            return download_path(str(source), choose("source", source, self.sources))

    def sweep(self, name: str, changes: Values) -> Iterator[tuple[Values, Values]]:
        """Yield all the changes, and the swept ones alone, for each mix of the values that a model or a row lists."""
        values = {**choose("model", name, self.entry.models).settings, **changes}
        lists = {key: value for key, value in values.items() if isinstance(value, list)}
        for number, chosen in enumerate(product(*lists.values())):
            if number == MAX_SWEPT:
                raise ValueError(f"{name}: a sweep holds at most {MAX_SWEPT} models")
            swept = _numbers(dict(zip(lists, chosen, strict=True)))
            yield {**changes, **swept}, swept
        if not all(lists.values()):
            raise ValueError(f"{name}: a swept setting needs at least one value")

    def model(self, name: str, corpus: PreparedCorpus, changes: Values, repeat: int = 0) -> Stored:
        """An entry of `models` with some settings changed. Each `repeat` takes the next seed."""
        entry = choose("model", name, self.entry.models)
        if entry.vectors or entry.source:
            if extra := {*entry.settings, *changes} - {"encoding"}:
                raise ValueError(f"unknown key {min(extra)!r}; existing vectors have no settings but `encoding`")
            source = choose("source", entry.source, self.sources) if entry.source else None
            return Adopted(
                name=name,
                file=entry.vectors or self._download(name, entry.source),
                format=entry.format,
                pretrained_on=entry.pretrained_on,
                expected_bytes=source.bytes if source else None,
                **entry.settings,
            )
        if entry.blend:
            return self._blend(name, corpus, changes, repeat)
        if entry.train and ":" in entry.train:
            return self._own(name, entry.train, corpus, changes, repeat)
        kind = choose("kind of model", entry.train, {kind: kind for kind in model_names()})
        settings, variant = _varied(
            self.settings[kind], entry.settings, {**self.of_table.get(kind, {}), **changes}, repeat
        )
        return Trained(name=name + variant, entry=name, corpus=corpus, model=kind, settings=settings)

    def _own(self, name: str, function: str, corpus: PreparedCorpus, changes: Values, repeat: int) -> Own:
        base = {"seed": self.entry.seed, **_numbers(self.entry.models[name].settings)}
        values = base | _numbers(changes)
        values["seed"] = Settings.of({"seed": values["seed"]}).seed + repeat
        variant = variant_name({key: value for key, value in values.items() if key not in base or value != base[key]})
        if odd := [key for key in values if not key.isidentifier()]:
            raise ValueError(f"{odd[0]!r} cannot be the name of a function's argument")
        return Own(
            name=name + variant,
            entry=name,
            corpus=corpus,
            model=function,
            settings=Settings(seed=values.pop("seed")),
            own_settings=values,
            paths=code_files(function),
        )

    def _blend(self, name: str, corpus: PreparedCorpus, changes: Values, repeat: int) -> Blended:
        entry = self.entry.models[name]
        weights = entry.blend or {}
        for part in weights:
            if choose("model", part, self.entry.models).blend:
                raise ValueError(f"{part} is a blend itself; name its parts")
        settings, variant = _varied(Blend(), entry.settings, changes, repeat)
        parts = tuple(self.with_settings({}).model(part, corpus, {}, repeat) for part in weights)  # its name fixes them
        assert isinstance(settings, Blend)
        return Blended(
            name=name + variant, corpus=corpus, parts=parts, weights=tuple(weights.values()), settings=settings
        )


def _varied(shared: Settings, own: Values, changes: Values, repeat: int) -> tuple[Settings, str]:
    """The settings, and an ending for the name that tells them from the entry's own."""
    base = {**shared.model_dump(), **_numbers(own)}
    settings = _typed(type(shared), base | dict(changes))
    settings = settings.changed(seed=settings.seed + repeat)
    return settings, variant_name({key: value for key, value in settings.model_dump().items() if value != base[key]})


def variant_name(changes: Values) -> str:
    return "".join(f"@{key}={in_name(value)}" for key, value in changes.items())


def in_name(value: Any) -> str:
    """A value as part of a file name."""
    text = str(value).removesuffix(".0") if isinstance(value, float) else str(value)
    return text if re.fullmatch(r"[\w.-]{1,24}", text, re.ASCII) else hashlib.sha256(text.encode()).hexdigest()[:12]


def _numbers(values: Values) -> dict[str, Any]:
    """YAML 1.1 reads 1e-4 as text."""
    return {key: float(v) if isinstance(v, str) and EXPONENT.fullmatch(v) else v for key, v in values.items()}


def _typed(declared: type[Settings], values: Values) -> Settings:
    return declared.of(_numbers(values))
