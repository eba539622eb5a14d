"""A word's nearest words."""

from pathlib import Path

import click

from wordspace.cli import options


@click.command()
@click.argument("vectors", type=options.PATH)
@click.argument("word")
@options.count
@options.encoding("a vector file")
def neighbours(vectors: Path, word: str, count: int, encoding: str) -> None:
    """List the words nearest to WORD, with their cosines."""
    from wordspace.spaces.vectors import load

    for other, cosine in load(vectors, encoding=encoding).neighbours(word, count):
        click.echo(f"{other}\t{cosine:.3f}")
