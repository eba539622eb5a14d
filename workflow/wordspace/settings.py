"""The settings of a model or classifier are a pydantic model, with their defaults and limits.

The command's options, the Python keywords, the config's keys and their schema all come from such a class.
"""

import os
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import ConfigDict, Field, field_validator

from wordspace.validation import Frozen, at

MAX_DIM = 10_000
MAX_WINDOW = 100
ENOUGH_WORDS = 12_000_000  # the papers' settings were chosen for a corpus of this size or more
MOST_REPEATS = 12

Dim = Annotated[int, Field(ge=1, le=MAX_DIM, description="Dimensions of each vector.")]
Window = Annotated[int, Field(ge=1, le=MAX_WINDOW, description="Words on each side of the focus word.")]
Epochs = Annotated[int, Field(ge=1, le=10_000, description="Passes over the data.")]
MinCount = Annotated[int, Field(ge=0, description="Rarer words get no vector; 0 keeps the corpus's vocabulary.")]
Unit = Annotated[
    Literal["paragraph", "sentence"], Field(description="The stretch of text that a context stays within.")
]


def lengthened(epochs: int, words: int) -> int:
    """Raise the epochs for a corpus of under ENOUGH_WORDS, by the square root of its shortfall."""
    return round(epochs * min(max(1, (ENOUGH_WORDS / words) ** 0.5), MOST_REPEATS))


class Settings(Frozen):
    model_config = ConfigDict(strict=True)

    seed: int = Field(1, ge=0, le=2**31 - 1, description="Seed of all random choices.")

    @field_validator("*", mode="before")
    @classmethod
    def _as_plain_value(cls, value: Any) -> Any:
        """Take NumPy's numbers, and paths, for Python's own numbers and text."""
        if isinstance(value, os.PathLike):
            return os.fspath(value)
        return value.tolist() if hasattr(value, "tolist") else value

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> Self:
        """Check a user's values. A bad one raises WordspaceError."""
        with at(""):
            return cls.model_validate(dict(values))

    @classmethod
    def default(cls, name: str) -> Any:
        return cls.model_fields[name].default

    @classmethod
    def defaults_for(cls, words: int, given: Mapping[str, Any]) -> dict[str, Any]:
        """Choose the values that replace the declared ones when `train` gets a corpus of this size."""
        return {}

    def changed(self, **values: Any) -> Self:
        return self.of(self.model_dump() | values)

    def files(self) -> list[str]:
        """List the files that the settings name, so that a changed one trains the model again."""
        return []
