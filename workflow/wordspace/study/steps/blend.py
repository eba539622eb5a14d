"""A model of the config that is made from others."""

from pathlib import Path
from typing import Any

from threadpoolctl import threadpool_limits

from wordspace.spaces.blending import Blend, blend
from wordspace.spaces.vectors import load


def run(output: Path, parts: dict[str, float], settings: dict[str, Any], threads: int) -> None:
    with threadpool_limits(threads):
        vectors = blend([load(path) for path in parts], list(parts.values()), Blend.of(settings))
    vectors.info["threads"] = threads
    vectors.save(output)
