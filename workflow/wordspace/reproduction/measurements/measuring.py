"""The jobs that measure. A slow result has one to itself, and the quick results of a table share one."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from wordspace.cost import Cost
from wordspace.reproduction.measurements import Result
from wordspace.reproduction.products.base import Product
from wordspace.reproduction.products.calling import call


class Measuring(Product):
    """Its output holds each result under its key."""

    rule, folder, suffix = "measure", "results", ".json"
    step = f"{__name__}.run"

    name: str
    results: tuple[Result, ...]

    @property
    def key(self) -> str:
        return self.name

    @property
    def code(self) -> tuple[str, ...]:
        return self.step, *sorted({name for result in self.results for name in result.code})

    def needs(self) -> Mapping[str, Sequence[Product]]:
        needed = (product for result in self.results for own in result.needs().values() for product in own)
        return {"products": list({product.job: product for product in needed}.values())}

    def reads(self) -> Mapping[str, Sequence[str]]:
        return {what: paths for result in self.results for what, paths in result.reads().items()}

    def step_arguments(self, study: str) -> dict[str, Any]:
        return {"calls": {result.key: [result.code[0], result.step_arguments(study)] for result in self.results}}

    def threads(self, most: int) -> int:
        return max(result.threads(most) for result in self.results)

    def cost(self, study: str, threads: int) -> Cost:
        costs = [result.cost(study, threads) for result in self.results]
        return Cost(sum(cost.seconds for cost in costs), max(cost.memory for cost in costs))


def measuring_jobs(results: Iterable[Result], table: str) -> dict[str, Measuring]:
    """Return the job that measures each result of a table, by the result's key."""
    unique = {result.key: result for result in results}
    quick = tuple(result for result in unique.values() if result.is_quick)
    shared = Measuring(name=f"tables/{table}", results=quick)
    return {
        key: shared if result.is_quick else Measuring(name=key, results=(result,)) for key, result in unique.items()
    }


def run(calls: dict[str, tuple[str, dict[str, Any]]], threads: int) -> dict[str, Any]:
    return {key: call(function, arguments, threads=threads) for key, (function, arguments) in calls.items()}
