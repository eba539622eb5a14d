"""The values that a rule's directives ask for, as functions of its wildcards."""

import json
import math
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from uuid import uuid4

from wordspace.reproduction.jobs.plan import Job
from wordspace.reproduction.jobs.workload import Workload, clock_seconds, memory_mb
from wordspace.reproduction.products.base import Product
from wordspace.reproduction.scores.gathering import Gathered

SLOWER_MACHINE = 3  # the margin in a job's time limit


def job_of(wildcards: Any) -> Job:
    return Job(wildcards.study, wildcards.folder, wildcards.key)


@dataclass(frozen=True)
class Directives:
    work: Workload

    def _product(self, wildcards: Any) -> Product:
        return self.work.plan.product(job_of(wildcards))

    def needs(self, name: str) -> Callable[[Any], list[str]]:
        """List the outputs of earlier jobs that the job takes under this name."""
        return lambda job: [product.path(job.study) for product in self._product(job).needs().get(name, ())]

    def files(self, undated: Callable[[str], str]) -> Callable[[Any], list[str]]:
        """List the downloads and the user's files that the job reads. The dates of the user's must not count."""
        downloads = self.work.plan.downloads
        return lambda job: [
            path if path in downloads else undated(str(Path(path))) for path in self._product(job).files
        ]

    def stamp(self, wildcards: Any) -> str:
        """Name an input that is new if the job is stale, and else old.

        Snakemake sees neither imported code nor the content of large files, and forgets the settings if its folder
        .snakemake/ is lost. It always follows dates.
        """
        stamp = Path("build", wildcards.study, "stamps", wildcards.folder, f"{wildcards.key}.txt")
        is_stale = self.work.add(job_of(wildcards))
        if is_stale or not stamp.exists():
            stamp.parent.mkdir(parents=True, exist_ok=True)
            stamp.write_text(uuid4().hex)  # Snakemake overlooks a new date on the same content.
        if not is_stale:
            os.utime(stamp, (1, 1))
        return str(stamp)

    def records(self, wildcards: Any) -> list[str]:
        product = self._product(wildcards)
        assert isinstance(product, Gathered)
        return list(product.records(wildcards.study).values())

    def step(self, wildcards: Any) -> str:
        return self._product(wildcards).step

    def arguments(self, wildcards: Any) -> str:
        return json.dumps(self._product(wildcards).step_arguments(wildcards.study))

    def command(self, wildcards: Any, threads: int) -> list[str]:
        return public_command(self._product(wildcards), threads)

    def basis(self, wildcards: Any) -> str:
        """Say what the job's output will rest on, for `recording` to check and to write down."""
        plan, job, product = self.work.plan, job_of(wildcards), self._product(wildcards)
        basis = {
            "record": product.record(job.study),
            "fingerprint": plan.fingerprint(job),
            "functions": product.code,
            "sha256": {path: plan.expected_checksum(path) for path in product.files},
            "inputs": {plan.product(own).record(own.study): plan.fingerprint(own) for own in plan.inputs(job)},
            "runs_users_code": product.runs_users_code,
        }
        return json.dumps(basis)

    def priority(self, wildcards: Any) -> int:
        return round(self.work.priority(job_of(wildcards)))

    def threads(self, wildcards: Any) -> int:
        return self.work.threads(job_of(wildcards))

    def memory(self, wildcards: Any, threads: int) -> int:
        return memory_mb(self.work.cost(job_of(wildcards), threads))

    def minutes(self, wildcards: Any, threads: int) -> int:
        seconds = clock_seconds(self.work.cost(job_of(wildcards), threads), threads)
        return 10 + math.ceil(SLOWER_MACHINE * seconds / 60)


def public_command(product: Product, threads: int) -> list[str]:
    """Give the command that is named as the product's rule is, with the arguments as its options."""
    arguments = product.arguments() | {"threads": threads}
    names = ["train", str(arguments.pop("model"))] if product.rule == "train" else [product.rule]
    return [*names, *(option for key, value in arguments.items() for option in _options(key, value))]


def _options(key: str, value: Any) -> Iterator[str]:
    """Spell one argument as options. A switch stands bare when it is on, and a list repeats its option."""
    name = "--" + key.replace("_", "-")
    for item in value if isinstance(value, list | tuple) else [value]:
        if item is not None and item is not False:
            yield name if item is True else f"{name}={item}"
