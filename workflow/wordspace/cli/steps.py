"""The workflow's own steps. They are internal: the rules are their only callers, and pass a JSON object."""

import json
from importlib import import_module
from pathlib import Path

import click

from wordspace.cli import options

STEPS = ("download", "adopt", "blend", "search", "simlex", "theta", "sentiment", "gather", "publish")


@click.command(hidden=True)
@click.argument("name", type=click.Choice(STEPS))
@click.argument("arguments")
@options.output("PATH")
@options.threads
def step(name: str, arguments: str, output: Path, threads: int | None) -> None:
    keywords = {} if threads is None else {"threads": threads}
    import_module(f"wordspace.steps.{name}").run(output, **json.loads(arguments), **keywords)
