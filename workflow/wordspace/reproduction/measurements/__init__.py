"""What tables can measure, with a module for each measurement.

A module holds a subclass of `Result`, which tells the plan what it needs, and a function `run`, which gets its inputs
and arguments and returns the result as JSON. Loading a config imports these modules, so `run` imports the kernels
itself.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from wordspace.cost import Cost
from wordspace.reproduction.products.base import Data, PreparedCorpus, Product
from wordspace.reproduction.products.spaces import Combined, Space, stored_bytes

if TYPE_CHECKING:
    from wordspace.spaces.vectors import Vectors

Combination = dict[str, Any] | None  # the options of `combine`, or None for a space that is stored


class Result(Product):
    """One measurement on one set of data. Its key finds it in the tracked scores."""

    rule = "measure"
    is_always_quick: ClassVar[bool] = False

    corpus: PreparedCorpus
    data: Data

    @property
    def is_quick(self) -> bool:
        """The quick results of a table share a job, since to start one takes longer than their work."""
        return self.is_always_quick or self.data.is_small

    @property
    def code(self) -> tuple[str, ...]:
        return (f"{type(self).__module__}.run",)

    @property
    def stage(self) -> str:
        return type(self).__module__.rpartition(".")[2].replace("_", " ")

    def reads(self) -> Mapping[str, Sequence[str]]:
        return {f"the data {self.data.key}": [self.data.path]}

    def step_arguments(self, study: str) -> dict[str, Any]:
        return super().step_arguments(study) | {"data": self.data.path}


class OfSpace(Result):
    """A result that is measured on the vectors of one space."""

    task: str  # what its key starts with
    space: Space

    @property
    def key(self) -> str:
        return f"{self.task}/{self.corpus.key}/{self.space.name}/{self.data.key}"

    def needs(self) -> Mapping[str, Sequence[Product]]:
        if isinstance(self.space, Combined):
            return {"spaces": self.space.parts}
        assert isinstance(self.space, Product)
        return {"spaces": [self.space]}

    def arguments(self) -> dict[str, Any]:
        space = self.space
        combination = {"method": space.made, "weights": space.weights} if isinstance(space, Combined) else None
        return {"combination": combination, "encoding": self.data.encoding}

    def cost(self, study: str, threads: int) -> Cost:
        """Estimate what it takes to load the space."""
        parts = self.needs()["spaces"]
        stored = stored_bytes(parts, study)
        if not isinstance(self.space, Combined):
            return Cost(stored / 1e9, stored)
        return Cost(stored / 2e8, stored + (stored / len(parts) if self.space.made == "add" else stored))


def load_space(paths: Sequence[Path], combination: Combination) -> "Vectors":
    from wordspace.spaces.combination import combine
    from wordspace.spaces.vectors import load_stored

    return combine(paths, **combination) if combination else load_stored(*paths)
