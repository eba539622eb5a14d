"""`make tune-recipe`: the English settings that `wordspace build` started from: its parts, then spelling."""

import hashlib
import json

from threadpoolctl import threadpool_limits

import wordspace
from benchmarks.shared import ROOT, train_as_in_papers, wiki_slice
from benchmarks.tuning.climbing import Choice, climb
from wordspace.spaces.blending import Blend, blend
from wordspace.spaces.vectors import Vectors

WORK = ROOT / "build" / "tuning"
QUICK = {"negatives": 10, "epochs": 8, "rate": 0.05, "keep": "both"}
PARTS: dict[str, tuple[str, Choice]] = {
    "cbow": ("word2vec", {"architecture": "cbow", **QUICK}),
    "skipgram": ("word2vec", {"architecture": "skipgram", **QUICK}),
    "ppmi": ("ppmi", {}),
    "dvrs": ("dvrs", {}),
}
# A part's name is its weight, `part.setting` one of its settings, and any other key a setting of the blend.
START: Choice = {"cbow": 1, "skipgram": 1, "ppmi": 0.7, "dvrs": 0.3}
MEANING: list[Choice] = [
    {"dvrs.stop_commonest": 200, "dvrs": 0.5},
    {"whitening": 0.2},
    {"cbow.decay": 3, "cbow.smoothing": 0.5, "cbow.position_rate": 0.01},
    {"skipgram": 0.7},
    {"positions": 0.5},
    {"paragraphs": 0.5},
    {"ppmi": 0},
    {"skipgram.decay": 1},
    {"cbow.decay": 2},
    {"skipgram": 0.9},
    {"dvrs": 0.35},
    {"positions": 0.7},
    {"paragraphs": 0.7},
    {"whitening": 0.35},
    {"whitening": 0.1},
    {"cbow.epochs": 16, "cbow.decay": 4},
]
SPELLING: list[Choice] = [
    {"affixes": 0.2},
    {"stretch": 1.7},
    {"spelling": 0.2},
    {"agreement": 0.5},
    {"agreement": 0.9},
    {"affixes": 0.3},
    {"affixes": 0.12},
    {"stretch": 1.3},
    {"stretch": 2.2},
    {"spelling": 0.3},
    {"spelling": 0.12},
]


def part(name: str, choice: Choice) -> Vectors:
    model, settings = PARTS[name]
    settings = settings | {key.partition(".")[2]: value for key, value in choice.items() if key.startswith(f"{name}.")}
    path = WORK / hashlib.sha256(json.dumps([model, settings], sort_keys=True).encode()).hexdigest()[:16]
    if not path.exists():
        train_as_in_papers(model, wiki_slice(), path, threads=1, **settings)
    return wordspace.load(path)


def blended(choice: Choice) -> Vectors:
    weights = {name: choice[name] for name in PARTS if choice[name]}
    finish = Blend(dim=300, **{key: value for key, value in choice.items() if key.partition(".")[0] not in PARTS})
    with threadpool_limits(1):
        return blend([part(name, choice) for name in weights], list(weights.values()), finish, wiki_slice())


if __name__ == "__main__":
    print(climb("spelling", climb("meaning", START, MEANING, blended), SPELLING, blended))
