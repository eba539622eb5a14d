"""All jobs of all studies, and what the rules ask about each. A rule's wildcards are a study and a product's key."""

import json
import math
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any, Protocol

from wordspace.cost import Cost
from wordspace.data.sources import Source
from wordspace.errors import WordspaceError
from wordspace.kernels.code_hash import code_hash
from wordspace.reproduction.jobs.publication import ALL_TABLES, Published, results_folder
from wordspace.reproduction.jobs.schedule import Work, clock_seconds, memory_mb
from wordspace.reproduction.products.base import Product
from wordspace.reproduction.products.checksums import checksum, checksum_file, digest
from wordspace.reproduction.products.spaces import Combined, Trained
from wordspace.reproduction.scores.gathering import Gathered
from wordspace.reproduction.studies.loading import Config
from wordspace.reproduction.tables.scope import download_path

SLOWER_MACHINE = 3  # the margin in a job's time limit


class Wildcards(Protocol):
    study: str
    key: str


def what_fixes(source: Source) -> dict[str, Any]:
    """Give the keys that fix a download's bytes. Where a checksum does, the addresses are not among them."""
    left_out = {"bytes", "words", *(["urls", "mirror_files"] if source.checksum else [])}
    return source.model_dump(mode="json", exclude=left_out, exclude_defaults=True)


class Plan:
    def __init__(self, config: Config) -> None:
        self.config, self.studies = config, {name: StudyPlan(self, name) for name in config.studies}
        self.downloads = {download_path(name, source): source for name, source in config.sources.items()}
        self.download_digests = {path: digest(what_fixes(source)) for path, source in self.downloads.items()}
        self.scheduled_threads: dict[tuple[str, str, str], int] = {}  # by rule, study and key
        self._checksums: dict[str, str | None] = {}

    def product(self, rule: str, job: Wildcards) -> Product:
        if job.study not in self.studies or (rule, job.key) not in self.studies[job.study].products:
            raise WordspaceError(f"no study {job.study!r} has a job {rule} for {job.key!r}")
        return self.studies[job.study].products[rule, job.key]

    def rule(self, name: str) -> "RulePlan":
        return RulePlan(self, name)

    def targets(self) -> dict[str, tuple[str, str]]:
        """Give the name of each target, with its study and table."""
        studies = self.config.studies
        tables = {f"{name}-{table}": (name, table) for name in studies for table in studies.table_names(name)}
        return tables | {name: (name, ALL_TABLES) for name in studies}

    def target_files(self, study: str, table: str) -> list[str]:
        return [self.studies[study].products[Published.rule, table].path(study)]

    def source(self, job: Any) -> str:
        return json.dumps({"name": job.source, "source": what_fixes(self.config.sources[job.source])})

    def addresses(self) -> str:
        sources = self.config.sources.items()
        return json.dumps({name: source.model_dump(include={"urls", "mirror_files"}) for name, source in sources})

    def expected_checksum(self, path: str) -> str | None:
        """Give the checksum that the config declares for a download, or the one that a user's file has now."""
        if source := self.downloads.get(path):
            return source.members_sha256 if source.members and not source.keep_archive else source.sha256
        if path not in self._checksums:
            try:
                self._checksums[path] = checksum(path)
            except (WordspaceError, OSError):  # Snakemake or the job will say what is wrong with it
                self._checksums[path] = None
        return self._checksums[path]


@dataclass(frozen=True)
class StudyPlan:
    plan: Plan
    name: str

    @cached_property
    def results(self) -> str:
        return results_folder(self.plan.config.studies[self.name].heading)

    @cached_property
    def products(self) -> dict[tuple[str, str], Product]:
        """Each product stands under its rule and its key."""
        study = self.plan.config.studies[self.name]
        tables = {
            name: Gathered(study=self.name, table=table, downloads=self.plan.download_digests)
            for name, table in study.tables.items()
        }
        targets = {name: (table,) for name, table in tables.items()} | {ALL_TABLES: tuple(tables.values())}
        reports = [
            Published(target=target, heading=study.heading, tables=own, results=self.results)
            for target, own in targets.items()
        ]
        made = [*reports, *(product for last in (reports[-1], *study.models) for product in last.lineage())]
        return {(product.rule, product.key): product for product in made}


@dataclass(frozen=True)
class RulePlan:
    """Its methods are the functions, or make the functions, that one rule's directives call."""

    plan: Plan
    name: str

    def _product(self, job: Wildcards) -> Product:
        return self.plan.product(self.name, job)

    def needs(self, name: str) -> Callable[[Wildcards], list[str]]:
        """List the outputs of earlier jobs that the job takes under this name."""
        return lambda job: [one.path(job.study) for one in self._product(job).needs().get(name, ())]

    def files(self, undated: Callable[[str], str]) -> Callable[[Wildcards], list[str]]:
        """List the downloads and the user's files that the job reads. The dates of the user's must not count."""
        downloads = self.plan.downloads
        return lambda job: [one if one in downloads else undated(str(Path(one))) for one in self._product(job).files]

    def checksums(self, job: Wildcards) -> list[str]:
        """List files that change when the content of the user's files does, and only then."""
        Path("build").mkdir(exist_ok=True)  # so that the first checksums are remembered too
        own = {path: self.plan.expected_checksum(path) for path in self._product(job).files}
        return [checksum_file(path, found) for path, found in own.items() if found and path not in self.plan.downloads]

    def records(self, job: Wildcards) -> list[str]:
        product = self._product(job)
        assert isinstance(product, Gathered)
        return list(product.records().values())

    def step(self, job: Wildcards) -> str:
        return self._product(job).code[0]

    def model(self, job: Wildcards) -> str:
        return self._product(job).arguments()["model"]

    def arguments(self, job: Wildcards) -> str:
        return json.dumps(self._product(job).arguments())

    def options(self, job: Wildcards) -> list[str]:
        """Give the arguments as the options of a public command."""
        arguments = self._product(job).arguments()
        return [option for key, value in arguments.items() if key != "model" for option in _options(key, value)]

    def code(self, job: Wildcards) -> str:
        return code_hash(*self._product(job).code)

    def basis(self, job: Wildcards) -> str:
        """Say what the result will rest on. Snakemake reruns the job when this changes, and the job records it."""
        product = self._product(job)
        checksums = {path: self.plan.expected_checksum(path) for path in product.files}
        code = {"functions": product.code, "code": self.code(job)}
        return json.dumps({**code, "arguments": product.digest, "sha256": checksums})

    def threads(self, job: Wildcards) -> int:
        return self.plan.scheduled_threads.get((self.name, job.study, job.key)) or self.most_threads(job)

    def most_threads(self, job: Wildcards) -> int:
        product, study = self._product(job), self.plan.config.studies[job.study]
        return product.threads(study.training_threads if isinstance(product, Trained) else study.threads)

    def cost(self, job: Wildcards, threads: int) -> Cost:
        return self._product(job).cost(job.study, threads)

    def work(self, job: Wildcards, after: tuple[Hashable, ...]) -> Work:
        return Work(partial(self.cost, job), self.most_threads(job), after, self.name == Combined.rule)

    def memory(self, job: Wildcards, threads: int) -> int:
        return memory_mb(self.cost(job, threads))

    def minutes(self, job: Wildcards, threads: int) -> int:
        return 10 + math.ceil(SLOWER_MACHINE * clock_seconds(self.cost(job, threads), threads) / 60)


def _options(key: str, value: Any) -> Iterator[str]:
    """A switch stands bare when it is on, and an option is repeated for each value of a list."""
    name = "--" + key.replace("_", "-")
    for one in value if isinstance(value, list | tuple) else [value]:
        if one is not None and one is not False:
            yield name if one is True else f"{name}={one}"
