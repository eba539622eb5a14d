"""`make lock`: write lock.txt and conda's environment from pyproject.toml, with uv.

A version stays as it is unless it must change. Arguments go to uv, as in `--upgrade-package numpy`.
"""

import re
import subprocess
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).parent
LOCK, CONDA = HERE / "lock.txt", HERE / "wordspace.yaml"
HEAD = "# Every package, for each supported system and Python. `make lock` writes this file.\n"
TOOLS = "# The rest is for tests and for Slurm. The Makefile cuts the file here.\n"
CONDA_HEAD = """# For `snakemake --sdm conda`. `make lock` writes this file, with the versions of lock.txt.
# The jobs take the package itself from the checkout.
channels:
  - conda-forge
dependencies:
  - python =3.11
  - pip
  - pip:
"""
ENTRY = re.compile(r"^\S.*\n(?: .*\n)*", re.MULTILINE)


def resolved(requirements: list[str], preferred: str, *options: str) -> list[str]:
    """Return an entry with its hashes for each package that the requirements need."""
    with TemporaryDirectory() as folder:
        (output := Path(folder, "lock.txt")).write_text(preferred)
        command = [sys.executable, "-m", "uv", "pip", "compile", "-", "--quiet", "--output-file", str(output)]
        command += ["--universal", "--python-version", "3.11", "--generate-hashes", "--no-header", "--no-annotate"]
        subprocess.run([*command, *options], input="\n".join(requirements), text=True, check=True)
        return ENTRY.findall(output.read_text())


def among(entries: list[str], requirements: list[str]) -> list[str]:
    needed = {entry.partition("==")[0] for entry in resolved(requirements, "".join(entries))}
    return [entry for entry in entries if entry.partition("==")[0] in needed]


if __name__ == "__main__":
    settings = tomllib.loads((HERE.parent / "pyproject.toml").read_text(encoding="utf-8"))
    libraries, extras = settings["project"]["dependencies"], settings["project"]["optional-dependencies"]
    installing = [*libraries, *settings["build-system"]["requires"], "editables"]
    slurm = [f"{name}; sys_platform == 'linux'" for name in extras["slurm"]]
    everything = resolved([*installing, *extras["dev"], *slurm], LOCK.read_text(), *sys.argv[1:])
    needed = among(everything, installing)
    LOCK.write_text("".join([HEAD, *needed, TOOLS, *(entry for entry in everything if entry not in needed)]))
    of_jobs = among(everything, [name for name in libraries if not name.startswith(("snakemake", "conda"))])
    pins = [entry.partition(" \\")[0] for entry in of_jobs]
    CONDA.write_text(CONDA_HEAD + "".join(f"      - {pin}\n" for pin in pins))
