"""Keep the places of a user's files, which often hold the user's name, out of all that is published."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import PurePath
from typing import Any

HIDDEN = ".../"  # stands for the folders above a file
PATH_KEYS = ("paths", "path", "file", "stop_words")


def paths_in(value: Any) -> Iterator[str]:
    """Find the paths in a table as it is stored. It may name some that none of its jobs read."""
    if isinstance(value, dict):
        for key, entry in value.items():
            if key in PATH_KEYS:
                yield from entry if isinstance(entry, list) else [entry]
            elif key == "own_settings":  # any text that a user's function takes may be a path
                yield from _texts(entry)
            else:
                yield from paths_in(entry)
    elif isinstance(value, list):
        for entry in value:
            yield from paths_in(entry)


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for entry in value.values() if isinstance(value, dict) else value:
            yield from _texts(entry)


def public_names(paths: Iterable[str]) -> dict[str, str]:
    """Name each path that leads out of the working folder by its last part, with a number if that name is taken."""
    private = list(dict.fromkeys(path for path in paths if os.path.isabs(path) or ".." in PurePath(path).parts))
    names: dict[str, str] = {}
    for path in private:
        folder = PurePath(os.path.abspath(path))
        is_home = folder == PurePath(os.path.expanduser("~")) or str(folder.parent) in ("/home", "/Users")
        name = wanted = HIDDEN + ("home" if is_home else PurePath(path).name)
        number = 1
        while name in names.values():
            name = f"{wanted} ({(number := number + 1)})"
        names[path] = name
    return {str(PurePath(path)): name for path, name in names.items()} | names


def without_paths(value: Any, names: dict[str, str]) -> Any:
    """Replace the paths in every key and text of a JSON value."""
    if not names:
        return value
    longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    pattern = re.compile(rf"(?<![\w/+.-])(?:{longest_first})(?![\w+-])")

    def replaced(part: Any) -> Any:
        if isinstance(part, dict):
            return {replaced(key): replaced(entry) for key, entry in part.items()}
        if isinstance(part, list | tuple):
            return list(map(replaced, part))
        return pattern.sub(lambda match: names[match[0]], part) if isinstance(part, str) else part

    return replaced(value)
