"""Fail if a number of a fresh smoke run leaves the tolerance of the tracked one.

One machine gives the same bits each time. Another processor rounds differently, and SGD makes that grow.
"""

import sys
from pathlib import Path

from wordspace.report.compare import Change, changes
from wordspace.report.publish import load_tables

ANALOGY_ACCURACY, ACCURACY_ON_COVERED, SIMLEX, SENTIMENT_POINTS = 0.002, 0.015, 0.01, 2.0


def tolerance(change: Change) -> float:
    if change.column.endswith("coverage"):
        return 0
    if change.column == "accuracy_covered":
        return ACCURACY_ON_COVERED
    if change.table in ("norlund-table2", "beyond-theta"):
        return SIMLEX
    if change.table.startswith("beyond"):  # another rounding can change the search's choice
        return 1.5 * ANALOGY_ACCURACY
    return ANALOGY_ACCURACY if change.table.startswith("garten") else SENTIMENT_POINTS


tracked, fresh = (load_tables(Path(folder)) for folder in sys.argv[1:])
changed = changes(tracked, fresh)
outside = [c for c in changed if c.old is None or c.new is None or not abs(c.new - c.old) <= tolerance(c)]
print(*outside, f"smoke: {len(changed)} numbers differ, {len(outside)} beyond the tolerance", sep="\n")
sys.exit(bool(outside) or not tracked)
