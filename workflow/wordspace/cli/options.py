"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path

import click

PATH = click.Path(path_type=Path, readable=False)
count = click.option("-n", "--count", type=click.IntRange(1), default=10, show_default=True, help="How many to list.")
seed = click.option("--seed", type=int, default=1, show_default=True, help="Seed of all random choices.")
threads = click.option("--threads", type=int, help="By default, one for each core.")


def output(metavar: str) -> Callable:
    return click.option("-o", "--output", type=PATH, required=True, metavar=metavar, help="Where to write the result.")


def encoding(of: str) -> Callable:
    return click.option("--encoding", default="utf-8", show_default=True, help=f"Encoding of {of}.")


def reading_text(command: Callable, min_count: int | None = 5, shown: bool | str = True) -> Callable:
    formats = click.Choice(
        ["text", "lines", "html", "markdown", "jsonl", "csv", "parquet", "wikipedia", "wikiextractor"]
    )
    for option in reversed(
        [
            click.option("--format", type=formats, help="By default, read off each file."),
            click.option("--text-field", multiple=True, metavar="NAME", help="A record's field of text; repeatable."),
            click.option(
                "--tokenizer",
                type=click.Choice(["unicode", "whitespace", "az"]),
                help="By default unicode. whitespace is for tokenised text, and az is the papers' filter.",
            ),
            click.option("--keep-case", is_flag=True, help="Do not put words in lower case."),
            click.option("--phrases", is_flag=True, help="Join common pairs of words, as in new_york."),
            click.option("--phrase-threshold", default=10.0, show_default=True, help="Higher gives fewer --phrases."),
            encoding("the files"),
            click.option("--exclude", multiple=True, metavar="GLOB", help="Files or folders to leave out; repeatable."),
            click.option(
                "--min-count",
                type=click.IntRange(1),
                default=min_count,
                show_default=shown,
                help="Rarer words get no vector.",
            ),
        ]
    ):
        command = option(command)
    return command
