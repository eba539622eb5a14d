# Read the config, plan the jobs, and tell the rules how to call wordspace.

import importlib.util
import json
import os
import sys
from contextlib import contextmanager
from functools import cache

import conda_inject
import yaml
from snakemake.settings.types import DeploymentMethod

# A checkout runs its own package, installed or not. A wheel holds these rules inside the package.
CHECKOUT = Path(workflow.basedir, "workflow")
in_checkout = (CHECKOUT / "wordspace").is_dir()
if in_checkout:
    sys.path.insert(0, str(CHECKOUT))

ENVIRONMENT = str(Path(workflow.basedir, "envs", "wordspace.yaml"))
in_conda = DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method
if in_conda and not in_checkout:
    sys.exit("Error: --sdm conda needs a clone of the repository, from which the jobs take the package")
if in_conda and not importlib.util.find_spec("numba"):
    # The plan reads the models' own modules, so a bare Snakemake needs the jobs' libraries too, for its own Python.
    wanted = yaml.safe_load(Path(ENVIRONMENT).read_bytes())
    libraries = [package for package in wanted["dependencies"] if not str(package).startswith("python ")]
    conda_inject.inject_packages(wanted["channels"], libraries, package_manager=conda_inject.PackageManager.CONDA)

from wordspace.errors import WordspaceError
from wordspace.reproduction.jobs.directives import Directives
from wordspace.reproduction.jobs.launching import require_posix
from wordspace.reproduction.jobs.plan import Plan
from wordspace.reproduction.jobs.publication import ALL_TABLES
from wordspace.reproduction.jobs.status import last_run
from wordspace.reproduction.jobs.workload import Workload, usable_mb
from wordspace.reproduction.products.fetching import mirror_folder
from wordspace.reproduction.studies.loading import load_config, read_overrides


@contextmanager
def one_line_errors():
    try:
        yield
    except WordspaceError as error:
        sys.exit(f"Error: {error}")


@cache
def local_cores():
    """Return None if the jobs go to a cluster, or would but for a dry run. Else limit the memory too.

    Snakemake knows its executor only once it has read this file. A profile's limit would bind a cluster's jobs too.
    """
    if not workflow.local_exec or (workflow.dryrun and workflow.nodes):
        return None
    if workflow.is_main_process and "mem_mb" not in workflow.global_resources:
        workflow.register_resource("mem_mb", usable_mb())
    return workflow.resource_settings.cores


def file_of_target(study=None, table=ALL_TABLES):
    """Return an input function, so that only the target that is asked for costs time or can fail."""

    def file(wildcards):
        with one_line_errors():
            return plan.target_file(study or plan.config.study, table)

    return file


# Snakemake's `config` has lost any key that was given twice, so the files are read again.
GIVEN = workflow.config_settings.configfiles, workflow.config_settings.config
if "--report" in sys.argv and not any(GIVEN):
    GIVEN = last_run()
with one_line_errors():
    require_posix()
    overrides = read_overrides(*GIVEN)
    plan = Plan(load_config(Path(workflow.basedir), overrides))
    TARGETS = plan.targets()
work = Workload(plan, local_cores)
job = Directives(work)

# These reach the jobs as variables, since Snakemake would rerun a job whenever one of its params changed.
addresses = {name: source.model_dump(include={"urls", "mirror_files"}) for name, source in plan.config.sources.items()}
os.environ.update(
    WORDSPACE_ADDRESSES=json.dumps(addresses), WORDSPACE_CONFIG=json.dumps([overrides, *GIVEN], default=str)
)
if mirror := mirror_folder(plan.config.mirror):
    os.environ.update(WORDSPACE_MIRROR=str(mirror))

# `wordspace` in a rule is this interpreter's, or the conda environment's, whatever else is on the PATH.
# The path has another name, since Snakemake clears PYTHONPATH for a job in conda.
path = os.pathsep.join(filter(None, [in_checkout and str(CHECKOUT), not in_conda and os.getenv("PYTHONPATH")]))
os.environ.update(WORDSPACE_PYTHON="python" if in_conda else sys.executable, WORDSPACE_PATH=path)
prefix = 'set -euo pipefail; wordspace() ( PYTHONPATH=$WORDSPACE_PATH exec "$WORDSPACE_PYTHON" -P -m wordspace "$@" ); '
# Each job writes its log and prints it too, which would break the progress bar.
shell.prefix(f"exec >/dev/null; {prefix}" if "wordspace" in workflow.output_settings.log_handler_settings else prefix)

# Each job makes build/STUDY/FOLDER/KEY, and each rule has a folder of its own.
MADE = "build/{study}/{folder}/{key}"
RECORD = "build/{study}/records/{folder}/{key}.json"
LOG = "build/{study}/logs/{folder}/{key}.log"


wildcard_constraints:
    study=r"(?!data/)[\w-]+",
