"""A picture of some words and their neighbours."""

import json
from pathlib import Path

import click

from wordspace.cli import options


@click.command()
@click.argument("vectors", type=options.PATH)
@click.argument("words", nargs=-1, required=True, metavar="WORD...")
@options.output("FILE")
@click.option("-n", "--count", type=click.IntRange(0), default=10, show_default=True, help="Neighbours of each WORD.")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list, with each word's place.")
@options.encoding("a vector file")
def map(vectors: Path, words: tuple[str, ...], output: Path, count: int, as_json: bool, encoding: str) -> None:
    """Draw each WORD and its neighbours in two dimensions (.png, .pdf or .svg)."""
    from wordspace.analysis.word_map import draw_map
    from wordspace.spaces.loading import load

    space = load(vectors, encoding=encoding)
    points = draw_map(space, words, output, count=count)
    space.note_unseen(words)
    click.echo(json.dumps(points) if as_json else f"{output}: {len(points):,} words")
