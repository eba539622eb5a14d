"""Run the workflow in any folder."""

import os
from pathlib import Path

import click


@click.command(context_settings={"ignore_unknown_options": True})
@click.option("--slurm", is_flag=True, help="Submit each job to Slurm. It needs `pip install 'wordspace[slurm]'`.")
@click.option("--full-output", is_flag=True, help="Show all that Snakemake and the jobs print, and no progress bar.")
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED, metavar="[STUDY] [SNAKEMAKE OPTIONS]")
def run(slurm: bool, full_output: bool, arguments: tuple[str, ...]) -> None:
    """Run a study in this folder: the one in --configfile, or papers (the default), demo, smoke or wiki2015.

    It works under build/ and publishes to results/STUDY/, on all cores unless --cores says otherwise.
    With -n it only prints the plan.
    """
    from wordspace.reproduction.config.files import read_config_file
    from wordspace.reproduction.jobs.launching import snakemake_command

    files, others = _config_files_apart(arguments)
    for file in files:
        read_config_file(Path(file))  # Snakemake reads it before the workflow does, and names no line or cause.
    command = snakemake_command(files, others, slurm=slurm, full_output=full_output)
    os.execv(command[0], command)


def _config_files_apart(arguments: tuple[str, ...]) -> tuple[list[str], list[str]]:
    """Separate the files of --configfile from the rest. Snakemake would take a target after them for one more file."""
    files, others, rest = [], [], list(arguments)
    while rest:
        argument = rest.pop(0)
        if argument in ("--configfile", "--configfiles") and rest:
            files.append(rest.pop(0))
            while rest and Path(rest[0]).is_file():
                files.append(rest.pop(0))
        else:
            others.append(argument)
    return files, others
