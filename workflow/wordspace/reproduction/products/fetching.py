"""What the rule `download` runs, and the check that a run's downloads can all be had."""

import json
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from wordspace.data.download import MIRROR_ADVICE, fetch, why_missing
from wordspace.data.sources import Source
from wordspace.errors import WordspaceError


def download(output: Path, name: str, source: Source) -> None:
    # The addresses are no arguments, since Snakemake would then fetch and train again whenever one changed.
    addresses = json.loads(os.environ["WORDSPACE_ADDRESSES"])[name]
    fetch(Source(**source.model_dump() | addresses), output, mirror_folder())


def require_reachable(sources: Sequence[Source]) -> None:
    """Name every source that cannot be had, before any job starts."""
    with ThreadPoolExecutor(len(sources) or 1) as pool:
        causes = pool.map(lambda source: why_missing(source, mirror_folder()), sources)
    if missing := sorted(set(filter(None, causes))):
        files = "".join(f"\n  {cause}" for cause in missing)
        raise WordspaceError(f"cannot get these files:{files}\n{MIRROR_ADVICE}. The study `demo` needs no download.")


def mirror_folder(configured: str | None = None) -> Path | None:
    """Give the config's mirror, or else the variable's. A job gets either through the variable."""
    folder = configured or os.environ.get("WORDSPACE_MIRROR")
    return Path(os.path.expanduser(folder)) if folder else None
