"""The settings of both engines."""

from dataclasses import dataclass

from wordspace.settings import Settings, choice, dimensions, epoch_count, line_unit, number, window_size


@dataclass(frozen=True)
class NegativeSampling(Settings):
    architecture: str = choice(("skipgram", "cbow"), help="Predict the context from the word, or the word from it.")
    dim: int = dimensions(300)
    window: int = window_size(10)
    negatives: int = number(25, 1, 100, help="Negative samples for each positive one.")
    sample: float = number(1e-4, 0, 0.1, help="Threshold for dropping frequent words; 0 keeps all.")
    epochs: int = epoch_count(15)
    rate: float | None = number(None, 1e-6, 10, help="Starting rate. By default 0.025 for skip-gram and 0.05 for CBOW.")
    unit: str = line_unit()
    engine: str = choice(("batched", "gensim"), help="The fast engine, or the reference.")
    keep: str = choice(("word", "context", "both"), help="Which table to keep; both are centred and added.")


@dataclass(frozen=True)
class Word2vec(NegativeSampling):
    """Skip-gram or CBOW with negative sampling (Mikolov et al. 2013)."""
