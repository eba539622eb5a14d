"""Put new scores into results/<study>/, and keep a copy of the report among the build's files."""

import shutil
from pathlib import Path
from typing import Any

from filelock import FileLock

from wordspace.report.publish import publish
from wordspace.storage.outputs import replacing


def run(output: Path, results: str, scores: list[str], study: dict[str, Any]) -> None:
    output.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(output.parent / ".lock"), replacing(output) as copy:  # tables that finish together take turns
        publish(Path(results), [Path(path) for path in scores], study)
        shutil.copytree(results, copy)
