"""A table that searches for the best combination of its rows."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from wordspace.reproduction.measurements.search import Search
from wordspace.reproduction.products.base import Data
from wordspace.reproduction.products.spaces import models_of
from wordspace.reproduction.tables.base import NamedData, Table
from wordspace.validation import Name, one_or_more


class SearchTable(Table):
    analogies: Annotated[tuple[NamedData, ...], Field(min_length=1, max_length=1), one_or_more(Name)]

    @model_validator(mode="after")
    def _can_be_searched(self) -> Self:
        if not self.analogies[0].development:
            raise ValueError("`kind: search` needs analogies with `development` questions")
        if len(self.rows) < 2 or any(row.method or row.corpus != self.corpus for row in self.rows):
            raise ValueError("a search takes two or more rows, each of one model on the table's corpus")
        return self

    def analogy_sets(self) -> tuple[Data, ...]:
        return self.analogies

    def results(self) -> list[Search]:
        parts = tuple(model for row in self.rows for model in models_of(row.space))
        return [Search(corpus=self.corpus, parts=parts, data=self.analogies[0], seed=self.seed)]


TABLE = SearchTable
