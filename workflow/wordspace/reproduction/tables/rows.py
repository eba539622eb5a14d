"""A row of a table, and how an entry of the config becomes one or, with a sweep, several."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from typing import Any

from wordspace.reproduction.config.entries import Form, RowEntry, Update
from wordspace.reproduction.products.base import PreparedCorpus
from wordspace.reproduction.products.spaces import (
    Blended,
    Combined,
    Edited,
    Joined,
    Oracle,
    Over,
    Space,
    Stored,
    Trained,
    models_of,
    pretraining,
)
from wordspace.reproduction.tables.scope import Scope, Values, in_name
from wordspace.tasks.sentiment.settings import CLASSIFIERS
from wordspace.validation import Frozen, at, choose, refuse_unknown_keys

METHODS = ("concat", "add", "oracle")
PRETRAINED = "[pretrained]"


class Row(Frozen):
    id: str = ""  # what claims and the papers' numbers find it by; its table gives it the usual one if it has none
    label: str
    corpus: PreparedCorpus
    spaces: tuple[Space, ...]  # one for each seed
    update: Update = "none"
    form: Form | None = None
    unit_length: bool = True
    runs: dict[str, int] = {}  # where a classifier's differ from the table's
    classifiers: dict[str, dict[str, Any]] = {}  # their settings, where they differ from the table's
    series: str | None = None  # the label that the rows of one sweep share
    swept: dict[str, Any] = {}

    @property
    def space(self) -> Space:
        return self.spaces[0]

    @property
    def method(self) -> str | None:
        """How its models are joined. It is None for a row of one model."""
        return self.space.made if isinstance(self.space, Combined | Joined | Edited | Oracle | Over) else None

    @property
    def model_names(self) -> list[str]:
        """The keys in `models` of what it is made of."""
        return [model.name.partition("@")[0] for model in models_of(self.space)]

    @property
    def is_pretrained(self) -> bool:
        return bool(pretraining(self.space))

    @property
    def is_random_indexing(self) -> bool:
        return isinstance(self.space, Over) or (isinstance(self.space, Trained) and self.space.model == "ri")


def usual_id(method: str | None, models: Iterable[str], update: Update) -> str:
    """Name a row by what it is made of, such as sg-300, concat+dvrs-300+sg-300 or ri-10+theta."""
    return "+".join(part for part in (method, *models, update) if part and part != "none")


def with_ids(rows: Iterable[Row]) -> Iterator[Row]:
    """Give each row that has no id its usual one. Where several would share one, the second gets ID#2, and so on."""
    rows = list(rows)
    taken = Counter(row.id for row in rows if row.id)
    if repeated := [name for name, count in taken.items() if count > 1]:
        raise ValueError(f"several rows have the id {repeated[0]!r}")
    for row in rows:
        if not row.id:
            name = usual_id(row.method, row.model_names, row.update) + _sweep_suffix(row.swept)
            taken[name] += 1
            row = row.model_copy(update={"id": f"{name}#{taken[name]}" if taken[name] > 1 else name})
        yield row


def _sweep_suffix(swept: Values) -> str:
    return "".join(f"@{key}={value}" for key, value in swept.items())


def expand(
    entry: RowEntry,
    scope: Scope,
    corpora: Sequence[PreparedCorpus],
    seeds: int,
    instead: Mapping[str, str],
    classifies: bool,
) -> Iterator[Row]:
    """Yield the rows of one entry. The other arguments are the table's, and only a sentiment table `classifies`."""
    method = next((method for method in METHODS if getattr(entry, method)), None)
    names: tuple[str, ...] = getattr(entry, method) if method else (str(entry.model),)
    label = entry.label if entry.label is not None else f"{method} {', '.join(names)}" if method else names[0]
    if entry.pretrained and entry.label is None:
        label = f"{label} joined to {entry.pretrained}"
    if entry.string_edit and entry.label is None:
        label = f"string edit, else {label}"
    names = tuple(instead.get(name, name) for name in names)
    with at(label):
        if method and entry.settings:
            refuse_unknown_keys(entry.settings, RowEntry.model_fields)
        corpora = [choose("corpus", entry.corpus, scope.corpora)] if entry.corpus else corpora
        runs = dict.fromkeys(CLASSIFIERS, entry.runs) if isinstance(entry.runs, int) else entry.runs or {}
        refuse_unknown_keys(runs, CLASSIFIERS)
        sweeps = product(*(scope.sweep(name, entry.settings) for name in names))
        for variants, (weights, swept_weight), corpus in product(sweeps, entry.weightings(), corpora):
            swept = _swept(names, [values for _, values in variants]) | swept_weight
            swept = {"corpus": corpus.key} | swept if len(corpora) > 1 else swept
            spaces: dict[str, Space] = {}  # existing vectors have one seed, however many are asked for
            for repeat in range(entry.seeds or seeds):
                parts = [
                    scope.model(name, corpus, changes, repeat)
                    for name, (changes, _) in zip(names, variants, strict=True)
                ]
                contexts = entry.contexts and scope.model(entry.contexts, corpus, {}, repeat)
                space = _space(method, parts, weights or None, contexts or None, corpus)
                if entry.pretrained:
                    space = _joined(parts[0], scope.model(entry.pretrained, corpus, {}))
                if entry.string_edit:
                    space = Edited.model_validate({"name": f"string_edit+{space.name}", "parts": [space]})
                spaces[space.name] = space
            own_label = ", ".join([label, *(f"{key} {value}" for key, value in swept.items())])
            yield Row(
                id=entry.id + _sweep_suffix(swept) if entry.id else "",
                label=f"{own_label} {PRETRAINED}" if pretraining(space) else own_label,
                corpus=corpus,
                spaces=tuple(spaces.values()),
                update=entry.update or "none",
                form=entry.form,
                unit_length=entry.unit_length,
                runs=runs,
                classifiers={
                    name: scope.classifier_changes(name, getattr(entry, name))
                    for name in CLASSIFIERS
                    if getattr(entry, name) or scope.of_table.get(name) or (classifies and scope.seed_offset)
                },
                series=label if swept else None,
                swept=swept,
            )


def _swept(names: tuple[str, ...], values: list[Values]) -> dict[str, Any]:
    several = sum(map(bool, values)) > 1
    return {
        f"{name} {key}" if several else key: own[key] for name, own in zip(names, values, strict=True) for key in own
    }


def _joined(own: Stored, pretrained: Stored) -> Joined:
    if not isinstance(own, Trained | Blended):
        raise ValueError("`pretrained` is joined to a `model` that the study trains")
    return Joined(name=f"joined+{own.name}+{pretrained.name}", corpus=own.corpus, parts=(own, pretrained))


def _space(
    method: str | None,
    parts: list[Stored],
    weights: tuple[float, ...] | None,
    contexts: Stored | None,
    corpus: PreparedCorpus,
) -> Space:
    if contexts:
        if method or not (isinstance(parts[0], Trained) and parts[0].model == "ri"):
            raise ValueError("theta can be fitted only to one Random Indexing model")
        return Over(name=f"over+{parts[0].name}+{contexts.name}", parts=(parts[0], contexts))
    if not method:
        return parts[0]
    name = "+".join([method, *(part.name for part in parts)])
    if method == "oracle":
        return Oracle(name=name, parts=tuple(parts))
    name += f"@weights={'_'.join(map(in_name, weights))}" if weights else ""
    return Combined.model_validate({"made": method, "name": name, "corpus": corpus, "parts": parts, "weights": weights})
