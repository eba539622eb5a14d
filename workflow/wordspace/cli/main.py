"""The command group, and the one place where a fault in the input becomes a line on standard error."""

import atexit
import gc
import json
import os
import sys
from contextlib import AbstractContextManager, nullcontext
from importlib import import_module
from typing import Any

import click

from wordspace import __version__
from wordspace.errors import WordspaceError

# In the order of use. Each is the function of that name, in the module of that name.
COMMANDS = [
    "build",
    "prepare",
    "train",
    "combine",
    "evaluate",
    "compare",
    "neighbours",
    "analogy",
    "map",
    "shift",
    "score",
    "profile",
    "export",
    "run",
    "verify",
    "status",
    "report",
    "vectors",
    "step",
    "schema",
]
# Python has no exception class for these.
OUT_OF_MEMORY = ("can't start new thread", "can't allocate lock", "failed to map segment", "Cannot allocate memory")


class _Group(click.Group):
    def list_commands(self, context: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, context: click.Context, name: str) -> click.Command | None:
        return getattr(import_module(f"wordspace.cli.{name}"), name) if name in COMMANDS else None

    def invoke(self, context: click.Context) -> Any:
        # Most of a short command's time goes to imports. Collecting garbage among them, and at the exit, finds none.
        gc.set_threshold(200_000)
        atexit.register(gc.freeze)
        for stream in (sys.stdout, sys.stderr) if os.name == "nt" else ():  # a pipe would get a code page
            stream.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
        try:
            with _as_job(*job) if (job := context.params["job"]) else nullcontext():
                return super().invoke(context)
        except WordspaceError as error:
            raise click.ClickException(str(error)) from error
        except MemoryError as error:
            raise click.ClickException(f"out of memory: {error}") from error
        except (OSError, RuntimeError, ImportError) as error:
            if cause := next((cause for cause in OUT_OF_MEMORY if cause in str(error)), None):
                raise click.ClickException(f"out of memory ({cause}): allow more, or use fewer --threads") from error
            if not isinstance(error, OSError) or error.filename is None:
                raise
            raise click.ClickException(f"{error.filename}: {error.strerror}") from error


def _as_job(basis: str, declared_mb: int) -> AbstractContextManager:
    """Under a rule, tie the command to its run and record what it does."""
    from wordspace.reproduction.jobs.locking import join_run
    from wordspace.reproduction.jobs.record import recording

    join_run()
    return recording(json.loads(basis), declared_mb)


@click.group(cls=_Group, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120})
@click.version_option(__version__)
@click.option("--job", type=(str, int), hidden=True, help="For rules: the basis, and the declared memory in MB.")
def main(job: object) -> None:
    """Train, combine and evaluate word vectors."""
