"""What the rules `adopt` and `blend` run. Each function takes its output and the plan's arguments."""

from pathlib import Path

from threadpoolctl import threadpool_limits

from wordspace.corpus.stored import Corpus
from wordspace.spaces import blending
from wordspace.spaces.blending import Blend
from wordspace.spaces.loading import load
from wordspace.spaces.pretrained import check_joining, joined
from wordspace.spaces.vectors import load_stored


def adopt(output: Path, data: str, encoding: str) -> None:
    """Store existing vectors, so that they are parsed once and can stand wherever a trained model can."""
    load(data, encoding=encoding).save(output)


def blend(
    output: Path, spaces: list[Path], weights: list[float], settings: Blend, threads: int, corpus: Path | None = None
) -> None:
    with threadpool_limits(threads):
        text = Corpus.load(corpus) if corpus else None
        vectors = blending.blend([load_stored(path) for path in spaces], weights, settings, text, threads)
    vectors.info["threads"] = threads
    vectors.save(output)


def join(output: Path, spaces: list[Path], corpus: Path, threads: int) -> None:
    own, pretrained = map(load_stored, spaces)
    check_joining(own.words, own.dim, pretrained)
    joined(own, Corpus.load(corpus).counts, pretrained, threads).save(output)
