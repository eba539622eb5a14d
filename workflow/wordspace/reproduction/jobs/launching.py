"""Where the workflow lies, and the command that runs it in the working folder."""

import filecmp
import os
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from wordspace.errors import WordspaceError

PACKAGE = Path(__file__).parents[2]
WORKFLOW = PACKAGE / "bundle" if (PACKAGE / "bundle").is_dir() else PACKAGE.parents[1]  # a wheel, or a checkout
CODE_SUFFIXES = (".py", ".smk", ".yaml", ".json", ".jinja", ".html", ".js", ".css")


def require_posix() -> None:
    if os.name != "posix":
        raise WordspaceError("a study needs Linux or macOS; on Windows, run it in WSL")


def workflow_folder() -> Path:
    """Give the working folder if it is a clone, since its config counts there, and else this package's workflow.

    Snakemake runs a clone's own code, so one that differs from this package is refused. It is not run unasked.
    """
    require_posix()
    if not (Path("Snakefile").is_file() and Path("workflow/wordspace").is_dir()) or Path().samefile(WORKFLOW):
        return WORKFLOW
    places = {Path("workflow/wordspace"): PACKAGE, Path("workflow/rules"): WORKFLOW / "workflow/rules"}
    files = {
        file: ours / file.relative_to(own)
        for own, ours in places.items()
        for file in own.rglob("*")
        if file.suffix in CODE_SUFFIXES
    }
    for file, ours in {**files, Path("Snakefile"): WORKFLOW / "Snakefile"}.items():
        if not (ours.is_file() and filecmp.cmp(file, ours, shallow=False)):
            raise WordspaceError(
                f"{file}: this clone's code differs from the installed wordspace; "
                "use .venv/bin/wordspace after `make install`, or install the clone with `pip install -e .`"
            )
    return Path.cwd()


def snakemake_command(
    configfiles: Sequence[str], arguments: Sequence[str], *, slurm: bool = False, full_output: bool = False
) -> list[str]:
    if slurm and not find_spec("snakemake_executor_plugin_slurm"):
        raise WordspaceError("--slurm needs Snakemake's plugin: pip install snakemake-executor-plugin-slurm")
    root, output = workflow_folder(), [] if full_output else ["--logger", "wordspace"]
    place = ["--workflow-profile", str(root / "workflow/profiles/slurm")] if slurm else ["--cores", "all"]
    configs = ["--configfile", *configfiles] if configfiles else []
    options = [*output, *place, *configs, "--snakefile", str(root / "Snakefile")]
    return [sys.executable, "-P", "-m", "snakemake", *options, *arguments]
