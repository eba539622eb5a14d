"""`make tune-peers`: settings for plain and subword word2vec, which gensim and the authors' fastText then train with.

The trials run on the batched engine, which has the same objective; in the peers themselves they would take a day.
Each trial would take a peer several times as long as the whole recipe takes.
"""

from functools import partial

from benchmarks.shared import train_as_in_papers, wiki_slice
from benchmarks.tuning.climbing import Choice, climb
from wordspace.spaces.vectors import Vectors

PLAIN = {"architecture": "skipgram", "window": 10, "negatives": 5, "sample": 1e-4, "epochs": 10, "rate": 0.025}
SUBWORD = PLAIN | {"window": 5, "epochs": 5, "rate": 0.05}  # the authors' defaults
SEARCHES: dict[str, tuple[Choice, list[Choice]]] = {
    "word2vec": (
        PLAIN,
        [
            {"keep": "both"},
            {"rate": 0.05},
            {"window": 5, "epochs": 15},
            {"window": 20, "sample": 3e-5, "epochs": 8},
            {"negatives": 10, "epochs": 6},
            {"rate": 0.035},
        ],
    ),
    "fasttext": (
        SUBWORD,
        [
            {"keep": "both"},
            {"rate": 0.1},
            {"shortest": 5},
            {"window": 10, "sample": 3e-5},
            {"rate": 0.2},
            {"shortest": 4, "longest": 5},
        ],
    ),
}


def trained(model: str, settings: Choice) -> Vectors:
    return train_as_in_papers(model, wiki_slice(), threads=1, **settings)


if __name__ == "__main__":
    for model, (start, changes) in SEARCHES.items():
        print(model, climb(model, start, changes, partial(trained, model)))
