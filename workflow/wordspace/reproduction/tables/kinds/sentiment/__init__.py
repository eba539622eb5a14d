"""A table of classifiers on sentences: its keys, and the results that it needs."""

from itertools import product
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from wordspace.reproduction.config.claims import Cell
from wordspace.reproduction.config.entries import Classifier, WordClasses
from wordspace.reproduction.measurements import Result
from wordspace.reproduction.measurements.classification import Classification
from wordspace.reproduction.measurements.tfidf import Tfidf
from wordspace.reproduction.products.base import Data
from wordspace.reproduction.products.spaces import Over
from wordspace.reproduction.tables.base import Absent, NamedDataOrAbsent, Table, one_of, require_random_indexing
from wordspace.reproduction.tables.rows import Row
from wordspace.reproduction.tables.scope import Scope, variant_name
from wordspace.tasks.sentiment.settings import Cnn, Mlp
from wordspace.tasks.theta.settings import MAX_FIGURE_WORDS
from wordspace.validation import Name, Text, choose, one_or_more

TFIDF = "tfidf"  # the id of the baseline, which has no Row


class SentimentTable(Table):
    row_keys = frozenset({"update", "form", "unit_length", "mlp", "cnn", "runs", "contexts", "seeds"})

    datasets: Annotated[tuple[NamedDataOrAbsent, ...], Field(min_length=1), one_or_more(Name)]
    classifiers: Annotated[tuple[Classifier, ...], Field(min_length=1), one_or_more(Classifier)] = ("mlp", "cnn")
    figure_words: Annotated[tuple[Text, ...], Field(max_length=MAX_FIGURE_WORDS), one_or_more(Text)] = ()
    tfidf: bool = Field(default=False, description="Add the baseline that needs no vectors.")
    mlp: Mlp = Mlp()
    cnn: Cnn = Cnn()
    runs: int
    word_classes: WordClasses = WordClasses()
    seeds_of_classifiers: dict[str, int] = {}  # where the table's differ from the study's

    @classmethod
    def from_study(cls, scope: Scope) -> dict[str, Any]:
        settings = {name: scope.settings[name] for name in ("mlp", "cnn")}
        changes = {name: scope.classifier_changes(name, {}) for name in settings}
        seeds = {name: changed["seed"] for name, changed in changes.items() if "seed" in changed}
        return settings | {
            "runs": scope.entry.runs,
            "word_classes": scope.entry.word_classes,
            "seeds_of_classifiers": seeds,
        }

    @model_validator(mode="after")
    def _has_data(self) -> Self:
        if not self.present:
            raise ValueError("it has no data to score on, since the study sets all its `datasets` to null")
        return self

    def check(self, row: Row) -> None:
        if row.update == "theta":
            require_random_indexing(row)
        elif isinstance(row.space, Over):
            raise ValueError("`contexts` needs a table of `kind: theta`, or `update: theta`")
        if row.form and row.update != (needed := "vectors" if row.form == "unseen" else "theta"):
            raise ValueError(f"`form: {row.form}` needs `update: {needed}`")

    @property
    def present(self) -> list[Data]:
        return [data for data in self.datasets if isinstance(data, Data)]

    def citable_scores(self) -> dict[str, Data | Absent]:
        return {data.key: data for data in self.datasets}

    def row_ids(self) -> list[str]:
        return [*super().row_ids(), TFIDF] if self.tfidf else super().row_ids()

    def complete(self, cell: Cell) -> Cell:
        found, row = super().complete(cell), self.row(cell.row)
        if cell.profile:
            if not (row and row.update == "theta" and (cell.words or cell.word_class)):
                raise ValueError("`profile` needs a row with `update: theta`, and `words` or a `word_class`")
            for word in self.words_of(cell):
                choose("word of `figure_words` or `word_classes`", word, dict.fromkeys(self.watched_words()))
        classifiers = self.classifiers
        return found._replace(classifier=one_of("classifier", cell.classifier, classifiers, classifiers) if row else "")

    def words_of(self, cell: Cell) -> tuple[str, ...]:
        return choose("word class", cell.word_class, dict(self.word_classes)) if cell.word_class else cell.words

    def watched_words(self) -> tuple[str, ...]:
        return *self.figure_words, *(word for _, words in self.word_classes for word in words)

    def classifications(self, row: Row, classifier: str, data: Data) -> list[Classification]:
        """Return the results of one cell, one for each seed of the row."""
        changes = row.classifiers.get(classifier, {})
        settings, variant = getattr(self, classifier).changed(**changes), variant_name(changes)
        how = {
            "classifier": classifier,
            "settings": settings,
            "variant": variant,
            "update": row.update,
            "form": row.form,
        }
        runs = row.runs.get(classifier, self.runs)
        return [
            Classification(corpus=row.corpus, space=space, data=data, runs=runs, unit_length=row.unit_length, **how)
            for space in row.spaces
        ]

    def baseline(self, data: Data) -> Tfidf:
        """Return the TF-IDF result. It has the first classifier's seed, and so the same test sentences."""
        usual = getattr(self, self.classifiers[0]).seed
        seed = self.seeds_of_classifiers.get(self.classifiers[0], usual)
        variant = "" if seed == usual else variant_name({"seed": seed})
        return Tfidf(corpus=self.corpus, data=data, runs=self.runs, seed=seed, variant=variant)

    def results(self) -> list[Result]:
        cases = product(self.classifiers, self.rows, self.present)
        cells = [cell for classifier, row, data in cases for cell in self.classifications(row, classifier, data)]
        return [*cells, *(self.baseline(data) for data in self.present if self.tfidf)]


TABLE = SentimentTable
