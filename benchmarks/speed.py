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


ACCURACY, LOSS = "analogy accuracy", "validation loss"
STAGES = [
    Stage("RI-2000", "peers_scipy", "count_model", ("ri",), THREADS, ACCURACY),
    Stage("DVRS-300", "peers_scipy", "count_model", ("dvrs",), THREADS, ACCURACY),
    Stage("Wikipedia XML to tokens", "peers_gensim", "wikipedia", (), THREADS, "words"),
    Stage("MLP, 5 epochs", "peers_torch", "classifier", ("mlp",), 1, LOSS),
    Stage("CNN, 1 epoch", "peers_torch", "classifier", ("cnn",), 1, LOSS),
    Stage("All analogies", "peers_gensim", "analogies", (), THREADS, ACCURACY),
    *(
        Stage(name, peer, "word2vec", arguments, THREADS, ACCURACY)
        for name, peer, arguments in [
            ("Skip-gram 300, 1 epoch", "peers_gensim", ("skipgram-300", 1, 1)),
            ("CBOW 300, 3 epochs", "peers_gensim", ("cbow-300", 3, 1)),
            ("Skip-gram, gensim's defaults, 2 epochs", "peers_gensim", ("skipgram-100", 2, 1)),
            ("CBOW, gensim's defaults, 5 epochs", "peers_gensim", ("cbow-100", 5, 1)),
            ("Skip-gram 1024, a tenth, 1 epoch", "peers_gensim", ("skipgram-1024", 1, 10)),
            ("Skip-gram 200, window 50, a tenth, 1 epoch", "peers_gensim", ("skipgram-window-50", 1, 10)),
            ("Subword skip-gram 300, a tenth, 1 epoch", "peers_gensim", ("subword-300", 1, 10)),
            ("fastText's subwords 300, a tenth, 1 epoch", "peers_fasttext", ("subword-300", 1, 10)),
        ]
    ),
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
        "measure": stage.measure,
        "score": ours["score"],
        "peer_score": peer["score"],
        "peak_mb": ours["peak_mb"],
        "peer_peak_mb": peer["peak_mb"],
    }


def plot(rows: list[dict[str, Any]]) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 0.42 * len(rows) + 0.6), layout="constrained")
    figure.suptitle("Speed beside peers, on the same data and threads")
    panel, ratios = figure.subplots(), [float(row["ratio"]) for row in rows]
    names = [f"{row['stage']}\nagainst {row['peer'].split(' (')[0]}" for row in rows]
    bars = panel.barh(names, [ratio - 1 for ratio in ratios], left=1, color="#0072b2")
    panel.bar_label(bars, [f"{ratio:g}×" for ratio in ratios], padding=3)
    panel.set(xscale="log", xlim=(1, 2 * max(ratios)), xlabel="the peer's time / ours")
    panel.xaxis.set_major_formatter("{x:g}×")
    panel.tick_params(axis="y", labelsize=8)
    panel.spines[["top", "right"]].set_visible(False)
    panel.invert_yaxis()
    figure.savefig(RESULTS / "speed.png", dpi=120)


def main() -> None:
    in_own_process(_store_inputs)
    record_stages("speed", {stage.name: partial(measure, stage) for stage in STAGES})
    plot(recorded("speed"))


if __name__ == "__main__":
    main()
