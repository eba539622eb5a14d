"""Open the files in results/<study>/scores/."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from wordspace.errors import WordspaceError
from wordspace.reproduction.scores.migration import migrated
from wordspace.reproduction.scores.private_paths import paths_in, public_names, without_paths
from wordspace.reproduction.scores.stored import Scores
from wordspace.reproduction.tables.kinds import table_kinds
from wordspace.storage.packing import SCORES_FORMAT


def load_scores(path: Path) -> Scores:
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] > SCORES_FORMAT:
            raise WordspaceError(f"{path}: format {stored['format']} needs a newer wordspace")
        stored = _without_private_paths(migrated(stored))
        table = table_kinds()[stored["table"]["kind"]].model_validate(stored["table"])
        required = (stored[key] for key in ("results", "questions", "sha256", "lineage", "jobs"))
        scores = Scores(table, *required, **{key: stored[key] for key in ("code", "downloads") if key in stored})
        for result in table.results():
            scores[result]
    except (ValueError, KeyError, TypeError, AttributeError):
        raise WordspaceError(f"{path}: the file is truncated or corrupt") from None
    return scores


def _without_private_paths(stored: dict[str, Any]) -> dict[str, Any]:
    """Earlier releases stored absolute paths, and a checksum for each file of a folder."""
    named = list(dict.fromkeys(paths_in(stored["table"])))
    others = [file for file in stored["sha256"] if not any(map(Path(file).is_relative_to, named))]
    return without_paths(stored, public_names([*named, *others]))


def load_tables(results: Path, names: Iterable[str] | None = None) -> dict[str, Scores]:
    """Open all the tables in `results`, or those of `names` that have run, in that order."""
    folder = results / "scores"
    paths = sorted(folder.glob("*.json")) if names is None else [folder / f"{name}.json" for name in names]
    return {path.stem: load_scores(path) for path in paths if path.is_file()}
