"""Word vectors from small corpora: Random Indexing, DVRS, word2vec, GloVe and their combinations.

The names in `__all__` are the public interface (docs/python.md). Every submodule is internal.
"""

from importlib import import_module
from typing import Any

__version__ = "1.0.0"

# Imported on first use: commands start sooner without numba.
_HOMES = {
    "Corpus": "corpus.stored",
    "SentenceVectorizer": "tasks.sentiment.vectorizer",
    "SentimentClassifier": "tasks.sentiment.estimator",
    "Vectors": "spaces.vectors",
    "WordspaceError": "errors",
    "build": "spaces.recipe",
    "combine": "spaces.combination",
    "compare": "analysis.comparison",
    "draw_map": "analysis.word_map",
    "evaluate": "tasks.evaluate",
    "load": "spaces.loading",
    "prepare": "corpus.prepare",
    "resampled_neighbours": "analysis.resampling",
    "row_vectors": "reproduction.jobs.row_vectors",
    "score": "analysis.concepts",
    "shift": "analysis.shifts",
    "train": "spaces.training",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'wordspace' has no attribute {name!r}")
    return getattr(import_module(f"wordspace.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
