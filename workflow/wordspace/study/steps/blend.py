"""A model of the config that is made from others."""

from pathlib import Path

from threadpoolctl import threadpool_limits

from wordspace.spaces.blending import Blend, blend
from wordspace.spaces.vectors import load


def run(output: Path, parts: dict[str, float], settings: Blend, threads: int) -> None:
    with threadpool_limits(threads):
        vectors = blend([load(path) for path in parts], list(parts.values()), settings)
    vectors.info["threads"] = threads
    vectors.save(output)
