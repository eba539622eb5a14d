"""From a corpus to vectors, with a subcommand for each model."""

from pathlib import Path
from typing import Any

import click

from wordspace.cli import options
from wordspace.models.common.registry import model_module, model_names


class _Models(click.Group):
    """Imports a model only when it is asked for."""

    def list_commands(self, context: click.Context) -> list[str]:
        return model_names()

    def get_command(self, context: click.Context, name: str) -> click.Command | None:
        return _trainer(name) if name in model_names() else None


@click.group(cls=_Models)
def train() -> None:
    """Train vectors on a corpus."""


def _trainer(model: str) -> click.Command:
    declared = model_module(model).SETTINGS

    @click.command(model, help=declared.__doc__)
    @click.argument("corpus", type=options.PATH)
    @options.output("VECTORS")
    @options.threads
    def command(corpus: Path, output: Path, **settings: Any) -> None:
        from wordspace.spaces.training import train

        vectors = train(model, corpus, output, **settings)
        click.echo(
            f"{output}: {len(vectors.words):,} words x {vectors.dim:,} dimensions in {vectors.info['seconds']:.1f} s"
        )

    command.params += options.from_settings(declared)
    return command
