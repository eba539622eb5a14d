"""Jobs that the fork server runs, against the same jobs in an interpreter of their own."""

import json
import os
import signal
import subprocess
import sys
import tempfile

import psutil
import pytest
from workflows import copy_of_the_workflow, replace_in

from wordspace.cli.fork_server import serving

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has the server")
CODE = ("wordspace.probe.run",)
PLAIN = ["-P", "-m", "wordspace"]
PROBE = """
import os, time
from wordspace.errors import WordspaceError

IMPORTER, VERSION = os.getpid(), 1

def run(act: str):
    print("out", os.getpid(), flush=True)
    if act == "refuse":
        raise WordspaceError("no")
    if act == "crash":
        raise KeyError("a bug")
    if act == "wait":
        time.sleep(300)
    if act == "work":
        held, end = b"x" * 200_000_000, time.process_time() + 1
        while time.process_time() < end:
            pass
    return {"forked": os.getpid() != IMPORTER, "version": VERSION, "variable": os.environ.get("PROBE")}
"""


class Jobs:
    def __init__(self, folder):
        self.folder, self.probe = folder, copy_of_the_workflow(folder) / "workflow/wordspace/probe.py"
        self.probe.write_text(PROBE)
        self.environment = os.environ | {"PYTHONPATH": str(folder / "workflow"), "OMP_NUM_THREADS": "1"}

    def start(self, python, act, **variables):
        basis = json.dumps({"functions": CODE, "arguments": "", "sha256": {}})
        command = [sys.executable, *python, "--record", "record", basis, "1", "step", *CODE, "-o", "result"]
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        job = subprocess.Popen(command, cwd=self.folder, env=self.environment | variables, text=True, **streams)
        with job.stdin:
            job.stdin.write(json.dumps({"act": act}))
        job.stdin = None
        return job

    def run(self, python, act="", **variables):
        """Return the result and the record."""
        job = self.start(python, act, **variables)
        output, errors = job.communicate()
        assert job.returncode == 0 and output.startswith("out"), errors
        return [json.loads((self.folder / name).read_bytes()) for name in ("result", "record")]


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    jobs = Jobs(tmp_path_factory.mktemp("{served} it's"))
    with serving([CODE] * 2, jobs.environment) as client:
        yield jobs, client


def test_a_fork_has_its_jobs_variables_and_a_record_of_its_own(served):
    jobs, client = served
    _, heavy = jobs.run(client, "work")
    (result, light), (plain_result, plain) = (jobs.run(python, PROBE="mine") for python in (client, PLAIN))
    assert result == plain_result | {"forked": True} and result["variable"] == "mine"
    assert heavy["cpu_seconds"] >= 1 > light["cpu_seconds"] and heavy["peak_mb"] > light["peak_mb"] + 150
    assert all(light[key] == plain[key] for key in ("code", "commit", "machine", "versions"))


@pytest.mark.parametrize("act", ["refuse", "crash"])
def test_a_fork_fails_as_a_new_interpreter_does(served, act):
    jobs, client = served
    forked, plain = jobs.start(client, act), jobs.start(PLAIN, act)
    assert forked.communicate()[1].splitlines()[-1] == plain.communicate()[1].splitlines()[-1]
    assert forked.returncode == plain.returncode == 1


def test_a_job_with_several_threads_starts_by_itself(served):
    jobs, client = served
    assert not jobs.run(client, OMP_NUM_THREADS="2")[0]["forked"]


@pytest.mark.parametrize(
    ("victim", "sent", "status", "message"),
    [
        ("fork", signal.SIGKILL, 137, "killed"),
        ("fork", signal.SIGINT, 1, "Aborted"),
        ("client", signal.SIGTERM, -15, ""),
    ],
)
def test_the_fork_and_its_client_end_together(served, victim, sent, status, message):
    jobs, client = served
    job = jobs.start(client, "wait")
    os.kill({"fork": int(job.stdout.readline().split()[1]), "client": job.pid}[victim], sent)
    assert message in job.communicate(timeout=100)[1]  # The pipes close only when both have ended.
    assert job.returncode == status
    assert jobs.run(client)[0]["forked"]


def test_after_an_edit_jobs_run_and_record_the_new_code(tmp_path):
    jobs = Jobs(tmp_path)
    with serving([CODE] * 2, jobs.environment) as client:
        first, first_record = jobs.run(client)
        replace_in(jobs.probe, "os.getpid(), 1", "os.getpid(), 2")
        second, second_record = jobs.run(client)
    assert (first["forked"], first["version"], second["version"]) == (True, 1, 2)
    assert first_record["code"] != second_record["code"] == jobs.run(PLAIN)[1]["code"]


@pytest.mark.parametrize("fault", ["server killed", "long path"])
def test_without_a_server_jobs_start_by_themselves(tmp_path, monkeypatch, fault):
    jobs, others = Jobs(tmp_path), set(psutil.Process().children())
    if fault == "long path":
        (tmp_path / ("x" * 120)).mkdir()
        monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / ("x" * 120)))
    with serving([CODE] * 2, jobs.environment) as client:
        for server in set(psutil.Process().children()) - others:
            server.kill()
        assert not jobs.run(client)[0]["forked"]
    assert not os.path.exists(os.path.dirname(client[-1]))
