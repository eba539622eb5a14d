"""What a run tells its user: what it will take, every file that cannot be had, and where its results are."""

import os
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from wordspace.cost import Cost
from wordspace.data.download import MIRROR_ADVICE, why_missing
from wordspace.errors import WordspaceError
from wordspace.reproduction.jobs.plan import Plan
from wordspace.reproduction.jobs.schedule import Schedule, Work, memory_mb

GB = 1e9


def work_of(plan: Plan, inputs: Mapping[Any, Sequence[Any]]) -> dict[Any, Work]:
    """Take Snakemake's jobs, each with those that it waits for. A download or a target costs nothing."""
    return {
        job: plan.rule(job.rule.name).work(job.wildcards, tuple(after))
        if job.wildcards.get("key")
        else Work(lambda _: Cost(0, 0), after=tuple(after))
        for job, after in inputs.items()
    }


def require_own_files(plan: Plan, study: str, table: str) -> None:
    """Where a job's input is missing, Snakemake would keep the results of an earlier run and report success."""
    products = plan.studies[study].products["publish", table].lineage()
    paths = {path for product in products for path in product.files} - plan.downloads.keys()
    if missing := sorted(path for path in paths if not os.path.exists(path)):
        raise WordspaceError(f"study {study}: no such file or folder: {', '.join(missing)}")


def announce(plan: Plan, jobs: Mapping[Any, Work], schedule: Schedule, cores: int | None) -> list[str]:
    """Return the lines to print, given Snakemake's jobs."""
    wanted = [plan.config.sources[job.wildcards.source] for job in jobs if job.rule.name == "download"]
    mirror = os.environ.get("WORDSPACE_MIRROR")
    with ThreadPoolExecutor(len(wanted) or 1) as pool:
        causes = pool.map(lambda source: why_missing(source, Path(mirror) if mirror else None), wanted)
    if missing := sorted(set(filter(None, causes))):
        files = "".join(f"\n  {cause}" for cause in missing)
        raise WordspaceError(f"cannot get these files:{files}\n{MIRROR_ADVICE}. The study `demo` needs no download.")
    own = {job: work for job, work in jobs.items() if job.wildcards.get("key")}
    downloaded = sum(source.bytes or 0 for source in wanted)
    lines = [forecast(own, schedule, cores, downloaded)] if own else []
    for study in sorted({job.wildcards.study for job in own}):
        if (results := plan.studies[study].results) != f"results/{study}":
            lines.append(
                f"This run overrides the study {study}, so it writes to {results}/. "
                f"To replace results/{study}/ instead, add `--config overwrite=true`."
            )
    return lines


def results_folders(plan: Plan, jobs: Sequence[Any]) -> list[str]:
    return sorted({plan.studies[job.wildcards.study].results for job in jobs if job.rule.name == "publish"})


def forecast(jobs: Mapping[Any, Work], schedule: Schedule, cores: int | None, downloaded_bytes: float = 0) -> str:
    """A run without `cores` is on a cluster."""
    costs = {job: work.cost(schedule.threads[job]) for job, work in jobs.items()}
    temporary = sorted((costs[job].disk for job in jobs if jobs[job].temporary), reverse=True)[:cores]
    disk = downloaded_bytes + sum(costs[job].disk for job in jobs if not jobs[job].temporary) + sum(temporary)
    seconds = schedule.seconds
    time = f"{seconds / 3600:.1f} hours" if seconds > 5400 else f"{max(1, round(seconds / 60))} min"
    if cores:
        duration = f"about {time} on {cores} {'core' if cores == 1 else 'cores'}"
    else:
        duration = f"at least {time} on the cluster"
    return (
        f"Expect {duration}, {max(disk / GB, 0.1):.1f} GB of disk, and "
        f"{max(map(memory_mb, costs.values())) / 1000:.1f} GB of memory for the largest of {len(jobs)} jobs."
    )
