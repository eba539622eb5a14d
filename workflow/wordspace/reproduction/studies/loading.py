"""Read the built-in config, lay a user's overrides on it, and parse it into typed studies."""

from collections import UserDict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import reduce
from pathlib import Path
from typing import Any

from pydantic import SerializeAsAny, TypeAdapter

from wordspace.data.sources import Source
from wordspace.errors import WordspaceError
from wordspace.reproduction.config.claims import Claim
from wordspace.reproduction.config.entries import ConfigEntry, StudyEntry, Tracked
from wordspace.reproduction.config.files import read_config_file
from wordspace.reproduction.config.merging import A_STUDY, changed_keys, merge, merge_config
from wordspace.reproduction.papers import Paper, built_in_papers, read_paper
from wordspace.reproduction.products.base import PreparedCorpus
from wordspace.reproduction.products.spaces import Stored
from wordspace.reproduction.tables.base import Table, TableEntry, check_claim
from wordspace.reproduction.tables.kinds import table_kinds
from wordspace.reproduction.tables.scope import Scope
from wordspace.validation import Frozen, Key, as_text, at, choose, refuse_unknown_keys

TWINS = TypeAdapter(dict[Key, dict[str, Any] | None])


class Heading(Frozen):
    """What the pages say about a study."""

    name: str
    title: str
    about: str = ""
    article: str = ""
    tables: tuple[str, ...]
    claims: dict[str, Claim] = {}  # the study's own; those of the papers come with their tables
    papers: tuple[Paper, ...] = ()  # besides those of the package
    tracked: Tracked = "everything"  # releases that wrote no such key tracked all or nothing, and drew the same
    overrides: tuple[str, ...] = ()  # the keys at which a run changed a built-in study
    protected: bool = True  # whether runs with overrides must leave these results alone


class Study(Frozen):
    heading: Heading
    threads: int
    training_threads: int
    tables: dict[str, SerializeAsAny[Table]]
    cheap_rows: dict[str, tuple[str, ...]]
    models: tuple[Stored, ...]  # each entry of `models` on each corpus, whether or not a table uses it


class Studies(UserDict[str, Any]):
    """Each study is typed when it is first used, since that takes a while and a run seldom needs more than one."""

    def __init__(self, given: ConfigEntry, built_in: ConfigEntry) -> None:
        super().__init__(dict.fromkeys(given.studies))
        self._given, self._built_in = given, built_in

    def __getitem__(self, name: str) -> Study:
        if self.data[name] is None:
            with at("config"):
                study = _study(name, self._given)
                changed = _changes(name, self._built_in, self._given) if name in self._built_in.studies else ()
                if changed and _outcome(study) != _outcome(_study(name, self._built_in)):
                    study = _overridden(study, changed, self._given.overwrite)
                elif name in self._built_in.studies:
                    _check_papers_claims(built_in_papers(), study.tables)
            self.data[name] = study
        return self.data[name]

    def table_names(self, name: str) -> list[str]:
        """Return the names of a study's tables, without typing the study."""
        with at("config"), at(f"study {name}"):
            entry = StudyEntry.model_validate(_with_defaults(name, self._given))
            return [key for key, _, _ in _table_entries(name, self._given, entry)]


@dataclass(frozen=True)
class Config:
    candidates: tuple[str, ...]  # the studies that a run with no target may mean
    verify: str
    mirror: str | None
    sources: dict[str, Source]
    studies: Studies

    @property
    def study(self) -> str:
        """The study that runs when no target is named."""
        if len(self.candidates) > 1:
            raise WordspaceError(
                f"which study should run: {' or '.join(self.candidates)}? "
                "Name it before --configfile, or add `study: NAME` to the file"
            )
        return self.candidates[0]


def built_in(root: Path) -> dict[str, Any]:
    """Return config.yaml, with the further models and the studies and articles of workflow/studies/ added."""
    config = merge(read_config_file(root / "config.yaml"), read_config_file(root / "workflow/studies/_models.yaml"))
    files = sorted(root.glob("workflow/studies/[!_]*.yaml"))
    studies = {file.stem: read_config_file(file) for file in files}
    for article in root.glob("workflow/studies/*.md"):
        studies[article.stem]["article"] = article.read_text(encoding="utf-8")
    return config | {"studies": studies | config["studies"]}


def read_overrides(files: Iterable[Path], options: Mapping[str, Any]) -> dict[str, Any]:
    """Merge the files of --configfile in their order, and then the values of --config."""
    with at("config"):
        return reduce(merge, [*map(read_config_file, files), dict(options)], {})


def load_config(root: Path, overrides: Mapping[str, Any]) -> Config:
    with at("config"):
        base = built_in(root)
        with at("top level"):
            refuse_unknown_keys(overrides, ConfigEntry.model_fields)
        given, plain = map(ConfigEntry.model_validate, (merge_config(base, overrides), base))
        with at("study"):
            choose("study", given.study, given.studies)
    studies, mentioned = Studies(given, plain), [as_text(name) for name in overrides.get("studies", {})]
    for name in mentioned:
        studies[name]  # This finds a user's mistakes at once.
    # With no `study` key, a user means the study that they define, or failing that the one that they amend.
    new = [name for name in mentioned if name not in plain.studies]
    candidates = [given.study] if "study" in overrides else new or mentioned or [given.study]
    return Config(tuple(candidates), given.verify, given.mirror, given.sources, studies)


def _with_defaults(name: str, config: ConfigEntry) -> dict[str, Any]:
    return merge(config.defaults, config.studies[name] or {}, A_STUDY)


def _table_entries(name: str, config: ConfigEntry, entry: StudyEntry) -> Iterator[tuple[str, str, dict[str, Any]]]:
    """Yield the name, the place in the config and the keys of each table and twin."""
    own = (config.studies[name] or {}).get("tables", {})
    for key, table in entry.tables.items():
        # The papers' tables apply only to a study that has their corpora.
        if table and (key in own or as_text(table.get("corpus")) in list(entry.corpora)):
            yield key, f"tables.{key}", table
            with at(f"tables.{key}.twins"):
                twins = TWINS.validate_python(table.get("twins") or {})
            for twin, changes in twins.items():
                if changes is not None:
                    yield f"{key}-{twin}", f"tables.{key}.twins.{twin}", merge(table, changes)


def _study(name: str, config: ConfigEntry) -> Study:
    with at(f"study {name}"):
        entry = StudyEntry.model_validate(_with_defaults(name, config))
        scope = Scope(entry, config.sources)
        models = tuple(model for corpus in scope.corpora.values() for model in _models(scope, corpus))
        tables = {}
        for key, place, table in _table_entries(name, config, entry):
            with at(place):
                if key in tables:
                    raise ValueError(f"a table and a twin are both named {key}")
                tables[key] = _table(key, table, scope)
        if not tables:
            raise ValueError("it has no tables; add some, or name its corpora `small` and `large` to get the papers'")
        for key, claim in entry.claims.items():
            with at(f"claims.{key}"):
                check_claim(claim, tables)
        papers = tuple(read_paper(Path(folder)) for folder in entry.papers)
        if taken := {paper.key for paper in papers} & {paper.key for paper in built_in_papers()}:
            raise ValueError(f"papers: the name {min(taken)} is taken, so give its folder another")
        _check_papers_claims(papers, tables)
    title = name if entry.title is None else entry.title
    heading = Heading(
        name=name,
        title=title,
        about=entry.about,
        article=entry.article,
        tables=tuple(tables),
        claims=entry.claims,
        papers=papers,
        tracked=entry.tracked,
    )
    threads = {"threads": entry.threads, "training_threads": entry.training_threads or entry.threads}
    return Study(heading=heading, tables=tables, models=models, cheap_rows=entry.cheap_rows, **threads)


def _check_papers_claims(papers: Iterable[Paper], tables: Mapping[str, Table]) -> None:
    """Check that each paper's table in a study has the rows that the paper's claims name."""
    for paper in papers:
        for key, claim in paper.claims.items():
            named = {name for difference in claim.differences() for cell in difference.cells for name in cell.tables}
            if named <= tables.keys():
                with at(f"papers/{paper.key}: claims.{key}"):
                    check_claim(claim.model_copy(update={"repeated_in": (), "seed_variance_from": ""}), tables)


def _models(scope: Scope, corpus: PreparedCorpus) -> list[Stored]:
    models = []
    for name in scope.entry.models:
        with at(f"models.{name}"):
            models += [scope.model(name, corpus, changes) for changes, _ in scope.sweep(name, {})]
    return models


def _table(name: str, given: Mapping[str, Any], scope: Scope) -> Table:
    # The keys of other kinds are let through, since a table that changes its kind keeps those that it had.
    known = dict.fromkeys(
        [*TableEntry.model_fields, *(key for kind in table_kinds().values() for key in kind.own_keys(scope))]
    )
    refuse_unknown_keys(given, known)
    return choose("kind", given.get("kind", "scores"), table_kinds()).resolve(name, given, scope)


def _changes(name: str, plain: ConfigEntry, given: ConfigEntry) -> tuple[str, ...]:
    """Return the overridden keys. Addresses are left out, since they change no result."""
    return tuple(changed_keys(_with_defaults(name, plain), _with_defaults(name, given)))


def _outcome(study: Study) -> Any:
    return study.heading, study.tables, study.threads, study.training_threads


def _overridden(study: Study, changed: tuple[str, ...], overwrite: bool) -> Study:
    """Drop the built-in title and text, which may no longer be true."""
    update: dict[str, Any] = {"overrides": changed, "protected": overwrite}
    if set(changed) - {"title", "about", "article"}:
        update |= {} if "title" in changed else {"title": f"The study {study.heading.name}, with overrides"}
        update |= {key: "" for key in ("about", "article") if key not in changed}
    return study.model_copy(update={"heading": study.heading.model_copy(update=update)})
