"""Draw the results of a study again."""

from pathlib import Path

import click

from wordspace.cli import options


@click.command()
@click.argument("results", type=options.PATH)
def report(results: Path) -> None:
    """Rebuild the tables, figures and pages in RESULTS (such as results/smoke) from its scores, training nothing."""
    from wordspace.reproduction.jobs.launching import workflow_folder
    from wordspace.reproduction.report.publish import publish

    workflow_folder()  # refuses a clone whose code differs
    publish(results)
    click.echo(results / "README.md")
