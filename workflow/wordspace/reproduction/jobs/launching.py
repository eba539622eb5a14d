"""Where the workflow lies, and the command that runs it in the working folder."""

import sys
from collections.abc import Sequence
from pathlib import Path

PACKAGE = Path(__file__).parents[2]
WORKFLOW = PACKAGE / "bundle" if (PACKAGE / "bundle").is_dir() else PACKAGE.parents[1]  # a wheel, or a checkout


def snakemake_command(
    configfiles: Sequence[str], arguments: Sequence[str], *, slurm: bool = False, full_output: bool = False
) -> list[str]:
    output = [] if full_output else ["--logger", "wordspace"]
    place = ["--workflow-profile", str(WORKFLOW / "workflow/profiles/slurm")] if slurm else ["--cores", "all"]
    configs = ["--configfile", *configfiles] if configfiles else []
    options = [*output, *place, *configs, "--snakefile", str(WORKFLOW / "Snakefile")]
    return [sys.executable, "-P", "-m", "snakemake", *options, *arguments]
