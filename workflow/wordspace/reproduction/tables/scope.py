"""Resolve the names of one study into corpora, data and models.

A setting comes from the first of these that has it: the row, the model's entry, the table, the study.
"""

import hashlib
import re
from collections.abc import Iterator, Mapping
from copy import copy
from functools import cache
from itertools import product
from typing import Any

from wordspace.data.sources import Source
from wordspace.models.common.registry import model_module, model_names
from wordspace.reproduction.config.entries import MAX_SWEPT, CorpusEntry, DataEntry, PrepareOptions, StudyEntry
from wordspace.reproduction.products.base import DOWNLOADS, Data, Download, PreparedCorpus, unpacked_bytes
from wordspace.reproduction.products.own_models import code_files
from wordspace.reproduction.products.spaces import Adopted, Blended, Own, Stored, Trained
from wordspace.settings import Settings
from wordspace.spaces.blending import Blend
from wordspace.tasks.sentiment.settings import CLASSIFIERS
from wordspace.tasks.theta.settings import SimlexFit
from wordspace.validation import at, choose, refuse_unknown_keys

EXPONENT = re.compile(r"[-+]?[\d.]+[eE][-+]?\d+")
SMALL_DATA_BYTES = 50_000  # a few hundred sentences
Values = Mapping[str, Any]


@cache
def families() -> dict[str, type[Settings]]:
    """Return the class of settings for each key that a study's `settings` can hold."""
    return {name: model_module(name).SETTINGS for name in model_names()} | CLASSIFIERS | {"simlex": SimlexFit}


class Scope:
    """What the names mean within one study, or within one of its tables."""

    def __init__(self, entry: StudyEntry, sources: Mapping[str, Source]) -> None:
        self.entry, self.sources, self.settings = entry, sources, dict[str, Settings]()
        self.of_table: Mapping[str, Values] = {}
        self.seed_offset = 0
        with at("settings"):
            refuse_unknown_keys(entry.settings, families())
        for family, declared in families().items():
            with at(f"settings.{family}"):
                self.settings[family] = declared.of({"seed": entry.seed, **_numbers(entry.settings.get(family, {}))})
        self.corpora = {key: self._corpus(key, corpus) for key, corpus in entry.corpora.items()}
        self.data = {key: data and self._data(key, data) for key, data in entry.data.items()}

    def for_table(self, settings: Mapping[str, Values], seed_offset: int) -> "Scope":
        with at("settings"):
            refuse_unknown_keys(settings, [*model_names(), *CLASSIFIERS])
        scope = copy(self)
        scope.of_table, scope.seed_offset = settings, seed_offset
        return scope

    def classifier_changes(self, name: str, of_row: Values) -> dict[str, Any]:
        """Return the settings in which a classifier of this table differs from the study's."""
        return self._settings(name, {}, of_row, self.seed_offset)[1]

    def _settings(self, kind: str, of_model: Values, of_row: Values, seed_offset: int) -> tuple[Any, dict[str, Any]]:
        """Return the settings that apply, and those of them that the table, the row or the seed's offset changed."""
        of_study = Blend() if kind == "blend" else self.settings[kind]
        settings = of_study.changed(**_numbers({**self.of_table.get(kind, {}), **of_model, **of_row}))
        settings = settings.changed(seed=settings.seed + seed_offset)
        usual = of_study.model_dump() | _numbers(of_model)
        return settings, _differing(settings.model_dump(), usual)

    def _corpus(self, key: str, entry: CorpusEntry) -> PreparedCorpus:
        reading = {name: getattr(entry, name) for name in PrepareOptions.model_fields}
        reading["min_count"] = entry.min_count or self.entry.min_count
        paths, words = entry.paths or tuple(self._download(key, name) for name in entry.source or ()), None
        sources = [self.sources[name] for name in entry.source or ()]
        if sources and all(source.words and source.bytes for source in sources):
            size = sum(source.bytes or 0 for source in sources)
            words = round(sum(source.words or 0 for source in sources) * min(1, (entry.first_bytes or size) / size))
        return PreparedCorpus(
            entry=key, name=entry.name or key, paths=paths, reading=PrepareOptions(**reading), expected_words=words
        )

    def _data(self, key: str, entry: DataEntry) -> Data:
        path = entry.path or self._download(key, entry.source)
        size = self.sources[entry.source].bytes if entry.source else unpacked_bytes([path])
        given = entry.model_dump(include={"encoding", "development"})
        return Data(key=key, name=entry.name or key, path=path, is_small=0 < (size or 0) < SMALL_DATA_BYTES, **given)

    def _download(self, key: str, source: str | None) -> str:
        with at(key):
            return Download(name=str(source), source=choose("source", source, self.sources)).path(DOWNLOADS)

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

    def model(self, name: str, corpus: PreparedCorpus, of_row: Values, repeat: int = 0) -> Stored:
        """Resolve an entry of `models`. Its name gains each setting that is not the entry's own.

        Each `repeat` takes the next seed.
        """
        entry, offset = choose("model", name, self.entry.models), self.seed_offset + repeat
        if entry.vectors or entry.source:
            return self._adopted(name, of_row)
        if entry.blend:
            return self._blend(name, corpus, of_row, repeat)
        if entry.train and ":" in entry.train:
            return self._own(name, entry.train, corpus, of_row, offset)
        kind = choose("kind of model", entry.train, {kind: kind for kind in model_names()})
        settings, changes = self._settings(kind, entry.settings, of_row, offset)
        return Trained(name=name + variant_name(changes), entry=name, corpus=corpus, model=kind, settings=settings)

    def _adopted(self, name: str, of_row: Values) -> Adopted:
        entry = self.entry.models[name]
        if extra := {*entry.settings, *of_row} - (set() if entry.format else {"encoding"}):
            raise ValueError(f"unknown key {min(extra)!r}; the only setting of a vector file is `encoding`")
        return Adopted(
            name=name + variant_name(_differing(of_row, {"encoding": "utf-8", **entry.settings})),
            file=entry.vectors or self._download(name, entry.source),
            format=entry.format,
            pretrained_on=entry.pretrained_on,
            expected_bytes=self.sources[entry.source].bytes if entry.source else None,
            **{**entry.settings, **of_row},
        )

    def _own(self, name: str, function: str, corpus: PreparedCorpus, of_row: Values, seed_offset: int) -> Own:
        usual = {"seed": self.entry.seed, **_numbers(self.entry.models[name].settings)}
        values = usual | _numbers(of_row)
        values["seed"] = Settings.of({"seed": values["seed"]}).seed + seed_offset
        if odd := [key for key in values if not key.isidentifier()]:
            raise ValueError(f"{odd[0]!r} cannot be the name of a function's argument")
        return Own(
            name=name + variant_name(_differing(values, usual)),
            entry=name,
            corpus=corpus,
            model=function,
            settings=Settings.of({"seed": values.pop("seed")}),
            own_settings=values,
            paths=code_files(function),
        )

    def _blend(self, name: str, corpus: PreparedCorpus, of_row: Values, repeat: int) -> Blended:
        entry = self.entry.models[name]
        weights = entry.blend or {}
        for part in weights:
            if choose("model", part, self.entry.models).blend:
                raise ValueError(f"{part} is a blend itself; name its parts")
        settings, changes = self._settings("blend", entry.settings, of_row, self.seed_offset + repeat)
        parts = tuple(self.model(part, corpus, {}, repeat) for part in weights)
        if parts != tuple(self.for_table({}, self.seed_offset).model(part, corpus, {}, repeat) for part in weights):
            changes["parts"] = "+".join(part.name for part in parts)
        name += variant_name(changes)
        return Blended(name=name, corpus=corpus, parts=parts, weights=tuple(weights.values()), settings=settings)


def _differing(values: Values, usual: Values) -> dict[str, Any]:
    return {key: value for key, value in values.items() if key not in usual or value != usual[key]}


def variant_name(changes: Values) -> str:
    return "".join(f"@{key}={in_name(value)}" for key, value in changes.items())


def in_name(value: Any) -> str:
    """Spell a value so that it can be part of a file name."""
    text = str(value).removesuffix(".0") if isinstance(value, float) else str(value)
    return text if re.fullmatch(r"[\w.-]{1,24}", text, re.ASCII) else hashlib.sha256(text.encode()).hexdigest()[:12]


def _numbers(values: Values) -> dict[str, Any]:
    """Turn text such as 1e-4 into a number, which YAML 1.1 does not."""
    return {key: float(v) if isinstance(v, str) and EXPONENT.fullmatch(v) else v for key, v in values.items()}
