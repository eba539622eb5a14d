"""Open the files in results/<study>/scores/."""

import json
from pathlib import Path

from wordspace.errors import WordspaceError
from wordspace.storage.packing import SCORES_FORMAT
from wordspace.study.migration import from_format_1
from wordspace.study.scores import Scores
from wordspace.study.tables import table_kinds


def load_scores(path: Path) -> Scores:
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] > SCORES_FORMAT:
            raise WordspaceError(f"{path}: format {stored['format']} needs a newer wordspace")
        if stored["format"] == 1:
            stored = from_format_1(stored)
        table = table_kinds()[stored["table"]["kind"]].model_validate(stored["table"])
        scores = Scores(table, *(stored[key] for key in ("results", "questions", "sha256", "lineage", "jobs")))
        for result in table.results():
            scores[result]
    except (ValueError, KeyError, TypeError):
        raise WordspaceError(f"{path}: the file is truncated or corrupt") from None
    return scores


def load_tables(results: Path) -> dict[str, Scores]:
    return {path.stem: load_scores(path) for path in sorted(results.glob("scores/*.json"))}
