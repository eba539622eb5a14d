import fcntl
import importlib.util
import os
import sys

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

from wordspace.errors import WordspaceError
from wordspace.study.closing import ALL_TABLES
from wordspace.study.config import load_config
from wordspace.study.forecast import announce
from wordspace.study.plan import Plan

# `config` holds only the overrides. Snakemake's own merge would leave a corpus with both its source and a user's paths.
try:
    plan = Plan(load_config(Path(workflow.basedir), config))
except WordspaceError as error:
    sys.exit(f"Error: {error}")

os.environ.update(WORDSPACE_ADDRESSES=plan.addresses())
if plan.config.mirror:
    os.environ.update(WORDSPACE_MIRROR=plan.config.mirror)

# `wordspace` in a rule is this interpreter's, or the conda environment's, whatever else is on the PATH.
os.environ.update(WORDSPACE_PYTHON="python" if in_conda else sys.executable)
# Under another name, since Snakemake clears PYTHONPATH for a job in conda.
os.environ.update(WORDSPACE_PATH=str(CHECKOUT) if in_checkout else os.environ.get("PYTHONPATH", ""))
shell.prefix(
    'set -euo pipefail; wordspace() ( PYTHONPATH=$WORDSPACE_PATH exec "$WORDSPACE_PYTHON" -P -m wordspace "$@" ); '
)


onstart:
    # The system releases this lock when the run ends, even if it is killed.
    Path("build").mkdir(exist_ok=True)
    try:
        fcntl.lockf(os.open("build/.lock", os.O_CREAT | os.O_WRONLY, 0o666), fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        raise WorkflowError("another run is using build/ in this folder") from None
    lift_local_rate_limit()
    try:
        print(*announce(plan, jobs_to_run(), workflow.cores), sep="\n", file=sys.stderr)
    except WordspaceError as error:
        sys.exit(f"Error: {error}")


wildcard_constraints:
    study=r"[\w-]+",
    folder=r"[\w-]+",
    source=r"[\w-]+",
