import atexit
import fcntl
import importlib.util
import os
import shlex
import sys
from contextlib import ExitStack, contextmanager

import conda_inject
import yaml
from snakemake.exceptions import WorkflowError

let_killed_runs_resume()

# A checkout runs its own package, installed or not. A wheel holds these rules inside the package.
CHECKOUT = Path(workflow.basedir, "workflow")
in_checkout = (CHECKOUT / "wordspace").is_dir()
if in_checkout:
    sys.path.insert(0, str(CHECKOUT))

ENVIRONMENT = str(Path(workflow.basedir, "envs", "wordspace.yaml"))
in_conda = uses_conda()
if in_conda and not in_checkout:
    sys.exit("Error: --sdm conda needs a clone of the repository, from which the jobs take the package")
if in_conda and not importlib.util.find_spec("numba"):
    # The plan reads the models' own modules, so a bare Snakemake needs the jobs' libraries too, for its own Python.
    wanted = yaml.safe_load(Path(ENVIRONMENT).read_bytes())
    libraries = [package for package in wanted["dependencies"] if not str(package).startswith("python ")]
    conda_inject.inject_packages(wanted["channels"], libraries, package_manager=conda_inject.PackageManager.CONDA)

from wordspace.cli.fork_server import serving
from wordspace.errors import WordspaceError
from wordspace.reproduction.jobs import schedule
from wordspace.reproduction.studies.loading import load_config, read_overrides
from wordspace.reproduction.jobs.forecast import announce, require_own_files, results_folders, work_of
from wordspace.reproduction.jobs.plan import Plan
from wordspace.reproduction.jobs.publication import ALL_TABLES


@contextmanager
def one_line_errors():
    try:
        yield
    except WordspaceError as error:
        sys.exit(f"Error: {error}")


def tell(message):
    logger.info(message, extra={"for_user": True})


def files_of_target(study=None, table=ALL_TABLES):
    """Return an input function, so that only the target that is asked for costs time or can fail."""

    def files(wildcards):
        with one_line_errors():
            name = study or plan.config.study
            require_own_files(plan, name, table)
            return plan.target_files(name, table)

    return files


# Snakemake's `config` has lost any key that was given twice, so the files are read again.
with one_line_errors():
    OVERRIDES = read_overrides(*given_config())
    plan = Plan(load_config(Path(workflow.basedir), OVERRIDES))
    TARGETS = plan.targets()

os.environ.update(WORDSPACE_ADDRESSES=plan.addresses())
if mirror := plan.config.mirror or os.environ.get("WORDSPACE_MIRROR"):
    os.environ.update(WORDSPACE_MIRROR=os.path.expanduser(mirror))

# `wordspace` in a rule is this interpreter's, or the conda environment's, whatever else is on the PATH.
os.environ.update(WORDSPACE_PYTHON="python" if in_conda else sys.executable)
JOBS_PATH = os.pathsep.join(filter(None, [in_checkout and str(CHECKOUT), not in_conda and os.getenv("PYTHONPATH")]))
# Under another name, since Snakemake clears PYTHONPATH for a job in conda.
os.environ.update(WORDSPACE_PATH=JOBS_PATH)


def define_wordspace(*arguments):
    # Snakemake formats the prefix, and a path may hold braces.
    quoted = shlex.join(arguments).replace("{", "{{").replace("}", "}}")
    prefix = f'set -euo pipefail; wordspace() ( PYTHONPATH=$WORDSPACE_PATH exec "$WORDSPACE_PYTHON" {quoted} "$@" ); '
    # Each job writes its log and prints it too, which would break the progress bar.
    shell.prefix(f"exec >/dev/null; {prefix}" if output_is_brief() else prefix)


def fork_jobs_from_one_process():
    codes = [plan.product(job.rule.name, job.wildcards).code for job in WORK if job.wildcards.get("key")]
    server = ExitStack()
    atexit.register(server.close)
    define_wordspace(*server.enter_context(serving(codes, os.environ | {"PYTHONPATH": JOBS_PATH})))


define_wordspace("-P", "-m", "wordspace")


@once_jobs_are_known
def schedule_jobs(inputs):
    global WORK, SCHEDULE
    WORK = work_of(plan, inputs)
    if cores := local_cores():
        SCHEDULE = schedule.on_machine(WORK, cores, limit_memory(schedule.usable_mb()))
    else:
        SCHEDULE = schedule.on_cluster(WORK, cluster_jobs())
    plan.scheduled_threads = {
        (job.rule.name, job.wildcards.get("study"), job.wildcards.get("key")): threads
        for job, threads in SCHEDULE.threads.items()
    }
    return SCHEDULE.order


onstart:
    # The system releases this lock when the run ends, even if it is killed.
    Path("build").mkdir(exist_ok=True)
    try:
        fcntl.lockf(os.open("build/.lock", os.O_CREAT | os.O_WRONLY, 0o666), fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        raise WorkflowError("another run is using build/ in this folder") from None
    lift_local_rate_limit()
    start_jobs_by(schedule.admit)
    with one_line_errors():
        for line in announce(plan, WORK, SCHEDULE, local_cores()):
            tell(line)
    if local_cores() and not in_conda:
        fork_jobs_from_one_process()


onsuccess:
    for folder in results_folders(plan, all_jobs()):
        tell(f"The results are in {folder}/. Open README.md or index.html there.")


onerror:
    tell(f"Snakemake's whole log is {os.path.relpath(log[0])}. The same command goes on from where this run stopped.")


wildcard_constraints:
    study=r"[\w-]+",
    folder=r"[\w-]+",
    source=r"[\w-]+",
