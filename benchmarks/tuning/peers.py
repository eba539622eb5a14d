"""`make tune-peers`: settings and a vocabulary for each of gensim's CBOW, skip-gram and FastText.

Skip-gram's and FastText's trials run on the batched engine, which has the same objective and takes a tenth of the time.
CBOW's run on gensim, which does badly at the rate that is best for the batched engine. The study `recipe` then trains
each peer on gensim. Name some of the searches to run only those.
"""

import sys
from functools import partial

from benchmarks.shared import train_as_in_papers, wiki_slice
from benchmarks.tuning.climbing import Choice, climb
from wordspace.spaces.vectors import Vectors

PLAIN = {"architecture": "skipgram", "window": 10, "negatives": 5, "sample": 1e-4, "epochs": 10, "rate": 0.025}
SUBWORD = PLAIN | {"window": 5, "epochs": 5, "rate": 0.05}  # the authors' defaults
CBOW = PLAIN | {"architecture": "cbow", "negatives": 10, "epochs": 8, "rate": 0.05, "keep": "both"}
VOCABULARIES: list[Choice] = [{"min_count": count} for count in (3, 10)]  # the other trials have 5
SEARCHES: dict[str, tuple[str, Choice, list[Choice]]] = {
    "cbow": (
        "word2vec",
        CBOW | {"engine": "gensim"},
        [{"rate": 0.1}, {"sample": 3e-5}, {"window": 20}, *VOCABULARIES, {"negatives": 25}, {"epochs": 15}],
    ),
    "word2vec": (
        "word2vec",
        PLAIN,
        [
            {"keep": "both"},
            {"rate": 0.05},
            {"window": 5, "epochs": 15},
            {"window": 20, "sample": 3e-5, "epochs": 8},
            {"negatives": 10, "epochs": 6},
            {"rate": 0.035},
            *VOCABULARIES,
        ],
    ),
    "fasttext": (
        "fasttext",
        SUBWORD,
        [
            {"keep": "both"},
            {"rate": 0.1},
            {"shortest": 5},
            {"window": 10, "sample": 3e-5},
            {"rate": 0.2},
            {"shortest": 4, "longest": 5},
            *VOCABULARIES,
        ],
    ),
}


def trained(model: str, choice: Choice) -> Vectors:
    settings = dict(choice)
    return train_as_in_papers(model, wiki_slice().with_min_count(settings.pop("min_count", 5)), threads=1, **settings)


if __name__ == "__main__":
    for name in sys.argv[1:] or SEARCHES:
        model, start, changes = SEARCHES[name]
        print(name, climb(name, start, changes, partial(trained, model)))
