"""`make bench-width`: whether skip-gram loses accuracy from 300 to 1,024 dimensions in gensim as it does in ours.

On the whole slice gensim would take hours, so this uses its first tenth. Delete a row to have gensim trained again.
"""

from functools import partial
from typing import Any

from benchmarks.accuracy import MARGINS, beside_gensim, scores
from benchmarks.shared import THREADS, record_stages, recorded, train_as_in_papers, wiki_slice

WIDTHS = (1024, 300)


def measure(corpus: Any, dim: int) -> dict[str, Any]:
    def scored(engine: str) -> dict[str, float]:
        return scores(train_as_in_papers("word2vec", corpus, threads=THREADS, engine=engine, dim=dim))

    stage = f"Skip-gram {dim}"
    kept = [{key: float(row[f"gensim_{key}"]) for key in MARGINS} for row in recorded("width") if row["stage"] == stage]
    theirs = kept[0] if kept else scored("gensim")
    return {"stage": stage, "words": len(corpus.tokens), **beside_gensim(scored("batched"), theirs)}


def main() -> None:
    corpus = wiki_slice(10)
    record_stages("width", {f"Skip-gram {dim}": partial(measure, corpus, dim) for dim in WIDTHS})


if __name__ == "__main__":
    main()
