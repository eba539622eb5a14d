"""The workflow, in any folder."""

import os
import sys
from pathlib import Path

import click

PACKAGE = Path(__file__).parents[1]


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED, metavar="[STUDY] [SNAKEMAKE OPTIONS]")
def run(arguments: tuple[str, ...]) -> None:
    """Run a study in this folder: papers (the default), demo, smoke, wiki2015, or one from --configfile.

    It works under build/ and publishes to results/STUDY/, on all cores unless --cores says otherwise.
    """
    root = PACKAGE / "bundle" if (PACKAGE / "bundle").is_dir() else PACKAGE.parents[1]  # a wheel, or a checkout
    os.execv(
        sys.executable,
        [sys.executable, "-m", "snakemake", "--snakefile", str(root / "Snakefile"), "--cores", "all", *arguments],
    )
