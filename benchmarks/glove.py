"""`make bench-glove`: GloVe beside the PyPI package `glove` 1.0.2, a Cython port of the authors' program.

Both start from the same counts, which the tests check. docs/performance.md says how to install the peer.
"""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

import glove
import numpy as np
from glove.glove_inner import train_glove

from benchmarks.shared import THREADS, analogy_accuracy, record, train_as_in_papers, wiki_slice
from wordspace.models.glove import Glove
from wordspace.models.glove.training import cooccurrences

DIM = 100


def peer_vectors(corpus: Any, settings: Glove) -> Any:
    cells = cooccurrences(corpus, settings, THREADS)
    cells = cells[np.random.default_rng(0).permutation(len(cells))]
    jobs = [
        (share["word"].astype(np.uint32), share["context"].astype(np.uint32), share["count"].astype(float))
        for share in np.array_split(cells, THREADS)
    ]
    model = glove.Glove(None, corpus.size, alpha=settings.alpha, x_max=settings.x_max, d=settings.dim)
    with ThreadPoolExecutor(THREADS) as pool:
        for _ in range(settings.epochs):
            list(pool.map(lambda job: train_glove(model, job, settings.rate, np.zeros(1)), jobs))
    return model.W + model.ContextW


def main() -> None:
    corpus, settings = wiki_slice(), Glove(dim=DIM)
    matrices = train_as_in_papers("glove", corpus, threads=THREADS, dim=DIM).matrix, peer_vectors(corpus, settings)
    ours, theirs = (analogy_accuracy(corpus.vocabulary, matrix) for matrix in matrices)
    record("glove", [{"dim": DIM, "epochs": settings.epochs, "analogies": ours, "peer_analogies": theirs}])


if __name__ == "__main__":
    main()
