"""`make tune-choices`: the recipe's choices for other languages and for pretrained vectors, beside others.

It scores on the development pairs, and reads the vectors that `snakemake recipe` leaves in build/recipe/.
"""

import json
from collections.abc import Iterable, Iterator
from typing import Any
from unittest.mock import patch

import pandas as pd

import wordspace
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
    spacy = wordspace.load(STUDY / "adopted" / "spacy")
    yield {"corpus": "none", "trial": "spaCy alone", **scores(spacy)}
    for corpus, model in (("english", "recipe"), ("reviews", "recipe-long")):
        own = wordspace.load(STUDY / "blended" / corpus / model)
        own = wordspace.Vectors(own.words, own.matrix, {"corpus": own.info["corpus"]})  # no score needs the n-grams
        weight, loudest = pretrained.corpus_weight(own.info["corpus"]["words"]), pretrained.LOUDEST
        for trial, factor, limit in [
            ("as chosen", 1, loudest),
            ("weight 0", 1e-6, loudest),
            ("half the weight", 0.5, loudest),
            ("twice the weight", 2, loudest),
            ("no direction shortened", 1, 1e6),
        ]:
            with patch.multiple(pretrained, LOUDEST=limit, corpus_weight=lambda _, given=factor * weight: given):
                yield {"corpus": corpus, "trial": trial, **scores(pretrained.joined(own, spacy))}


def write(name: str, trials: Iterable[Trial]) -> None:
    rows = []
    for trial in trials:
        print(*trial.values(), flush=True)
        rows.append(trial)
        pd.DataFrame(rows).drop(columns="mean").to_csv(RESULTS / f"{name}.csv", index=False)


if __name__ == "__main__":
    write("pretrained", joins())
    write("languages", languages())
