"""What the steps share: a data file as the plan names it, and writing a result."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wordspace.storage.outputs import replacing_file


@dataclass(frozen=True)
class DataFile:
    path: Path
    encoding: str


def write_result(output: Path, result: dict[str, Any]) -> None:
    with replacing_file(output) as new:
        new.write_text(json.dumps(result), encoding="utf-8")
