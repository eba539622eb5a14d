"""`make bench-width`: whether skip-gram loses accuracy from 300 to 1,024 dimensions in gensim as it does in ours.

On the whole slice gensim would take hours, so this uses its first tenth.
"""

from functools import partial
from typing import Any

from benchmarks.accuracy import beside_gensim, scores
from benchmarks.shared import THREADS, record_stages, train_as_in_papers, wiki_slice

WIDTHS = (1024, 300)


def measure(corpus: Any, dim: int) -> dict[str, Any]:
    ours, theirs = (
        scores(train_as_in_papers("word2vec", corpus, threads=THREADS, engine=engine, architecture="skipgram", dim=dim))
        for engine in ("batched", "gensim")
    )
    return {"stage": f"Skip-gram {dim}", "words": len(corpus.tokens), **beside_gensim(ours, theirs)}


def main() -> None:
    corpus = wiki_slice(10)
    record_stages("width", {f"Skip-gram {dim}": partial(measure, corpus, dim) for dim in WIDTHS})


if __name__ == "__main__":
    main()
