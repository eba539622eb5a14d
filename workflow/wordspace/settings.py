"""The settings of each model and classifier, with their defaults and limits.

The command's options, the Python keywords and the config's keys all come from these classes.
Snakemake imports this module, so it needs only the standard library.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from numbers import Integral, Real
from typing import Any, Self

from wordspace.errors import WordspaceError

MAX_DIM = 10_000
MAX_WINDOW = 100


def number(default: float | None, low: float, high: float, help: str) -> Any:
    return field(default=default, metadata={"range": (low, high), "help": help})


def choice(choices: tuple[str, ...], help: str) -> Any:
    return field(default=choices[0], metadata={"choices": choices, "help": help})


def dimensions(default: int) -> Any:
    return number(default, 1, MAX_DIM, "Dimensions of each vector.")


def window_size(default: int) -> Any:
    return number(default, 1, MAX_WINDOW, "Words on each side of the focus word.")


def epoch_count(default: int) -> Any:
    return number(default, 1, 10_000, "Passes over the data.")


def line_unit() -> Any:
    return choice(("paragraph", "sentence"), "The stretch of text that a context stays within.")


@dataclass(frozen=True)
class Settings:
    seed: int = number(1, 0, 2**31 - 1, "Seed of all random choices.")

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> Self:
        known = [setting.name for setting in fields(cls)]
        for key in values:
            if key not in known:
                raise WordspaceError(f"unknown setting {key!r}; the settings are {', '.join(known)}")
        return cls(**values)

    def __post_init__(self) -> None:
        for setting in fields(self):
            name, value = setting.name, getattr(self, setting.name)
            if choices := setting.metadata.get("choices"):
                if value not in choices:
                    raise WordspaceError(f"{name} must be one of {', '.join(choices)}, not {value!r}")
            elif value is not None or setting.default is not None:
                low, high = setting.metadata["range"]
                whole = setting.type is int
                if (
                    isinstance(value, bool)
                    or not isinstance(value, Integral if whole else Real)
                    or not low <= value <= high
                ):
                    raise WordspaceError(
                        f"{name} must be a {'whole ' * whole}number from {low} to {high}, not {value!r}"
                    )
                object.__setattr__(self, name, (int if whole else float)(getattr(self, name)))  # one kernel for all


@dataclass(frozen=True)
class RandomIndexing(Settings):
    """Random Indexing (Norlund et al. 2016, Equations 1-6)."""

    dim: int = dimensions(2000)
    window: int = window_size(2)
    nonzeros: int = number(10, 1, 1000, "Non-zero elements of each index vector (epsilon).")
    damping: float = number(60.0, 0, 10_000, "The constant c of Equation 6; 0 weighs all words alike.")
    counts: str = choice(("running", "final"), "Whether Equation 6 uses the counts so far or the whole corpus's.")
    unit: str = line_unit()

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.nonzeros > self.dim:
            raise WordspaceError(f"nonzeros ({self.nonzeros}) cannot exceed dim ({self.dim})")


@dataclass(frozen=True)
class Dvrs(Settings):
    """DVRS (Garten et al. 2015, section 2.1)."""

    dim: int = dimensions(300)
    window: int = window_size(4)
    context_weight: float = number(0.6, 0, 1000, "Weight of the context sum; 0 gives order-only vectors.")
    order_weight: float = number(0.4, 0, 1000, "Weight of the order sum; 0 gives context-only vectors.")
    sample: float = number(0.0, 0, 1, "Damp words above this relative frequency. The paper damps none, which is 0.")
    unit: str = line_unit()

    def __post_init__(self) -> None:
        super().__post_init__()
        if not (self.context_weight or self.order_weight):
            raise WordspaceError("context_weight and order_weight cannot both be 0")


@dataclass(frozen=True)
class NegativeSampling(Settings):
    architecture: str = choice(("skipgram", "cbow"), "Predict the context from the word, or the word from it.")
    dim: int = dimensions(300)
    window: int = window_size(10)
    negatives: int = number(25, 1, 100, "Negative samples for each positive one.")
    sample: float = number(1e-4, 0, 0.1, "Threshold for dropping frequent words; 0 keeps all.")
    epochs: int = epoch_count(15)
    rate: float | None = number(None, 1e-6, 10, "Starting rate. By default 0.025 for skip-gram and 0.05 for CBOW.")
    unit: str = line_unit()


@dataclass(frozen=True)
class Word2vec(NegativeSampling):
    """Skip-gram or CBOW with negative sampling (Mikolov et al. 2013)."""

    engine: str = choice(("batched", "gensim"), "The fast engine, or the reference.")
    keep: str = choice(("word", "context", "both"), "Which table to keep; both are centred and added.")


@dataclass(frozen=True)
class Fasttext(NegativeSampling):
    """word2vec with character n-grams of 3 to 6 letters (Bojanowski et al. 2017), through gensim. It is slow."""

    buckets: int = number(2_000_000, 1, 100_000_000, "Rows that the n-grams are hashed to.")


@dataclass(frozen=True)
class Glove(Settings):
    """GloVe (Pennington et al. 2014)."""

    dim: int = dimensions(300)
    window: int = window_size(2)
    epochs: int = epoch_count(15)
    x_max: float = number(10.0, 1e-3, 1e9, "Count at which the weighting function reaches 1.")
    alpha: float = number(0.75, 0, 10, "Exponent of the weighting function.")
    rate: float = number(0.05, 1e-6, 10, "AdaGrad's starting rate.")
    unit: str = line_unit()


@dataclass(frozen=True)
class Ppmi(Settings):
    """Positive pointwise mutual information, reduced by SVD (Levy et al. 2015) or by Random Indexing."""

    reduction: str = choice(("svd", "ri"), "Keep the strongest directions, or sum random index vectors.")
    dim: int = dimensions(300)
    window: int = window_size(5)
    smoothing: float = number(0.75, 0, 1, "Exponent of the contexts' counts; below 1, rare contexts count for less.")
    power: float = number(0.5, 0, 1, "Exponent of the singular values.")
    unit: str = line_unit()


@dataclass(frozen=True)
class Random(Settings):
    """Uniform random vectors, the RAND baseline of Norlund et al."""

    dim: int = dimensions(2000)
    bound: float = number(0.25, 1e-6, 1000, "Elements are drawn from U(-bound, bound).")


@dataclass(frozen=True)
class Blend(Settings):
    """What is done to a weighted concatenation."""

    dim: int = number(0, 0, MAX_DIM, "Dimensions to project to; 0 keeps all.")
    spelling: float = number(0.0, 0, 100, "Length of the part that is predicted from character n-grams.")
    affixes: float = number(0.0, 0, 100, "Strength of the ties between words that differ by a common affix.")


@dataclass(frozen=True)
class Mlp(Settings):
    """The MLP of Norlund et al., section 7."""

    hidden: int = number(120, 1, MAX_DIM, "Sigmoid units.")
    l2: float = number(0.001, 0, 0.1, "Factor of the sum of squared weights in the loss.")
    rate: float = number(0.01, 1e-6, 1, "SGD rate; the batch size is 1.")
    epochs: int = epoch_count(100)
    patience: int = number(20, 1, 10_000, "Epochs to run at least; a new best extends it to twice its epoch.")


@dataclass(frozen=True)
class Cnn(Settings):
    """The CNN of Kim 2014."""

    filters: int = number(100, 1, 2000, "Filters of each height.")
    min_height: int = number(3, 1, 20, "Words under the lowest filters.")
    max_height: int = number(5, 1, 20, "Words under the highest filters.")
    dropout: float = number(0.5, 0, 0.99, "Share of features dropped in training.")
    max_norm: float = number(3.0, 1e-3, 1e9, "Largest length of a filter or of a class's output weights.")
    decay: float = number(0.95, 0.01, 0.9999, "Adadelta's decay.")
    batch: int = number(50, 1, 10_000, "Sentences in a batch.")
    epochs: int = epoch_count(25)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.min_height > self.max_height:
            raise WordspaceError("min_height cannot exceed max_height")


@dataclass(frozen=True)
class SimlexFit(Settings):
    """The fit of theta to similarity scores (Norlund et al., section 6)."""

    rate: float = number(1.0, 1e-6, 100, "SGD rate (eta).")
    epochs: int = epoch_count(500)
    folds: int = number(10, 2, 100, "Folds of the held-out control.")
    scale: float = number(10.0, 1e-6, 1e6, "The scores are divided by this.")


MODELS: dict[str, type[Settings]] = {
    "ri": RandomIndexing,
    "dvrs": Dvrs,
    "word2vec": Word2vec,
    "fasttext": Fasttext,
    "glove": Glove,
    "ppmi": Ppmi,
    "random": Random,
}
CLASSIFIERS: dict[str, type[Settings]] = {"mlp": Mlp, "cnn": Cnn}


def implementation(model: str, settings: Mapping[str, Any]) -> str:
    """The module whose `train` makes this model."""
    return f"wordspace.models.{model}" + (f"_{settings['engine']}" if "engine" in settings else "")
