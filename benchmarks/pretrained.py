"""`python -m benchmarks.pretrained`: what `build --pretrained` keeps of a corpus, and of the vectors before it."""

from functools import partial
from typing import Any

from sklearn.linear_model import LogisticRegression

import wordspace
from benchmarks.own_vectors import corpus_of, requests, vectors_of
from benchmarks.shared import record_stages, source
from wordspace.spaces.pretrained import joined

# Each is the pretrained vectors, the text that is added, and a word that has a sense of its own there.
CASES = [
    ("spaCy", "requests", "pin"),
    ("spaCy", "addresses", "intercourse"),
    ("spaCy", "reviews", "plot"),
    ("spaCy", "Wikipedia", "pin"),
    ("Wikipedia", "requests", "pin"),
    ("half the requests", "requests", "pin"),
]


def measure(stage: str, pretrained: str, text: str, word: str) -> dict[str, Any]:
    before = vectors_of(pretrained)
    after = joined(vectors_of(text), corpus_of(text).counts, before, 2)
    (train, labels), (test, answers) = requests("train"), requests("test")
    old, new = (wordspace.SentenceVectorizer(space).fit(train) for space in (before, after))
    classifier = LogisticRegression().fit(old.transform(train), labels)
    row: dict[str, Any] = {"stage": stage, "word": word}
    for when, space, vectorizer in (("before", before, old), ("after", after, new)):
        for name in ("simlex", "men"):
            row[f"{name}_{when}"] = wordspace.evaluate(space, similarity=source(name))["similarity"]["spearman"]
        row[f"classifier_{when}"] = classifier.score(vectorizer.transform(test), answers)
        row[f"neighbours_{when}"] = " ".join(near for near, _ in space.neighbours(word, 4))
    return row


if __name__ == "__main__":
    stages = {f"{case[0]} + {case[1]}": case for case in CASES}
    record_stages("pretrained", {stage: partial(measure, stage, *case) for stage, case in stages.items()})
