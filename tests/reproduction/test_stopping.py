"""A run's jobs end with it, however it ends, and no second run starts beside it."""

import os
import signal
import subprocess
import sys
import time

import psutil
import pytest
from conftest import topical_text
from workflows import snakemake, start

import wordspace

MODEL = """
import os, pathlib, subprocess, sys, time
import numpy as np

def model(corpus, seed, dim):
    if dim == 6:
        helper = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(300)"])
        pathlib.Path("new").write_text(f"{os.getpid()} {helper.pid}")
        os.rename("new", "pids")
        time.sleep(300)
    return np.random.default_rng(seed).random((len(corpus.vocabulary), dim))
"""


def config(dim):
    study = {
        "corpora": {"text": {"paths": "text.txt"}},
        "data": {"pairs": {"path": "pairs.txt"}},
        "models": {"mine": {"train": "slow:model", "dim": dim}},
        "tables": {"words": {"corpus": "text", "similarity": "pairs", "rows": ["mine"]}},
    }
    return {"studies": {"example": study}}


@pytest.fixture
def running(tmp_path):
    """Give a run whose one job would take five minutes, and that job's two processes."""
    (tmp_path / "slow.py").write_text(MODEL)
    (tmp_path / "text.txt").write_text(topical_text(120))
    (tmp_path / "pairs.txt").write_text("a1 a2 3\na1 b2 1\nb1 b2 4\n")
    with start(tmp_path, config(6), "--logger", "wordspace") as run:
        while not (tmp_path / "pids").exists():
            assert run.poll() is None, run.stdout.read()
            time.sleep(0.1)
        processes = [psutil.Process(int(pid)) for pid in (tmp_path / "pids").read_text().split()]
        yield run, processes
        for process in filter(is_alive, processes):
            process.kill()
        run.kill()


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_after_a_kill_the_jobs_end_and_the_next_run_has_its_own_vectors(running, tmp_path, monkeypatch):
    run, processes = running
    assert "another run" in snakemake(tmp_path, config(60), fails=True)
    run.kill()
    run.communicate(timeout=100)  # The pipe closes when the last process that has it ends.
    assert not any(map(is_alive, processes))
    monkeypatch.chdir(tmp_path)
    assert wordspace.row_vectors("example-words", "mine", configfile="mine.yaml").dim == 60


@pytest.mark.parametrize(("send", "number"), [(os.kill, signal.SIGTERM), (os.killpg, signal.SIGINT)])
def test_a_signal_stops_the_run_with_one_line(running, send, number):
    run, processes = running
    send(run.pid, number)
    lines = run.communicate(timeout=100)[0].splitlines()
    assert lines[-1].startswith("Stopped.") and not [line for line in lines if "rror" in line]
    assert run.returncode and not any(map(is_alive, processes))


def test_a_job_on_another_machine_holds_the_lock_and_a_late_one_does_not_start(tmp_path):
    def python(code, **options):
        code = f"import os; from wordspace.reproduction.jobs.locking import *; {code}"
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        return subprocess.Popen([sys.executable, "-c", code], cwd=tmp_path, text=True, **streams, **options)

    def run_on_another_machine():
        return python(
            "socket.gethostname = lambda: 'other'; start_run(); print(os.environ[RUN_VARIABLE])"
        ).communicate()

    environment = os.environ | {"WORDSPACE_RUN": run_on_another_machine()[0].strip()}
    with python("join_run(); print(flush=True); input()", env=environment) as job:
        job.stdout.readline()
        assert "a job of one" in run_on_another_machine()[1]
        job.communicate("\n")
    assert not run_on_another_machine()[1]
    assert "has ended" in python("join_run()", env=environment).communicate()[1]
