"""All jobs of all studies, and what the rules ask about each. A rule's wildcards are a study and a product's key."""

import json
import math
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol

from wordspace.cost import Cost
from wordspace.errors import WordspaceError
from wordspace.kernels.code_hash import code_hash
from wordspace.study.closing import ALL_TABLES, Gathered, Published, results_folder
from wordspace.study.config import Config, Study
from wordspace.study.products import Product, files_of
from wordspace.study.spaces import Trained

MB = 1e6
PROCESS_MB = 500  # Python, numba while it compiles, and the word lists
PROCESS_SECONDS = 1.5
SLOWER_MACHINE = 3  # the margin in a job's time limit
SCALING = 0.85  # n threads are n ** SCALING times as fast as one


class Wildcards(Protocol):
    study: str
    key: str


def memory_mb(cost: Cost) -> int:
    return round(PROCESS_MB + cost.memory / MB)


def clock_seconds(cost: Cost, threads: int) -> float:
    return PROCESS_SECONDS + cost.seconds / threads**SCALING


@dataclass(frozen=True)
class StudyPlan:
    study: Study

    @cached_property
    def results(self) -> str:
        return results_folder(self.study.heading)

    @cached_property
    def products(self) -> dict[tuple[str, str], Product]:
        """By rule and key."""
        tables = {name: Gathered(table=table) for name, table in self.study.tables.items()}
        targets = {name: (table,) for name, table in tables.items()} | {ALL_TABLES: tuple(tables.values())}
        reports = [
            Published(target=target, heading=self.study.heading, tables=own, results=self.results)
            for target, own in targets.items()
        ]
        made = [*reports, *(product for last in (reports[-1], *self.study.models) for product in last.lineage())]
        return {(product.rule, product.key): product for product in made}


class Plan:
    def __init__(self, config: Config) -> None:
        self.config, self.studies = config, {name: StudyPlan(study) for name, study in config.studies.items()}

    def product(self, rule: str, job: Wildcards) -> Product:
        if job.study not in self.studies or (rule, job.key) not in self.studies[job.study].products:
            raise WordspaceError(f"no study {job.study!r} has a job {rule} for {job.key!r}")
        return self.studies[job.study].products[rule, job.key]

    def rule(self, name: str) -> "Rule":
        return Rule(self, name)

    def targets(self) -> dict[str, tuple[str, str]]:
        """The name of each target, with its study and table."""
        studies = self.config.studies
        tables = {f"{name}-{table}": (name, table) for name, study in studies.items() for table in study.tables}
        return tables | {name: (name, ALL_TABLES) for name in studies}

    def target_files(self, study: str, table: str) -> list[str]:
        """The report, and any of its files that have since been deleted from results/."""
        report, results = Path("build", study, "report", table), Path(self.studies[study].results)
        built = files_of([str(report)]) if table == ALL_TABLES and self._was_published(report, study) else []
        published = (results / Path(file).relative_to(report) for file in built)
        return [str(report), *(str(file) for file in published if not file.exists())]

    def _was_published(self, report: Path, study: str) -> bool:
        """The report of a run with other overrides is about to be replaced, and may hold other files."""
        try:
            heading = json.loads((report / "provenance.json").read_bytes())["study"]
        except (OSError, ValueError):
            return False
        return heading == self.config.studies[study].heading.model_dump(mode="json")

    def report_for(self, job: Any) -> str:
        """What fills the folder `job.folder` of results/."""
        study = next((name for name, own in self.studies.items() if own.results == f"results/{job.folder}"), job.folder)
        return f"build/{study}/report/{ALL_TABLES}"

    def source(self, job: Any) -> str:
        """What fixes a download's bytes. Where a checksum does, the addresses are no part of it."""
        source = self.config.sources[job.source]
        fixed = source.checksum is not None
        left_out = {"bytes", "words", *(["urls", "mirror_files"] if fixed else [])}
        if not source.keep_archive:  # or downloads that are older than the key would be fetched again
            left_out.add("keep_archive")
        return json.dumps({"name": job.source, "source": source.model_dump(mode="json", exclude=left_out)})

    def addresses(self) -> str:
        sources = self.config.sources.items()
        return json.dumps({name: source.model_dump(include={"urls", "mirror_files"}) for name, source in sources})


@dataclass(frozen=True)
class Rule:
    """The functions of one rule's directives."""

    plan: Plan
    name: str

    def inputs(self, job: Wildcards) -> dict[str, list[str]]:
        product = self.plan.product(self.name, job)
        named = {name: [one.path(job.study) for one in products] for name, products in product.needs().items()}
        named |= {name: files_of(paths) for name, paths in product.reads().items()}
        if isinstance(product, Gathered):
            named["records"] = list(product.records(job.study).values())
        return named

    def arguments(self, job: Wildcards) -> list[str] | str:
        arguments = self.plan.product(self.name, job).arguments(job.study)
        return arguments if isinstance(arguments, list) else json.dumps(arguments)

    def modules(self, job: Wildcards) -> str:
        return ",".join(self.plan.product(self.name, job).modules)

    def code(self, job: Wildcards) -> str:
        return code_hash(*self.plan.product(self.name, job).modules)

    def threads(self, job: Wildcards) -> int:
        product, study = self.plan.product(self.name, job), self.plan.config.studies[job.study]
        return product.threads(study.training_threads if isinstance(product, Trained) else study.threads)

    def cost(self, job: Wildcards, threads: int) -> Cost:
        return self.plan.product(self.name, job).cost(job.study, threads)

    def memory(self, job: Wildcards, threads: int) -> int:
        return memory_mb(self.cost(job, threads))

    def minutes(self, job: Wildcards, threads: int) -> int:
        return 10 + math.ceil(SLOWER_MACHINE * clock_seconds(self.cost(job, threads), threads) / 60)
