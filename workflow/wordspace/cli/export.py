"""From a store to a file that other programs read."""

from pathlib import Path

import click

from wordspace.cli import options
from wordspace.errors import WordspaceError


@click.command()
@click.argument("source", type=options.PATH, metavar="CORPUS|VECTORS")
@options.output("FILE")
@click.option(
    "--format", type=click.Choice(["text", "binary", "glove"]), help="For vectors; binary for FILE.bin, else text."
)
@options.encoding("a vector file that is read")
def export(source: Path, output: Path, format: str | None, encoding: str) -> None:
    """Write a corpus as text, a paragraph on each line, or vectors in word2vec format."""
    from wordspace.corpus.stored import Corpus
    from wordspace.spaces.loading import load
    from wordspace.storage.store import read_manifest

    if source.is_file() or read_manifest(source)["kind"] == "vectors":
        load(source, encoding=encoding).export(output, format)
    elif format in (None, "text"):
        Corpus.load(source).export(output)
    else:
        raise WordspaceError(f"{source}: a corpus can be exported only as text")
