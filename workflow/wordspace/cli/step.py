"""The workflow's own steps. They are internal: the rules are their only callers."""

import json
from importlib import import_module
from pathlib import Path
from typing import IO

import click

from wordspace.cli import options


@click.command(hidden=True)
@click.argument("module")
@click.argument("arguments", type=click.File(encoding="utf-8"), default="-")
@options.output("PATH")
@options.threads
def step(module: str, arguments: IO[str], output: Path, threads: int | None) -> None:
    """Call `run` in MODULE. ARGUMENTS is a JSON object, typed by its signature."""
    from pydantic import validate_call

    keywords = {} if threads is None else {"threads": threads}
    validate_call(import_module(module).run)(output, **json.load(arguments), **keywords)
