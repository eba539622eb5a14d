"""`make bench`: each stage beside its peer, on the same data and threads, each in a process of its own."""

from functools import partial
from importlib import import_module
from typing import Any, NamedTuple

from benchmarks.shared import RESULTS, THREADS, in_own_process, record_stages, recorded


class Stage(NamedTuple):
    name: str
    peer_module: str
    function: str
    arguments: tuple[Any, ...]
    threads: int
    measure: str
    target: int


ACCURACY, LOSS = "analogy accuracy", "validation loss"
STAGES = [
    Stage("RI-2000", "peers_scipy", "count_model", ("ri",), THREADS, ACCURACY, 2),
    Stage("DVRS-300", "peers_scipy", "count_model", ("dvrs",), THREADS, ACCURACY, 2),
    Stage("Wikipedia XML to tokens", "peers_gensim", "wikipedia", (), THREADS, "words", 3),
    Stage("MLP, 5 epochs", "peers_torch", "classifier", ("mlp",), 1, LOSS, 10),
    Stage("CNN, 3 epochs", "peers_torch", "classifier", ("cnn",), 1, LOSS, 8),
    Stage("All analogies", "peers_gensim", "analogies", (), THREADS, ACCURACY, 30),
    Stage("Skip-gram 100, 1 epoch", "peers_gensim", "word2vec", ("skipgram-100", 1), THREADS, ACCURACY, 3),
    Stage("CBOW 300, 1 epoch", "peers_gensim", "word2vec", ("cbow-300", 1), THREADS, ACCURACY, 5),
    Stage("CBOW 300, 3 epochs", "peers_gensim", "word2vec", ("cbow-300", 3), THREADS, ACCURACY, 5),
    Stage("Skip-gram 300, 1 epoch", "peers_gensim", "word2vec", ("skipgram-300", 1), THREADS, ACCURACY, 22),
    Stage("Subword skip-gram 300, 1 epoch", "peers_gensim", "word2vec", ("subword-300", 1), THREADS, ACCURACY, 8),
    Stage("fastText's CBOW 300, 1 epoch", "peers_fasttext", "word2vec", ("cbow-300", 1), THREADS, ACCURACY, 5),
    Stage("fastText's subwords 300, 1 epoch", "peers_fasttext", "word2vec", ("subword-300", 1), THREADS, ACCURACY, 8),
]


def _call(module: str, function: str, *arguments: Any) -> Any:
    return getattr(import_module(f"benchmarks.{module}"), function)(*arguments)


def _store_inputs() -> None:
    from benchmarks.ours import stored

    for model in ("ri", "dvrs"):
        stored(model)


def measure(stage: Stage) -> dict[str, Any]:
    ours, peer = (
        in_own_process(_call, module, stage.function, *stage.arguments) for module in ("ours", stage.peer_module)
    )
    return {
        "stage": stage.name,
        "peer": peer["peer"],
        "threads": stage.threads,
        "seconds": round(ours["seconds"], 2),
        "peer_seconds": round(peer["seconds"], 2),
        "ratio": round(peer["seconds"] / ours["seconds"], 1),
        "target": stage.target,
        "measure": stage.measure,
        "score": ours["score"],
        "peer_score": peer["score"],
        "peak_mb": ours["peak_mb"],
        "peer_peak_mb": peer["peak_mb"],
        "share_of_matmul_peak": ours.get("share_of_peak", "not measured"),
    }


def plot(rows: list[dict[str, Any]]) -> None:
    from wordspace.report.figures.style import BLUE, ORANGE, new_figure, save

    figure = new_figure(8, 0.42 * len(rows), "Speed beside peers, on the same data and threads")
    panel = figure.subplots()
    names = [f"{row['stage']}\nagainst {row['peer'].split(' (')[0]}" for row in rows]
    panel.barh(names, [row["ratio"] - 1 for row in rows], left=1, color=BLUE)
    for position, row in enumerate(rows):
        panel.text(1.05, position, f"{row['ratio']:g}×", color="white", va="center")
    panel.plot(
        [row["target"] for row in rows], names, "|", color=ORANGE, markersize=18, markeredgewidth=2, label="target"
    )
    panel.set(xscale="log", xlim=(1, 2 * max(row["ratio"] for row in rows)), xlabel="the peer's time / ours")
    panel.xaxis.set_major_formatter("{x:g}×")
    panel.tick_params(axis="y", labelsize=8)
    panel.legend()
    save(figure, RESULTS / "speed.png")


def main() -> None:
    in_own_process(_store_inputs)
    record_stages("speed", {stage.name: partial(measure, stage) for stage in STAGES})
    plot([row | {"ratio": float(row["ratio"]), "target": int(row["target"])} for row in recorded("speed")])


if __name__ == "__main__":
    main()
