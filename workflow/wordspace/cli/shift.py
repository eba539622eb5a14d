"""The words whose use differs most between two corpora."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from wordspace.cli import options

SHOWN = 20


@click.command()
@click.argument("a", type=options.PATH)
@click.argument("b", type=options.PATH)
@click.option("-n", "--count", type=click.IntRange(1), help=f"How many to list. By default {SHOWN}, or all in JSON.")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list, with an object for each word.")
@options.reading_text()
@options.seed
@options.threads
def shift(a: Path, b: Path, count: int | None, as_json: bool, **settings: Any) -> None:
    """Rank the words whose use differs most between A and B, and say which differ beyond noise.

    Each is a corpus, or a file, folder or archive that `prepare` takes. A word needs --min-count uses on each side.
    """
    from wordspace.analysis.shifts import shift

    words = shift(a, b, **settings)
    if as_json:
        click.echo(json.dumps(words[:count]))
        return
    marked = sum(word["beyond_noise"] for word in words)
    summary = f"{marked:,} of {len(words):,} words are beyond noise. Chance alone marks up to 1 in 100."
    click.echo("\n".join([f"A: {a}", f"B: {b}", "", *_lines(words[: count or SHOWN]), "", summary]))


def _lines(words: list[dict[str, Any]]) -> Iterator[str]:
    for word in words:
        yield f"{word['word']}  {word['shift']:+.3f}, {'beyond' if word['beyond_noise'] else 'within'} noise"
        for side in "ab":
            yield f"  {side.upper()} {word[f'count_{side}']:>9,} uses, like: {' '.join(word[f'neighbours_{side}'])}"
