"""Progress bars and notes, both on standard error."""

import sys

from tqdm import tqdm


def progress(description: str, total: float | None, unit: str) -> tqdm:
    """A bar that appears only on a terminal, and only for work that outlasts half a second."""
    scaled = total is None or total > 1000
    return tqdm(desc=description, total=total, unit=unit, unit_scale=scaled, disable=None, delay=0.5, leave=False)


def note(message: str) -> None:
    tqdm.write(message, file=sys.stderr)
