"""From a store to a file that other programs read."""

import json
from pathlib import Path

import click

from wordspace.cli import options
from wordspace.errors import WordspaceError


@click.command()
@click.argument("source", type=options.PATH, metavar="CORPUS|VECTORS")
@options.output("FILE")
@click.option("--format", type=click.Choice(["text", "binary", "glove", "projector"]), help="For vectors only.")
@click.option("--json", "as_json", is_flag=True, help="Print what was written, as one JSON object.")
@options.encoding("a vector file that is read")
def export(source: Path, output: Path, format: str | None, as_json: bool, encoding: str) -> None:
    """Write a corpus as text, a paragraph on each line, or vectors in word2vec format or for TensorBoard.

    By default vectors are binary for FILE.bin, and else text. For TensorBoard's projector, FILE is a folder.
    """
    from wordspace.corpus.stored import Corpus
    from wordspace.spaces.loading import load
    from wordspace.storage.store import is_store, read_manifest

    if not is_store(source) or read_manifest(source)["kind"] == "vectors":
        (vectors := load(source, encoding=encoding)).export(output, format)
        written = {"words": len(vectors), "dim": vectors.dim}
    elif format in (None, "text"):
        (corpus := Corpus.load(source)).export(output)
        written = {"tokens": len(corpus.tokens)}
    else:
        raise WordspaceError(f"{source}: a corpus can be exported only as text")
    if as_json:
        click.echo(json.dumps({"output": str(output), **written}))
