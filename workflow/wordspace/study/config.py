"""Check the config, and resolve each study: the defaults, overridden by the study's own entries."""

import copy
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

import jsonschema
import yaml

from wordspace.errors import WordspaceError
from wordspace.models.common.registry import model_module, model_names
from wordspace.settings import Settings
from wordspace.spaces.blending import Blend
from wordspace.tasks.sentiment.settings import CLASSIFIERS
from wordspace.tasks.theta.settings import SimlexFit

Config = dict[str, Any]
FAMILIES: dict[str, type[Settings]] = {
    **{name: model_module(name).SETTINGS for name in model_names()},
    **CLASSIFIERS,
    "simlex": SimlexFit,
}
METHODS = ("concat", "add", "oracle")
REQUIRED = {
    "scores": [],
    "simlex": ["similarity"],
    "theta": ["similarity"],
    "sentiment": ["datasets"],
    "search": ["analogies"],
}
# An entry with one of these keys names other data, and so replaces the default entry rather than amending it.
LOCATIONS = {"source", "path", "paths", "vectors"}
EXPONENT = re.compile(r"[-+]?[\d.]+[eE][-+]?\d+")


def resolve_studies(config: Config, schema_file: Path) -> dict[str, Config]:
    _validate(config, yaml.safe_load(schema_file.read_text(encoding="utf-8")))
    if config["study"] not in config["studies"]:
        raise WordspaceError(
            f"config: study: unknown study {config['study']!r}; choose from {', '.join(config['studies'])}"
        )
    return {name: _resolve(name, config) for name in config["studies"]}


def _validate(config: Config, schema: Config) -> None:
    errors = jsonschema.Draft202012Validator(schema).iter_errors(config)
    if error := max(
        errors, key=lambda error: (error.validator == "additionalProperties", len(error.path)), default=None
    ):
        cause = error.message
        if error.validator == "additionalProperties":
            known = error.schema["properties"]
            unknown = next(key for key in error.instance if key not in known)
            cause = f"unknown key {unknown!r}; the keys here are {', '.join(known)}"
        elif error.validator in ("pattern", "oneOf"):
            cause = f"{error.instance!r}: {error.schema['description']}"
        raise WordspaceError(f"config: {'.'.join(map(str, error.path)) or 'top level'}: {cause}")


def merge(base: Any, changes: Any) -> Any:
    if not (isinstance(base, Mapping) and isinstance(changes, Mapping)) or LOCATIONS & changes.keys():
        return copy.deepcopy(changes)
    return {
        key: merge(base.get(key), changes[key]) if key in changes else copy.deepcopy(base[key])
        for key in {**base, **changes}
    }


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except WordspaceError as error:
        raise WordspaceError(f"{place}: {error}") from None


def _resolve(name: str, config: Config) -> Config:
    own = config["studies"][name] or {}
    study = merge(config["defaults"], own)
    study["name"] = name
    study.setdefault("title", name)
    with _at(f"config: study {name}"):
        for family in FAMILIES:
            with _at(f"settings.{family}"):
                study["settings"][family] = _settings(
                    family, {"seed": study["seed"], **study["settings"].get(family, {})}
                )
        for key, entry in [*study["corpora"].items(), *study["data"].items()]:
            with _at(key):
                _locate(entry, config["sources"])
        for key, entry in study["models"].items():
            with _at(f"models.{key}"):
                study["models"][key] = _model(entry, study)
        tables, study["tables"] = study["tables"], {}
        for key, table in tables.items():
            # The papers' tables apply only to a study that has their corpora.
            if table and (key in own.get("tables", {}) or table.get("corpus") in study["corpora"]):
                with _at(f"tables.{key}"):
                    study["tables"][key] = _table(key, table, study)
        if not study["tables"]:
            raise WordspaceError(
                "it has no tables; add some, or name its corpora `small` and `large` to get the papers' tables"
            )
    return study


def _settings(family: str, values: Config) -> Config:
    # YAML 1.1 reads 1e-4 as text.
    numbers = {
        key: float(value) for key, value in values.items() if isinstance(value, str) and EXPONENT.fullmatch(value)
    }
    return asdict(FAMILIES[family].of(values | numbers))


def _choose(kind: str, name: str, known: Mapping[str, Any]) -> Any:
    if name not in known:
        raise WordspaceError(f"unknown {kind} {name!r}; choose from {', '.join(known)}")
    return known[name]


def _locate(entry: Config | None, sources: Config) -> None:
    if entry is None:
        return
    if len(LOCATIONS & entry.keys()) != 1:
        raise WordspaceError("give either `source` or your own files")
    if "source" in entry:
        source = _choose("source", entry["source"], sources)
        entry["path"] = f"build/data/{entry['source']}/{source['file']}"
    entry.setdefault("encoding", "utf-8")


def _model(entry: Config, study: Config) -> Config:
    if "vectors" in entry:
        if extra := entry.keys() - {"vectors", "encoding"}:
            raise WordspaceError(f"unknown key {min(extra)!r}; existing vectors take only `vectors` and `encoding`")
        return {"path": entry["vectors"], "encoding": entry.get("encoding", "utf-8")}
    if "blend" in entry:
        for part in entry["blend"]:
            if "blend" in _choose("model", part, study["models"]):
                raise WordspaceError(f"{part} is a blend itself; name its parts")
        values = {key: value for key, value in entry.items() if key != "blend"}
        return {"blend": entry["blend"], "settings": asdict(Blend.of(values))}
    if "train" not in entry:
        raise WordspaceError("give `train` (a kind of model), `blend` (other models) or `vectors` (a file)")
    family, values = entry["train"], {key: value for key, value in entry.items() if key != "train"}
    return {"train": family, "settings": _settings(family, study["settings"][family] | values)}


def _table(name: str, entry: Config, study: Config) -> Config:
    table = {"name": name, "kind": "scores", "title": name, "seed": study["seed"], **entry}
    if missing := [key for key in ["corpus", "rows", *REQUIRED[table["kind"]]] if not table.get(key)]:
        raise WordspaceError(f"`{missing[0]}` is missing")
    _choose("corpus", table["corpus"], study["corpora"])
    analogies = [table["analogies"]] if table.get("analogies") else []
    names = [*analogies, *table.setdefault("similarity", []), *table.get("datasets", [])]
    table["data"] = {name: _choose("data", name, study["data"]) for name in names}
    if not names or not (all if table["kind"] != "sentiment" else any)(table["data"].values()):
        raise WordspaceError("it has no data to score on; give `analogies`, `similarity` or `datasets`")
    for key in analogies:
        table["data"][key].setdefault("development", 0)
    for key, value in (("split", "development"), ("kind", "search")):
        if table.get(key) == value and not any(table["data"][data]["development"] for data in analogies):
            raise WordspaceError(f"`{key}: {value}` needs analogies with `development` questions")
    if table["kind"] == "sentiment":
        table.setdefault("classifiers", list(CLASSIFIERS))
    table["rows"] = [_row({"model": row} if isinstance(row, str) else row, table, study) for row in table["rows"]]
    if table["kind"] == "search" and (len(table["rows"]) < 2 or any(row["method"] for row in table["rows"])):
        raise WordspaceError("a search takes two or more rows, each of one model")
    return table


def _row(entry: Config, table: Config, study: Config) -> Config:
    """A row gains `parts` (its models) and `spaces` (what is scored: one space, or an oracle's several)."""
    method = next((method for method in METHODS if method in entry), None)
    parts = entry[method] if method else [entry["model"]]
    models = [_choose("model", part, study["models"]) for part in parts]
    row: Config = {"label": f"{method} {', '.join(parts)}" if method else parts[0], "method": method, "parts": parts}
    row["spaces"] = ["+".join([method, *parts])] if method in ("concat", "add") else parts
    row |= {key: value for key, value in entry.items() if key not in ("model", *METHODS)}
    if method == "oracle" and (table["kind"] != "scores" or not table.get("analogies")):
        raise WordspaceError(f"{row['label']}: an oracle applies only to analogies")
    if (row.get("update") == "theta" or table["kind"] in ("simlex", "theta")) and (
        method or models[0].get("train") != "ri"
    ):
        raise WordspaceError(f"{row['label']}: theta can be fitted only to one Random Indexing model")
    if "contexts" in row:
        if table["kind"] != "theta" and row.get("update") != "theta":
            raise WordspaceError(f"{row['label']}: `contexts` needs a table of `kind: theta`, or `update: theta`")
        _choose("model", row["contexts"], study["models"])
        row["parts"] = [*parts, row["contexts"]]
        row["spaces"] = ["+".join(["over", *row["parts"]])]
    if table["kind"] == "sentiment":
        row.setdefault("update", "none")
        if isinstance(row.setdefault("runs", study["runs"]), dict):
            row["runs"] = dict.fromkeys(CLASSIFIERS, study["runs"]) | row["runs"]
        if "form" in row and row["update"] != (needed := "vectors" if row["form"] == "unseen" else "theta"):
            raise WordspaceError(f"{row['label']}: `form: {row['form']}` needs `update: {needed}`")
    elif extra := {"update", "form", "runs"} & row.keys():
        raise WordspaceError(f"{row['label']}: `{min(extra)}` applies only to a table of `kind: sentiment`")
    return row
