"""Whether each published table was made by today's code, settings and sources, and if not, what differs."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import chdir, suppress
from pathlib import Path
from typing import Any, NamedTuple

from wordspace.data.bundled import bundled_file
from wordspace.errors import WordspaceError
from wordspace.kernels.code_hash import code_hash
from wordspace.reproduction.jobs.launching import WORKFLOW
from wordspace.reproduction.jobs.plan import Plan
from wordspace.reproduction.jobs.publication import WORKSPACE, read_contents
from wordspace.reproduction.products.base import Product
from wordspace.reproduction.products.checksums import checksum
from wordspace.reproduction.scores.gathering import SHAPING_CODE, products_of
from wordspace.reproduction.scores.loading import load_scores
from wordspace.reproduction.scores.migration import NOT_RECORDED
from wordspace.reproduction.scores.private_paths import HIDDEN, paths_in, public_names, without_paths
from wordspace.reproduction.scores.stored import Scores
from wordspace.reproduction.studies.loading import Config, Heading, load_config, read_overrides
from wordspace.reproduction.tables.base import Table
from wordspace.storage.outputs import replacing_file

LAST_CONFIGS = Path("build/_configs")  # the paths of config files are private, so results/ does not hold them
MOST_NAMES = 4  # in one reason


class Status(NamedTuple):
    reasons: dict[str, list[str]]  # why each table is not current; a current one has none
    unchecked: list[str]  # a sentence for each thing that could not be compared


def remember_config(results: Path, files: Sequence[str], options: Mapping[str, Any]) -> None:
    with replacing_file(LAST_CONFIGS / f"{results.resolve().name}.json") as new:
        new.write_text(json.dumps([[str(Path(file).absolute()) for file in files], options]), encoding="utf-8")


def status_of(results: Path, configfiles: Sequence[Path] = ()) -> Status:
    contents = read_contents(results)
    heading = contents.study
    stored = [name for name in heading.tables if (results / f"scores/{name}.json").is_file()]
    tables = {name: load_scores(results / f"scores/{name}.json") for name in stored}
    config = load_config(WORKFLOW, read_overrides(configfiles, {})) if configfiles else None
    if config and heading.name not in config.studies:
        raise WordspaceError(f"{configfiles[-1]}: has no study {heading.name}, which made {results}")
    found = compare(results, heading, tables, config)
    if (results / WORKSPACE).exists():
        for reasons in found.reasons.values():
            reasons.append("its publishing has not finished")
    return found


def compare(results: Path, heading: Heading, tables: Mapping[str, Scores], config: Config | None = None) -> Status:
    """Compare the tables with `config`, or else with the config that made them, as it is today."""
    results = results.absolute()
    # A study's paths start from the folder that it ran in.
    with chdir(results.parents[1] if results.parent.name == "results" else "."):
        try:
            config = config or _config_behind(results.resolve(), heading)
        except WordspaceError as error:  # its message may hold a private path, so it is no reason
            return Status({name: ["its config no longer loads"] for name in heading.tables}, [str(error)])
        today = _Today(Plan(config or load_config(WORKFLOW, {})), tables.values())
        planned = config.studies[heading.name].tables if config else None
        reasons = {}
        for name in dict.fromkeys([*(planned or heading.tables), *tables]):
            if name not in tables:
                reasons[name] = ["it has not run"]
            elif planned and name not in planned:
                reasons[name] = ["it is no longer a table of the study"]
            else:
                reasons[name] = list(today.differences(tables[name], planned[name] if planned else None))
    unchecked = [f"Not checked, since it cannot be read here: {_listed(today.absent)}."] if today.absent else []
    if not config:
        unchecked.append("The tables' settings were compared only with each other. Name the config with --configfile.")
    return Status(reasons, unchecked)


def _config_behind(results: Path, heading: Heading) -> Config | None:
    built_in = load_config(WORKFLOW, {})
    is_built_in = heading.name in built_in.studies and not heading.overrides
    if not is_built_in or heading.tracked == "nothing":  # else a run with overrides would publish elsewhere
        with suppress(FileNotFoundError):
            files, options = json.loads((LAST_CONFIGS / f"{results.name}.json").read_bytes())
            if all(Path(file).is_file() for file in files):
                config = load_config(WORKFLOW, read_overrides(map(Path, files), options))
                if heading.name in config.studies:  # the file may have been given over to another study
                    return config
    return built_in if is_built_in else None


class _Today:
    """This knows today's code and sources. For a config or a file that is absent, its latest job stands in."""

    def __init__(self, plan: Plan, tables: Iterable[Scores]) -> None:
        self.plan, self.absent = plan, list[str]()
        self.latest_products: dict[str, Product] = {}
        self.latest_checksums: dict[str, list[str | None]] = {}
        recorded = [(scores, *job) for scores in tables if _has_records(scores) for job in _records(scores)]
        for scores, product, _ in sorted(recorded, key=lambda job: job[2].get("finished", "")):
            self.latest_products[product.job] = product
            for what, paths in product.reads().items():
                self.latest_checksums[what] = [scores.sha256.get(path) for path in paths]

    def differences(self, scores: Scores, table: Table | None) -> Iterator[str]:
        """`table` is the one in today's config, if that is known."""
        if not _has_records(scores):
            yield "it has no record of the code that made it"
            return
        products = products_of(table) if table else self.latest_products
        names = public_names(paths_in(table.model_dump(mode="json"))) if table else {}
        code, settings, sources = list[str](), list[str](), dict[str, bool]()
        for product, record in _records(scores):
            if record.get("code") != code_hash(*product.code):
                code.append(product.stage)
            if now := products.get(product.job):
                settings += _changed_keys(_settings(product), without_paths(_settings(now), names))
                for what, paths in now.reads().items():
                    if what not in sources:
                        sources[what] = self._has_changed(what, scores, product.reads().get(what, ()), paths)
        if scores.code not in (None, code_hash(*SHAPING_CODE)):
            code.append("gather")
        if table:
            settings += _changed_keys(_selection(scores.table), _selection(table))
        if changed := [what for what, has_changed in sources.items() if has_changed]:
            yield f"{_listed(changed)} {'has' if len(changed) == 1 else 'have'} changed"
        if settings:
            yield f"the settings differ in {_listed(settings)}"
        if code:
            yield f"the code of {_listed(code)} has changed"

    def _has_changed(self, what: str, scores: Scores, then: Sequence[str], now: Sequence[str]) -> bool:
        if len(then) != len(now):
            return True
        latest = self.latest_checksums.get(what, [])
        for number, (old, new) in enumerate(zip(then, now, strict=True)):
            if old in scores.downloads and self.plan.download_digests.get(new) not in (None, scores.downloads[old]):
                return True
            expected = self._checksum(new)
            if expected is None and new not in self.plan.downloads:
                self.absent.append(what)
                if old != new and public_names([new]).get(new) != old.partition(" (")[0]:
                    return True
            expected = expected or (latest[number] if len(latest) == len(now) else None)
            # Earlier releases stored no checksum for a folder as a whole.
            if expected and scores.sha256.get(old, expected) != expected:
                return True
        return False

    def _checksum(self, path: str) -> str | None:
        if path.startswith(HIDDEN):
            return None
        source = self.plan.downloads.get(path)
        if source and source.bundled and not source.members:
            return checksum(str(bundled_file(source.file)))
        return self.plan.expected_checksum(path)


def _has_records(scores: Scores) -> bool:
    return all(record.get("code") != NOT_RECORDED for record in scores.jobs.values())


def _records(scores: Scores) -> Iterator[tuple[Product, dict[str, Any]]]:
    """Pair each product with its job's record. Earlier releases had other names for the jobs that measure."""
    stored_names = {result.job: scores.lineage[result.key][-1] for result in scores.table.results()}
    for job, product in products_of(scores.table).items():
        yield product, scores.jobs.get(stored_names.get(job, job), {})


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
    *first, last = dict.fromkeys(names)
    if len(first) >= MOST_NAMES:
        first, last = first[: MOST_NAMES - 1], f"{len(first) + 2 - MOST_NAMES} more"
    return f"{', '.join(first)} and {last}" if first else last
