"""From raw text to a stored corpus."""

from pathlib import Path
from typing import Any

import click

from wordspace.cli import options


@click.command()
@click.argument("sources", nargs=-1, required=True, type=options.PATH, metavar="SOURCE...")
@options.output("CORPUS")
@options.reading_text()
@click.option("--first-bytes", type=click.IntRange(1), help="Read only this many unpacked bytes.")
@click.option("--name", help="What tables call the corpus.")
@options.threads
def prepare(sources: tuple[Path, ...], output: Path, **settings: Any) -> None:
    """Turn text, web pages, XML, subtitles, e-mail, tables or a Wikipedia dump into a corpus.

    A SOURCE is a file or a folder: plain, gzip, bzip2, xz, zstd, zip or tar.
    """
    from wordspace.corpus.prepare import prepare
    from wordspace.corpus.summary import summary_lines

    corpus = prepare(sources, output, **settings)
    info = corpus.info
    click.echo(f"{output}: {info['words']:,} words, {info['types']:,} types, {info['vocabulary']:,} in the vocabulary")
    for line in summary_lines(corpus):
        click.echo(f"  {line}")
