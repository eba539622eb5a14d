"""What a run tells its user: what it will take, every file that cannot be had, and where its results are."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

from wordspace.cost import Cost
from wordspace.data.download import MIRROR_ADVICE, why_missing
from wordspace.errors import WordspaceError
from wordspace.study.plan import Plan, clock_seconds, memory_mb
from wordspace.study.spaces import Combined

GB = 1e9


class Planned(NamedTuple):
    cost: Cost
    threads: int
    temporary: bool = False


def require_own_files(plan: Plan, study: str, table: str) -> None:
    """Where a job's input is missing, Snakemake would keep the results of an earlier run and report success."""
    products = plan.studies[study].products["publish", table].lineage()
    paths = {path for product in products for path in product.files} - plan.downloads.keys()
    if missing := sorted(path for path in paths if not os.path.exists(path)):
        raise WordspaceError(f"study {study}: no such file or folder: {', '.join(missing)}")


def announce(plan: Plan, jobs: Sequence[Any], cores: int | None, cluster_jobs: int | None) -> list[str]:
    """Return the lines to print, given Snakemake's jobs. A run has either `cores` or a limit on `cluster_jobs`."""
    wanted = [plan.config.sources[job.wildcards.source] for job in jobs if job.rule.name == "download"]
    mirror = os.environ.get("WORDSPACE_MIRROR")
    with ThreadPoolExecutor(len(wanted) or 1) as pool:
        causes = pool.map(lambda source: why_missing(source, Path(mirror) if mirror else None), wanted)
    if missing := sorted(set(filter(None, causes))):
        files = "".join(f"\n  {cause}" for cause in missing)
        raise WordspaceError(f"cannot get these files:{files}\n{MIRROR_ADVICE}. The study `demo` needs no download.")
    own = [job for job in jobs if job.wildcards.get("key")]
    planned = [
        Planned(plan.rule(job.rule.name).cost(job.wildcards, job.threads), job.threads, job.rule.name == Combined.rule)
        for job in own
    ]
    downloaded = sum(source.bytes or 0 for source in wanted)
    lines = [forecast(planned, cores, downloaded, cluster_jobs)] if planned else []
    for study in sorted({job.wildcards.study for job in own}):
        if (results := plan.studies[study].results) != f"results/{study}":
            lines.append(
                f"This run overrides the study {study}, so it writes to {results}/. "
                f"To replace results/{study}/ instead, add `--config overwrite=true`."
            )
    return lines


def results_folders(plan: Plan, jobs: Sequence[Any]) -> list[str]:
    return sorted({plan.studies[job.wildcards.study].results for job in jobs if job.rule.name == "publish"})


def forecast(
    jobs: Sequence[Planned], cores: int | None, downloaded_bytes: float = 0, cluster_jobs: int | None = None
) -> str:
    at_once = cores or cluster_jobs or len(jobs)
    clocks = [clock_seconds(job.cost, job.threads) for job in jobs]
    shares = [job.threads if cores else 1 for job in jobs]  # A cluster counts jobs, however many threads each has.
    seconds = max(*clocks, sum(clock * share for clock, share in zip(clocks, shares, strict=True)) / at_once)
    temporary = sorted((job.cost.disk for job in jobs if job.temporary), reverse=True)[:at_once]
    disk = downloaded_bytes + sum(job.cost.disk for job in jobs if not job.temporary) + sum(temporary)
    time = f"{seconds / 3600:.1f} hours" if seconds > 5400 else f"{max(1, round(seconds / 60))} min"
    if cores:
        duration = f"about {time} on {cores} {'core' if cores == 1 else 'cores'}"
    else:
        duration = f"at least {time} on the cluster"
    return (
        f"Expect {duration}, {max(disk / GB, 0.1):.1f} GB of disk, and "
        f"{max(memory_mb(job.cost) for job in jobs) / 1000:.1f} GB of memory for the largest of {len(jobs)} jobs."
    )
