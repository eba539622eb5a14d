"""The command group, and the one place where a fault in the input becomes a line on standard error."""

from typing import Any

import click

from wordspace import __version__
from wordspace.cli import build, inspect, make, steps, workflow
from wordspace.errors import WordspaceError


class _Group(click.Group):
    def list_commands(self, context: click.Context) -> list[str]:
        return list(self.commands)  # in the order of use

    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except WordspaceError as error:
            raise click.ClickException(str(error)) from error
        except MemoryError as error:
            raise click.ClickException(f"out of memory: {error}") from error
        except OSError as error:
            if error.filename is None:
                raise
            raise click.ClickException(f"{error.filename}: {error.strerror}") from error


COMMANDS = [
    build.build,
    make.prepare,
    make.train,
    make.combine,
    inspect.evaluate,
    inspect.neighbours,
    inspect.profile,
    make.export,
    workflow.run,
    workflow.report,
    steps.step,
]


@click.group(
    cls=_Group, commands=COMMANDS, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120}
)
@click.version_option(__version__)
def main() -> None:
    """Train, combine and evaluate word vectors."""
