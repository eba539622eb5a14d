"""Scores on analogies and word similarity."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from wordspace.cli import options
from wordspace.data.bundled import bundled_file
from wordspace.errors import WordspaceError

if TYPE_CHECKING:
    from wordspace.spaces.vectors import Vectors

UNSEEN = "  unseen words"
FEW = 20  # so few questions or pairs say nothing about a file that has many more
FILES: dict[str, Any] = {"type": options.PATH, "multiple": True, "metavar": "FILE"}
evaluation_options = options.together(
    click.option("--analogies", **FILES, help="Questions, four words on a line."),
    click.option("--similarity", **FILES, help="Two words and a score on a line."),
    click.option("--json", "as_json", is_flag=True, help="Print the scores as JSON."),
    options.encoding("the evaluation files"),
    click.option("--vectors-encoding", default="utf-8", show_default=True, help="Encoding of a vector file."),
    options.threads,
)


def with_default_files(settings: dict[str, Any]) -> dict[str, Any]:
    """Add gensim's English analogies and SimLex-999 to options that name no file."""
    if settings["analogies"] or settings["similarity"]:
        return settings
    return settings | {"analogies": bundled_file("questions-words.txt"), "similarity": bundled_file("simlex999.txt")}


def load_scored(vectors: Path, encoding: str) -> "Vectors":
    from wordspace.spaces.loading import load

    try:
        return load(vectors, encoding=encoding)
    except WordspaceError as error:
        raise WordspaceError(str(error).replace("--encoding", "--vectors-encoding")) from None


@click.command()
@click.argument("vectors", type=options.PATH)
@evaluation_options
def evaluate(vectors: Path, as_json: bool, vectors_encoding: str, **settings: Any) -> None:
    """Score vectors on analogies and word similarity.

    Repeat an option to score several files.
    With no file, it uses the English analogies of Mikolov et al. and SimLex-999, which ship with gensim.
    """
    from wordspace.tasks.evaluate import evaluate

    scores = evaluate(load_scored(vectors, vectors_encoding), **with_default_files(settings))
    click.echo(json.dumps(scores) if as_json else "\n".join(score_lines(scores)))


def score_lines(scores: dict[str, Any]) -> list[str]:
    if "files" in scores:
        return [line for file in scores["files"] for line in (file["file"], *(f"  {own}" for own in score_lines(file)))]
    lines, unseen = [], scores.get("unseen", {})
    if found := scores.get("analogies"):
        lines += _unscored("analogies", found["coverage"], found["questions"], "questions") or _analogy_lines(found)
        lines += _unseen_lines(unseen.get("analogies"), found["questions"], "questions", "accuracy")
    if found := scores.get("similarity"):
        lines += _unscored("similarity", found["coverage"], found["pairs"], "pairs", found["spearman"] is None) or [
            f"similarity  {found['spearman']:.3f} (Spearman) on {round(found['coverage'] * found['pairs']):,} "
            f"of {found['pairs']:,} pairs; coverage {found['coverage']:.3f}"
        ]
        lines += _unseen_lines(unseen.get("similarity"), found["pairs"], "pairs", "spearman")
    return lines


def _unseen_lines(found: dict[str, Any] | None, total: int, items: str, score: str) -> list[str]:
    if not found or _unscored("", found["coverage"], total, items):
        return []
    if not found[items]:
        return [f"{UNSEEN}: in none of the {items}"]
    own, whole = ("no score" if found[key] is None else f"{found[key]:.3f}" for key in (score, f"{score}_all"))
    return [f"{UNSEEN}, by their n-grams: {own} on the {found[items]:,} {items} that hold one; {whole} on all"]


def _unscored(task: str, coverage: float, total: int, items: str, undefined: bool = False) -> list[str]:
    covered = round(coverage * total)
    # The correlation of two pairs is always 1 or -1.
    if undefined or (covered < FEW and 4 * covered < total) or (items == "pairs" and covered < 3):
        return [f"{task:<12}not scored: the vocabulary covers only {covered} of {total:,} {items}"]
    return []


def _analogy_lines(found: dict[str, Any]) -> list[str]:
    parts = {"semantic": found["semantic"], "syntactic": found["syntactic"], **found["sections"]}
    return [
        f"analogies   {found['overall']:.3f} of {found['questions']:,} questions; "
        f"coverage {found['coverage']:.3f}; {found['accuracy_covered']:.3f} of those covered",
        *(f"  {name:<30}{share:.3f}" for name, share in parts.items() if share is not None and len(parts) > 3),
    ]
