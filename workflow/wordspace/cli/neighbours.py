"""The nearest words of some words."""

import json
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

import wordspace
from wordspace.cli import options
from wordspace.errors import WordspaceError


@click.command(cls=options.WithLists)
@click.argument("source", type=options.PATH, metavar="VECTORS|CORPUS")
@click.argument("words", nargs=-1, required=True, metavar="WORD...")
@options.word_list("--plus", "Add these to each WORD first.")
@options.word_list("--minus", "Subtract these.")
@options.count
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list, with an object for each neighbour.")
@click.option("--resamples", type=int, metavar="N", help="Train on N resamples of a corpus or of texts; 20 is usual.")
@click.option("--model", default="ppmi", show_default=True, help="What to train on each: a model of `wordspace train`.")
@options.reading_text()
@options.seed
@options.threads
def neighbours(source: Path, words: tuple[str, ...], count: int, as_json: bool, **settings: Any) -> None:
    """List the words nearest to each WORD, with their cosines. With several, each line starts with its WORD.

    With --resamples it takes a corpus, or texts as `prepare` does, and adds each cosine's 95% interval and how often
    the neighbour is in the top ten. The options after --resamples go with it, but --encoding is for vector files too.
    """
    terms = {name: settings.pop(name) for name in ("plus", "minus")}
    if settings["resamples"] is None:
        rows, line = _of_vectors(source, words, count, terms, settings), "{neighbour}\t{cosine:.3f}"
    elif any(terms.values()):
        raise WordspaceError("--plus and --minus are for vectors, and do not go with --resamples")
    else:
        rows = wordspace.resampled_neighbours(source, words, count=count, **settings)
        line = "{neighbour}\t{cosine:.3f}\t{low:.3f} to {high:.3f}\tin the top ten: {top_ten:.0%}"
    if as_json:
        click.echo(json.dumps(rows))
        return
    for row in rows:
        click.echo((f"{row['word']}\t" if len(words) > 1 else "") + line.format(**row))


def _of_vectors(
    source: Path, words: tuple[str, ...], count: int, terms: dict[str, Any], settings: dict[str, Any]
) -> list[dict[str, Any]]:
    from wordspace.storage.store import is_store, read_manifest

    origin = click.get_current_context().get_parameter_source
    if given := [name for name in settings if name != "encoding" and origin(name) != ParameterSource.DEFAULT]:
        raise WordspaceError(f"--{given[0].replace('_', '-')} goes with --resamples")
    if is_store(source) and read_manifest(source)["kind"] == "corpus":
        raise WordspaceError(f"{source}: expected vectors, found corpus; to train on it, add --resamples 20")
    space = wordspace.load(source, encoding=settings["encoding"])
    found = space.neighbours(words, count, **terms)
    space.note_unseen([*words, *terms["plus"], *terms["minus"]])
    return [{"word": word, "neighbour": other, "cosine": cosine} for word in found for other, cosine in found[word]]
