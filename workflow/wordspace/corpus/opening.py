"""Whatever a user passes for a corpus: a prepared one, paths, or texts in memory."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Any

from wordspace.corpus.prepare import prepare
from wordspace.corpus.sources import as_paths
from wordspace.corpus.stored import Corpus
from wordspace.errors import WordspaceError
from wordspace.storage.outputs import PathLike
from wordspace.storage.store import is_store

Texts = Corpus | PathLike | Sequence[PathLike] | Iterable[str] | Iterable[Iterable[str]]
LIKE_A_PATH = re.compile(r"[!-~]*|[^\n]{1,200}\.\w{1,7}|[~./][^\n]{0,200}")


class Source:
    """This tells the three apart without reading any text, so that a mistake is named before the work starts."""

    def __init__(self, given: Any, reading: Mapping[str, Any]) -> None:
        self.texts: Any = None
        is_many = isinstance(given, Iterable) and not isinstance(given, Corpus | str | Mapping)
        if hasattr(given, "columns") and is_many:
            self.texts = given
        elif is_many:
            first = list(islice(rest := iter(given), 10))
            given = chain(first, rest)
            self.texts = None if _are_paths(first) else given
        self.paths = [given.path] if isinstance(given, Corpus) else as_paths(given) if self.texts is None else []
        is_stored = len(self.paths) == 1 and is_store(self.paths[0])
        self.prepared = given if isinstance(given, Corpus) else Corpus.load(self.paths[0]) if is_stored else None
        self.label = Path(", ".join(map(str, self.paths)) or "the texts")
        self.options = changed_options(reading)
        if self.texts is not None and (unused := self.options.keys() - (Corpus.from_texts.__kwdefaults__ or {})):
            raise WordspaceError(f"{min(unused)} is an option for files, and the texts are in memory")

    def refuse_options(self) -> None:
        if self.prepared is not None and self.options:
            raise WordspaceError(f"{self.label}: is prepared already, so it is too late for {', '.join(self.options)}")

    def corpus(self, scratch: Path, min_count: int, threads: int | None) -> Corpus:
        """Return the corpus. A new one is stored in `scratch`, and messages call it by its sources."""
        if self.prepared is not None:
            return self.prepared
        options: dict[str, Any] = {"threads": threads} | self.options | {"min_count": min_count}
        if self.texts is not None:
            return replace(Corpus.from_texts(self.texts, scratch, **options), path=self.label)
        return replace(prepare(self.paths, scratch, **options), path=self.label)


def changed_options(reading: Mapping[str, Any]) -> dict[str, Any]:
    """Keep the options of `prepare` to which `reading` gives another value than the default."""
    defaults = prepare.__kwdefaults__ or {}
    if unknown := reading.keys() - defaults.keys():
        raise WordspaceError(f"{min(unknown)} is no option of prepare, which has {', '.join(defaults)}")
    return {name: value for name, value in reading.items() if value not in (defaults[name], None, (), [], "")}


def _are_paths(items: list[Any]) -> bool:
    """A mistyped path must be reported, and not be taken for a text."""
    if any(isinstance(item, os.PathLike) or (isinstance(item, str) and os.path.exists(item)) for item in items):
        return True
    return all(isinstance(item, str) and LIKE_A_PATH.fullmatch(item) for item in items)
