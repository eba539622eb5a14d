"""Lay one config over another. Studies, overrides and twins all merge by the one rule of `merge`."""

from collections.abc import Iterator, Mapping
from pathlib import PurePath
from typing import Any

# The keys that say where an entry's data comes from, in each section of a study.
ORIGINS = {
    "corpora": {"source", "paths"},
    "data": {"source", "path"},
    "models": {"vectors", "source", "blend", "train"},
}
A_STUDY = ("studies", "")


def merge(base: Any, changes: Any, place: tuple[str, ...] = ()) -> Any:
    """Merge mappings key by key, and let anything else replace what it meets.

    `place` holds the keys that lead to the two from the top of a config. It tells which mappings are entries for data.
    """
    if not (isinstance(base, Mapping) and isinstance(changes, Mapping)):
        return changes
    if place == ("defaults",):
        place = A_STUDY
    if len(place) == 4 and place[0] == "studies" and (origin := ORIGINS.get(place[2], set()) & changes.keys()):
        base = _still_true(base, changes, min(origin))
    return {**base, **{key: merge(base.get(key), value, (*place, key)) for key, value in changes.items()}}


def _still_true(old: Mapping[str, Any], new: Mapping[str, Any], origin: str) -> Mapping[str, Any]:
    """Keep what an entry still says about the data that `new` names.

    Other data gets the name of its files. If another key names it, as `paths` for `source`, nothing else stays.
    """
    if old.get(origin) == new[origin]:
        return old
    kept = {key: value for key, value in old.items() if origin in old and key != "pretrained_on"}
    files = new[origin] if isinstance(new[origin], list) else [new[origin]]
    return kept | ({"name": ", ".join(PurePath(str(file)).name for file in files)} if "name" in old else {})


def merge_config(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Lay a user's overrides on the built-in config."""
    merged = merge(_naming_stand_ins(base, _mapping(changes.get("sources"))), changes)
    for name, study in _mapping(changes.get("studies")).items():
        for key, corpus in _mapping(_mapping(study).get("corpora")).items():
            # The papers' tokenizer suits the built-in sources, and is never chosen for a user's own text.
            if any(source not in base["sources"] for source in _sources(corpus)) and "tokenizer" not in corpus:
                merged["studies"][name]["corpora"][key].pop("tokenizer", None)
    return merged


def _naming_stand_ins(base: Mapping[str, Any], sources: Mapping[str, Any]) -> Mapping[str, Any]:
    """Rename the corpora and data whose source gets another checksum, since their names are no longer true."""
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
