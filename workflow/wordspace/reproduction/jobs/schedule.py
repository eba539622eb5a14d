"""In which order the jobs of a run start, and on how many threads.

Threads never share work perfectly, so a job has one while other jobs can fill the cores. The longest chain of jobs
starts first, and a job gets more threads only if its chain would otherwise end after all the rest.
"""

import heapq
import math
from bisect import insort
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import psutil

from wordspace.cost import Cost

MB = 1e6
PROCESS_MB = 500  # Python, numba while it compiles, and the word lists
PROCESS_SECONDS = 0.5
SCALING = 0.85  # n threads are n ** SCALING times as fast as one
DEADLINES = 16  # how many are tried
NEGLIGIBLE = 0.02  # threads must shorten the run by more than this share
CORES, MEMORY = "_cores", "mem_mb"  # Snakemake's names
USABLE_SHARE = 0.8  # of the machine's memory
CONTAINER_LIMITS = (Path("/sys/fs/cgroup/memory.max"), Path("/sys/fs/cgroup/memory/memory.limit_in_bytes"))

Job = TypeVar("Job", bound=Hashable)


class Work(NamedTuple):
    cost: Callable[[int], Cost]  # on a number of threads
    most_threads: int = 1
    after: tuple[Hashable, ...] = ()  # the jobs of the run whose outputs it reads
    temporary: bool = False  # whether its output is deleted once it has been read


class Schedule(NamedTuple):
    order: list[Any]  # of the jobs that are ready, the earliest here starts first
    threads: dict[Any, int]
    seconds: float


def memory_mb(cost: Cost) -> int:
    return round(PROCESS_MB + cost.memory / MB)


def clock_seconds(cost: Cost, threads: int) -> float:
    return PROCESS_SECONDS + cost.seconds / threads**SCALING


def usable_mb() -> int:
    """Return the memory that the jobs on this machine may take together."""
    limits = [text for path in CONTAINER_LIMITS if path.is_file() and (text := path.read_text().strip()).isdigit()]
    return round(USABLE_SHARE * min([psutil.virtual_memory().total, *map(int, limits)]) / MB)


def admit(ready: Iterable[Job], needs: Callable[[Job], Mapping[str, Any]], free: Mapping[str, float]) -> list[Job]:
    """Choose the jobs that start now, from those that are ready, in order.

    A job that lacks memory lets later ones pass. One that lacks only cores does not, or it would never get several.
    """
    left, chosen = dict(free), []
    for job in ready:
        if not left[CORES]:
            break
        need = needs(job)
        lacking = [name for name, amount in left.items() if need.get(name, 0) > amount]
        if lacking == [CORES]:
            break
        if not lacking:
            chosen.append(job)
            left = {name: amount - need.get(name, 0) for name, amount in left.items()}
    return chosen


def on_machine(jobs: Mapping[Any, Work], cores: int, limit_mb: float = math.inf) -> Schedule:
    """Play the run through against several deadlines, and take the latest one that is about as quick as any."""
    run = _Run(jobs, cores, limit_mb)
    tried = [run.play(math.inf)]
    if cores > 1 and any(work.most_threads > 1 for work in jobs.values()):
        latest = tried[0].seconds
        earliest = min(latest, sum(run.clock(job, 1) for job in jobs) / cores)
        deadlines = [latest * (earliest / latest) ** (step / DEADLINES) for step in range(1, DEADLINES + 1)]
        tried += map(run.play, [*deadlines, 0])  # With little memory, it may be best to give every job all threads.
    quickest = min(schedule.seconds for schedule in tried)
    return next(schedule for schedule in tried if schedule.seconds <= (1 + NEGLIGIBLE) * quickest)


def on_cluster(jobs: Mapping[Any, Work], at_once: int | None) -> Schedule:
    """A cluster counts jobs and not cores, so each job has all the threads that it can use."""
    threads = {job: work.most_threads for job, work in jobs.items()}
    clocks = {job: clock_seconds(work.cost(threads[job]), threads[job]) for job, work in jobs.items()}
    chains = _chains(jobs, clocks.__getitem__)
    seconds = max([*chains.values(), sum(clocks.values()) / (at_once or math.inf)])
    return Schedule(_in_order(jobs, chains), threads, seconds)


def _chains(jobs: Mapping[Any, Work], clock: Callable[[Any], float]) -> dict[Any, float]:
    """Give the seconds from the start of each job to the end of the last one that waits for it, directly or not."""
    chains = dict.fromkeys(jobs, 0.0)
    for job in reversed(list(TopologicalSorter({job: work.after for job, work in jobs.items()}).static_order())):
        chains[job] += clock(job)
        for earlier in jobs[job].after:
            chains[earlier] = max(chains[earlier], chains[job])
    return chains


def _in_order(jobs: Mapping[Any, Work], chains: Mapping[Any, float]) -> list[Any]:
    """Whatever reads a temporary output goes first, so that those do not pile up on the disk."""
    return sorted(jobs, key=lambda job: (not any(jobs[one].temporary for one in jobs[job].after), -chains[job]))


class _Run:
    """A run on one machine, in which each job takes just what its cost says."""

    def __init__(self, jobs: Mapping[Any, Work], cores: int, limit_mb: float) -> None:
        self.jobs, self.cores, self.limit_mb = jobs, cores, limit_mb
        self.cost = cache(lambda job, threads: jobs[job].cost(threads))
        self.most = {job: self._most_threads(job) for job in jobs}
        self.chains = {threads: self._chains(threads) for threads in range(1, max([1, *self.most.values()]) + 1)}
        self.order = _in_order(jobs, self.chains[1])
        self.readers: dict[Any, list[Any]] = {job: [] for job in jobs}
        for job, work in jobs.items():
            for earlier in work.after:
                self.readers[earlier].append(job)

    def clock(self, job: Any, threads: int) -> float:
        return clock_seconds(self.cost(job, 1), threads)

    def _most_threads(self, job: Any) -> int:
        several = range(min(self.jobs[job].most_threads, self.cores), 1, -1)
        return next((threads for threads in several if memory_mb(self.cost(job, threads)) <= self.limit_mb), 1)

    def _chains(self, threads: int) -> dict[Any, float]:
        return _chains(self.jobs, lambda job: self.clock(job, min(threads, self.most[job])))

    def play(self, deadline: float) -> Schedule:
        """Each job takes the fewest threads with which its chain ends by the deadline."""
        now, threads = 0.0, dict[Any, int]()

        def needs(job: Any) -> dict[str, float]:
            most = self.most[job]
            own = threads[job] = next((one for one in range(1, most) if now + self.chains[one][job] <= deadline), most)
            return {CORES: own, MEMORY: min(memory_mb(self.cost(job, own)), self.limit_mb)}

        place = {job: at for at, job in enumerate(self.order)}
        awaited = {job: len(work.after) for job, work in self.jobs.items()}
        ready = [job for job in self.order if not awaited[job]]
        running: list[tuple[float, int, dict[str, float]]] = []
        while ready or running:
            whole = {CORES: self.cores, MEMORY: self.limit_mb}
            free = {name: amount - sum(held[name] for *_, held in running) for name, amount in whole.items()}
            for job in admit(ready, needs, free):
                ready.remove(job)
                held = needs(job)
                heapq.heappush(running, (now + self.clock(job, threads[job]), place[job], held))
            now, finished, _ = heapq.heappop(running)
            for reader in self.readers[self.order[finished]]:
                awaited[reader] -= 1
                if not awaited[reader]:
                    insort(ready, reader, key=place.__getitem__)
        return Schedule(self.order, threads, now)
