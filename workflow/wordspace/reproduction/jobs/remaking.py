"""Make some results again from the raw data, with the commands that the rules run, and keep nothing of them."""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from wordspace.data.download import fetch
from wordspace.errors import WordspaceError
from wordspace.kernels.code_hash import ROOT
from wordspace.progress import note, with_progress
from wordspace.reproduction.jobs.directives import public_command
from wordspace.reproduction.jobs.plan import Plan
from wordspace.reproduction.jobs.workload import GB, allowed_threads, clock_seconds, duration
from wordspace.reproduction.measurements import Result
from wordspace.reproduction.measurements.measuring import Measuring, measuring_jobs
from wordspace.reproduction.products.base import PreparedCorpus, Product
from wordspace.reproduction.products.checksums import checksum
from wordspace.reproduction.products.fetching import mirror_folder
from wordspace.reproduction.studies.loading import Study


def remade(plan: Plan, study: Study, results: Sequence[Result], cores: int) -> dict[str, Any]:
    """Return each result by its key. Only the downloads are kept, in build/data/ as for any run."""
    measuring = measuring_jobs(results, "chosen").values()
    products = list({made.job: made for job in measuring for made in job.lineage()}.values())
    threads = {made.job: _threads(made, study, cores) for made in products}
    found: dict[str, Any] = {}
    Path("build").mkdir(exist_ok=True)
    with TemporaryDirectory(prefix="_verify-", dir="build") as folder:
        scratch = Path(folder).name
        costs = [(made.cost(scratch, threads[made.job]), threads[made.job]) for made in products]
        time, disk = duration(sum(clock_seconds(*own) for own in costs)), sum(cost.disk for cost, _ in costs) / GB
        note(
            f"Remaking {len(products)} jobs from the raw data. Expect up to {time} and {max(disk, 0.1):.1f} GB of disk."
        )
        for path in dict.fromkeys(path for made in products for path in made.files if path in plan.downloads):
            _provide(plan, path)
        for made in with_progress(products, "verifying", "job"):
            _run(made, scratch, threads[made.job])
            found |= json.loads(Path(made.path(scratch)).read_bytes()) if isinstance(made, Measuring) else {}
    return found


def _threads(made: Product, study: Study, cores: int) -> int:
    most = min(cores, allowed_threads(made, study))
    return most if isinstance(made, PreparedCorpus) else made.threads(most)


def _provide(plan: Plan, path: str) -> None:
    if not Path(path).exists():
        note(f"Fetching {path}")
        fetch(plan.downloads[path].source, Path(path), mirror_folder(plan.config.mirror))
    elif plan.expected_checksum(path) not in (None, checksum(path)):
        raise WordspaceError(f"{path}: is not the file that the config names; delete it, and it is fetched again")


def _run(made: Product, scratch: str, threads: int) -> None:
    output = ["-o", made.path(scratch)]
    if made.rule in ("prepare", "train"):
        sources = [corpus.path(scratch) for corpus in made.needs().get("corpus", ())] or made.files
        arguments = [*public_command(made, threads), *output, "--", *sources]
    else:
        arguments = ["step", made.step, *output, "--threads", str(threads)]
    command = [sys.executable, "-P", "-m", "wordspace", *arguments]
    path = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
    given, variables = json.dumps(made.step_arguments(scratch)), os.environ | {"PYTHONPATH": path}
    done = subprocess.run(command, input=given, env=variables, capture_output=True, text=True, check=False)
    if done.returncode:
        raise WordspaceError(f"the job {made.job} failed: {done.stderr.strip().removeprefix('Error: ')}")
