"""Lay one config over another. Mappings merge key by key, and anything else replaces what it meets."""

from collections.abc import Iterator, Mapping
from pathlib import PurePath
from typing import Any

# An entry that gives one of these names other data, so the rest of the old entry no longer describes it.
LOCATIONS = {
    "corpora": {"source", "paths"},
    "data": {"source", "path"},
    "models": {"vectors", "source", "blend", "train"},
}


def merge(base: Any, changes: Any) -> Any:
    if not (isinstance(base, Mapping) and isinstance(changes, Mapping)):
        return changes
    return {**base, **{key: merge(base.get(key), value) for key, value in changes.items()}}


def merge_study(base: Any, changes: Any, amending: bool = False) -> Any:
    """With `amending`, an entry whose location is of the same kind as before keeps its other keys, but for its name."""
    merged = merge(base, changes)
    for section, keys in LOCATIONS.items():
        for name, new in _mapping(_mapping(changes).get(section)).items():
            old = _mapping(_mapping(_mapping(base).get(section)).get(name))
            if old and (given := keys & _mapping(new).keys()):
                merged[section][name] = _relocated(old, new, given, amending)
    return merged


def _relocated(old: Mapping[str, Any], new: Mapping[str, Any], given: set[str], amending: bool) -> dict[str, Any]:
    same_kind = given <= old.keys()
    if same_kind and (given & {"train", "blend"} or (amending and all(old[key] == new[key] for key in given))):
        return merge(old, new)
    place = new[min(given)]
    files = ", ".join(PurePath(str(path)).name for path in (place if isinstance(place, list) else [place]))
    return {**(old if same_kind and amending else {}), **({"name": files} if "name" in old else {}), **new}


def merge_config(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Lay a user's overrides on the built-in config."""
    base = _naming_stand_ins(base, _mapping(changes.get("sources")))
    merged = merge(base, changes)
    if "defaults" in changes:
        merged["defaults"] = merge_study(base["defaults"], changes["defaults"], amending=True)
    for name, study in _mapping(changes.get("studies")).items():
        merged["studies"][name] = merge_study(base["studies"].get(name), study, amending=True)
        for key, corpus in _mapping(_mapping(study).get("corpora")).items():
            # The papers' tokenizer suits the built-in sources, and is never chosen for a user's own text.
            if any(source not in base["sources"] for source in _sources(corpus)) and "tokenizer" not in corpus:
                merged["studies"][name]["corpora"][key].pop("tokenizer", None)
    return merged


def _naming_stand_ins(base: Mapping[str, Any], sources: Mapping[str, Any]) -> Mapping[str, Any]:
    """A name belongs to a checksum. Other bytes under the same source are never called what the old ones were."""
    names = {
        name: f"a stand-in whose SHA-256 starts with {str(new)[:12]}" if new else "a stand-in with no checksum"
        for name, source in sources.items()
        for key, new in _mapping(source).items()
        if key.endswith("sha256") and base["sources"].get(name, {}).get(key) not in (None, new)
    }

    def renamed(study: Mapping[str, Any]) -> dict[str, Any]:
        return {
            section: {
                key: {"name": " followed by ".join(names.get(source, source) for source in _sources(entry))}
                for key, entry in study[section].items()
                if names.keys() & _sources(entry)
            }
            for section in {"corpora", "data"} & _mapping(study).keys()
        }

    studies = {name: renamed(study) for name, study in base["studies"].items()}
    return merge(base, {"defaults": renamed(base["defaults"]), "studies": studies})


def changed_keys(base: Any, changed: Any, path: str = "") -> Iterator[str]:
    """Yield the dotted keys at which `changed` differs from `base`."""
    if isinstance(base, Mapping) and isinstance(changed, Mapping):
        for key in changed:
            yield from changed_keys(base.get(key, ...), changed[key], f"{path}.{key}".lstrip("."))
    elif base != changed:
        yield path


def _sources(entry: Any) -> list[str]:
    named = _mapping(entry).get("source")
    return [str(name) for name in (named if isinstance(named, list) else [named]) if name is not None]


def _mapping(value: Any) -> Mapping[str, Any]:
    """Merging comes before validation, so it meets mistakes of any shape, and leaves them to be named later."""
    return value if isinstance(value, Mapping) else {}
