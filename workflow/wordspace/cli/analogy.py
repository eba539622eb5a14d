"""The words that complete an analogy."""

from pathlib import Path

import click

from wordspace.cli import options


@click.command()
@click.argument("vectors", type=options.PATH)
@click.argument("words", nargs=3, metavar="A B C")
@options.count
@options.encoding("a vector file")
def analogy(vectors: Path, words: tuple[str, str, str], count: int, encoding: str) -> None:
    """A is to B as C is to what? List the best answers, with their cosines to B - A + C."""
    from wordspace.spaces.loading import load

    space = load(vectors, encoding=encoding)
    answers = space.analogy(*words, count)
    space.note_unseen(words)
    for answer, cosine in answers:
        click.echo(f"{answer}\t{cosine:.3f}")
