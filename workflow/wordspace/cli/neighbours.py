"""The nearest words of some words."""

import json
from collections.abc import Container, Iterable
from pathlib import Path

import click

from wordspace.cli import options


@click.command()
@click.argument("vectors", type=options.PATH)
@click.argument("words", nargs=-1, required=True, metavar="WORD...")
@options.count
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list, with an object for each neighbour.")
@options.encoding("a vector file")
def neighbours(vectors: Path, words: tuple[str, ...], count: int, as_json: bool, encoding: str) -> None:
    """List the words nearest to each WORD, with their cosines. With several, each line starts with its WORD."""
    from wordspace.spaces.loading import load

    space = load(vectors, encoding=encoding)
    rows = [(word, *near) for word, nearest in space.neighbours(words, count).items() for near in nearest]
    note_unseen(words, space)
    if as_json:
        click.echo(json.dumps([{"word": word, "neighbour": other, "cosine": cosine} for word, other, cosine in rows]))
        return
    for word, other, cosine in rows:
        click.echo((f"{word}\t" if len(words) > 1 else "") + f"{other}\t{cosine:.3f}")


def note_unseen(asked: Iterable[str], vocabulary: Container[str]) -> None:
    for word in dict.fromkeys(asked):
        if word not in vocabulary:
            click.echo(f"{word!r} is not in the vocabulary, so its vector comes from its spelling", err=True)
