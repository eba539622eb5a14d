"""The command that goes from raw text to scored vectors."""

from pathlib import Path
from typing import Any

import click

import wordspace
from wordspace.cli import options
from wordspace.cli.evaluate import NOT_SCORED, UNSEEN, score_lines

ENGLISH = [("analogies", "questions-words.txt"), ("similarity", "simlex999.txt"), ("similarity", "wordsim353.tsv")]


@click.command()
@click.argument("sources", nargs=-1, required=True, type=options.PATH, metavar="SOURCE...")
@options.output("VECTORS")
@click.option("--dim", type=int, default=300, show_default=True, help="Dimensions of each vector.")
@options.choice("--spelling", ["on", "off"], "Let a word's forms share what is learned, and place unseen words.")
@click.option("--pretrained", type=options.PATH, metavar="VECTORS", help="Vectors or a spaCy pipeline to add to.")
@options.reading_text(min_count=None, shown="2, and up to 5 if that leaves over 150,000 words")
@options.seed
@options.threads
def build(sources: tuple[Path, ...], output: Path, spelling: str, **settings: Any) -> None:
    """Turn raw text into the best recipe's vectors, and print a score card.

    A SOURCE is whatever `prepare` takes, or a corpus. The recipe is fixed: the English test sets of the score card,
    which ship with gensim, are read only after the vectors are stored. With --pretrained, the result has every
    word of both.
    """
    from wordspace.data.bundled import bundled_file

    vectors = wordspace.build(sources, output, spelling=spelling == "on", **settings)
    click.echo(f"{output}: {len(vectors.words):,} words x {vectors.dim:,} dimensions")
    for task, file in ENGLISH:
        try:
            lines = score_lines(wordspace.evaluate(vectors, threads=settings["threads"], **{task: bundled_file(file)}))
        except wordspace.WordspaceError:
            lines = [f"{NOT_SCORED}: too few of its words are in the vocabulary"]
        summary = [*lines[:3], *(line for line in lines[3:] if line.startswith(UNSEEN))]
        click.echo("\n  ".join([file, *(lines[:1] if NOT_SCORED in lines[0] else summary)]))
