"""Check tracked numbers by making them again."""

from collections import Counter
from pathlib import Path

import click

from wordspace.cli import options

HEADINGS = ("Table", "Row", "Score", "Ours now", "Tracked", "Paper's", "Tolerance", "Outcome")


@click.command()
@click.argument("table", metavar="[STUDY-TABLE]", required=False)
@click.argument("row", required=False)
@options.configfile
@options.threads
def verify(table: str | None, row: str | None, configfile: tuple[Path, ...], threads: int | None) -> None:
    """Remake rows of results/ from the raw data, and set them beside the tracked numbers and the paper's.

    By default these are a few cheap rows of both papers. ROW is a label or an id, and without it the whole table is
    made. It also checks that the published files follow from the scores. No tracked file changes, and the exit status
    is 0 only if all is identical or within its tolerance.
    """
    from wordspace.reproduction.report import verifying
    from wordspace.storage.limits import thread_count

    results, outcomes, files, changed = verifying.verify(table, row, configfile, thread_count(threads))
    lines = [HEADINGS]
    for own in outcomes:
        numbers = f"{own.now:.4f}", f"{own.tracked:.4f}", "none" if own.papers is None else f"{own.papers:g}"
        lines.append((own.table, own.row, own.column, *numbers, f"{own.tolerance:g}", own.verdict))
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        click.echo("  ".join(map(str.ljust, line, widths)).rstrip())
    verdicts = Counter(own.verdict for own in outcomes)
    click.echo(f"\n{len(outcomes)} numbers: {', '.join(f'{count} {name}' for name, count in verdicts.items())}.")
    for name in changed:
        click.echo(
            f"{results / name}: {verifying.DIFFERENT} from what scores/ gives; `wordspace report` draws it again"
        )
    click.echo(f"{results}: {files - len(changed)} of {files} tables and pages follow from scores/.")
    raise click.exceptions.Exit(int(bool(changed or verdicts[verifying.DIFFERENT] or not outcomes)))
