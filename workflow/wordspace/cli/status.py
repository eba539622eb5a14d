"""Say whether the results of a study are current."""

from pathlib import Path

import click

from wordspace.cli import options


@click.command()
@click.argument("results", type=options.PATH)
@click.option(
    "--configfile",
    "configfiles",
    type=options.PATH,
    multiple=True,
    metavar="FILE",
    help="The config of your own study. By default it is the one that last ran in this folder.",
)
def status(results: Path, configfiles: tuple[Path, ...]) -> None:
    """Say whether each table in RESULTS (such as results/smoke) was made by today's code, settings and sources.

    It needs no data, and checks your own files where they are present. The exit status is 0 only if all are current.
    """
    from wordspace.reproduction.jobs.status import status_of

    found = status_of(results, configfiles)
    for name, reasons in found.reasons.items():
        click.echo(f"{name}: {'not current: ' + '; '.join(reasons) if reasons else 'current'}")
    current = sum(not reasons for reasons in found.reasons.values())
    for line in [*found.unchecked, f"{results}: {current} of {len(found.reasons)} tables are current"]:
        click.echo(line)
    if current < len(found.reasons):
        raise click.exceptions.Exit(1)
