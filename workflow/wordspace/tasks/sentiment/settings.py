"""The settings of the two classifiers."""

from dataclasses import dataclass

from wordspace.errors import WordspaceError
from wordspace.settings import MAX_DIM, Settings, choice, epoch_count, number


@dataclass(frozen=True)
class Mlp(Settings):
    """The MLP of Norlund et al., section 7."""

    hidden: int = number(120, 1, MAX_DIM, help="Sigmoid units.")
    l2: float = number(0.001, 0, 0.1, help="Factor of the sum of squared weights in the loss.")
    rate: float = number(0.01, 1e-6, 1, help="SGD rate; the batch size is 1.")
    epochs: int = epoch_count(100)
    patience: int = number(20, 1, 10_000, help="Epochs to run at least; a new best extends it to twice its epoch.")
    start: str = choice(
        ("glorot", "sigmoid"), help="Glorot's for both layers; or four times as wide, under output weights of 0."
    )
    order: str = choice(
        ("shuffled", "fixed"), help="Shuffle the sentences in every epoch, or only once, as the authors do."
    )
    threshold: str = choice(
        ("refitted", "sgd"), help="Refit the output bias after each epoch, or leave it to SGD, as the authors do."
    )


@dataclass(frozen=True)
class Cnn(Settings):
    """The CNN of Kim 2014."""

    filters: int = number(100, 1, 2000, help="Filters of each height.")
    min_height: int = number(3, 1, 20, help="Words under the lowest filters.")
    max_height: int = number(5, 1, 20, help="Words under the highest filters.")
    dropout: float = number(0.5, 0, 0.99, help="Share of features dropped in training.")
    max_norm: float = number(3.0, 1e-3, 1e9, help="Largest length of a class's output weights.")
    bound: str = choice(
        ("output", "filters"), help="Whether max_norm binds the output layer alone, or each filter too."
    )
    decay: float = number(0.95, 0.01, 0.9999, help="Adadelta's decay.")
    batch: int = number(50, 1, 10_000, help="Sentences in a batch.")
    epochs: int = epoch_count(25)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.min_height > self.max_height:
            raise WordspaceError("min_height cannot exceed max_height")


CLASSIFIERS: dict[str, type[Settings]] = {"mlp": Mlp, "cnn": Cnn}
