"""Read the built-in config, lay a user's overrides on it, and parse it once into typed studies."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml
from pydantic import SerializeAsAny

from wordspace.data.sources import Source
from wordspace.study.entries import ConfigEntry, StudyEntry, Tracked
from wordspace.study.merging import changed_keys, merge_config, merge_study
from wordspace.study.products import PreparedCorpus
from wordspace.study.scope import Scope
from wordspace.study.spaces import Stored
from wordspace.study.tables import table_kinds
from wordspace.study.tables.base import Table, TableEntry
from wordspace.validation import Frozen, at, choose, refuse_unknown_keys


class Heading(Frozen):
    """What the pages say about a study."""

    name: str
    title: str
    about: str = ""
    tables: tuple[str, ...]
    tracked: Tracked = "everything"  # releases that wrote no such key tracked all or nothing, and drew the same
    overrides: tuple[str, ...] = ()  # the keys at which a run changed a built-in study
    protected: bool = True  # from runs with overrides


class Study(Frozen):
    heading: Heading
    threads: int
    training_threads: int
    tables: dict[str, SerializeAsAny[Table]]
    models: tuple[Stored, ...]  # each entry of `models` on each corpus, whether or not a table uses it


class Config(Frozen):
    study: str
    mirror: str | None
    sources: dict[str, Source]
    studies: dict[str, Study]


def built_in(root: Path) -> dict[str, Any]:
    """config.yaml, and the study of each file in workflow/studies/."""
    config = yaml.safe_load((root / "config.yaml").read_bytes())
    files = sorted(root.glob("workflow/studies/*.yaml"))
    return config | {"studies": {file.stem: yaml.safe_load(file.read_bytes()) for file in files} | config["studies"]}


def load_config(root: Path, overrides: Mapping[str, Any]) -> Config:
    with at("config"):
        base = built_in(root)
        with at("top level"):
            refuse_unknown_keys(overrides, ConfigEntry.model_fields)
        given, plain = (ConfigEntry.model_validate(one) for one in (merge_config(base, overrides), base))
        with at("study"):
            choose("study", given.study, given.studies)
        studies = {name: _study(name, given) for name in given.studies}
        for name in plain.studies:
            changed = _changes(name, plain, given)
            if changed and _outcome(studies[name]) != _outcome(_study(name, plain)):
                studies[name] = _overridden(studies[name], changed, given.overwrite)
        return Config(study=given.study, mirror=given.mirror, sources=given.sources, studies=studies)


def _study(name: str, config: ConfigEntry) -> Study:
    own = config.studies[name] or {}
    with at(f"study {name}"):
        entry = StudyEntry.model_validate(merge_study(config.defaults, own))
        scope = Scope(entry, config.sources)
        models = tuple(model for corpus in scope.corpora.values() for model in _models(scope, corpus))
        tables = {}
        for key, table in entry.tables.items():
            # The papers' tables apply only to a study that has their corpora.
            if table and (key in own.get("tables", {}) or table.get("corpus") in list(scope.corpora)):
                with at(f"tables.{key}"):
                    tables[key] = _table(key, table, scope)
                for twin, changes in table.get("twins", {}).items():
                    with at(f"tables.{key}.twins.{twin}"):
                        if changes is not None:
                            tables[f"{key}-{twin}"] = _table(f"{key}-{twin}", table | changes, scope)
        if not tables:
            raise ValueError("it has no tables; add some, or name its corpora `small` and `large` to get the papers'")
    title = name if entry.title is None else entry.title
    heading = Heading(name=name, title=title, about=entry.about, tables=tuple(tables), tracked=entry.tracked)
    threads = {"threads": entry.threads, "training_threads": entry.training_threads or entry.threads}
    return Study(heading=heading, tables=tables, models=models, **threads)


def _models(scope: Scope, corpus: PreparedCorpus) -> list[Stored]:
    models = []
    for name in scope.entry.models:
        with at(f"models.{name}"):
            models += [scope.model(name, corpus, changes) for changes, _ in scope.sweep(name, {})]
    return models


def _table(name: str, given: Mapping[str, Any], scope: Scope) -> Table:
    # The keys of other kinds are let through, since a table that changes its kind keeps those that it had.
    known = dict.fromkeys(
        [*TableEntry.model_fields, *(key for kind in table_kinds().values() for key in kind.own_keys(scope))]
    )
    refuse_unknown_keys(given, known)
    return choose("kind", given.get("kind", "scores"), table_kinds()).resolve(name, given, scope)


def _changes(name: str, plain: ConfigEntry, given: ConfigEntry) -> tuple[str, ...]:
    """Addresses are left out, since they change no result."""
    before, after = (merge_study(config.defaults, config.studies[name] or {}) for config in (plain, given))
    return tuple(changed_keys(before, after))


def _outcome(study: Study) -> Any:
    return study.heading, study.tables, study.threads, study.training_threads


def _overridden(study: Study, changed: tuple[str, ...], overwrite: bool) -> Study:
    """The built-in title and text may no longer be true."""
    update: dict[str, Any] = {"overrides": changed, "protected": overwrite}
    if set(changed) - {"title", "about"}:
        update |= {} if "title" in changed else {"title": f"The study {study.heading.name}, with overrides"}
        update |= {} if "about" in changed else {"about": ""}
    return study.model_copy(update={"heading": study.heading.model_copy(update=update)})
