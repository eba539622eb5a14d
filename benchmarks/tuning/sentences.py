"""`python -m benchmarks.tuning.sentences`: the constants of `SentenceVectorizer` beside others, on CLINC150's `val`."""

import json
from collections.abc import Iterator
from unittest.mock import patch

from benchmarks.own_vectors import vectors_of
from benchmarks.sentences import SPACES, scores
from benchmarks.tuning.choices import Trial, write
from wordspace.tasks.sentiment import vectorizer

CHANGES = {"RARITY": (0, 1), "WHITENING": (0, 1), "LENGTH": (1, 4, 12), "FEW_WORDS": (1000,)}


def trials() -> Iterator[Trial]:
    changes: list[Trial] = [
        {"LENGTH": vectorizer.LENGTH},
        *({key: value} for key, values in CHANGES.items() for value in values),
    ]
    for name in SPACES.values():
        for number, change in enumerate(changes):
            with patch.multiple(vectorizer, **change):
                found = scores(vectorizer.SentenceVectorizer(vectors_of(name)), "val")
            yield {"vectors": name, "trial": json.dumps(change) if number else "as chosen", **found}


if __name__ == "__main__":
    write("sentences", trials())
