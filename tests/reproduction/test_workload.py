"""The order, threads and memory that Snakemake gets for a run's jobs, and the forecast."""

import re

import pytest
from workflows import loaded, snakemake

from wordspace.reproduction.jobs import workload
from wordspace.reproduction.jobs.plan import Job, Plan
from wordspace.reproduction.jobs.workload import Workload


def skipgrams(*epochs, **keys):
    models = {f"sg{count}": {"train": "word2vec", "epochs": count} for count in epochs}
    table = {"corpus": "text", "similarity": "simlex", "rows": list(models)}
    study = {"corpora": {"text": {"source": "enwik9"}}, "models": models, "tables": {"words": table}}
    return {"studies": {"example": study | keys}}


@pytest.fixture(autouse=True)
def nothing_is_built(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def training_threads(config, cores, study="example"):
    work = Workload(plan := Plan(loaded(config)), lambda: cores)
    work.add(last := Job(study, "pages", "page-_all"))
    trained = {product.key for product in plan.product(last).lineage() if product.rule == "train"}
    return sorted(work.threads(Job(study, "vectors", key)) for key in trained)


@pytest.mark.parametrize(
    ("config", "cores", "threads"),
    [
        (skipgrams(30), 16, [16]),
        (skipgrams(30, training_threads=1), 16, [1]),
        (skipgrams(100, 101, 102, 103), 16, [4, 4, 4, 4]),
        (skipgrams(100, 101, 102, 103), 2, [1, 1, 1, 1]),
        (skipgrams(10, 11, 140), 8, [1, 1, 7]),
        (skipgrams(1, 2, threads=6), None, [6, 6]),
    ],
)
def test_jobs_share_the_cores_by_their_work_and_have_all_on_a_cluster(config, cores, threads):
    assert training_threads(config, cores) == threads


def test_on_two_cores_the_papers_train_each_model_on_one_thread():
    assert set(training_threads({}, 2, "papers")) == {1}


def test_a_containers_limit_counts_as_the_machines_memory(tmp_path, monkeypatch):
    monkeypatch.setattr(workload, "CONTAINER_LIMITS", [tmp_path / "limit"])
    whole = workload.usable_mb()
    (tmp_path / "limit").write_text("max\n")
    assert workload.usable_mb() == whole > 800
    (tmp_path / "limit").write_text("1000000000\n")
    assert workload.usable_mb() == 800


def test_more_cores_shorten_the_forecast_down_to_its_longest_job():
    plan = Plan(loaded(skipgrams(100, 101, 102, 103, training_threads=1)))
    jobs = [Job("example", "vectors", f"text/sg{epochs}") for epochs in range(100, 104)]
    one, two, four, many = (
        float(re.search(r"([\d.]+) hours", Workload(plan, lambda cores=cores: cores).forecast(jobs, cores))[1])
        for cores in (1, 2, 4, 64)
    )
    assert one == pytest.approx(2 * two, abs=0.2) and one / 4 < four == many < one / 3.8


@pytest.mark.parametrize(("epochs", "threads"), [([12, 11, 10], 1), ([12], 2)])
def test_a_dry_run_shows_the_order_the_threads_and_the_forecast(tmp_path, epochs, threads):
    output = snakemake(tmp_path, skipgrams(*epochs), "-n", "--resources", "mem_mb=900")
    jobs = dict(re.findall(r"output: build/example/vectors/text/sg(\d+)(.*?mem_mb=\d+)", output, re.DOTALL))
    priorities = [int(re.search(r"priority: (\d+)", jobs[str(count)])[1]) for count in epochs]
    assert priorities == sorted(set(priorities), reverse=True)
    assert all(("threads: 2" in job) == (threads == 2) and job.endswith("mem_mb=900") for job in jobs.values())
    assert re.match(r"Expect about .* on 2 cores", output.splitlines()[-1])


def test_a_dry_run_forecasts_from_the_files_of_its_directory(tmp_path):
    (elsewhere := tmp_path / "elsewhere").mkdir()
    with open(elsewhere / "text.txt", "wb") as file:
        file.truncate(10**8)
    table = {"corpus": "own", "analogies": "pairs", "rows": ["sg-300"]}
    study = {
        "corpora": {"own": {"paths": ["text.txt"]}},
        "data": {"pairs": {"path": "text.txt"}},
        "tables": {"t": table},
    }
    config = {"studies": {"mine": study}}
    inside = snakemake(elsewhere, config, "-n").splitlines()[-1]
    assert inside.startswith("Expect about") and " 1 min" not in inside
    assert snakemake(tmp_path, config, "-n", "--directory", elsewhere).splitlines()[-1] == inside
