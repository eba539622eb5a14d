"""`make bench-release` prints this checkout beside an earlier commit.

They take turns, and each one's best try counts. Arguments choose the stages whose names start with them. The score is
the analogy accuracy, with SimLex and MEN after it where there are three, a classifier's validation loss, or a corpus's
words. The peak is that of the largest process.
"""

import io
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import wordspace
from benchmarks.accuracy import kept_vectors, scores
from benchmarks.shared import (
    PAPERS_SETTINGS,
    ROOT,
    SLICE_BYTES,
    THREADS,
    WORD2VEC,
    WORK,
    analogy_accuracy,
    peak_mb,
    source,
    wiki_slice,
)
from benchmarks.texts import MAKERS, text_as

COMMIT = "485948c"
EARLIER = WORK / COMMIT
TRIES = int(os.environ.get("TRIES", 3))
# These have numba and BLAS treat the processor as one of 2011, which has AVX and not AVX2.
OLD_PROCESSOR = {
    "NUMBA_CPU_NAME": "sandybridge",
    "NUMBA_CPU_FEATURES": "+avx",
    "NUMBA_CACHE_DIR": str(WORK / "kernels" / "without-avx2"),
    "OPENBLAS_CORETYPE": "Sandybridge",
}


class Try(NamedTuple):
    seconds: float
    peak_mb: int
    score: Callable[[], str]  # only the best try is scored


def python(
    tree: Path, *arguments: object, folder: Path = WORK, old: bool = False, **variables: str
) -> tuple[str, float, int]:
    """Run Python on a tree's package. Return the output, the seconds and the peak MB of the largest process."""
    environment = os.environ | {"PYTHONPATH": str(tree / "workflow"), **variables} | (OLD_PROCESSOR if old else {})
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        start, command = time.perf_counter(), [sys.executable, "-P", *map(str, arguments)]
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=output, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        seconds, process.returncode = time.perf_counter() - start, status
        for file in (output, errors):
            file.seek(0)
        if status:
            sys.exit(output.read() + errors.read())
        return output.read(), seconds, peak_mb(usage)


def slice_for(tree: Path, share: int = 1) -> Path:
    """The earlier commit cannot open a corpus of today's format, so it prepares the same words itself."""
    ours = wiki_slice(share).path
    if not (path := ours if tree == ROOT else EARLIER / ours.name).exists():
        options = ["--tokenizer", "az", "--first-bytes", SLICE_BYTES // share]
        python(tree, "-m", "wordspace", "prepare", source("wiki2015"), "-o", path, *options)
    return path


def all_scores(vectors: Any) -> str:
    return "{analogies:.3f}, {simlex:.3f}, {men:.3f}".format(**scores(vectors))


def word2vec(
    name: str, epochs: int, share: int, folder: Path, tree: Path, threads: int = THREADS, old: bool = False
) -> Try:
    settings = PAPERS_SETTINGS["word2vec"] | WORD2VEC[name][1]
    script = (
        "import sys, wordspace; tiny, corpus, output = sys.argv[1:];"
        f"wordspace.train('word2vec', tiny, **{settings | {'epochs': 1}});"  # the kernels compile
        f"wordspace.train('word2vec', corpus, output, threads={threads}, **{settings | {'epochs': epochs}})"
    )
    peak = python(tree, "-c", script, slice_for(tree, 3000), slice_for(tree, share), folder / "vectors", old=old)[2]
    vectors = wordspace.load(folder / "vectors")
    if epochs < PAPERS_SETTINGS["word2vec"]["epochs"]:
        return Try(vectors.info["seconds"], peak, lambda: f"{analogy_accuracy(vectors.words, vectors.matrix):.3f}")
    if tree == ROOT:  # `make bench-accuracy` needs the same long runs
        shutil.copytree(vectors.path, kept_vectors(name, epochs, "batched", threads), dirs_exist_ok=True)
    return Try(vectors.info["seconds"], peak, partial(all_scores, vectors))


def classifier(name: str, folder: Path, tree: Path, old: bool = False) -> Try:
    script = (
        "import pathlib, runpy, sys; file, name, *paths = sys.argv[1:];"
        "print(*runpy.run_path(file)['with_theta'](name, *map(pathlib.Path, paths)))"
    )
    file = Path(__file__).with_name("release_classifiers.py")
    output, _, peak = python(tree, "-c", script, file, name, slice_for(tree), source("sst"), old=old)
    seconds, loss = map(float, output.split())
    return Try(seconds, peak, lambda: f"{loss:.3f}")


def build(folder: Path, tree: Path) -> Try:
    with open(source("wiki2015"), "rb") as whole:
        (folder / "text.txt").write_bytes(whole.read(SLICE_BYTES))
    options = ["--tokenizer", "az", "--threads", THREADS]
    _, seconds, peak = python(tree, "-m", "wordspace", "build", "text.txt", "-o", "vectors", *options, folder=folder)
    return Try(seconds, peak, lambda: all_scores(wordspace.load(folder / "vectors")))


def prepare(format: str, folder: Path, tree: Path) -> Try:
    command = ["-m", "wordspace", "prepare", text_as(format), "-o", "corpus"]
    _, seconds, peak = python(tree, *command, folder=folder)
    return Try(seconds, peak, lambda: f"{len(wordspace.Corpus.load(folder / 'corpus').tokens):,}")


def demo(compiled: bool, folder: Path, tree: Path) -> Try:
    """A first run compiles the kernels, and leaves them for the later ones."""
    cache = WORK / "kernels" / tree.name
    if not compiled:
        shutil.rmtree(cache, ignore_errors=True)
    command = ["-m", "wordspace", "run", "demo", "--cores", THREADS]
    _, seconds, peak = python(tree, *command, folder=folder, NUMBA_CACHE_DIR=str(cache))
    return Try(seconds, peak, lambda: "none")


def side_by_side(stage: str, tries: int, *sides: Callable[[Path], Try]) -> str:
    """Time two sides in turn, and return their row of the table."""
    with tempfile.TemporaryDirectory(dir=WORK) as scratch:
        turns = [[side(Path(tempfile.mkdtemp(dir=scratch))) for side in sides] for _ in range(tries)]
        ours, other = (min(own, key=lambda run: run.seconds) for own in zip(*turns, strict=True))
        # Compiling takes memory too, so the lowest peak counts.
        peak, other_peak = (min(run.peak_mb for run in own) for own in zip(*turns, strict=True))
        seconds = f"{ours.seconds:.1f} / {other.seconds:.1f} | {other.seconds / ours.seconds:.2f}×"
        return f"| {stage} | {tries} | {seconds} | {ours.score()} / {other.score()} | {peak} / {other_peak} |"


BESIDE_COMMIT: dict[str, tuple[int, Callable[..., Try]]] = {
    "Skip-gram 300, 1 epoch": (TRIES, partial(word2vec, "skipgram-300", 1, 1)),
    "Skip-gram 300, 15 epochs": (1, partial(word2vec, "skipgram-300", 15, 1)),
    "Skip-gram 1024, a tenth, 3 epochs": (TRIES, partial(word2vec, "skipgram-1024", 3, 10)),
    "Skip-gram 200, window 50, a tenth, 3 epochs": (TRIES, partial(word2vec, "skipgram-window-50", 3, 10)),
    "CBOW 300, 1 epoch": (TRIES, partial(word2vec, "cbow-300", 1, 1)),
    "CBOW 300, 15 epochs": (1, partial(word2vec, "cbow-300", 15, 1)),
    "CBOW 300, 3 epochs": (TRIES, partial(word2vec, "cbow-300", 3, 1)),
    "gensim's defaults: CBOW": (TRIES, partial(word2vec, "cbow-100", 5, 1)),
    "gensim's defaults: skip-gram": (TRIES, partial(word2vec, "skipgram-100", 5, 1)),
    **{f"prepare: {format}": (TRIES, partial(prepare, format)) for format in MAKERS},
    "MLP with θ, 3 epochs": (TRIES, partial(classifier, "mlp")),
    "CNN with θ, 2 epochs": (TRIES, partial(classifier, "cnn")),
    "wordspace build": (TRIES, build),
    "make demo, first run": (TRIES, partial(demo, False)),
    "make demo, later run": (TRIES, partial(demo, True)),
    "Without AVX2: skip-gram 300, a tenth, 1 epoch": (TRIES, partial(word2vec, "skipgram-300", 1, 10, old=True)),
    "Without AVX2: CBOW 300, a tenth, 3 epochs": (TRIES, partial(word2vec, "cbow-300", 3, 10, old=True)),
    "Without AVX2: MLP with θ": (TRIES, partial(classifier, "mlp", old=True)),
    "Without AVX2: CNN with θ": (TRIES, partial(classifier, "cnn", old=True)),
}
BESIDE_ONE_THREAD = {"Two threads: skip-gram 300": "skipgram-300", "Two threads: CBOW 300": "cbow-300"}


def main() -> None:
    if not EARLIER.exists():
        archive = subprocess.run(["git", "archive", COMMIT], cwd=ROOT, capture_output=True, check=True).stdout
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(EARLIER, filter="data")
    stages = {
        stage: partial(side_by_side, stage, tries, partial(work, tree=ROOT), partial(work, tree=EARLIER))
        for stage, (tries, work) in BESIDE_COMMIT.items()
    }
    for stage, name in BESIDE_ONE_THREAD.items():
        work = partial(word2vec, name, 1, 1, tree=ROOT)
        stages[stage] = partial(side_by_side, stage, TRIES, work, partial(work, threads=1))
    print(f"A pair of figures is this checkout's / commit {COMMIT}'s, or two threads' / one's.\n")
    print("| Work | Tries | Seconds | Ratio | Score | Peak MB |\n|---|---|---|---|---|---|")
    for stage, measure in stages.items():
        if stage.startswith(tuple(sys.argv[1:]) or ""):
            print(measure(), flush=True)


if __name__ == "__main__":
    main()
