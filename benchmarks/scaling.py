"""`make bench-scaling`: each stage's time and peak memory on a tenth of wiki2015 and on all of it."""

from functools import partial
from typing import Any

import wordspace
from benchmarks.shared import (
    THREADS,
    WORK,
    analogy_accuracy,
    in_own_process,
    peak_mb,
    prepare_wiki2015,
    record_stages,
    source,
    timed,
    train_as_in_papers,
)

MODELS: dict[str, tuple[str, dict[str, Any]]] = {
    "DVRS-300": ("dvrs", {}),
    "RI-2000": ("ri", {}),
    "Skip-gram 300, 1 epoch": ("word2vec", {"epochs": 1}),
    "CBOW 300, 1 epoch": ("word2vec", {"epochs": 1, "architecture": "cbow"}),
    "GloVe 300, counting and 1 epoch": ("glove", {"epochs": 1}),
}
PAR_RI = "PAR-RI matrices for PL05"
STAGES = ["prepare", *MODELS, "All analogies", PAR_RI]


def measure(stage: str, parts: int) -> tuple[float, int, int]:
    from benchmarks.ours import tiny_corpus

    text, folder = source("wiki2015"), WORK / f"scaling-{parts}"
    if stage == "prepare":
        prepare_wiki2015(folder / "corpus", first_bytes=20_000)
        corpus, seconds = timed(lambda: prepare_wiki2015(folder / "corpus", first_bytes=text.stat().st_size // parts))
        return seconds, peak_mb(), corpus.info["words"]
    corpus = wordspace.Corpus.load(folder / "corpus")
    if stage in MODELS:
        model, settings = MODELS[stage]
        train_as_in_papers(model, tiny_corpus(), **settings)
        output = folder / "dvrs" if model == "dvrs" else None
        seconds = train_as_in_papers(model, corpus, output, threads=THREADS, **settings).info["seconds"]
    elif stage == PAR_RI:
        from wordspace.data.sentences import read_sentences
        from wordspace.models.ri import RandomIndexing
        from wordspace.tasks.sentiment.inputs import ParRi, encode

        texts, ri = read_sentences(source("pl05")).texts, RandomIndexing(window=10)
        encode(texts[:5], ParRi(tiny_corpus(), ri), False, THREADS)
        seconds = timed(lambda: encode(texts, ParRi(corpus, ri), False, THREADS))[1]
    else:
        vectors = wordspace.load(folder / "dvrs")
        analogy_accuracy(vectors.words[:5000], vectors.matrix[:5000])
        seconds = timed(lambda: analogy_accuracy(vectors.words, vectors.matrix))[1]
    return seconds, peak_mb(), corpus.info["words"]


def growth(stage: str) -> dict[str, Any]:
    (small, _, small_words), (large, peak, large_words) = (in_own_process(measure, stage, parts) for parts in (10, 1))
    times = {"small_seconds": round(small, 2), "large_seconds": round(large, 2), "growth": round(large / small, 1)}
    return {"stage": stage, "small_words": small_words, "large_words": large_words, **times, "large_peak_mb": peak}


def main() -> None:
    record_stages("scaling", {stage: partial(growth, stage) for stage in STAGES})


if __name__ == "__main__":
    main()
