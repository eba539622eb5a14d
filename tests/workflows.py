"""Run Snakemake as a user would, and load the config as it does."""

import os
import re
import shutil
import subprocess
import sys

import yaml
from helpers import ROOT

from wordspace.reproduction.studies.loading import load_config


def loaded(overrides=None):
    return load_config(ROOT, overrides or {})


def start(folder, config, *arguments, root=ROOT):
    (folder / "mine.yaml").write_text(yaml.safe_dump(config, sort_keys=False))
    command = [sys.executable, "-m", "snakemake", "-s", root / "Snakefile", *arguments, "--configfile", "mine.yaml"]
    environment = {name: value for name, value in os.environ.items() if name != "WORDSPACE_MIRROR"}
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    return subprocess.Popen([*command, "-c2"], cwd=folder, env=environment, start_new_session=True, **streams)


def snakemake(*arguments, fails=False, **options):
    process = start(*arguments, **options)
    output, _ = process.communicate()
    assert bool(process.returncode) == fails, output
    return output


def planned(*arguments, **options):
    """Return the first output of each job of a dry run of the study `example`, with "pages" for the report."""
    outputs = re.findall(r"^ +output: build/example/([^\s,]+)", snakemake(*arguments, "-n", **options), re.MULTILINE)
    return {"pages" if output.startswith("pages/") else output for output in outputs}


def copy_of_the_workflow(folder):
    for name in ("workflow", "envs", "profiles"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("Snakefile", "config.yaml"):
        shutil.copy(ROOT / name, folder)
    return folder


def swap_keeping_size_and_date(path, old, new):
    """Change a file as `cp -p` or `unzip` might, so that neither its size nor its date shows it."""
    before = path.stat()
    replace_in(path, old, new)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert path.stat().st_size == before.st_size


def replace_in(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")
