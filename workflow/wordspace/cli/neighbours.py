"""A word's nearest words."""

from collections.abc import Container, Iterable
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
    from wordspace.spaces.loading import load

    space = load(vectors, encoding=encoding)
    print_nearest(space.neighbours(word, count), [word], space)


def print_nearest(nearest: list[tuple[str, float]], asked: Iterable[str], vocabulary: Container[str]) -> None:
    for word in dict.fromkeys(asked):
        if word not in vocabulary:
            click.echo(f"{word!r} is not in the vocabulary, so its vector comes from its spelling", err=True)
    for other, cosine in nearest:
        click.echo(f"{other}\t{cosine:.3f}")
