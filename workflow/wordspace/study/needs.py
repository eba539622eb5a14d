"""Memory (MB) and time (minutes) for each job, from the sizes of its inputs."""

import json
from pathlib import Path
from typing import Any

from wordspace.study.plan import Plan, Wildcards

MB = 1e6
PROCESS_MB = 500  # Python, numba while it compiles, and the word lists
# Before a corpus exists, as in a dry run, it is taken to be as large as enwik9.
ENWIK9 = {"words": 124_301_826, "vocabulary": 218_316}
SIMLEX_WORDS = 1100
TASK_WORDS = 17_000  # at most this many types of PL05 or SST are in a vocabulary
# Seconds on one thread for each million words, dimension and epoch, with a margin of three for slower machines.
SECONDS = {
    "batched": 0.025,
    "gensim": 0.6,
    "fasttext": 1.2,
    "glove": 0.012,
    "ppmi": 0.02,
    "dvrs": 0.006,
    "ri": 0.001,
    "random": 0.0001,
}


def _corpus(job: Wildcards) -> dict[str, Any]:
    manifest = Path("build", job.study, "corpora", job.corpus, "wordspace.json")
    return json.loads(manifest.read_bytes())["info"] if manifest.exists() else ENWIK9


def _stored_mb(*paths: str) -> float:
    return (
        sum(file.stat().st_size for path in paths for file in [Path(path), *Path(path).glob("*")] if file.is_file())
        / MB
    )


class Needs:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan

    def prepare_memory(self, job: Wildcards) -> int:
        return round(PROCESS_MB + min(_stored_mb(*self.plan.corpus_files(job)), 8000))

    def prepare_time(self, job: Wildcards) -> int:
        return round(10 + _stored_mb(*self.plan.corpus_files(job)) / 20)

    def train_memory(self, job: Wildcards) -> int:
        corpus, model = _corpus(job), self.plan.model(job)
        # Matrices of vocabulary x dimensions, and bytes for each word of the corpus.
        matrices, per_word = {
            "word2vec": (2.2, 10),
            "fasttext": (3.2, 10),
            "ppmi": (1 if model["settings"].get("reduction") == "ri" else 6, 24),
            "dvrs": (2.2, 10),
            "glove": (5, 24),
            "ri": (1, 24),
            "random": (1, 4),
        }[model["train"]]
        per_word *= max(1, model["settings"]["window"] / 3) if model["train"] == "glove" else 1
        matrices += 4 * (model["settings"].get("keep") == "both")
        rows = matrices * corpus["vocabulary"] + model["settings"].get("buckets", 0)
        return round(PROCESS_MB + (4 * rows * model["settings"]["dim"] + per_word * corpus["words"]) / MB)

    def train_time(self, job: Wildcards, threads: int) -> int:
        model = self.plan.model(job)
        settings = model["settings"]
        work = (
            _corpus(job)["words"]
            / 1e6
            * settings["dim"]
            * settings.get("epochs", 1)
            * max(1, settings.get("window", 0) / 10)
        )
        return round(10 + SECONDS[settings.get("engine", model["train"])] * work / 60 / threads**0.7)

    def adopt_memory(self, job: Wildcards) -> int:
        return round(PROCESS_MB + 3 * _stored_mb(*self.plan.vector_files(job)))

    def combine_memory(self, job: Wildcards) -> int:
        return round(PROCESS_MB + _stored_mb(*self.plan.parts(job)))

    def blend_memory(self, job: Wildcards) -> int:
        parts = self.plan.blend_parts(job)
        return round(PROCESS_MB + _stored_mb(*parts) * (2 + 10 / len(parts)))

    def search_memory(self, job: Wildcards) -> int:
        return round(PROCESS_MB + 4 * _stored_mb(*self.plan.parts(job)))

    def evaluate_memory(self, job: Wildcards) -> int:
        return round(PROCESS_MB + _stored_mb(self.plan.space(job)))

    def _par_ri_memory(self, job: Wildcards, model: str, words: int, threads: int) -> int:
        """The most of three phases: indexing the corpus, filling the matrices, and training."""
        corpus, settings = _corpus(job), self.plan.studies[job.study]["models"][model]["settings"]
        vectors = 4 * settings["dim"] * min(words, corpus["vocabulary"])
        beside_matrices = max(10 * corpus["words"], (1 + 2 * threads) * vectors)
        return round(PROCESS_MB + max(24 * corpus["words"], 2 * settings["window"] * vectors + beside_matrices) / MB)

    def simlex_memory(self, job: Wildcards) -> int:
        return self._par_ri_memory(job, job.model, SIMLEX_WORDS, 1)

    def _over_contexts_memory(self, job: Wildcards, words: int, threads: int) -> int:
        contexts = _stored_mb(*self.plan.theta_contexts(job))
        return self._par_ri_memory(job, self.plan.theta_model(job), words, threads) + round(4 * contexts)

    def theta_memory(self, job: Wildcards) -> int:
        return self._over_contexts_memory(job, SIMLEX_WORDS, 1)

    def sentiment_memory(self, job: Wildcards, threads: int) -> int:
        if job.updated.startswith("theta"):
            return self._over_contexts_memory(job, TASK_WORDS, threads)
        inputs = _stored_mb(self.plan.space(job))
        return round(PROCESS_MB + max(inputs, threads * min(inputs, 300 if job.updated == "none" else 700)))

    def sentiment_time(self, job: Wildcards, threads: int) -> int:
        epochs = self.plan.studies[job.study]["settings"][job.classifier]["epochs"]
        return round(15 + -(-int(job.runs) // threads) * epochs * (0.5 if job.classifier == "cnn" else 0.25))

    def sentiment_threads(self, job: Wildcards) -> int:
        return min(self.plan.threads(job), int(job.runs))
