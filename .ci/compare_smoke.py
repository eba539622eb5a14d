"""Fail if a number of a fresh smoke run leaves the tolerance of the tracked one.

One machine gives the same bits each time. Another processor rounds differently, and SGD makes that grow.
"""

import sys
from pathlib import Path

from wordspace.reproduction.report.compare import Change, compared
from wordspace.reproduction.scores.loading import load_tables

ANALOGY_ACCURACY, ACCURACY_ON_COVERED, SIMLEX, SENTIMENT_POINTS = 0.002, 0.015, 0.01, 2.0
CNN_POINTS = 4.0  # rounding can change which window wins a pooling; that has moved one short run by 2 points
BOUND_FACTOR = 7  # on two seeds t is 12.7, so an interval's bound moves by (1 + t) / 2 times one seed's score
# What a broken model scores, by the ending of a row's main column. So small a corpus leaves some rows close to it.
CHANCE = {"overall": 0, "spearman": 0, "_mean": 50}


def rounding(change: Change) -> float:
    if change.column.endswith("coverage"):
        return 0
    if change.column == "accuracy_covered":
        return ACCURACY_ON_COVERED
    if change.row.endswith((" MLP", " CNN")):
        return CNN_POINTS if change.row.endswith("CNN") else SENTIMENT_POINTS
    if change.column.startswith("sst_"):
        return SENTIMENT_POINTS
    if change.table in ("norlund-table2", "beyond-theta") or change.column.endswith("spearman"):
        return SIMLEX
    if change.column.startswith("held_out_"):  # a quarter of the questions
        return 3 * ANALOGY_ACCURACY
    if change.table.startswith("beyond"):  # another rounding can change the search's choice
        return 1.5 * ANALOGY_ACCURACY
    return ANALOGY_ACCURACY


def is_outside(change: Change) -> bool:
    """No main score may go more than half the way to chance."""
    if change.old is None or change.new is None:
        return True
    halves = [abs(change.old - chance) / 2 for ending, chance in CHANCE.items() if change.column.endswith(ending)]
    allowed = rounding(change) * (BOUND_FACTOR if change.column.endswith(("_low", "_high")) else 1)
    return not abs(change.new - change.old) <= min([allowed, *halves])


if __name__ == "__main__":
    tracked, fresh = (load_tables(Path(folder)) for folder in sys.argv[1:])
    changed, _ = compared(tracked, fresh)
    outside = list(filter(is_outside, changed))
    print(*outside, f"smoke: {len(changed)} numbers differ, {len(outside)} beyond the tolerance", sep="\n")
    sys.exit(bool(outside) or not tracked)
