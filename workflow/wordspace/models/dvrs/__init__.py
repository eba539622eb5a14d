"""The settings and cost of DVRS."""

from collections.abc import Mapping
from typing import Any, Self

from pydantic import Field, model_validator

from wordspace.cost import PADDING, Cost, Size
from wordspace.data.stop_words import NAMED
from wordspace.errors import WordspaceError
from wordspace.settings import ENOUGH_WORDS, Dim, MinCount, Settings, Unit, Window

COMMON_WORDS = 200  # the stop list of the recipe, and of a small corpus


class Dvrs(Settings):
    """DVRS (Garten et al. 2015, section 2.1).

    The paper damps no words and names no stop list. The commonest words are a stop list for any language, and at most a
    tenth of the vocabulary is taken for it.
    """

    dim: Dim = 300
    window: Window = 4
    context_weight: float = Field(0.6, ge=0, le=1000, description="Weight of the context sum; 0 leaves it out.")
    order_weight: float = Field(0.4, ge=0, le=1000, description="Weight of the order sum; 0 leaves it out.")
    sample: float = Field(0.0, ge=0, le=1, description="Damp words above this frequency; 0 damps none.")
    unit: Unit = "paragraph"
    stop_words: str = Field(
        "none", title="{none,english,english-az,FILE}", description="Words left out of the context sum."
    )
    stop_commonest: int = Field(0, ge=0, le=10**6, description="Use this many of the commonest words as a stop list.")
    min_count: MinCount = 0

    @classmethod
    def defaults_for(cls, words: int, given: Mapping[str, Any]) -> dict[str, Any]:
        """Give a small corpus a stop list, or its commonest words would make all context sums alike."""
        chosen = given.keys() & {"stop_words", "sample"}
        return {"stop_commonest": COMMON_WORDS} if words < ENOUGH_WORDS and not chosen else {}

    def files(self) -> list[str]:
        return [] if self.stop_words in NAMED else [self.stop_words]

    @model_validator(mode="after")
    def _check_together(self) -> Self:
        if not (self.context_weight or self.order_weight):
            raise WordspaceError("context_weight and order_weight cannot both be 0")
        return self


SETTINGS = Dvrs


def cost(size: Size, settings: Dvrs) -> Cost:
    memory = 2 * size.matrix(settings.dim + PADDING) + 10 * size.words
    return Cost(0.0013 * size.millions * settings.dim, memory, size.matrix(settings.dim))
