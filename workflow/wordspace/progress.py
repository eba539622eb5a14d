"""Progress bars and notes, both on standard error."""

import sys
from collections.abc import Iterator, Sequence
from typing import TypeVar

from tqdm import tqdm

Item = TypeVar("Item")


def progress(description: str, total: float | None, unit: str) -> tqdm:
    """A bar that appears only on a terminal, and only for work that outlasts half a second."""
    scaled = total is None or total > 1000
    return tqdm(desc=description, total=total, unit=unit, unit_scale=scaled, disable=None, delay=0.5, leave=False)


def with_progress(items: Sequence[Item], description: str, unit: str) -> Iterator[Item]:
    with progress(description, len(items), unit) as bar:
        for item in items:
            yield item
            bar.update()


def note(message: str) -> None:
    tqdm.write(message, file=sys.stderr)
