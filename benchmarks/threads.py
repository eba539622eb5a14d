"""`make bench-threads`: what each model gains from up to 16 threads, and gensim's time on all of them."""

from functools import partial
from typing import Any

from benchmarks import peers_gensim
from benchmarks.ours import train
from benchmarks.shared import WORD2VEC, record_stages, timed
from wordspace.storage.limits import thread_count

COUNTS = (1, 2, 4, 8, 16)
EPOCHS = 3
# Each names an entry of WORD2VEC, or has a model and its settings.
BESIDE_GENSIM = {"Skip-gram 300": "skipgram-300", "CBOW 300": "cbow-300", "Subword skip-gram 300": "subword-300"}
ALONE: dict[str, tuple[str, dict[str, Any]]] = {
    "GloVe 300": ("glove", {"epochs": EPOCHS}),
    "DVRS-300": ("dvrs", {}),
    "RI-2000": ("ri", {}),
}


def gains(stage: str, model: str, settings: dict[str, Any]) -> dict[str, Any]:
    runs = {threads: train(model, timed, threads=threads, **settings) for threads in COUNTS}
    return {
        "stage": stage,
        **{f"seconds_{threads}": round(run["seconds"], 2) for threads, run in runs.items()},
        "gain": round(runs[COUNTS[0]]["seconds"] / runs[COUNTS[-1]]["seconds"], 1),
        **{f"score_{threads}": runs[threads]["score"] for threads in (COUNTS[0], COUNTS[-1])},
        **dict.fromkeys(("peer_seconds", "peer_score", "ratio"), ""),
    }


def beside_gensim(stage: str, name: str) -> dict[str, Any]:
    model, settings = WORD2VEC[name]
    ours, peer = gains(stage, model, settings | {"epochs": EPOCHS}), peers_gensim.word2vec(name, EPOCHS, 1, COUNTS[-1])
    ratio = round(peer["seconds"] / ours[f"seconds_{COUNTS[-1]}"], 1)
    return ours | {"peer_seconds": round(peer["seconds"], 2), "peer_score": peer["score"], "ratio": ratio}


def main() -> None:
    if (cores := thread_count(None)) < COUNTS[-1]:
        raise SystemExit(f"this needs {COUNTS[-1]} cores, and has {cores}")
    stages = {stage: partial(beside_gensim, stage, name) for stage, name in BESIDE_GENSIM.items()}
    record_stages("threads", stages | {stage: partial(gains, stage, *own) for stage, own in ALONE.items()})


if __name__ == "__main__":
    main()
