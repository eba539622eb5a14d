"""Commands that turn files into files: prepare, train, combine and export."""

from pathlib import Path
from typing import Any

import click

import wordspace
from wordspace.cli import options
from wordspace.settings import MODELS


@click.command()
@click.argument("sources", nargs=-1, required=True, type=options.PATH, metavar="SOURCE...")
@options.output("CORPUS")
@options.reading_text
@click.option("--first-bytes", type=click.IntRange(1), help="Read only this many unpacked bytes.")
@click.option("--name", help="What tables call the corpus.")
def prepare(sources: tuple[Path, ...], output: Path, **settings: Any) -> None:
    """Turn Wikipedia XML, WikiExtractor output or plain text into a corpus.

    A SOURCE is a file or a folder: plain, gzip, bzip2, xz, zip or tar.
    """
    info = wordspace.prepare(sources, output, **settings).info
    click.echo(f"{output}: {info['words']:,} words, {info['types']:,} types, {info['vocabulary']:,} in the vocabulary")


@click.group()
def train() -> None:
    """Train vectors on a corpus."""


def _add_trainer(model: str) -> None:
    @train.command(model, help=MODELS[model].__doc__)
    @click.argument("corpus", type=options.PATH)
    @options.output("VECTORS")
    @options.threads
    def command(corpus: Path, output: Path, **settings: Any) -> None:
        vectors = wordspace.train(model, corpus, output, **settings)
        click.echo(
            f"{output}: {len(vectors.words):,} words x {vectors.dim:,} dimensions in {vectors.info['seconds']:.1f} s"
        )

    command.params += options.from_settings(MODELS[model])


for _model in MODELS:
    _add_trainer(_model)


class _WeightsCommand(click.Command):
    """Lets `--weights` take any number of values, which click has no setting for."""

    def parse_args(self, context: click.Context, args: list[str]) -> list[str]:
        from wordspace.data.rows import is_number

        repeated: list[str] = []
        for argument in args:
            if repeated[-2:-1] == ["--weights"] and is_number(argument):
                repeated.append("--weights")
            repeated.append(argument)
        return super().parse_args(context, repeated)


@click.command(cls=_WeightsCommand)
@click.argument("spaces", nargs=-1, required=True, type=options.PATH, metavar="VECTORS...")
@options.output("VECTORS")
@click.option("--method", type=click.Choice(["concat", "add"]), default="concat", show_default=True)
@click.option("--weights", type=float, multiple=True, metavar="W...", help="The length of each part; equal by default.")
@options.encoding("vector files")
def combine(spaces: tuple[Path, ...], output: Path, method: str, weights: tuple[float, ...], encoding: str) -> None:
    """Concatenate or add spaces, word by word."""
    vectors = wordspace.combine(spaces, output, method=method, weights=weights or None, encoding=encoding)
    sizes = " and ".join(f"{part['words']:,}" for part in vectors.info["parts"])
    click.echo(f"{output}: kept {len(vectors.words):,} words of {sizes}; {vectors.dim:,} dimensions")


@click.command()
@click.argument("source", type=options.PATH, metavar="CORPUS|VECTORS")
@options.output("FILE")
@click.option(
    "--format", type=click.Choice(["text", "binary", "glove"]), help="For vectors; binary for FILE.bin, else text."
)
@options.encoding("a vector file that is read")
def export(source: Path, output: Path, format: str | None, encoding: str) -> None:
    """Write a corpus as text, a paragraph on each line, or vectors in word2vec format."""
    from wordspace.store import read_manifest

    if source.is_file() or read_manifest(source)["kind"] == "vectors":
        wordspace.load(source, encoding=encoding).export(output, format)
    elif format in (None, "text"):
        wordspace.Corpus.load(source).export(output)
    else:
        raise wordspace.WordspaceError(f"{source}: a corpus can be exported only as text")
