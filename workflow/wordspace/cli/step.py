"""The workflow's own steps. They are internal: the rules are their only callers."""

import json
import sys
from pathlib import Path

import click

from wordspace.cli import options


@click.command(hidden=True)
@click.argument("function")
@options.output("PATH")
@options.threads
def step(function: str, output: Path, threads: int | None) -> None:
    """Call FUNCTION with the JSON object of arguments on standard input. Any result is written as JSON."""
    from wordspace.reproduction.products.calling import call
    from wordspace.storage.outputs import replacing_file

    if (result := call(function, json.load(sys.stdin), output=output, threads=threads)) is not None:
        with replacing_file(output) as new:
            new.write_text(json.dumps(result), encoding="utf-8")
