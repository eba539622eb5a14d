"""Whether each published table was made with today's settings and data, and whether by today's code."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import chdir
from pathlib import Path
from typing import Any, NamedTuple

from wordspace.data.bundled import bundled_file
from wordspace.errors import WordspaceError
from wordspace.kernels.code_hash import code_hash
from wordspace.reproduction.jobs.launching import workflow_folder
from wordspace.reproduction.jobs.plan import Job, Plan
from wordspace.reproduction.jobs.publication import CUSTOM, WORKSPACE, read_contents
from wordspace.reproduction.measurements.measuring import measuring_jobs
from wordspace.reproduction.products.base import Product
from wordspace.reproduction.products.checksums import checksum
from wordspace.reproduction.scores.gathering import SHAPING_CODE
from wordspace.reproduction.scores.loading import load_tables
from wordspace.reproduction.scores.migration import NOT_RECORDED
from wordspace.reproduction.scores.private_paths import HIDDEN, paths_in, public_names, without_paths
from wordspace.reproduction.scores.stored import Scores
from wordspace.reproduction.studies.loading import Config, load_config, read_overrides
from wordspace.reproduction.tables.base import Table
from wordspace.storage.outputs import replacing_file

LAST_CONFIGS = Path("build/_last_configs")  # the paths of config files are private, so results/ does not hold them
MOST_NAMES = 4  # in one reason


class Status(NamedTuple):
    outdated: dict[str, list[str]]  # how each table's settings and data differ from today's
    code: dict[str, str]  # how each table's code does; the text is empty if it is today's
    unread: str  # the files that could not be compared
    libraries: str  # those whose version differs from one that made a table


def remember_config(results: Path, files: Sequence[str], options: Mapping[str, Any]) -> None:
    """Note which config made the results. The paths are relative, so that a copy of the project reads its own."""
    with replacing_file(LAST_CONFIGS / f"{results.name}.json") as new:
        new.write_text(json.dumps([list(map(os.path.relpath, files)), options]), encoding="utf-8")


def status_of(results: Path, configfiles: Sequence[Path] = ()) -> Status:
    heading = read_contents(results).study
    tables = load_tables(results, heading.tables)
    overrides, results = read_overrides(configfiles, {}), results.absolute()
    # A study's paths start from the folder that it ran in.
    with chdir(results.parents[1] if results.parent.name == "results" else "."):
        config = load_config(workflow_folder(), overrides := overrides or _last_overrides(results))
        if heading.name not in config.studies or (heading.overrides and not overrides):
            raise WordspaceError(f"{results}: name the config of its study, {heading.name}, with --configfile")
        changes = Changes(config, heading.name, tables)
        outdated = {name: changes.of(name) for name in [*config.studies[heading.name].tables, *tables]}
    if (results / WORKSPACE).exists():
        outdated = {name: [*reasons, "its publishing has not finished"] for name, reasons in outdated.items()}
    return Status(
        outdated,
        {name: code_change(scores) for name, scores in tables.items()},
        _listed(changes.unread),
        _other_versions(tables.values()),
    )


def _last_overrides(results: Path) -> dict[str, Any]:
    """Read, as they are today, the config files and options that last published these results."""
    return read_overrides(*_noted(LAST_CONFIGS / f"{results.name}.json"))


def _noted(path: Path) -> tuple[list[Path], dict[str, Any]]:
    files, options = json.loads(path.read_bytes()) if path.is_file() else ([], {})
    return (list(map(Path, files)), options) if all(map(os.path.isfile, files)) else ([], {})


def last_run() -> tuple[list[Path], dict[str, Any]]:
    """Give the config files and options, with the study, of the latest run that published in this folder."""
    if not (latest := max(LAST_CONFIGS.glob("*.json"), key=os.path.getmtime, default=None)):
        return [], {}
    files, options = _noted(latest)
    return files, options | {"study": latest.stem.removesuffix(CUSTOM)}


def _other_versions(tables: Iterable[Scores]) -> str:
    from wordspace.reproduction.jobs.record import versions

    recorded = {pair for own in tables for job in own.jobs.values() for pair in job.get("versions", {}).items()}
    now = versions()
    return ", ".join(
        f"{name} {then} (now {now[name]})" for name, then in sorted(recorded) if now.get(name, then) != then
    )


def code_change(scores: Scores) -> str:
    """Say which stages' code has changed since the table was made."""
    if any(record.get("code") == NOT_RECORDED for record in scores.jobs.values()):
        return "it has no record of the code that made it"
    results = list(scores.table.results())
    measuring = measuring_jobs(results, scores.name)
    stages = []
    for result in results:
        *earlier, _ = result.lineage()
        stages += [made.stage for made in earlier if scores.jobs.get(made.job, {}).get("code") != code_hash(*made.code)]
        if scores.jobs[scores.lineage[result.key][-1]]["code"] != code_hash(*measuring[result.key].code):
            stages.append(result.stage)
    if scores.code not in (None, code_hash(*SHAPING_CODE)):
        stages.append("gather")
    commits = _listed(record["commit"][:7] for record in scores.jobs.values())
    return f"the code of {_listed(stages)} has changed since commit {commits}" if stages else ""


class Changes:
    """Compares stored tables with the settings of a config, and with the files as they are now."""

    def __init__(self, config: Config, study: str, tables: Mapping[str, Scores]) -> None:
        self.plan, self.study, self.tables, self.unread = Plan(config), study, tables, list[str]()
        records = sorted((record for own in tables.values() for record in own.jobs.values()), key=_finished)
        # Where a file is absent, the checksum that the latest job found stands in for it.
        self.last_read = {path: found for record in records for path, found in record.get("sha256", {}).items()}

    def of(self, name: str) -> list[str]:
        """List the ways in which a table would come out differently now, by the same code."""
        if name not in self.tables:
            return ["it has not run"]
        if not (table := self.plan.config.studies[self.study].tables.get(name)):
            return ["it is no longer a table of the study"]
        scores, planned = self.tables[name], _products(table)
        names = public_names(paths_in(table.model_dump(mode="json")))
        settings, sources = list(_changed_keys(_selection(scores.table), _selection(table))), list[str]()
        for job, old in _products(scores.table).items():
            if new := planned.get(job):
                settings += _changed_keys(_settings(old), without_paths(_settings(new), names))
                sources += self._changed_sources(scores, old, new)
        reasons = [f"{_listed(sources)} {'have' if len(set(sources)) > 1 else 'has'} changed"] if sources else []
        return reasons + ([f"the settings differ in {_listed(settings)}"] if settings else [])

    def _changed_sources(self, scores: Scores, old: Product, new: Product) -> Iterator[str]:
        for what, paths in new.reads().items():
            then = old.reads().get(what, ())
            pairs = [*zip(then, paths, strict=False), *self._imported(scores, old, new)]
            if len(then) != len(paths) or any(self._has_changed(what, scores, *pair) for pair in pairs):
                yield what

    def _imported(self, scores: Scores, old: Product, new: Product) -> list[tuple[str, str]]:
        """Pair the published name of each module that a user's model imported with its path, which build/ may know."""
        if not new.runs_users_code:
            return []
        local = self.plan.record(Job(self.study, new.folder, new.key)).get("sha256", {})
        paths, published = {found: path for path, found in local.items()}, scores.jobs[old.job]["sha256"]
        return [
            (name, paths.get(found, name) if name.startswith(HIDDEN) else name)
            for name, found in published.items()
            if name not in old.files
        ]

    def _has_changed(self, what: str, scores: Scores, old: str, new: str) -> bool:
        download = self.plan.downloads.get(new)
        if download and scores.downloads.get(old) not in (None, self.plan.download_digests[new]):
            return True
        is_bundled = download and download.source.bundled and not download.source.members
        expected = checksum(str(bundled_file(Path(new).name))) if is_bundled else self.plan.expected_checksum(new)
        if not (expected or download):
            self.unread.append(what)
            if old != new and public_names([new]).get(new) != old.partition(" (")[0]:
                return True
        expected = expected or self.last_read.get(old)
        # Earlier releases stored no checksum for a folder as a whole.
        return bool(expected) and scores.sha256.get(old, expected) != expected


def _finished(record: Mapping[str, Any]) -> str:
    return record.get("finished", "")


def _products(table: Table) -> dict[str, Product]:
    return {product.job: product for result in table.results() for product in result.lineage()}


def _settings(product: Product) -> dict[str, Any]:
    return json.loads(json.dumps(product.arguments() | product.inputs))


def _selection(table: Table) -> dict[str, Any]:
    """Give what decides a table's numbers besides the settings of its jobs. Titles and labels are no part of it."""
    spaces = sorted(space.name for row in table.rows for space in row.spaces)
    analogies = table.analogy_sets()
    return {
        "its rows or columns": [table.kind, spaces, sorted({result.key for result in table.results()})],
        "development": {data.development for data in analogies},
        "held_out": table.splits_by_pair(),
        "split": getattr(table, "split", None),
        "seed": table.seed if analogies else None,
        "figure_words or word_classes": set(table.watched_words()),
    }


def _changed_keys(old: Mapping[str, Any], new: Mapping[str, Any]) -> Iterator[str]:
    for key in {**old, **new}:
        if isinstance(old.get(key), dict) and isinstance(new.get(key), dict):
            yield from _changed_keys(old[key], new[key])
        elif old.get(key) != new.get(key):
            yield key


def _listed(names: Iterable[str]) -> str:
    *first, last = dict.fromkeys(names) or [""]
    if len(first) >= MOST_NAMES:
        first, last = first[: MOST_NAMES - 1], f"{len(first) + 2 - MOST_NAMES} more"
    return f"{', '.join(first)} and {last}" if first else last
