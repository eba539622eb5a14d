"""The settings and cost of word2vec (Mikolov et al. 2013), which the batched engine or gensim trains."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from wordspace.cost import Cost, Size
from wordspace.errors import WordspaceError
from wordspace.settings import Dim, Epochs, MinCount, Settings, Unit, Window, lengthened

QUICK_EPOCHS = 8  # what the recipe gives a large corpus
SENTENCE_REACH = 16  # within a sentence, a wider window costs no more than this one


class NegativeSampling(Settings):
    architecture: Literal["skipgram", "cbow"] = Field("skipgram", description="Predict the context, or the word.")
    dim: Dim = 300
    window: Window = 10
    negatives: int = Field(25, ge=1, le=100, description="Negative samples for each positive one.")
    sample: float = Field(1e-4, ge=0, le=0.1, description="Threshold for dropping frequent words; 0 keeps all.")
    epochs: Epochs = 15
    rate: float | None = Field(None, ge=1e-6, le=10, description="Starting rate; 0.025, or for CBOW 0.05.")
    unit: Unit = "paragraph"
    engine: Literal["batched", "gensim"] = Field("batched", description="The fast engine, or the reference.")
    keep: Literal["word", "context", "both"] = Field("word", description="Which table of vectors to keep.")
    smoothing: float = Field(0.75, ge=0, le=1, description="Negatives are drawn by their counts to this power.")
    decay: float = Field(0.0, ge=0, le=100, description="Weight decay; unused vectors shrink by e^decay in all.")
    position_rate: float = Field(0.0, ge=0, le=1, description="Relative rate of CBOW's position weights.")
    min_count: MinCount = 0

    @classmethod
    def defaults_for(cls, words: int, given: Mapping[str, Any]) -> dict[str, Any]:
        """Give a small corpus the recipe's epochs, since after too few steps all vectors still point one way."""
        return {"epochs": max(cls.default("epochs"), lengthened(QUICK_EPOCHS, words))}

    @model_validator(mode="after")
    def _check_engine(self) -> Self:
        for name in ("smoothing", "decay", "position_rate"):
            if self.engine != "batched" and getattr(self, name) != self.default(name):
                raise WordspaceError(f"{name} can be changed only with the engine batched, not with {self.engine}")
        if self.position_rate and self.architecture != "cbow":
            raise WordspaceError("position_rate needs the architecture cbow")
        return self


class Word2vec(NegativeSampling):
    """Skip-gram or CBOW with negative sampling (Mikolov et al. 2013).

    Keeping `both` tables centres and adds them. With a position rate, CBOW learns weights for each place in the window,
    at that share of the vectors' rate.
    """


SETTINGS = Word2vec


def cost(size: Size, settings: Word2vec) -> Cost:
    seconds = reference_seconds(settings) if settings.engine == "gensim" else batched_seconds(settings)
    matrix = size.matrix(settings.dim)
    memory = (6.2 if settings.keep == "both" else 2.2) * matrix + 10 * size.words
    return Cost(seconds * size.millions * settings.dim * settings.epochs, memory, matrix)


def batched_seconds(settings: NegativeSampling) -> float:
    """Estimate what the batched engine takes for each million words, dimension and epoch."""
    window = min(settings.window, SENTENCE_REACH) if settings.unit == "sentence" else settings.window
    return 0.0025 + window * (0.00022 if settings.architecture == "skipgram" else 0.00007)


def reference_seconds(settings: NegativeSampling) -> float:
    """Estimate what gensim takes for each million words, dimension and epoch."""
    predictions = settings.window if settings.architecture == "skipgram" else 1
    return 0.008 + 0.0006 * predictions * (settings.negatives + 1)


def engine(settings: NegativeSampling) -> str:
    """Name the module that trains, in this folder or in FastText's."""
    return f"{type(settings).__module__}.{'reference' if settings.engine == 'gensim' else settings.engine}"


def train(job: Any, settings: NegativeSampling) -> Any:
    """Train with the chosen engine, and check before and after that there is something to learn."""
    from wordspace.models.word2vec.common import note_random_start, require_pairs

    require_pairs(job.corpus, settings)
    learned = import_module(engine(settings)).train(job, settings)
    note_random_start(job.corpus, settings, getattr(learned, "matrix", learned))
    return learned
