"""The command that goes from raw text to scored vectors."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import wordspace
from wordspace.cli import options
from wordspace.cli.evaluate import UNSEEN, score_lines
from wordspace.data.bundled import bundled_file

if TYPE_CHECKING:
    from wordspace.spaces.vectors import Vectors

ENGLISH = [("analogies", "questions-words.txt"), ("similarity", "simlex999.txt"), ("similarity", "wordsim353.tsv")]
COMMONEST_IN_ENGLISH = {"the", "of", "and", "to", "is"}
LEAST_COVERED = {True: 0.5, False: 0.95}  # by whether the text is English, since other languages quote English words
NEIGHBOURS = 6
NO_SCORES = "No scores: the English test sets do not fit these words. `wordspace evaluate` takes your own."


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
    """Turn raw text into the best recipe's vectors, and print some neighbours and scores.

    A SOURCE is whatever `prepare` takes, or a corpus. The recipe is fixed: the English test sets of the scores,
    which ship with gensim, are read only after the vectors are stored. With --pretrained, the result has every
    word of both.
    """
    from wordspace.corpus.summary import printable

    vectors = wordspace.build(sources, output, spelling=spelling == "on", **settings)
    click.echo(f"{output}: {len(vectors.words):,} words x {vectors.dim:,} dimensions")
    for word, near in vectors.neighbours(vectors.info["typical_words"], NEIGHBOURS).items():
        click.echo(f"  {printable(word)}: {' '.join(printable(other) for other, _ in near)}")
    is_english = len(COMMONEST_IN_ENGLISH.intersection(vectors.words[:50])) > len(COMMONEST_IN_ENGLISH) / 2
    cards = [_card(vectors, *test, LEAST_COVERED[is_english], settings["threads"]) for test in ENGLISH]
    click.echo("\n".join(filter(None, cards)) or NO_SCORES)


def _card(vectors: "Vectors", task: str, file: str, least_covered: float, threads: int | None) -> str | None:
    """Give the scores on one test set, unless they would mostly measure how few of its words there are."""
    try:
        scores = wordspace.evaluate(vectors, threads=threads, **{task: bundled_file(file)})
    except wordspace.WordspaceError:
        return None
    lines = score_lines(scores)
    summary = [file, *lines[:3], *(line for line in lines[3:] if line.startswith(UNSEEN))]
    return "\n  ".join(summary) if scores[task]["coverage"] >= least_covered else None
