"""The work that a run has to do, from the jobs' estimated costs: their order, threads and memory, and a forecast."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

import psutil

from wordspace.cost import Cost
from wordspace.reproduction.jobs.plan import Job, Plan
from wordspace.reproduction.products.base import DOWNLOADS, Product
from wordspace.reproduction.products.spaces import Trained
from wordspace.reproduction.studies.loading import Study

MB, GB = 1e6, 1e9
PROCESS_MB = 500  # Python, numba while it compiles, and the word lists
PROCESS_SECONDS = 1
SCALING = 0.55  # n threads are about n ** SCALING times as fast as one: 4.6 times for 16, as CBOW and GloVe are
USABLE_SHARE = 0.8  # of the machine's memory
CONTAINER_LIMITS = (Path("/sys/fs/cgroup/memory.max"), Path("/sys/fs/cgroup/memory/memory.limit_in_bytes"))


def memory_mb(cost: Cost) -> int:
    return round(PROCESS_MB + cost.memory / MB)


def clock_seconds(cost: Cost, threads: int) -> float:
    return PROCESS_SECONDS + cost.seconds / threads**SCALING


def allowed_threads(product: Product, study: Study) -> int:
    return study.training_threads if isinstance(product, Trained) else study.threads


def duration(seconds: float) -> str:
    return f"{seconds / 3600:.1f} hours" if seconds > 5400 else f"{max(1, round(seconds / 60))} min"


def usable_mb() -> int:
    """Return the memory that the jobs on this machine may take together."""
    limits = [text for path in CONTAINER_LIMITS if path.is_file() and (text := path.read_text().strip()).isdigit()]
    return round(USABLE_SHARE * min([psutil.virtual_memory().total, *map(int, limits)]) / MB)


class Workload:
    """The jobs that a run has asked for and that are not done. `cores` gives None if they go to a cluster."""

    def __init__(self, plan: Plan, cores: Callable[[], int | None]) -> None:
        self.plan, self.cores = plan, cores
        self._is_stale: dict[Job, bool] = {}
        self._seconds: dict[Job, float] = {}  # of each job that has to run, on one thread
        self._readers: dict[Job, list[Job]] = defaultdict(list)

    def add(self, job: Job) -> bool:
        """Add a job and all that it waits for, and say whether it is stale."""
        if job not in self._is_stale:
            self._is_stale[job], inputs = self.plan.is_stale(job), self.plan.inputs(job)
            for earlier in inputs:
                self.add(earlier)
                self._readers[earlier].append(job)
            is_missing = not Path(self.plan.product(job).path(job.study)).exists()
            if self._is_stale[job] or is_missing or self._seconds.keys() & inputs:
                self._seconds[job] = clock_seconds(self.cost(job, 1), 1)
        return self._is_stale[job]

    def cost(self, job: Job, threads: int) -> Cost:
        return self.plan.product(job).cost(job.study, threads)

    def priority(self, job: Job) -> float:
        """Give the seconds of the longest chain of jobs that starts with this one."""
        return self._seconds.get(job, 0) + max(map(self.priority, self._readers[job]), default=0)

    def threads(self, job: Job) -> int:
        """Give a job the share of the cores that it has of the work. Threads never share work as well as jobs do.

        A cluster counts jobs and not cores, so there each job has all the threads that it can use.
        """
        if job.study == DOWNLOADS:
            return 1
        product, study = self.plan.product(job), self.plan.config.studies[job.study]
        most = product.threads(allowed_threads(product, study))
        if not (cores := self.cores()):
            return most
        share = self._seconds[job] / sum(self._seconds.values()) if job in self._seconds else 0
        return max(1, min(round(cores * share), most))

    def forecast(self, jobs: Sequence[Job], at_once: int) -> str:
        """Say what these jobs will take. `at_once` is the number of cores, or that of the jobs on a cluster."""
        threads = {job: self.threads(job) for job in jobs}
        costs = {job: self.cost(job, threads[job]) for job in jobs}
        clocks = {job: clock_seconds(costs[job], threads[job]) for job in jobs}
        summed = sum(clocks[job] * (threads[job] if self.cores() else 1) for job in jobs)
        seconds = max(summed / at_once, *clocks.values())
        time = duration(seconds)
        here = f"about {time} on {at_once} {'core' if at_once == 1 else 'cores'}"
        disk, memory = sum(cost.disk for cost in costs.values()) / GB, max(map(memory_mb, costs.values())) / 1000
        return (
            f"Expect {here if self.cores() else f'at least {time} on the cluster'}, {max(disk, 0.1):.1f} GB of "
            f"disk, and {memory:.1f} GB of memory for the largest of {len(jobs)} jobs."
        )
