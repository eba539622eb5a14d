"""`make tune-defaults`: the trials behind the settings that `train` gives a small corpus.

Each runs on the start of wiki2015, and is scored on the development pairs of SimLex-999 and MEN. `nearest` is the
median cosine of a word with its nearest neighbour, which is close to 1 where a model has not told its words apart.
"""

import json
import time
from typing import Any

import numpy as np
import pandas as pd

import wordspace
from benchmarks.shared import WORK, prepare_wiki2015
from benchmarks.tuning.climbing import RESULTS
from benchmarks.tuning.development import pairs
from wordspace.kernels.rows import unit
from wordspace.tasks.similarity import score_pairs

# Every trial names the settings that `train` would choose by size. The first of each kind has the papers' values.
SKIPGRAM = {"epochs": 15, "sample": 1e-4}
CBOW = SKIPGRAM | {"architecture": "cbow"}
DVRS = [("dvrs", {"stop_commonest": count}) for count in (0, 200)]
GLOVE = [("glove", {"epochs": epochs}) for epochs in (15, 52)]
TRIALS: dict[int, list[tuple[str, dict[str, Any]]]] = {  # by the bytes of text, of which a word takes about six
    300_000: [
        *(("word2vec", SKIPGRAM | change) for change in ({}, {"epochs": 96}, {"epochs": 96, "sample": 1e-3})),
        *(("word2vec", CBOW | change) for change in ({}, {"epochs": 96}, {"epochs": 96, "sample": 1e-3})),
        *(("fasttext", SKIPGRAM | change) for change in ({}, {"epochs": 96}, {"epochs": 96, "sample": 1e-3})),
        *DVRS,
    ],
    1_700_000: [
        *(("word2vec", SKIPGRAM | {"epochs": epochs}) for epochs in (15, 52)),
        *(("word2vec", CBOW | {"epochs": epochs}) for epochs in (15, 52)),
        *(("fasttext", SKIPGRAM | {"epochs": epochs}) for epochs in (15, 52)),
        *DVRS,
        *GLOVE,
        ("ri", {}),
        ("ppmi", {}),
    ],
    5_900_000: [*(("word2vec", SKIPGRAM | {"epochs": epochs}) for epochs in (15, 28)), *DVRS],
}


def trial(corpus: Any, model: str, settings: dict[str, Any]) -> dict[str, Any]:
    start = time.process_time()
    vectors = wordspace.train(model, corpus, threads=1, **settings)
    seconds, rows = round(time.process_time() - start), unit(vectors.matrix)
    found = {name: score_pairs(vectors, pairs(name))["spearman"] for name in ("simlex", "men")}
    found["nearest"] = float(np.median(np.sort(rows[::10] @ rows.T)[:, -2]))
    scores = {name: round(value, 3) for name, value in found.items()}
    return {"words": len(corpus.tokens), "model": model, "settings": json.dumps(settings), **scores, "seconds": seconds}


if __name__ == "__main__":
    results = []
    for size, trials in TRIALS.items():
        corpus = prepare_wiki2015(WORK / f"first-{size}", first_bytes=size)
        for model, settings in trials:
            results.append(trial(corpus, model, settings))
            print(*results[-1].values(), flush=True)
    pd.DataFrame(results).to_csv(RESULTS / "defaults.csv", index=False)
