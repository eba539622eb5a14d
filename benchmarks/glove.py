"""`make bench-glove`: GloVe beside the R package rsparse (the GloVe of text2vec), from the same counts.

It needs `Rscript` with rsparse, such as conda-forge's r-rsparse.
"""

import subprocess
from pathlib import Path

import numpy as np

import wordspace
from benchmarks.shared import THREADS, WORK, analogy_accuracy, record, wiki_slice
from wordspace.models.glove import cooccurrences
from wordspace.settings import Glove


def main() -> None:
    corpus, settings, counts, output = wiki_slice(), Glove(), WORK / "glove-counts.bin", WORK / "glove-rsparse.bin"
    cells = np.random.default_rng(0).permutation(cooccurrences(corpus, settings, THREADS).view(np.int32).reshape(-1, 3))
    counts.write_bytes(cells.T.tobytes())
    numbers = [
        len(cells),
        corpus.size,
        settings.dim,
        settings.epochs,
        settings.x_max,
        settings.alpha,
        settings.rate,
        THREADS,
    ]
    subprocess.run(["Rscript", Path(__file__).with_suffix(".R"), counts, output, *map(str, numbers)], check=True)
    theirs = np.fromfile(output, np.float32).reshape(corpus.size, settings.dim)
    ours = wordspace.train("glove", corpus, threads=THREADS).matrix
    scores = [analogy_accuracy(corpus.vocabulary, matrix) for matrix in (ours, theirs)]
    record(
        "glove",
        [{"dim": settings.dim, "epochs": settings.epochs, "analogies": scores[0], "rsparse_analogies": scores[1]}],
    )


if __name__ == "__main__":
    main()
