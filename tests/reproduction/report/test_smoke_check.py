"""The check that CI runs on the smoke study."""

import runpy

from helpers import ROOT

from wordspace.reproduction.report.compare import Change, numbers
from wordspace.reproduction.scores.loading import load_tables

is_outside = runpy.run_path(str(ROOT / ".ci/compare_smoke.py"))["is_outside"]


def test_every_row_would_catch_a_broken_model():
    tracked, caught = dict(numbers(load_tables(ROOT / "results/smoke"))), set()
    for (table, row, column), value in tracked.items():
        assert not is_outside(Change(table, row, column, value, value))
        for guessing in {"overall": [0], "spearman": [0], "sst_mean": [50], "pl05_mean": [50]}.get(column, []):
            assert is_outside(Change(table, row, column, value, guessing)), (table, row, column)
            caught.add((table, row))
    assert caught == {key[:2] for key in tracked}


def test_a_missing_or_undefined_number_is_outside():
    assert all(is_outside(Change("t", "r", "overall", 0.5, new)) for new in (None, float("nan")))
    assert not is_outside(Change("t", "r", "overall", 0.5, 0.501))
