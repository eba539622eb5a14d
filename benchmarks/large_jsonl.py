"""`python -m benchmarks.large_jsonl`: the peak memory of `prepare` on 1 GB of JSON Lines.

The file repeats wiki2015, a paragraph to a record, until it has that size.
"""

import json
from itertools import count
from pathlib import Path
from typing import Any

import wordspace
from benchmarks.shared import WORK, in_own_process, peak_mb, record, source

SIZE = 10**9


def write(path: Path) -> None:
    with open(path, "w", encoding="utf-8") as file:
        written, numbers = 0, count()
        while True:
            with open(source("wiki2015"), encoding="utf-8") as lines:
                for line in lines:
                    if line.strip() and not line.startswith(("<doc ", "</doc>")):
                        written += file.write(json.dumps({"id": next(numbers), "text": line.strip()}) + "\n")
                    if written >= SIZE:
                        return


def measure(path: Path) -> dict[str, Any]:
    info = wordspace.prepare(path, WORK / "large-jsonl").info
    return {"bytes": path.stat().st_size, "words": info["words"], "types": info["types"], "peak_mb": peak_mb()}


def main() -> None:
    WORK.mkdir(parents=True, exist_ok=True)
    write(path := WORK / "large.jsonl")
    record("large_jsonl", [in_own_process(measure, path)])
    path.unlink()


if __name__ == "__main__":
    main()
