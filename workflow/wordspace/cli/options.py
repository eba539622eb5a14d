"""Options that several commands share."""

from collections.abc import Callable
from functools import reduce
from pathlib import Path
from typing import Any

import click

from wordspace.corpus.formats import FORMATS

PATH = click.Path(path_type=Path, readable=False)
LIST = "WORD..."
POSITIVE = click.IntRange(1)
TOKENIZERS_HELP = "By default unicode. whitespace is for tokenised text, and az is the papers' filter."
count = click.option("-n", "--count", type=POSITIVE, default=10, show_default=True, help="How many to list.")
seed = click.option("--seed", type=int, default=1, show_default=True, help="Seed of all random choices.")
threads = click.option("--threads", type=int, help="By default, one for each core.")
configfile = click.option(
    "--configfile", type=PATH, multiple=True, metavar="FILE", help="The config of your own study."
)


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


reading_files = together(
    click.option("--format", type=click.Choice(FORMATS), help="By default, read off each file."),
    click.option("--text-field", multiple=True, metavar="NAME", help="A record's field of text; repeatable."),
    encoding("the files"),
    click.option("--exclude", multiple=True, metavar="GLOB", help="Files or folders to leave out; repeatable."),
)


def reading_text(min_count: int | None = 5, shown: bool | str = True) -> Callable:
    """Make the options of `prepare`. `shown` can describe the default of --min-count."""
    return together(
        reading_files,
        click.option("--tokenizer", type=click.Choice(["unicode", "whitespace", "az"]), help=TOKENIZERS_HELP),
        click.option("--keep-case", is_flag=True, help="Do not put words in lower case."),
        click.option("--phrases", is_flag=True, help="Join common pairs of words, as in new_york."),
        click.option("--phrase-threshold", default=10.0, show_default=True, help="Higher gives fewer --phrases."),
        click.option(
            "--min-count", type=POSITIVE, default=min_count, show_default=shown, help="Rarer words get no vector."
        ),
    )


def word_list(name: str, help: str, required: bool = False) -> Callable:
    return click.option(name, multiple=True, required=required, metavar=LIST, help=help)


def grouping(default_unit: str) -> Callable:
    return together(
        click.option("--by", metavar="COLUMN", help="The column of the documents' groups."),
        click.option("--unit", metavar="COLUMN", help=f"What is independent, such as a speaker. {default_unit}"),
        click.option("--step", type=POSITIVE, help="Join the numbers or years of --by into periods of this length."),
        word_list("--groups", "Only these values of --by."),
    )


class WithLists(click.Command):
    """A list option takes every value up to the next option, as in `--words war army`. Click's take one each."""

    def parse_args(self, context: click.Context, arguments: list[str]) -> list[str]:
        lists, spelled, current = {own.opts[0] for own in self.params if own.metavar == LIST}, list[str](), ""
        for argument in arguments:
            if argument.startswith("-") and spelled[-1:] != [current]:
                current = argument if argument in lists else ""
            elif current and spelled[-1] != current:
                spelled.append(current)
            spelled.append(argument)
        return super().parse_args(context, spelled)


def with_interval(mean: dict[str, Any]) -> str:
    interval = "" if mean["low"] is None else f" ({mean['low']:.3f} to {mean['high']:.3f})"
    return "none" if mean["mean"] is None else f"{mean['mean']:.3f}{interval}"
