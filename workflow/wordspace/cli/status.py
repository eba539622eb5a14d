"""Say whether the results of a study are current."""

from pathlib import Path

import click

from wordspace.cli import options

ONLY_THE_CODE = 3  # click takes 2 for a mistake in the options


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
    """Say whether each table in RESULTS (such as results/smoke) was made with today's settings, data and code.

    It needs no data, and checks your own files where they are present. The exit status is 0 if all tables are
    current, 3 if only the code has changed, and else 1.
    """
    from wordspace.reproduction.jobs.status import status_of

    outdated, code, unread, libraries = status_of(results, configfiles)
    for name, reasons in outdated.items():
        if reasons:
            click.echo(f"{name}: not current: {'; '.join(filter(None, [*reasons, code.get(name)]))}")
        else:
            click.echo(f"{name}: same settings and data, but {code[name]}" if code[name] else f"{name}: current")
    if unread:
        click.echo(f"Not checked, since it cannot be read here: {unread}.")
    if libraries:
        click.echo(f"Made with other versions, which can change a number: {libraries}.")
    same = [name for name, reasons in outdated.items() if not reasons]
    other_code = sum(bool(code[name]) for name in same)
    rest = f", and {other_code} differ only in the code" if other_code else ""
    click.echo(f"{results}: {len(same) - other_code} of {len(outdated)} tables are current{rest}")
    raise click.exceptions.Exit(1 if len(same) < len(outdated) else ONLY_THE_CODE if other_code else 0)
