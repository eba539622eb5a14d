"""The settings of the two classifiers."""

from typing import Literal, Self

from pydantic import Field, model_validator

from wordspace.errors import WordspaceError
from wordspace.settings import MAX_DIM, Epochs, Settings


class Mlp(Settings):
    """The MLP of Norlund et al., section 7.

    The authors' code has the order `fixed` and the threshold `sgd`. The start `glorot` draws both layers as Glorot
    does, and `sigmoid` draws the hidden layer four times as wide, under output weights of 0.
    """

    hidden: int = Field(120, ge=1, le=MAX_DIM, description="Sigmoid units.")
    l2: float = Field(0.001, ge=0, le=0.1, description="Factor of the sum of squared weights in the loss.")
    rate: float = Field(0.01, ge=1e-6, le=1, description="SGD rate; the batch size is 1.")
    epochs: Epochs = 100
    patience: int = Field(20, ge=1, le=10_000, description="Fewest epochs; twice the best epoch, if that is more.")
    start: Literal["glorot", "sigmoid"] = Field("glorot", description="How the weights start.")
    order: Literal["shuffled", "fixed"] = Field("shuffled", description="Shuffle in every epoch, or only once.")
    threshold: Literal["refitted", "sgd"] = Field("refitted", description="Refit the output bias each epoch, or not.")


class Cnn(Settings):
    """The CNN of Kim 2014."""

    filters: int = Field(100, ge=1, le=2000, description="Filters of each height.")
    min_height: int = Field(3, ge=1, le=20, description="Words under the lowest filters.")
    max_height: int = Field(5, ge=1, le=20, description="Words under the highest filters.")
    dropout: float = Field(0.5, ge=0, le=0.99, description="Share of features dropped in training.")
    max_norm: float = Field(3.0, ge=1e-3, le=1e9, description="Largest length of a class's output weights.")
    bound: Literal["output", "filters"] = Field("output", description="Whether max_norm binds the filters too.")
    decay: float = Field(0.95, ge=0.01, le=0.9999, description="Adadelta's decay.")
    batch: int = Field(50, ge=1, le=10_000, description="Sentences in a batch.")
    epochs: Epochs = 25

    @model_validator(mode="after")
    def _check_together(self) -> Self:
        if self.min_height > self.max_height:
            raise WordspaceError("min_height cannot exceed max_height")
        return self


CLASSIFIERS: dict[str, type[Settings]] = {"mlp": Mlp, "cnn": Cnn}
