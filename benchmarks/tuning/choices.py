"""`make tune-choices`: the recipe's choices for other languages and for pretrained vectors, beside others.

It scores on the development pairs. For the languages it reads what `snakemake recipe` leaves in build/recipe/.
"""

import json
from collections.abc import Iterable, Iterator
from typing import Any
from unittest.mock import patch

import pandas as pd

import wordspace
from benchmarks.own_vectors import corpus_of, vectors_of
from benchmarks.shared import ROOT
from benchmarks.tuning.climbing import RESULTS
from benchmarks.tuning.development import german_scores, scores
from wordspace.spaces import pretrained
from wordspace.spaces.blending import blend
from wordspace.spaces.recipe import FINISH, PARTS

STUDY = ROOT / "build" / "recipe"
ENGLISH_ALONE = {"dvrs": 0.5, "whitening": 0.1, "spelling": 0.2, "rare_spelling": 0}  # and `inflected` of 1
CHANGES: dict[str, list[dict[str, float]]] = {
    "english": [{"sample": 1e-4}, {"rare_spelling": 0.7}, ENGLISH_ALONE, {"spelling": 0.2, "rare_spelling": 0}],
    "german": [
        ENGLISH_ALONE | {"inflected": 1},
        {"inflected": 1},
        {"inflected": 0.5},
        {"spelling": 0.2, "rare_spelling": 0},
    ],
}
Trial = dict[str, Any]


def languages() -> Iterator[Trial]:
    for language, score in (("english", scores), ("german", german_scores)):
        corpus = wordspace.Corpus.load(STUDY / "corpora" / language)
        cbow, skipgram, usual = (
            wordspace.load(STUDY / "vectors" / language / name)
            for name in ("cbow-places", "sg-thinned", "sg-quick-both")
        )
        yield {"corpus": language, "trial": "skip-gram", **score(usual)}
        yield {
            "corpus": language,
            "trial": "as chosen",
            **score(wordspace.load(STUDY / "blended" / language / "recipe")),
        }
        for change in CHANGES[language]:
            parts, weights, steps = [cbow, skipgram], [part.weight for part in PARTS], dict[str, Any](change)
            if sample := steps.pop("sample", 0):  # that of `usual`, for both parts
                parts = [wordspace.train("word2vec", corpus, **PARTS[0].settings | {"sample": sample}), usual]
            if weight := steps.pop("dvrs", 0):
                parts.append(wordspace.train("dvrs", corpus, threads=1, stop_commonest=200))
                weights.append(weight)
            vectors = blend(parts, weights, FINISH.changed(dim=300, **steps), corpus)
            yield {"corpus": language, "trial": json.dumps(change), **score(vectors)}


def joins() -> Iterator[Trial]:
    spacy, usual = vectors_of("spaCy"), pretrained.corpus_weight
    yield {"corpus": "none", "trial": "spaCy alone", **scores(spacy)}
    trials: dict[str, dict[str, Any]] = {
        "as chosen": {"LOUDEST": pretrained.LOUDEST},
        "no corpus": {"corpus_weight": lambda _: 1e-6, "OWN_SENSE": 0},
        "half the corpus's weight": {"corpus_weight": lambda words: usual(words) / 2},
        "twice the corpus's weight": {"corpus_weight": lambda words: usual(words) * 2},
        "no weight for own senses": {"OWN_SENSE": 0},
        "twice the weight for own senses": {"OWN_SENSE": 2 * pretrained.OWN_SENSE},
        "no direction shortened": {"LOUDEST": 1e6},
    }
    for corpus in ("Wikipedia", "reviews", "requests", "addresses"):
        own, counts = vectors_of(corpus), corpus_of(corpus).counts
        own = wordspace.Vectors(own.words, own.matrix, {"corpus": own.info["corpus"]})  # no score needs the n-grams
        for trial, changes in trials.items():
            with patch.multiple(pretrained, **changes):
                yield {"corpus": corpus, "trial": trial, **scores(pretrained.joined(own, counts, spacy))}


def write(name: str, trials: Iterable[Trial]) -> None:
    rows = []
    for trial in trials:
        print(*trial.values(), flush=True)
        rows.append(trial)
        pd.DataFrame(rows).drop(columns="mean", errors="ignore").round(4).to_csv(RESULTS / f"{name}.csv", index=False)


if __name__ == "__main__":
    write("pretrained", joins())
    write("languages", languages())
