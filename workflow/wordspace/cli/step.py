"""The workflow's own steps. They are internal: the rules are their only callers."""

import json
from pathlib import Path
from typing import IO, Any

import click

from wordspace.cli import options


@click.command(hidden=True)
@click.argument("function")
@click.argument("spaces", nargs=-1)
@click.option("--corpus")
@click.option("--data")
@click.option("--arguments", type=click.File(encoding="utf-8"), default="-")
@options.output("PATH")
@options.threads
def step(function: str, arguments: IO[str], output: Path, threads: int | None, **inputs: Any) -> None:
    """Call FUNCTION with the inputs that are given and a JSON object of arguments, all typed by its signature.

    A function that takes no `output` returns its result, which is written as JSON.
    """
    from wordspace.reproduction.products.calling import call
    from wordspace.storage.outputs import replacing_file

    given = {name: value for name, value in inputs.items() if value} | json.load(arguments)
    if (result := call(function, given, output=output, threads=threads)) is not None:
        with replacing_file(output) as new:
            new.write_text(json.dumps(result), encoding="utf-8")
