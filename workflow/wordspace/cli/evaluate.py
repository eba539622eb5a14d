"""Scores on analogies and word similarity."""

import json
from pathlib import Path
from typing import Any

import click

from wordspace.cli import options
from wordspace.errors import WordspaceError


@click.command()
@click.argument("vectors", type=options.PATH)
@click.option("--analogies", type=options.PATH, metavar="FILE", help="Questions, four words on a line.")
@click.option("--similarity", type=options.PATH, metavar="FILE", help="Two words and a score on a line.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.option("--details", type=options.PATH, metavar="FILE", hidden=True, help="Also write each question's outcome.")
@options.encoding("the evaluation files")
@click.option("--vectors-encoding", default="utf-8", show_default=True, help="Encoding of a vector file.")
@options.threads
def evaluate(
    vectors: Path,
    analogies: Path | None,
    similarity: Path | None,
    as_json: bool,
    details: Path | None,
    encoding: str,
    vectors_encoding: str,
    threads: int | None,
) -> None:
    """Score vectors on analogies and word similarity.

    With no file, it uses the English analogies of Mikolov et al. and SimLex-999, which ship with gensim.
    """
    from wordspace.data.bundled import bundled_file
    from wordspace.spaces.vectors import load
    from wordspace.storage.outputs import replacing_file
    from wordspace.tasks.evaluate import evaluate_in_detail

    if not (analogies or similarity):
        analogies, similarity = bundled_file("questions-words.txt"), bundled_file("simlex999.txt")
    try:
        space = load(vectors, encoding=vectors_encoding)
    except WordspaceError as error:
        raise WordspaceError(str(error).replace("--encoding", "--vectors-encoding")) from None
    scores, more = evaluate_in_detail(space, analogies, similarity, encoding, threads)
    if details:
        with replacing_file(details, filter(None, [vectors, analogies, similarity])) as new:
            new.write_text(json.dumps({**scores, **more}), encoding="utf-8")
    click.echo(json.dumps(scores) if as_json else "\n".join(score_lines(scores)))


def score_lines(scores: dict[str, Any]) -> list[str]:
    lines = []
    if found := scores.get("analogies"):
        lines.append(
            f"analogies   {found['overall']:.3f} of {found['questions']:,} questions; "
            f"coverage {found['coverage']:.3f}; {found['accuracy_covered']:.3f} of those covered"
        )
        parts = {"semantic": found["semantic"], "syntactic": found["syntactic"], **found["sections"]}
        lines += [f"  {name:<30}{share:.3f}" for name, share in parts.items() if share is not None and len(parts) > 3]
    if found := scores.get("similarity"):
        lines.append(
            f"similarity  {found['spearman']:.3f} (Spearman) on {round(found['coverage'] * found['pairs']):,} "
            f"of {found['pairs']:,} pairs; coverage {found['coverage']:.3f}"
        )
    return lines
