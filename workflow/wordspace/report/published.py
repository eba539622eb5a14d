"""The papers' own numbers."""

from pathlib import Path
from typing import Any

import yaml

PUBLISHED: dict[str, Any] = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8"))
PAPERS = ("garten", "norlund")
SUBSETS = ("overall", "semantic", "syntactic")
STATISTICS = ("mean", "max", "std", "min")


AS_WRITTEN = "-as-written"  # ends the name of a table's twin, which the same numbers apply to


def published(*keys: str) -> Any:
    """The entry under these keys, or None if the papers give none."""
    entry: Any = PUBLISHED
    for key in keys:
        entry = (entry or {}).get(key.removesuffix(AS_WRITTEN))
    return entry
