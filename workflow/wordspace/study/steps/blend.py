"""Make a model of the config from other models."""

from pathlib import Path

from threadpoolctl import threadpool_limits

from wordspace.corpus.stored import Corpus
from wordspace.spaces.blending import Blend, blend
from wordspace.spaces.vectors import load_stored


def run(
    output: Path, spaces: list[Path], weights: list[float], settings: Blend, threads: int, corpus: Path | None = None
) -> None:
    with threadpool_limits(threads):
        text = Corpus.load(corpus) if corpus else None
        vectors = blend([load_stored(path) for path in spaces], weights, settings, text, threads)
    vectors.info["threads"] = threads
    vectors.save(output)
