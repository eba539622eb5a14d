"""From several spaces to one."""

import json
from pathlib import Path
from typing import Any

import click

from wordspace.cli import options


class _WeightsCommand(click.Command):
    """Lets `--weights` take any number of values, which click has no setting for."""

    def parse_args(self, context: click.Context, args: list[str]) -> list[str]:
        from wordspace.data.cells import is_number

        repeated: list[str] = []
        for argument in args:
            if repeated[-2:-1] == ["--weights"] and is_number(argument):
                repeated.append("--weights")
            repeated.append(argument)
        return super().parse_args(context, repeated)


@click.command(cls=_WeightsCommand)
@click.argument("spaces", nargs=-1, required=True, type=options.PATH, metavar="VECTORS...")
@options.output("VECTORS")
@options.choice("--method", ["concat", "add"])
@click.option("--weights", type=float, multiple=True, metavar="W...", help="The length of each part; equal by default.")
@options.choice("--vocabulary", ["shared", "union"], "The words that all parts have, or all, with the parts aligned.")
@click.option("--json", "as_json", is_flag=True, help="Print what was kept, as one JSON object.")
@options.encoding("vector files")
def combine(spaces: tuple[Path, ...], output: Path, weights: tuple[float, ...], as_json: bool, **settings: Any) -> None:
    """Concatenate or add spaces, word by word."""
    from wordspace.spaces.combination import combine

    vectors = combine(spaces, output, weights=weights or None, **settings)
    if as_json:
        kept = {"words": len(vectors), "dim": vectors.dim, "ngrams": vectors.subwords is not None}
        click.echo(json.dumps({"output": str(output), **kept}))
        return
    sizes = " and ".join(f"{part['words']:,}" for part in vectors.info["parts"])
    click.echo(f"{output}: kept {len(vectors.words):,} words of {sizes}; {vectors.dim:,} dimensions")
