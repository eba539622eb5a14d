"""From a row of a table to its vectors."""

import json
from pathlib import Path
from typing import Any

import click

from wordspace.cli import options


@click.command()
@click.argument("table", metavar="STUDY-TABLE")
@click.argument("row")
@options.output("VECTORS")
@options.configfile
@click.option("--repeat", default=1, show_default=True, help="Which of the row's seeds.")
@click.option("--json", "as_json", is_flag=True, help="Print what was stored, as one JSON object.")
@options.threads
def vectors(table: str, row: str, output: Path, as_json: bool, **settings: Any) -> None:
    """Store the vectors behind the ROW with this label or id. Models that build/ lacks are trained first."""
    from wordspace.reproduction.jobs.row_vectors import row_vectors

    made = row_vectors(table, row, output, **settings)
    stored = {"output": str(output), "words": len(made), "dim": made.dim, "ngrams": made.subwords is not None}
    click.echo(json.dumps(stored) if as_json else f"{output}: {len(made):,} words x {made.dim:,} dimensions")
