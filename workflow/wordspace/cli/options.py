"""Options that several commands share."""

from collections.abc import Callable
from functools import reduce
from pathlib import Path

import click

from wordspace.corpus.formats import FORMATS

PATH = click.Path(path_type=Path, readable=False)
POSITIVE = click.IntRange(1)
TOKENIZERS_HELP = "By default unicode. whitespace is for tokenised text, and az is the papers' filter."
count = click.option("-n", "--count", type=POSITIVE, default=10, show_default=True, help="How many to list.")
seed = click.option("--seed", type=int, default=1, show_default=True, help="Seed of all random choices.")
threads = click.option("--threads", type=int, help="By default, one for each core.")


def output(metavar: str) -> Callable:
    return click.option("-o", "--output", type=PATH, required=True, metavar=metavar, help="Where to write the result.")


def encoding(of: str) -> Callable:
    return click.option("--encoding", default="utf-8", show_default=True, help=f"Encoding of {of}.")


def choice(name: str, values: list[str], help: str | None = None) -> Callable:
    """Make an option whose default is the first of its values."""
    return click.option(name, type=click.Choice(values), default=values[0], show_default=True, help=help)


def together(*options: Callable) -> Callable:
    """Make one decorator of several options, which the help lists in this order."""
    return lambda command: reduce(lambda decorated, option: option(decorated), reversed(options), command)


def reading_text(min_count: int | None = 5, shown: bool | str = True) -> Callable:
    """Make the options of `prepare`. `shown` can describe the default of --min-count."""
    return together(
        click.option("--format", type=click.Choice(FORMATS), help="By default, read off each file."),
        click.option("--text-field", multiple=True, metavar="NAME", help="A record's field of text; repeatable."),
        click.option("--tokenizer", type=click.Choice(["unicode", "whitespace", "az"]), help=TOKENIZERS_HELP),
        click.option("--keep-case", is_flag=True, help="Do not put words in lower case."),
        click.option("--phrases", is_flag=True, help="Join common pairs of words, as in new_york."),
        click.option("--phrase-threshold", default=10.0, show_default=True, help="Higher gives fewer --phrases."),
        encoding("the files"),
        click.option("--exclude", multiple=True, metavar="GLOB", help="Files or folders to leave out; repeatable."),
        click.option(
            "--min-count", type=POSITIVE, default=min_count, show_default=shown, help="Rarer words get no vector."
        ),
    )
