"""Whether two spaces' scores differ by more than noise."""

import json
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

import click

from wordspace.cli import options
from wordspace.cli.evaluate import evaluation_options, load_scored, with_default_files

HEADER = f"{'items':>7}{'A':>8}{'B':>8}{'A - B':>8}   95% interval"
MEANING = """\
An interval covers the choice of test words, for these two sets of vectors. It does not cover training: two seeds of
one model can differ beyond it. Each stands alone, so one line in 20 can be beyond noise by chance."""


@click.command()
@click.argument("a", type=options.PATH)
@click.argument("b", type=options.PATH)
@evaluation_options
def compare(a: Path, b: Path, as_json: bool, vectors_encoding: str, **settings: Any) -> None:
    """Score the vectors A and B on the same items, and say which differences are beyond noise.

    Repeat an option to score several files. With no file, it uses the English ones that `evaluate` uses.
    """
    from wordspace.analysis.comparison import compare

    first, second = load_scored(a, vectors_encoding), load_scored(b, vectors_encoding)
    scores = compare(first, second, **with_default_files(settings))
    click.echo(json.dumps(scores) if as_json else "\n".join([f"A: {a}", f"B: {b}", *_lines(scores), "", MEANING]))


def _lines(scores: list[dict[str, Any]]) -> Iterator[str]:
    width = max(len(_name(score)) for score in scores)
    for file, group in groupby(scores, itemgetter("file")):
        own = list(group)
        yield f"\n{file}: A covers {own[0]['coverage_a']:.3f} of it, and B {own[0]['coverage_b']:.3f}"
        yield f"  {'':<{width}}{HEADER}"
        for score in own:
            numbers = "{items:>7,}{a:>8.3f}{b:>8.3f}{difference:>+z8.3f}   {low:+.3f} to {high:+.3f}".format(**score)
            better = "A" if score["difference"] > 0 else "B"
            verdict = f"{better} is better, beyond noise" if score["beyond_noise"] else "within noise"
            yield f"  {_name(score):<{width}}{numbers}   {verdict}"


def _name(score: dict[str, Any]) -> str:
    if score["section"] is not None:
        return f"  {score['section']}"
    return {"accuracy_covered": "covered by both"}.get(score["score"], score["score"])
