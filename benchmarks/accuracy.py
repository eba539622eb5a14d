"""`make bench-accuracy`: the batched engine beside gensim after the same epochs.

gensim needs hours, so its scores are kept in results/gensim.csv. Delete a row to have it trained again.
"""

from pathlib import Path
from typing import Any

import wordspace
from benchmarks.shared import THREADS, WORD2VEC, WORK, record, recorded, source, train_as_in_papers, wiki_slice

# Each has a model and its epochs.
RUNS = [
    *((name, 1) for name in ("skipgram-100", "cbow-100", "cbow-300")),
    *((name, 3) for name in ("skipgram-100", "skipgram-300", "cbow-300")),
    ("subword-tuned", 5),
    ("cbow-300", 15),
    ("skipgram-300", 15),
]
MARGINS = {"analogies": 0.01, "simlex": 0.02, "men": 0.02}


def kept_vectors(name: str, epochs: int, engine: str, threads: int) -> Path:
    """They are kept so that a run resumes. Delete them after changing the engine."""
    return WORK / "accuracy" / f"{name}-{epochs}-{engine}-{threads}"


def trained(name: str, epochs: int, engine: str, threads: int) -> Any:
    path = kept_vectors(name, epochs, engine, threads)
    if not path.exists():
        model, settings = WORD2VEC[name]
        train_as_in_papers(model, wiki_slice(), path, threads=threads, engine=engine, epochs=epochs, **settings)
    return wordspace.load(path)


def scores(vectors: Any) -> dict[str, float]:
    analogies = wordspace.evaluate(vectors, analogies=source("questions-words"))["analogies"]
    found = {"analogies": analogies["overall"], "semantic": analogies["semantic"], "syntactic": analogies["syntactic"]}
    return found | {
        name: wordspace.evaluate(vectors, similarity=source(name))["similarity"]["spearman"]
        for name in ("simlex", "men", "wordsim")
    }


def reference(name: str, epochs: int) -> dict[str, float]:
    row = next((row for row in recorded("gensim") if (row["model"], int(row["epochs"])) == (name, epochs)), None)
    if row is None:
        row = {"model": name, "epochs": epochs, "threads": THREADS, **scores(trained(name, epochs, "gensim", THREADS))}
        record("gensim", [*recorded("gensim"), row])
    return {key: float(row[key]) for key in MARGINS}


def beside_gensim(ours: dict[str, float], theirs: dict[str, float]) -> dict[str, Any]:
    same = all(ours[key] >= theirs[key] - margin for key, margin in MARGINS.items())
    return {**ours, **{f"gensim_{key}": theirs[key] for key in MARGINS}, "within_margins": same}


def main() -> None:
    rows = []
    for name, epochs in RUNS:
        theirs, ours = reference(name, epochs), scores(trained(name, epochs, "batched", THREADS))
        rows.append({"model": name, "epochs": epochs, **beside_gensim(ours, theirs)})
        record("accuracy", rows)


if __name__ == "__main__":
    main()
