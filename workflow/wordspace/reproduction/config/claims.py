"""A claim as it is typed, in a study's `claims` or in a paper's claims.yaml, and the cells that it names."""

from collections.abc import Iterator, Mapping
from itertools import product
from math import inf
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import BeforeValidator, Field, PositiveFloat, model_validator

from wordspace.validation import Frozen, Text, Texts, one_or_more

Profile = Literal["next", "previous", "bell", "movement", "l1"]


class Cell(NamedTuple):
    """One number of a table. It is taken from the first of `tables` that has the row."""

    tables: tuple[str, ...]
    row: str
    score: str = ""
    classifier: str = ""
    profile: Profile | None = None
    words: tuple[str, ...] = ()
    word_class: str = ""


class Difference(NamedTuple):
    """One cell, or the first less the second, or that difference less the third's lead over the fourth."""

    cells: tuple[Cell, ...]
    published: float | None
    label: str


class CellKeys(Frozen):
    """The keys that find cells. A comparison takes from its claim those that it leaves out."""

    table: Texts = Field(default=(), description="With several, the first that has the row.")
    row: Texts = Field(default=(), description="A row's id. A list makes a comparison for each.")
    score: Texts = Field(default=(), description="Such as overall, or a data set. A list makes a comparison for each.")
    classifier: Texts = ()
    profile: Profile | None = Field(default=None, description="A measure of PAR-RI's θ, in the place of the score.")
    words: Texts = Field(default=(), description="The words whose θ is measured.")
    word_class: str = Field(default="", description="A class of `word_classes`, whose words count as a sample.")

    def over(self, outer: "CellKeys") -> "CellKeys":
        return CellKeys(**{key: getattr(self, key) or getattr(outer, key) for key in CellKeys.model_fields})

    def cells(self, score: str, classifier: str) -> list[Cell]:
        return [Cell(self.table, row, score, classifier, self.profile, self.words, self.word_class) for row in self.row]


class ComparisonEntry(CellKeys):
    minus: Annotated[
        CellKeys | None,
        BeforeValidator(
            lambda given: given if given is None or isinstance(given, Mapping | CellKeys) else {"row": given},
            json_schema_input_type=str | list[str] | CellKeys,
        ),
    ] = Field(default=None, description="The rows to subtract, or the keys in which the other cell differs.")
    minus_the_same_in: Texts = Field(default=(), description="Subtract the same difference in this other table.")
    minus_the_gap: Texts = Field(default=(), description="Two rows, whose difference is subtracted.")
    published: float | None = Field(default=None, description="The effect that the claim's source reports.")
    label: Text = ""

    @model_validator(mode="after")
    def _subtracts_one_cell(self) -> Self:
        if self.minus_the_same_in and not self.minus:
            raise ValueError("`minus_the_same_in` needs `minus`")
        if self.minus_the_gap and (len(self.minus_the_gap) != 2 or self.minus_the_same_in or not self.minus):
            raise ValueError("`minus_the_gap` takes two rows, and needs `minus` without `minus_the_same_in`")
        if self.minus and max(len(self.minus.score), len(self.minus.classifier)) > 1:
            raise ValueError("`minus` takes one `score` and one `classifier` at most")
        return self

    def differences(self, claim: CellKeys) -> Iterator[Difference]:
        own = self.over(claim)
        if not (own.table and own.row):
            raise ValueError("each comparison needs a `table` and a `row`, of its own or from its claim")
        for classifier, score in product(own.classifier or [""], own.score or [""]):
            sides = [own.cells(score, classifier)]
            if other := self.minus:
                sides.append(other.over(own).cells((*other.score, score)[0], (*other.classifier, classifier)[0]))
            for cells in product(*sides):
                if self.minus_the_same_in:
                    cells += tuple(cell._replace(tables=self.minus_the_same_in) for cell in cells)
                cells += tuple(cells[0]._replace(row=row) for row in self.minus_the_gap)
                yield Difference(cells, self.published, self.label)


class Interpretation(Frozen):
    """One reading of a source that leaves some settings open. Only cells that ran with them count under it."""

    name: str = ""
    settings: dict[str, dict[str, Any]] = Field(default={}, description="For each kind of model or classifier.")
    twin: str = Field(default="", description="The twin of each table that is searched first.")
    rows: Texts = Field(default=(), description="The only rows that need these settings.")
    only_after_failure: bool = Field(default=False, description="It counts only if an earlier reading falls short.")


class Assertion(CellKeys):
    """Each comparison should lie `above` 0, unless it gives other bounds."""

    statement: Text
    compare: Annotated[tuple[ComparisonEntry, ...], Field(min_length=1), one_or_more(ComparisonEntry)]
    above: float | None = None
    below: float | None = None
    within: PositiveFloat | None = Field(default=None, description="The margin of a claim of no difference.")

    @model_validator(mode="after")
    def _can_be_judged(self) -> Self:
        low, high = self.bounds
        if low >= high or (self.within and (self.above, self.below) != (None, None)):
            raise ValueError("give `within`, or else `above`, `below` or both, with room between them")
        if any(cells[:1] == cells[1:2] or cells[:2] == cells[2:] for cells, _, _ in self.differences()):
            raise ValueError("it compares a cell with itself")
        return self

    @property
    def bounds(self) -> tuple[float, float]:
        if self.within:
            return -self.within, self.within
        if self.below is None:
            return self.above or 0.0, inf
        return -inf if self.above is None else self.above, self.below

    def differences(self) -> list[Difference]:
        return [difference for entry in self.compare for difference in entry.differences(self)]


class Claim(Assertion):
    source: Text = Field(default="", description="Where the claim is made. A paper's claim with none is our control.")
    note: str = Field(default="", description="What a reader must know to weigh the verdict, whatever it is.")
    depends_on_corpus: bool = Field(default=False, description="A shortfall here does not refute it on other text.")
    readings: Annotated[tuple[Interpretation, ...], Field(min_length=1)] = (Interpretation(),)
    seed_variance_from: Text = Field(default="", description="A table that lends its own to rows with one seed.")
    repeated_in: Texts = Field(default=(), description="Tables with the same rows under another seed, to pool with.")
    appendix: bool = Field(default=False, description="It stands in the appendix, and not on the first page.")
    premise: Assertion | None = Field(default=None, description="Unless this holds, the cells do not test the claim.")
    equal_frequency: bool = Field(default=False, description="Compare θ only between words that are equally common.")

    @model_validator(mode="after")
    def _can_be_read(self) -> Self:
        if self.readings[0].only_after_failure:
            raise ValueError("the first reading cannot have `only_after_failure`")
        if self.equal_frequency and not all(len(cells) == 2 and cells[0].profile for cells, _, _ in self.differences()):
            raise ValueError("`equal_frequency` needs a `profile`, and one `minus` in each comparison")
        return self
