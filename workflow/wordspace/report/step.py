"""Put new scores into results/<study>/, and keep a copy of the report among the build's files."""

import shutil
from pathlib import Path

from filelock import FileLock

from wordspace.report.publish import publish
from wordspace.storage.outputs import replacing
from wordspace.study.config import Heading


def run(output: Path, results: Path, scores: list[Path], heading: Heading) -> None:
    output.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(output.parent / ".lock"), replacing(output) as copy:  # tables that finish together take turns
        publish(results, scores, heading)
        shutil.copytree(results, copy)
