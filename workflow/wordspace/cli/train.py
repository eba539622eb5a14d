"""From a corpus to vectors, with a subcommand for each model."""

from pathlib import Path
from typing import Any, Literal, get_args, get_origin

import click
from click.core import ParameterSource

from wordspace.cli import options
from wordspace.models.common.registry import model_module, model_names


class _Models(click.Group):
    """This group imports a model only when it is asked for."""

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

        source = click.get_current_context().get_parameter_source
        given = {name: value for name, value in settings.items() if source(name) != ParameterSource.DEFAULT}
        vectors = train(model, corpus, output, **given)
        click.echo(f"{output}: {len(vectors):,} words x {vectors.dim:,} dimensions in {vectors.info['seconds']:.1f} s")

    for name, field in declared.model_fields.items():
        kind = field.annotation
        kind = click.Choice(get_args(kind)) if get_origin(kind) is Literal else kind if kind in (int, str) else float
        shown = f"{field.default}, and more for a small corpus" if name in declared.defaults_for(1, {}) else True
        texts = {"show_default": shown, "metavar": field.title, "help": field.description}
        click.option("--" + name.replace("_", "-"), type=kind, default=field.default, **texts)(command)
    return command
