"""What tables can measure, with a module for each measurement.

A module holds a subclass of `Result`, which tells the plan what the job needs, and a function `run`, which the rule
`measure` calls with the job's inputs and arguments and which returns the result as JSON. Loading a config imports these
modules, so `run` imports the kernels itself.
"""

from collections.abc import Mapping, Sequence

from wordspace.reproduction.products.base import Data, PreparedCorpus, Product


class Result(Product):
    """One job measures it, and its key finds it in build/ and in the tracked scores."""

    rule, folder, suffix = "measure", "results", ".json"

    corpus: PreparedCorpus
    data: Data

    @property
    def code(self) -> tuple[str, ...]:
        return (f"{type(self).__module__}.run",)

    @property
    def stage(self) -> str:
        return type(self).__module__.rpartition(".")[2].replace("_", " ")

    def reads(self) -> Mapping[str, Sequence[str]]:
        return {f"the data {self.data.key}": [self.data.path]}
