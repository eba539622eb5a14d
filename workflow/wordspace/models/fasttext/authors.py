"""Subwords through the authors' package, `fasttext`. It trains all epochs in one call, and so cannot resume."""

import tempfile
from pathlib import Path
from typing import Any

import numpy as np

from wordspace.corpus.stored import Corpus, spell
from wordspace.cost import FLOAT_BYTES
from wordspace.errors import WordspaceError
from wordspace.kernels.rows import Floats
from wordspace.models.common.job import Job, Learned
from wordspace.models.fasttext import Fasttext
from wordspace.models.fasttext.tables import learned, used_buckets
from wordspace.models.word2vec import NegativeSampling
from wordspace.models.word2vec.common import rate_at

# Version 0.9.3 fills a tenth of its input table for each thread, and leaves the rest as malloc gave it.
# Only a table of this size is sure to come straight from the system, as zeros.
MIN_TABLE_BYTES = 2**25


def _bindings() -> Any:
    """Import the package's compiled half, since its Python half takes no seed."""
    try:
        import fasttext_pybind
    except ImportError:
        raise WordspaceError(
            "the engine `authors` needs the package fasttext: pip install fasttext==0.9.3, or use --engine batched"
        ) from None
    return fasttext_pybind


def write_text(corpus: Corpus, unit: str, path: Path) -> None:
    text = corpus.text()
    with open(path, "w", encoding="utf-8") as file:
        file.writelines(f"{' '.join(line)}\n" for line in spell(corpus.vocabulary, text.tokens, text.lines(unit)))


def trained_model(text: Path, settings: NegativeSampling, threads: int) -> Any:
    """Train with n-grams, unless the settings are those of word2vec."""
    bindings = _bindings()
    model, arguments = bindings.fasttext(), bindings.args()
    values = {
        "input": str(text),
        "model": getattr(bindings.model_name, settings.architecture),
        "dim": settings.dim,
        "ws": settings.window,
        "neg": settings.negatives,
        "t": settings.sample or 1,  # its 0 would drop every word
        "epoch": settings.epochs,
        "lr": rate_at(settings, 0),
        "seed": settings.seed,
        "thread": threads,
        "minCount": 1,
        "label": " ",  # no word starts so, and none is taken for a label
        "verbose": 0,
    }
    if isinstance(settings, Fasttext):
        values |= {"minn": settings.shortest, "maxn": settings.longest, "bucket": settings.buckets}
    else:
        values |= {"minn": 0, "maxn": 0, "bucket": 0}
    for name, value in values.items():
        setattr(arguments, name, value)
    bindings.train(model, arguments)
    return model


def word_vectors(model: Any, words: list[str]) -> Floats:
    dim = model.getArgs().dim
    matrix, vector = np.empty((len(words), dim), np.float32), _bindings().Vector(dim)
    for row, word in enumerate(words):
        model.getWordVector(vector, word)
        matrix[row] = vector
    return matrix


def train(job: Job, settings: Fasttext) -> Learned:
    _bindings()  # a missing package is the first thing to say
    vocabulary = job.corpus.vocabulary
    if settings.buckets < (fewest := MIN_TABLE_BYTES // (FLOAT_BYTES * settings.dim) + 1):
        raise WordspaceError(
            f"the engine `authors` needs --buckets {fewest} or more at {settings.dim} dimensions: "
            "it would start a smaller table from uninitialised memory"
        )
    with tempfile.TemporaryDirectory() as folder:
        write_text(job.corpus, settings.unit, text := Path(folder, "text.txt"))
        try:
            model = trained_model(text, settings, job.threads)
        except RuntimeError as error:  # it has only one: NaN
            raise WordspaceError(f"{job.corpus.path}: fasttext stopped ({error}); lower the rate") from None
    words = word_vectors(model, vocabulary)
    inputs, outputs = np.asarray(model.getInputMatrix()), np.asarray(model.getOutputMatrix())
    rows, used = np.array([model.getWordId(word) for word in vocabulary]), used_buckets(vocabulary, settings)
    contexts = outputs[rows] * (rows >= 0)[:, None]  # it splits a word that holds a control character
    return learned(vocabulary, settings, words, contexts, used, inputs[len(outputs) + used])
