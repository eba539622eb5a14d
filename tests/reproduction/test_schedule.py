"""The order and the threads of a run's jobs: made-up jobs, the papers' own, and what Snakemake then does."""

import math
import re
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from workflows import loaded, snakemake

from wordspace.cost import Cost
from wordspace.reproduction.jobs import schedule
from wordspace.reproduction.jobs.forecast import forecast
from wordspace.reproduction.jobs.plan import Plan
from wordspace.reproduction.jobs.schedule import CORES, MEMORY, Work, admit, memory_mb, on_cluster, on_machine

HOUR = 3600


def work(hours, gigabytes=0, disk=0, most_threads=16, **others):
    return Work(lambda _: Cost(hours * HOUR, gigabytes * 1e9, disk), most_threads, **others)


def test_jobs_that_fill_the_cores_have_one_thread_and_the_longest_chain_starts_first():
    jobs = {"short": work(1), "long": work(3), "middle": work(2), "first": work(1), "then": work(3, after=("first",))}
    planned = on_machine(jobs, 2)
    assert set(planned.threads.values()) == {1}
    assert planned.order[:2] == ["first", "long"] and planned.order[-1] == "short"


@pytest.mark.parametrize("cores", [2, 16])
def test_a_job_alone_has_all_the_threads_that_it_may(cores):
    assert on_machine({"only": work(1)}, cores).threads == {"only": cores}
    assert on_machine({"only": work(1, most_threads=1)}, cores).threads == {"only": 1}


def test_only_the_jobs_that_would_finish_last_have_several_threads():
    planned = on_machine({"long": work(12)} | {number: work(1) for number in range(36)}, 16)
    threads = [planned.threads[job] for job in planned.order]
    assert 3 <= threads[0] <= 6 and set(threads[1:-4]) == {1}
    assert planned.seconds < 4.1 * HOUR


def test_equal_jobs_share_the_cores():
    assert set(on_machine({number: work(1) for number in range(4)}, 16).threads.values()) == {4}


def test_jobs_that_do_not_fit_in_memory_together_take_turns_on_all_cores():
    planned = on_machine({number: work(1, gigabytes=5) for number in range(4)}, 2, 8000)
    assert set(planned.threads.values()) == {2} and planned.seconds > 2 * HOUR


def test_no_job_gets_threads_whose_memory_is_over_the_limit():
    hungry = Work(lambda threads: Cost(HOUR, threads * 1e9), 16)
    assert on_machine({"hungry": hungry}, 16, 4000).threads == {"hungry": 3}


def test_a_temporary_output_is_read_before_the_next_is_made():
    jobs = {f"make {n}": work(1, temporary=True) for n in "ab"}
    jobs |= {f"read {n}": work(0.1, after=(f"make {n}",)) for n in "ab"}
    assert on_machine(jobs, 1).order[:2] == ["read a", "read b"]


def test_a_job_that_lacks_memory_is_passed_and_one_that_lacks_cores_is_waited_for():
    needs = {"large": {CORES: 1, MEMORY: 9}, "wide": {CORES: 3, MEMORY: 1}, "small": {CORES: 1, MEMORY: 1}}
    assert admit(["large", "small"], needs.get, {CORES: 2, MEMORY: 8}) == ["small"]
    assert admit(["wide", "small"], needs.get, {CORES: 2, MEMORY: 8}) == []
    assert admit(["large", "wide", "small"], needs.get, {CORES: 5, MEMORY: 10}) == ["large", "wide"]


@given(st.lists(st.tuples(st.floats(0, 9), st.integers(0, 9), st.integers(1, 8)), min_size=1, max_size=12), st.data())
def test_a_schedule_lies_between_perfect_sharing_and_one_job_at_a_time(sizes, data):
    cores, jobs = data.draw(st.integers(1, 16)), {}
    for number, (hours, gigabytes, most) in enumerate(sizes):
        after = tuple(data.draw(st.sets(st.sampled_from(list(jobs)), max_size=2))) if jobs else ()
        jobs[number] = work(hours, gigabytes, most_threads=most, after=after)
    planned, alone = on_machine(jobs, cores, 8000), sum(hours * HOUR for hours, *_ in sizes)
    assert all(1 <= planned.threads[job] <= min(cores, jobs[job].most_threads) for job in jobs)
    assert alone / cores <= planned.seconds <= alone + 2 * len(jobs)
    assert all(planned.order.index(one) < planned.order.index(job) for job in jobs for one in jobs[job].after)


def test_on_a_cluster_each_job_has_all_its_threads():
    jobs = {number: work(1 + number) for number in range(40)}
    planned = on_cluster(jobs, 2)
    assert set(planned.threads.values()) == {16} and planned.order[0] == 39
    assert planned.seconds > 10 * on_cluster(jobs, None).seconds


def test_a_containers_limit_counts_as_the_machines_memory(tmp_path, monkeypatch):
    monkeypatch.setattr(schedule, "CONTAINER_LIMITS", [tmp_path / "limit"])
    whole = schedule.usable_mb()
    (tmp_path / "limit").write_text("max\n")
    assert schedule.usable_mb() == whole > 800
    (tmp_path / "limit").write_text("1000000000\n")
    assert schedule.usable_mb() == 800


def expected(jobs, cores, unit):
    return float(re.search(rf"([\d.]+) {unit}", forecast(jobs, on_machine(jobs, cores), cores))[1])


def test_more_cores_shorten_the_forecast_down_to_its_longest_chain():
    jobs = {number: work(3, most_threads=1) for number in range(4)}
    assert [expected(jobs, cores, "hours") for cores in (1, 2, 3, 4, 64)] == [12, 6, 6, 3, 3]
    assert expected(jobs | {"last": work(2, most_threads=1, after=(0,))}, 64, "hours") == 5


@pytest.mark.parametrize(("temporary", "gigabytes"), [(False, 9), (True, 2)])
def test_temporary_outputs_take_the_disk_only_while_they_are_in_use(temporary, gigabytes):
    jobs = {number: work(1, disk=1e9, temporary=temporary) for number in range(9)}
    assert expected(jobs, 2, "GB of disk") == gigabytes


@pytest.mark.parametrize(("cores", "limit_mb", "threaded"), [(2, 6400, 0.02), (16, math.inf, 0.1)])
def test_the_papers_keep_the_cores_busy_with_jobs_of_one_thread(cores, limit_mb, threaded, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    plan = Plan(loaded())
    jobs = {
        product.job: plan.rule(product.rule).work(
            SimpleNamespace(study="papers", key=product.key),
            tuple({job for names in product.inputs.values() for job in names}),
        )
        for product in plan.studies["papers"].products["publish", "_all"].lineage()
    }
    planned = on_machine(jobs, cores, limit_mb)
    assert sum(threads > 1 for threads in planned.threads.values()) <= threaded * len(jobs)
    assert planned.seconds < 1.25 * sum(one.cost(1).seconds for one in jobs.values()) / cores
    assert all(memory_mb(jobs[job].cost(threads)) <= limit_mb for job, threads in planned.threads.items())


@pytest.mark.parametrize(("epochs", "threads"), [([3, 2, 1], 1), ([3], 2)])
def test_snakemake_takes_the_order_and_the_threads(tmp_path, epochs, threads):
    study = {
        "corpora": {"text": {"source": "enwik9"}},
        "models": {f"sg{count}": {"train": "word2vec", "epochs": count} for count in epochs},
        "tables": {"words": {"corpus": "text", "similarity": "simlex", "rows": [f"sg{count}" for count in epochs]}},
    }
    output = snakemake(tmp_path, {"studies": {"example": study}}, "-n", "--resources", "mem_mb=9000")
    jobs = dict(re.findall(r"output: build/example/vectors/text/sg(\d)(.*?)resources", output, re.DOTALL))
    priorities = [int(re.search(r"priority: (\d+)", jobs[str(count)])[1]) for count in epochs]
    assert priorities == sorted(set(priorities), reverse=True)
    assert all(("threads: 2" in job) == (threads == 2) for job in jobs.values())
