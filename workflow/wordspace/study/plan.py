"""The inputs and arguments of each rule. Every method takes the job's wildcards.

Snakemake reruns a job when its arguments change, so they hold all that the result depends on, and nothing else.
"""

import hashlib
import json
import os
from pathlib import Path
from typing import Any

from wordspace.kernels.code_hash import ROOT, code_hash
from wordspace.models.common.registry import model_code, model_module
from wordspace.study.config import Config, resolve_studies
from wordspace.study.names import result_names

Wildcards = Any
ALL_TABLES = "_all"  # no table can have this name


def flags(values: Config) -> list[str]:
    return [f"--{key.replace('_', '-')}={value}" for key, value in values.items() if value is not None]


def positional(path: str) -> str:
    return os.path.join(".", path) if path.startswith("-") else path


def files_of(path: str) -> list[str]:
    """A folder's own time stamp does not change when a file in it does."""
    found = Path(path).rglob("*") if Path(path).is_dir() else []
    visible = [
        file for file in found if file.is_file() and not any(part[0] == "." for part in file.relative_to(path).parts)
    ]
    return sorted(map(str, visible)) or [path]


class Plan:
    def __init__(self, config: Config, schema: Path) -> None:
        self.studies = resolve_studies(config, schema)
        self.sources = config["sources"]

    def targets(self) -> dict[str, tuple[str, str]]:
        """The name of each target, with its study and table."""
        whole = {study: (study, ALL_TABLES) for study in self.studies}
        return {
            f"{name}-{table}": (name, table) for name, study in self.studies.items() for table in study["tables"]
        } | whole

    def target_files(self, study: str, table: str) -> list[str]:
        """The report, and any of its files that have since been deleted from results/."""
        report, results = Path("build", study, "report", table), Path("results", study)
        built = (
            [Path(file).relative_to(report) for file in files_of(str(report))]
            if table == ALL_TABLES and report.is_dir()
            else []
        )
        return [str(report), *(str(results / name) for name in built if not (results / name).exists())]

    def threads(self, job: Wildcards) -> int:
        return self.studies[job.study]["threads"]

    def download_arguments(self, job: Wildcards) -> str:
        return json.dumps({"source": self.sources[job.source]})

    def _corpus_paths(self, study: str, corpus: str) -> list[str]:
        entry = self.studies[study]["corpora"][corpus]
        return entry.get("paths") or [entry["path"]]

    def corpus_files(self, job: Wildcards) -> list[str]:
        return [file for path in self._corpus_paths(job.study, job.corpus) for file in files_of(path)]

    def prepare_arguments(self, job: Wildcards) -> list[str]:
        study = self.studies[job.study]
        entry = {"name": job.corpus, "min_count": study["min_count"], **study["corpora"][job.corpus]}
        options = {key: value for key, value in entry.items() if key not in ("source", "path", "paths")}
        return [*map(positional, self._corpus_paths(job.study, job.corpus)), *flags(options)]

    def model(self, job: Wildcards) -> Config:
        return self.studies[job.study]["models"][job.model]

    def train_arguments(self, job: Wildcards) -> list[str]:
        return [self.model(job)["train"], *flags(self.model(job)["settings"])]

    def train_code(self, job: Wildcards) -> str:
        return code_hash(
            "wordspace.spaces.training",
            model_code(kind := self.model(job)["train"], model_module(kind).SETTINGS.of(self.model(job)["settings"])),
        )

    def train_threads(self, job: Wildcards) -> int:
        return self.studies[job.study].get("training_threads") or self.threads(job)

    def vector_files(self, job: Wildcards) -> list[str]:
        return files_of(self.model(job)["path"])

    def adopt_arguments(self, job: Wildcards) -> str:
        return json.dumps(self.model(job))

    def space(self, job: Wildcards, name: str | None = None) -> str:
        name = name or job.space
        if "+" in name:
            return f"build/{job.study}/combined/{job.corpus}/{name}"
        for key, folder in (("train", "vectors"), ("blend", "blended")):
            if key in self.studies[job.study]["models"][name]:
                return f"build/{job.study}/{folder}/{job.corpus}/{name}"
        return f"build/{job.study}/adopted/{name}"

    def parts(self, job: Wildcards) -> list[str]:
        return [self.space(job, part) for part in job.parts.split("+")]

    def blend_parts(self, job: Wildcards) -> list[str]:
        return [self.space(job, part) for part in self.model(job)["blend"]]

    def blend_arguments(self, job: Wildcards) -> str:
        parts = dict(zip(self.blend_parts(job), self.model(job)["blend"].values(), strict=True))
        return json.dumps({"parts": parts, "settings": self.model(job)["settings"]})

    def search_arguments(self, job: Wildcards) -> str:
        study = self.studies[job.study]
        split = {"development": study["data"][job.data]["development"], "seed": study["seed"]}
        return json.dumps({"parts": self.parts(job), "data": self._data(job), **split})

    def _data(self, job: Wildcards) -> Config:
        entry = self.studies[job.study]["data"][job.data]
        return {"path": entry["path"], "encoding": entry["encoding"]}

    def data_files(self, job: Wildcards) -> list[str]:
        return files_of(self._data(job)["path"])

    def evaluate_arguments(self, job: Wildcards) -> list[str]:
        return flags({job.task: self._data(job)["path"], "encoding": self._data(job)["encoding"]})

    def _fit(self, job: Wildcards, model: str) -> Config:
        study, corpus = self.studies[job.study], f"build/{job.study}/corpora/{job.corpus}"
        settings = {"ri": study["models"][model]["settings"], "settings": study["settings"]["simlex"]}
        return {"corpus": corpus, "data": self._data(job), **settings}

    def simlex_arguments(self, job: Wildcards) -> str:
        return json.dumps(self._fit(job, job.model))

    def theta_contexts(self, job: Wildcards) -> list[str]:
        """A space is an RI model, or `over+MODEL+CONTEXTS`."""
        return [self.space(job, name) for name in job.space.split("+")[2:]]

    def theta_model(self, job: Wildcards) -> str:
        return job.space.removeprefix("over+").split("+")[0]

    def theta_arguments(self, job: Wildcards) -> str:
        contexts = next(iter(self.theta_contexts(job)), None)
        return json.dumps(self._fit(job, self.theta_model(job)) | {"contexts": contexts})

    def sentiment_sources(self, job: Wildcards) -> list[str]:
        if job.updated.startswith("theta"):
            return [f"build/{job.study}/corpora/{job.corpus}", *self.theta_contexts(job)]
        return [self.space(job)]

    def sentiment_arguments(self, job: Wildcards) -> str:
        study, (source, *contexts) = self.studies[job.study], self.sentiment_sources(job)
        update, _, form = job.updated.partition("-")
        return json.dumps(
            {
                "source": source,
                "contexts": next(iter(contexts), None),
                "form": form or None,
                "data": self._data(job),
                "update": update,
                "ri": study["models"][self.theta_model(job)]["settings"] if update == "theta" else None,
                "classifier": job.classifier,
                "settings": study["settings"][job.classifier],
                "runs": int(job.runs),
            }
        )

    def _table(self, job: Wildcards) -> Config:
        return self.studies[job.study]["tables"][job.table]

    def table_results(self, job: Wildcards) -> list[str]:
        return [f"build/{job.study}/results/{name}.json" for name in result_names(self._table(job))]

    def _models_used(self, job: Wildcards) -> list[str]:
        models = self.studies[job.study]["models"]
        named = [part for row in self._table(job)["rows"] for part in row["parts"]]
        return list(dict.fromkeys(part for name in named for part in models[name].get("blend", [name])))

    def _source_paths(self, job: Wildcards) -> list[str]:
        table, models = self._table(job), self.studies[job.study]["models"]
        paths = [
            *self._corpus_paths(job.study, table["corpus"]),
            *(data["path"] for data in table["data"].values() if data),
        ]
        paths += [models[name]["path"] for name in self._models_used(job) if "path" in models[name]]
        return list(dict.fromkeys(paths))

    def table_sources(self, job: Wildcards) -> list[str]:
        return [file for path in self._source_paths(job) for file in files_of(path)]

    def gather_arguments(self, job: Wildcards) -> str:
        table, names = self._table(job), result_names(self._table(job))
        trained = [f"train/{table['corpus']}/{name}" for name in self._models_used(job)]
        classes = self.studies[job.study]["word_classes"] if table["kind"] == "sentiment" else {}
        return json.dumps(
            {
                "table": table | ({"word_classes": classes} if classes else {}),
                "results": dict(zip(names, self.table_results(job), strict=True)),
                "inputs": self._source_paths(job),
                "benchmarks": [
                    f"build/{job.study}/benchmarks/{name}.tsv"
                    for name in [f"prepare/{table['corpus']}", *trained, *names]
                ],
                "words": [*table.get("figure_words", []), *(word for words in classes.values() for word in words)],
            }
        )

    def published_scores(self, job: Wildcards) -> list[str]:
        tables = self.studies[job.study]["tables"] if job.table == ALL_TABLES else [job.table]
        return [f"build/{job.study}/scores/{table}.json" for table in tables]

    def publish_arguments(self, job: Wildcards) -> str:
        study = self.studies[job.study]
        described = {key: study.get(key, "") for key in ("name", "title", "about")} | {"tables": list(study["tables"])}
        return json.dumps({"results": f"results/{job.study}", "scores": self.published_scores(job), "study": described})


def report_code() -> list[str]:
    """The report also depends on its data files and templates."""
    assets = sorted(
        path for path in (ROOT / "wordspace" / "report").iterdir() if path.is_file() and path.suffix != ".py"
    )
    return [
        code_hash("wordspace.report.step"),
        *(hashlib.sha256(path.read_bytes()).hexdigest()[:16] for path in assets),
    ]
