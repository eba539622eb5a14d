"""Check tracked results: remake some rows, and see that the published files follow from the scores."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from wordspace.errors import WordspaceError
from wordspace.reproduction.jobs.launching import workflow_folder
from wordspace.reproduction.jobs.plan import Plan
from wordspace.reproduction.jobs.publication import ALL_TABLES, read_contents
from wordspace.reproduction.jobs.remaking import remade
from wordspace.reproduction.measurements import Result
from wordspace.reproduction.measurements.scoring import Scoring
from wordspace.reproduction.measurements.string_edits import StringEdits
from wordspace.reproduction.papers import further_papers
from wordspace.reproduction.products.spaces import Own
from wordspace.reproduction.report.displays import kind_module
from wordspace.reproduction.report.outline import Outline
from wordspace.reproduction.report.pages import text_files
from wordspace.reproduction.report.sheet import CORRELATION, PERCENT, Entry
from wordspace.reproduction.scores.loading import load_tables
from wordspace.reproduction.scores.stored import Scores
from wordspace.reproduction.studies.loading import Study, load_config, read_overrides
from wordspace.reproduction.tables.rows import Row
from wordspace.validation import at, choose

IDENTICAL, WITHIN, DIFFERENT = "identical", "within tolerance", "DIFFERENT"
# In points. Another processor rounds differently, which can change the answer to a few questions. A fit makes that
# grow. In SGD it grows to the size of a change of seed, and so does the order in which threads happen to work.
COUNTED, FITTED, BY_SGD = 0.05, 0.5, 2.0
IMAGE = re.compile(r"data:image/[^']*")  # these depend on the fonts that are installed


class Outcome(NamedTuple):
    table: str
    row: str
    column: str
    now: float
    tracked: float
    papers: float | None
    tolerance: float

    @property
    def verdict(self) -> str:
        """Two numbers are identical if they are published alike, with four decimals."""
        if round(self.now, 4) == round(self.tracked, 4):
            return IDENTICAL
        return WITHIN if abs(self.now - self.tracked) <= self.tolerance else DIFFERENT


class Verified(NamedTuple):
    results: Path
    outcomes: list[Outcome]
    files: int
    changed_files: list[str]


def verify(target: str | None, row: str | None, configfiles: Sequence[Path], cores: int) -> Verified:
    plan = Plan(load_config(workflow_folder(), read_overrides(configfiles, {})))
    with at("verify"):
        study, chosen = _chosen(plan, target, row)
    results = Path("results", study.heading.name)
    contents = read_contents(results)
    tables = load_tables(results, contents.study.tables)
    needed = {(name, own.id): _results_of(study, name, own, tables) for name, own in chosen}
    fresh = remade(plan, study, [result for own in needed.values() for result in own], cores)
    with further_papers(contents.study.papers):
        outcomes = [
            outcome for (name, row_id), own in needed.items() for outcome in _outcomes(tables[name], row_id, own, fresh)
        ]
        report = Outline(contents.study, tables, contents.outdated)
        drawn = text_files(report)
    files = {name: text for name, text in drawn.items() if report.is_tracked(name) or (results / name).exists()}
    changed = [name for name, text in files.items() if not _holds(results / name, text)]
    return Verified(results, outcomes, len(files), changed)


def _chosen(plan: Plan, target: str | None, row: str | None) -> tuple[Study, list[tuple[str, Row]]]:
    """Find the study, and the rows to remake, each with the name of its table."""
    name, table = choose("table", target or plan.config.verify, plan.targets())
    study = plan.config.studies[name]
    if table == ALL_TABLES and (row or not study.cheap_rows):
        raise ValueError(f"name a table of the study, such as {name}-{next(iter(study.tables))}")
    if table != ALL_TABLES and not row:
        return study, [(table, own) for own in study.tables[table].rows]
    chosen = []
    asked = {table: (row,)} if row else study.cheap_rows
    for table, rows in asked.items():
        own = choose("table", table, study.tables).rows
        known = {each.id: each for each in own} | {each.label: each for each in own}
        chosen += [(table, choose("row", typed, known)) for typed in rows]
    return study, chosen


def _results_of(study: Study, name: str, row: Row, tables: dict[str, Scores]) -> list[Result]:
    """List the results that a row needs. In a search, each row needs all the others."""
    if name not in tables:
        raise WordspaceError(f"results/{study.heading.name}: has no scores of {name} to compare with")
    table = study.tables[name]
    results = list((table if table.kind == "search" else table.model_copy(update={"rows": (row,)})).results())
    if not all(result.key in tables[name].results for result in results):
        raise WordspaceError(f"{name}: the tracked {row.label!r} has other settings; `wordspace status` names them")
    return results


def _outcomes(tracked: Scores, row_id: str, results: list[Result], fresh: dict) -> Iterator[Outcome]:
    """Draw the table with the new results in the place of the old, and compare the row's scores."""
    now = replace(tracked, results=tracked.results | {result.key: fresh[result.key] for result in results})
    old, new = (kind_module(scores).sheet(scores) for scores in (tracked, now))
    for before, after in zip(old.lines, new.lines, strict=True):
        label = " ".join(entry.text for entry in before.entries if entry.key in old.keys)
        for was, entry in zip(before.printed, after.printed, strict=True) if before.row_id in (row_id, "") else ():
            if was.number is not None and (was.score or was.interval):
                number = float("nan") if entry.number is None else entry.number
                yield Outcome(
                    tracked.name, label, was.heading, number, was.number, was.published, _tolerance(was, results)
                )


def _tolerance(entry: Entry, results: list[Result]) -> float:
    made = [product for result in results for product in result.lineage() if not isinstance(product, Result)]
    has_epochs = any(isinstance(product, Own) or "epochs" in product.arguments() for product in made)
    if has_epochs or entry.possible == PERCENT:
        # A ρ of few pairs moves further, by up to its standard error.
        low, high = entry.interval if entry.interval and entry.possible == CORRELATION else (0, 0)
        return max(BY_SGD / entry.points, round((high - low) / 4, 3))
    has_fit = not all(isinstance(result, Scoring | StringEdits) for result in results)
    return (FITTED if has_fit and entry.possible == CORRELATION else COUNTED) / entry.points


def _holds(path: Path, text: str) -> bool:
    return path.is_file() and IMAGE.sub("", path.read_text(encoding="utf-8", errors="replace")) == IMAGE.sub("", text)
