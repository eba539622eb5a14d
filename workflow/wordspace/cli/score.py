"""How near each document is to a concept."""

import json
from pathlib import Path
from typing import Any

import click

import wordspace
from wordspace.cli import options


@click.command(cls=options.WithLists)
@click.argument("vectors", type=options.PATH)
@click.argument("texts", nargs=-1, required=True, type=options.PATH, metavar="TEXTS...")
@options.word_list("--words", "The words of the concept.", required=True)
@options.word_list("--against", "Score along the axis from these to --words.")
@click.option("-o", "--output", type=options.PATH, metavar="FILE.csv", help="Write each document's score here.")
@options.grouping("By default a document.")
@click.option("--figure", type=options.PATH, help="Draw the groups' means (.png, .pdf or .svg).")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object, with the documents and the groups.")
@options.reading_files
def score(vectors: Path, texts: tuple[Path, ...], as_json: bool, **settings: Any) -> None:
    """Score each document of TEXTS by its nearness to some words, or along an axis between two lists.

    This prints the table of scores, with the documents' own columns, unless -o names a file for it. With --by it prints
    each group's mean instead, with a 95% interval over units.
    """
    from wordspace.data.exports import csv_text

    result = wordspace.score(vectors, texts, **settings)
    if as_json:
        click.echo(json.dumps(result))
    elif settings["by"]:
        click.echo(f"{settings['by']}\tmean (95% interval)\tunits ({result['unit']})\tdocuments")
        for own in result["groups"]:
            click.echo(f"{own['group']}\t{options.with_interval(own)}\t{own['units']:,}\t{own['documents']:,}")
    elif not settings["output"]:
        click.echo(csv_text(result["documents"]), nl=False)
