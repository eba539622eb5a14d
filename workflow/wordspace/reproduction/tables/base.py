"""What every kind of table declares. The kinds themselves are in kinds/.

One class reads both forms of a table. In the config, names stand for corpora, data and models, and the study's scope
resolves them. In the tracked scores they are written out.
"""

from collections.abc import Collection, Iterable, Mapping
from typing import Annotated, Any, ClassVar, Self

from pydantic import BeforeValidator, Field, NonNegativeInt, ValidationInfo, field_validator, model_validator

from wordspace.reproduction.config.claims import Cell, Claim
from wordspace.reproduction.config.entries import Rows, Seeds
from wordspace.reproduction.measurements import Result
from wordspace.reproduction.products.base import Data, PreparedCorpus
from wordspace.reproduction.products.spaces import Edited, Oracle, Over
from wordspace.reproduction.tables.rows import Row, expand, with_ids
from wordspace.reproduction.tables.scope import Scope
from wordspace.validation import Frozen, Key, Name, SettingValues, Text, as_text, at, choose, one_or_more

SUBSETS = ("overall", "semantic", "syntactic")  # of a set of analogies
HELD_OUT = "held_out_"  # in a table of scores, it starts the name of a score on the held-out word pairs


class Absent(Frozen):
    """A data set that the study has set to `null`. Its cells say so."""

    key: str

    @property
    def name(self) -> str:
        return self.key.upper()


def _data_or_absent(given: Any, info: ValidationInfo) -> Any:
    return (choose("data", given, info.context.data) or Absent(key=as_text(given))) if info.context else given


def _data(given: Any, info: ValidationInfo) -> Any:
    if isinstance(data := _data_or_absent(given, info), Absent):
        raise ValueError(f"it has no data to score on, since the study sets {given!r} to null")
    return data


NamedData = Annotated[Data, BeforeValidator(_data, json_schema_input_type=Name)]
NamedDataOrAbsent = Annotated[Data | Absent, BeforeValidator(_data_or_absent, json_schema_input_type=Name)]
DataSets = Annotated[tuple[NamedData, ...], one_or_more(Name)]


class TableEntry(Frozen):
    """The keys that all kinds take."""

    kind: str = "scores"
    title: Text | None = None
    corpus: Name
    seeds: Seeds = 1
    seed_offset: NonNegativeInt = Field(default=0, description="Added to each seed of its models and classifiers.")
    settings: dict[str, SettingValues] = Field(default={}, description="For its models or classifiers of a kind.")
    instead: dict[Key, Name] = Field(default={}, description="For some models, others that its rows are made of.")
    twins: dict[Key, dict[str, Any] | None] | None = Field(
        default={}, description="Further tables, named TABLE-TWIN: this one with some keys changed."
    )
    rows: Rows = ()
    more_rows: Rows = ()
    more_corpora: Annotated[tuple[Name, ...], one_or_more(Name)] = Field(
        default=(), description="Sweep every row over `corpus` and these, with a plot."
    )


class Table(Frozen):
    row_keys: ClassVar[frozenset[str]] = frozenset()  # those that it takes, of the keys that `_rows_fit` lists

    kind: str
    name: str
    title: str
    seed: int
    corpus: PreparedCorpus
    rows: tuple[Row, ...]

    def results(self) -> Iterable[Result]:
        """List the results that it shows."""
        raise NotImplementedError

    def check(self, row: Row) -> None:
        """Raise ValueError for a row that this kind cannot show."""

    def analogy_sets(self) -> tuple[Data, ...]:
        """Return the analogies whose sections and split the scores must hold."""
        return ()

    def splits_by_pair(self) -> bool:
        """Say whether the scores must also say which questions are held out by word pair."""
        return False

    def watched_words(self) -> tuple[str, ...]:
        """Return the words whose theta the scores must hold for each run."""
        return ()

    def citable_scores(self) -> Mapping[str, Data | Absent]:
        """Return the scores that a claim can name, each with the data that it is measured on."""
        return {}

    def row_ids(self) -> list[str]:
        return [row.id for row in self.rows]

    def complete(self, cell: Cell) -> Cell:
        """Fill in what a claim may leave out. Raise ValueError for a cell that this table lacks."""
        scores = self.citable_scores()
        if not scores:
            raise ValueError(f"a claim cannot cite a table of `kind: {self.kind}`")
        choose("row", cell.row, dict.fromkeys(self.row_ids()))
        if cell.profile and self.kind != "sentiment":
            raise ValueError("`profile` needs a table of `kind: sentiment`")
        usual = ["overall"] if "overall" in scores else scores
        return cell._replace(score=one_of("score", cell.score, scores, usual), classifier="")

    @classmethod
    def from_study(cls, scope: Scope) -> dict[str, Any]:
        """Return the values of those fields that the study sets, and the table's entry does not."""
        return {}

    @classmethod
    def own_keys(cls, scope: Scope) -> list[str]:
        return [key for key in cls.model_fields if key not in {*Table.model_fields, *cls.from_study(scope)}]

    @classmethod
    def resolve(cls, name: str, given: Mapping[str, Any], scope: Scope) -> Self:
        shared = {key: value for key, value in given.items() if key in TableEntry.model_fields}
        entry = TableEntry.model_validate(shared)
        corpora = [choose("corpus", name, scope.corpora) for name in dict.fromkeys([entry.corpus, *entry.more_corpora])]
        scope = scope.for_table(entry.settings, entry.seed_offset)
        entries, classifies = [*entry.rows, *entry.more_rows], "classifiers" in cls.model_fields
        if not entries:
            raise ValueError("`rows` is missing")
        for replaced in entry.instead:
            choose("model", replaced, scope.entry.models)

        def expanded(instead: Mapping[str, str]) -> list[Row]:
            return [row for typed in entries for row in expand(typed, scope, corpora, entry.seeds, instead, classifies)]

        rows = expanded({})
        if entry.instead:  # each row keeps its id, and so its claims and the paper's numbers
            pairs = zip(with_ids(rows), expanded(entry.instead), strict=True)
            rows = [row.model_copy(update={"id": usual.id}) for usual, row in pairs]
        fields = {
            **{key: given[key] for key in cls.own_keys(scope) if key in given},
            **cls.from_study(scope),
            "kind": entry.kind,
            "name": name,
            "title": name if entry.title is None else entry.title,
            "seed": scope.entry.seed,
            "corpus": corpora[0],
            "rows": rows,
        }
        return cls.model_validate(fields, context=scope)

    @field_validator("rows")
    @classmethod
    def _identified(cls, rows: tuple[Row, ...]) -> tuple[Row, ...]:
        return tuple(with_ids(rows))

    @model_validator(mode="after")
    def _rows_fit(self) -> Self:
        for row in self.rows:
            used = {
                "update": row.update != "none",
                "form": row.form,
                "runs": row.runs,
                **row.classifiers,
                "unit_length": not row.unit_length,
                "seeds": len(row.spaces) > 1,
                "oracle": isinstance(row.space, Oracle),
                "string_edit": isinstance(row.space, Edited),
                "contexts": isinstance(row.space, Over),
            }
            with at(row.label):
                if unfit := [key for key, value in used.items() if value and key not in self.row_keys]:
                    raise ValueError(f"`{unfit[0]}` does not apply to a table of `kind: {self.kind}`")
                self.check(row)
        return self

    def row(self, row_id: str) -> Row | None:
        return next((row for row in self.rows if row.id == row_id), None)


def one_of(key: str, given: str, known: Collection[str], usual: Collection[str]) -> str:
    """Check a name that a claim gives. It may give none if only one name is `usual`."""
    if not given and len(usual) > 1:
        raise ValueError(f"`{key}` is missing; choose from {', '.join(known)}")
    return choose(key, given or next(iter(usual)), {name: name for name in known})


def check_claim(claim: Claim, tables: Mapping[str, Table]) -> None:
    """Raise ValueError unless the tables have every cell that the claim names."""
    for name in filter(None, [claim.seed_variance_from, *claim.repeated_in]):
        choose("table", name, tables)
    for difference in [*claim.differences(), *(claim.premise.differences() if claim.premise else ())]:
        if len({_checked_data(cell, tables) for cell in difference.cells}) > 1:
            raise ValueError("the cells of one comparison must measure the same thing on the same data")


def _checked_data(cell: Cell, tables: Mapping[str, Table]) -> tuple[Any, ...]:
    """Check that a cell exists, and return what it is measured on."""
    named = [choose("table", name, tables) for name in cell.tables]
    table = next((table for table in named if cell.row in table.row_ids()), named[0])
    with at(f"table {table.name}"):
        if f"{cell.row}#2" in table.row_ids():
            raise ValueError(f"several rows are made of {cell.row}; give each of them an `id`")
        score = table.complete(cell).score
    subset = next((subset for subset in SUBSETS if score.endswith(subset)), None)
    split = HELD_OUT if table.kind == "scores" and score.startswith(HELD_OUT) else getattr(table, "split", "test")
    return table.citable_scores()[score].key, subset, split, cell.profile


def require_random_indexing(row: Row) -> None:
    if not row.is_random_indexing:
        raise ValueError("theta can be fitted only to one Random Indexing model")
