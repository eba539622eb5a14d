"""What a run says before it starts: what it will take, and every download that cannot be had."""

import os
from collections.abc import Iterable, Sequence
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


def announce(plan: Plan, jobs: Iterable[Any], cores: int) -> list[str]:
    """The lines to print, given Snakemake's jobs."""
    jobs = list(jobs)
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
    lines = [forecast(planned, cores, sum(source.bytes or 0 for source in wanted))] if planned else []
    for study in sorted({job.wildcards.study for job in own}):
        if (results := plan.studies[study].results) != f"results/{study}":
            lines.append(
                f"This run overrides the study {study}, so it writes to {results}/. "
                f"To replace results/{study}/ instead, add `--config overwrite=true`."
            )
    return lines


def forecast(jobs: Sequence[Planned], cores: int, downloaded_bytes: float = 0) -> str:
    clocks = [clock_seconds(job.cost, job.threads) for job in jobs]
    seconds = max(*clocks, sum(clock * job.threads for clock, job in zip(clocks, jobs, strict=True)) / cores)
    temporary = sorted((job.cost.disk for job in jobs if job.temporary), reverse=True)[:cores]
    disk = downloaded_bytes + sum(job.cost.disk for job in jobs if not job.temporary) + sum(temporary)
    time = f"{seconds / 3600:.1f} hours" if seconds > 5400 else f"{max(1, round(seconds / 60))} min"
    return (
        f"Expect about {time} on {cores} core{'s' * (cores > 1)}, {max(disk / GB, 0.1):.1f} GB of disk, and "
        f"{max(memory_mb(job.cost) for job in jobs) / 1000:.1f} GB of memory for the largest of {len(jobs)} jobs."
    )
