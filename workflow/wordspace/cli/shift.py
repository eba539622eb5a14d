"""The words whose use differs most between two corpora, or between the groups of one."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

import wordspace
from wordspace.cli import options

SHOWN = 20


@click.command(cls=options.WithLists)
@click.argument("a", type=options.PATH)
@click.argument("b", type=options.PATH, required=False)
@options.grouping("By default a document. `passage` cuts the text into long stretches instead.")
@options.word_list("--words", "Test only these, and show their uses and their course.")
@click.option("--figure", type=options.PATH, help="Draw the course of each of --words (.png, .pdf or .svg).")
@click.option("-n", "--count", type=click.IntRange(1), help=f"How many to list. By default {SHOWN}, or all in JSON.")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list, with an object for each word.")
@options.reading_text()
@options.seed
@options.threads
def shift(a: Path, b: Path | None, count: int | None, as_json: bool, **settings: Any) -> None:
    """Rank the words whose use differs most between A and B, or between the groups of A that --by names.

    Each is a corpus, or a file, folder or archive that `prepare` takes. A word needs --min-count uses in two groups.
    """
    words = wordspace.shift(a, b, **settings)
    if as_json:
        click.echo(json.dumps(words[:count]))
        return
    marked = sum(word["beyond_noise"] for word in words)
    summary = f"{marked:,} of {len(words):,} words are beyond noise, at a false discovery rate of 5%."
    summary = "No word is tested: there are too few units." if words[0]["p"] is None else summary
    units = f"The unit is the {words[0]['unit']}, and there are {words[0]['units']:,}."
    shown = words[: count or len(settings["words"]) or SHOWN]
    sides = [f"A: {a}", f"B: {b}", ""] if b else []
    click.echo("\n".join([*sides, *(line for word in shown for line in _lines(word)), "", f"{summary} {units}"]))


def _lines(word: dict[str, Any]) -> Iterator[str]:
    verdict = "not tested" if word["p"] is None else f"{'beyond' if word['beyond_noise'] else 'within'} noise"
    yield f"{word['word']}  {word['shift']:+.3f}, {verdict}" + (f", p = {word['p']:.2g}" if word["p"] else "")
    width = max(len(word["group_a"]), len(word["group_b"]))
    for side in "ab":
        like = " ".join(word[f"neighbours_{side}"])
        yield f"  {word[f'group_{side}']:<{width}} {word[f'count_{side}']:>9,} uses, like: {like}"
        yield from (f"      {use}" for use in word.get(f"uses_{side}", []))
    if len(word.get("course", [])) > 2:
        yield f"  Its course, from -1 as in {word['group_a']} to 1 as in {word['group_b']}:"
        yield from (
            f"    {own['group']}\t{options.with_interval(own)}\t{own['count']:,} uses" for own in word["course"]
        )
