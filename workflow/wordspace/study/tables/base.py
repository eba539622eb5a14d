"""What every kind of table declares. The kinds themselves are the modules of report/tables/.

One class reads both forms of a table. In the config, names stand for corpora, data and models, and the study's scope
resolves them. In the tracked scores they are written out.
"""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, ClassVar, Self

from pydantic import BeforeValidator, Field, ValidationInfo, model_validator

from wordspace.study.entries import RowEntry, Seeds
from wordspace.study.measurements import Result
from wordspace.study.products import Data, PreparedCorpus
from wordspace.study.rows import Row, expand
from wordspace.study.scope import Scope
from wordspace.study.spaces import Edited, Oracle, Over
from wordspace.validation import Frozen, Name, at, choose


class Absent(Frozen):
    """A data set that the study has set to `null`. Its cells say so."""

    key: str

    @property
    def name(self) -> str:
        return self.key.upper()


def _data_or_absent(given: Any, info: ValidationInfo) -> Any:
    return (choose("data", given, info.context.data) or Absent(key=given)) if info.context else given


def _data(given: Any, info: ValidationInfo) -> Any:
    if isinstance(data := _data_or_absent(given, info), Absent):
        raise ValueError(f"it has no data to score on, since the study sets {given!r} to null")
    return data


one_or_more = BeforeValidator(
    lambda given: [given] if isinstance(given, str) else given, json_schema_input_type=Name | tuple[Name, ...]
)
NamedData = Annotated[Data, BeforeValidator(_data, json_schema_input_type=Name)]
NamedDataOrAbsent = Annotated[Data | Absent, BeforeValidator(_data_or_absent, json_schema_input_type=Name)]


class TableEntry(Frozen):
    """The keys that all kinds take."""

    kind: str = "scores"
    title: str | None = None
    corpus: Name
    seeds: Seeds = 1
    settings: dict[str, dict[str, Any]] = Field(default={}, description="For this table's models of a kind.")
    twins: dict[Name, dict[str, Any] | None] = Field(
        default={}, description="Further tables, named TABLE-TWIN: this one with some keys replaced."
    )
    rows: tuple[RowEntry | Name, ...] = ()
    more_rows: tuple[RowEntry | Name, ...] = ()


class Table(Frozen):
    row_keys: ClassVar[frozenset[str]] = frozenset()  # those that it takes, of the keys that `_rows_fit` lists

    kind: str
    name: str
    title: str
    seed: int
    corpus: PreparedCorpus
    rows: tuple[Row, ...]

    def results(self) -> Iterable[Result]:
        """All that it shows."""
        raise NotImplementedError

    def check(self, row: Row) -> None:
        """Raise ValueError for a row that this kind cannot show."""

    def analogy_sets(self) -> tuple[Data, ...]:
        """Those whose sections and split the scores must hold."""
        return ()

    def splits_by_pair(self) -> bool:
        """Whether the scores must also say which questions are held out by word pair."""
        return False

    def watched_words(self) -> tuple[str, ...]:
        """Those whose theta the scores must hold for each run."""
        return ()

    @classmethod
    def from_study(cls, scope: Scope) -> dict[str, Any]:
        """The values of those fields that the study sets, and the table's entry does not."""
        return {}

    @classmethod
    def own_keys(cls, scope: Scope) -> list[str]:
        return [key for key in cls.model_fields if key not in {*Table.model_fields, *cls.from_study(scope)}]

    @classmethod
    def resolve(cls, name: str, given: Mapping[str, Any], scope: Scope) -> Self:
        shared = {key: value for key, value in given.items() if key in TableEntry.model_fields}
        for key in {"rows", "more_rows"} & shared.keys():
            if isinstance(shared[key], list):
                shared[key] = [{"model": row} if isinstance(row, str) else row for row in shared[key]]
        entry = TableEntry.model_validate(shared)
        corpus = choose("corpus", entry.corpus, scope.corpora)
        scope = scope.with_settings(entry.settings)
        entries = [row for row in (*entry.rows, *entry.more_rows) if isinstance(row, RowEntry)]
        if not entries:
            raise ValueError("`rows` is missing")
        fields = {
            **{key: given[key] for key in cls.own_keys(scope) if key in given},
            **cls.from_study(scope),
            "kind": entry.kind,
            "name": name,
            "title": name if entry.title is None else entry.title,
            "seed": scope.entry.seed,
            "corpus": corpus,
            "rows": [row for one in entries for row in expand(one, scope, corpus, entry.seeds)],
        }
        return cls.model_validate(fields, context=scope)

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

    def row(self, label: str) -> Row | None:
        return next((row for row in self.rows if row.label == label), None)


def require_random_indexing(row: Row) -> None:
    if not row.is_random_indexing:
        raise ValueError("theta can be fitted only to one Random Indexing model")
