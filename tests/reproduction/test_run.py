"""`wordspace run` from a built wheel: which study it runs, and what it shows."""

import os
import pty
import re
import shutil
import subprocess
import sys
import termios
import zipfile
from contextlib import suppress

import pytest
import yaml
from helpers import ROOT

STUDY = {
    "corpora": {"recipes": {"paths": "~/recipes", "min_count": 1}},
    "data": {"pairs": {"path": "~/pairs.csv"}},
    "models": {2020: {"vectors": "existing.vec"}},
    "tables": {"words": {"corpus": "recipes", "similarity": ["pairs"], "rows": [2020]}},
}
# It accepts no job, so a run ends just after Snakemake has handed over the first.
CLUSTER = """
from snakemake_interface_executor_plugins.executors.base import AbstractExecutor, SubmittedJobInfo
from snakemake_interface_executor_plugins.settings import CommonSettings

common_settings = CommonSettings(non_local_exec=True, implies_no_shared_fs=False, job_deploy_sources=False)

class Executor(AbstractExecutor):
    def run_job(self, job):
        self.report_job_error(SubmittedJobInfo(job))
    def report_job_error(self, job_info):
        self.logger.error("The queue is full.")
        self.workflow.scheduler.error_callback(job_info.job)
    def shutdown(self): ...
    def cancel(self): ...
    def report_job_submission(self, job_info): ...
    def report_job_success(self, job_info): ...
    def handle_job_success(self, job): ...
    def handle_job_error(self, job): ...
"""


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "site")
    return folder / "site"


@pytest.fixture
def run(installed, tmp_path):
    shutil.copytree(ROOT / "examples/kitchen", tmp_path, dirs_exist_ok=True)
    environment = os.environ | {"HOME": str(tmp_path), "PYTHONPATH": f"{installed}{os.pathsep}{tmp_path}"}

    def run(*arguments, studies=None, text="", on_terminal=False):
        """Return the exit status and all that was printed."""
        (tmp_path / "mine.yaml").write_text(yaml.safe_dump({"studies": studies or {"mine": STUDY}}) + text)
        command = [sys.executable, "-m", "wordspace", "run", "--configfile", "mine.yaml", *arguments]
        reader, writer = pty.openpty() if on_terminal else os.pipe()
        if on_terminal:
            termios.tcsetwinsize(writer, (24, 80))
        process = subprocess.Popen(command, cwd=tmp_path, env=environment, stdout=writer, stderr=writer)
        os.close(writer)
        output = b""
        with open(reader, "rb", buffering=0) as stream, suppress(OSError):  # A terminal ends with an error.
            while chunk := stream.read(4096):
                output += chunk
        return process.wait(), re.sub(r"Using workflow specific profile .*\n", "", output.decode())  # Snakemake's line

    return run


def test_the_wheel_holds_all_files_of_the_package_and_the_profiles(installed):
    def files(folder):
        return {path.relative_to(folder) for path in folder.rglob("*") if "__pycache__" not in path.parts}

    assert files(ROOT / "workflow/wordspace") <= files(installed / "wordspace")
    assert (installed / "snakemake_logger_plugin_wordspace").is_dir()
    for profiles in ("profiles", "workflow/profiles"):
        assert files(ROOT / profiles) == files(installed / "wordspace/bundle" / profiles) != set()


def test_the_users_one_study_runs_with_one_bar_and_its_results_never_stand_in_for_a_missing_file(run, tmp_path):
    status, output = run(on_terminal=True)
    assert status == 0, output
    assert "2020" in (tmp_path / "results/mine/tables/words.csv").read_text(encoding="utf-8")
    assert "Expect about" in output and "100%|" in output and "The results are in results/mine/" in output
    assert output.count("\n") < 20 and "jobid" not in output

    status, output = run(studies={"mine": STUDY | {"models": {2020: {"vectors": "absent.vec"}}}})
    assert status == 1 and "absent.vec" in output and len(output.splitlines()) == 1


def test_a_failed_job_shows_its_log(run, tmp_path):
    (tmp_path / "existing.vec").write_text("")
    status, output = run("--cores", "1", "--until", "adopt")
    assert status == 1
    log = next(tmp_path.glob("build/mine/logs/adopted/*"))
    assert f"{log.relative_to(tmp_path)}, ends:\n{log.read_text().strip()}" in output
    assert "existing.vec" in log.read_text() and len(output.splitlines()) < 15 and "\r" not in output


def test_with_several_studies_it_asks_and_a_dry_run_of_a_named_one_prints_the_plan(run, installed):
    studies = {"one": STUDY, "two": STUDY}
    status, output = run(studies=studies)
    assert status == 1 and "one or two" in output and len(output.splitlines()) == 1
    status, output = run("two", "-n", studies=studies)
    assert status == 0 and "output: build/two/" in output and "build/one/" not in output
    assert f"{installed}/wordspace/bundle/Snakefile" in output


def test_a_key_given_twice_is_one_line(run):
    status, output = run(text="mirror: a\nmirror: b\n")
    assert status == 1 and "'mirror' is given twice" in output and len(output.splitlines()) == 1


def test_a_cluster_needs_no_number_of_cores(tmp_path):
    (tmp_path / "snakemake_executor_plugin_full").mkdir()
    (tmp_path / "snakemake_executor_plugin_full/__init__.py").write_text(CLUSTER)
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    command = [sys.executable, "-m", "snakemake", "-s", ROOT / "Snakefile", "--executor", "full", "--jobs", "3"]
    ran = subprocess.run(
        [*command, "--configfile", "examples/kitchen/study.yaml"], cwd=tmp_path, capture_output=True, text=True
    )
    assert "min on the cluster" in ran.stderr and "The queue is full." in ran.stderr
