"""Try changes one after another, keep each that helps, and record every trial."""

import json
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import pandas as pd

from benchmarks.tuning.development import scores
from wordspace.spaces.vectors import Vectors

RESULTS = Path(__file__).parent / "results"
Choice = dict[str, Any]


def climb(name: str, start: Choice, changes: Iterable[Choice], make: Callable[[Choice], Vectors]) -> Choice:
    """Return the best settings. A trial in results/NAME.csv is not run again; delete the file to start afresh."""
    path = RESULTS / f"{name}.csv"
    earlier = {row["settings"]: row for row in pd.read_csv(path).to_dict("records")} if path.exists() else {}
    best, record, rows = start, -1.0, []
    for change in ({}, *changes):
        trial = best | change
        key = json.dumps(trial, sort_keys=True)
        found = earlier.get(key) or {"change": None, "kept": None, **scores(make(trial)), "settings": key}
        if kept := found["mean"] > record:
            best, record = trial, found["mean"]
        rows.append(found | {"change": json.dumps(change) if change else "the start", "kept": kept})
        pd.DataFrame(rows).to_csv(path, index=False)
        print(name, *list(rows[-1].values())[:-1], flush=True)
    return best
