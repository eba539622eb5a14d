"""Fetch one of the config's sources."""

import os
from pathlib import Path
from typing import Any

from wordspace.data.download import Source, fetch


def run(output: Path, source: dict[str, Any]) -> None:
    # Not an argument, since Snakemake would then fetch and train again whenever the mirror changed.
    mirror = os.environ.get("WORDSPACE_MIRROR")
    fetch(Source(**source), output, Path(mirror) if mirror else None)
