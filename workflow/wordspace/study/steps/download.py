"""Fetch one of the config's sources."""

import json
import os
from pathlib import Path

from wordspace.data.download import fetch
from wordspace.data.sources import Source


def run(output: Path, name: str, source: Source) -> None:
    # Not arguments, since Snakemake would then fetch and train again whenever an address or the mirror changed.
    mirror, addresses = os.environ.get("WORDSPACE_MIRROR"), json.loads(os.environ.get("WORDSPACE_ADDRESSES", "{}"))
    fetch(Source(**source.model_dump() | addresses.get(name, {})), output, Path(mirror) if mirror else None)
