"""Bring the scores of earlier releases into today's form. The files themselves are never rewritten."""

from fractions import Fraction
from functools import cache
from math import lcm
from typing import Any

from wordspace.data.analogies import read_questions
from wordspace.data.bundled import bundled_file
from wordspace.reproduction.scores.gathering import question_structure
from wordspace.reproduction.tables.kinds import table_kinds

Json = dict[str, Any]
NOT_RECORDED = "not recorded"
# Settings that were added later, with the values that describe what the earlier code did.
MLP_IN_FORMAT_2 = {"threshold": "sgd"}
CLASSIFIERS_IN_FORMAT_1 = {"mlp": {"start": "sigmoid", "order": "shuffled"}, "cnn": {"bound": "filters"}}


def migrated(stored: Json) -> Json:
    if stored["format"] == 1:
        stored = _from_format_1(stored)
    if "mlp" in stored["table"]:
        stored["table"]["mlp"] = MLP_IN_FORMAT_2 | stored["table"]["mlp"]
    for key, result in stored["results"].items():
        if key.startswith("sentiment/") and "hidden" in result.get("settings", {}):  # only the MLP has such a layer
            result["settings"] = MLP_IN_FORMAT_2 | result["settings"]
    return stored


def _from_format_1(stored: Json) -> Json:
    """Format 1 held a table as plain names, and recorded no commit or code hash."""
    old, results, provenance = stored["table"], stored["results"], stored["provenance"]
    infos, settings = dict[str, Json](), dict[str, Json]()
    for key, result in results.items():
        task, _, space, last = key.split("/")
        method, *parts = space.split("+")
        infos |= dict(zip(parts, result["space"]["parts"], strict=True)) if parts else {method: result["space"]}
        if task == "sentiment":
            result["settings"] |= CLASSIFIERS_IN_FORMAT_1[last.split(".")[1]]
            sentences = lcm(*(Fraction(run["test"]).limit_denominator(10**6).denominator for run in result["runs"]))
            result["runs"] = [run | {"sentences": sentences} for run in result["runs"]]
        if "settings" in result:
            settings[last.split(".")[1] if task == "sentiment" else "simlex"] = result["settings"]
    named = next((info["corpus"]["name"] for info in infos.values() if "corpus" in info), old["corpus"])
    corpus = {"entry": old["corpus"], "name": named, "paths": [], "reading": {}}
    data = {key: _data(key, entry) for key, entry in old["data"].items()}
    table = {
        **old,
        **settings,
        "corpus": corpus,
        "rows": [_row(row, infos, corpus) for row in old["rows"]],
        "analogies": [data[old["analogies"]]] if old.get("analogies") else [],
        **{key: [data[name] for name in old.get(key, [])] for key in ("similarity", "datasets")},
        "runs": 1,  # each row has its own
    }
    # The machine was that of the job that gathered the table, so it says nothing certain about these.
    unknown = dict.fromkeys(("commit", "code", "machine"), NOT_RECORDED) | {"versions": provenance["versions"]}
    jobs = {name: unknown | cost for name, cost in provenance["jobs"].items()}
    return {
        "table": {key: table[key] for key in table_kinds()[old["kind"]].model_fields if key in table},
        "results": results,
        "questions": {old["analogies"]: _with_pairs(stored["questions"])} if "questions" in stored else {},
        "sha256": provenance["sha256"],
        "lineage": {key: [key] for key in results},
        "jobs": dict.fromkeys(results, unknown) | jobs,
    }


def _with_pairs(questions: Json) -> Json:
    """The analogies of Mikolov et al. are known by their sections."""
    return questions | _mikolov() if questions["sections"] == _mikolov()["sections"] else questions


@cache
def _mikolov() -> Json:
    return question_structure(read_questions(bundled_file("questions-words.txt")))


def _data(key: str, entry: Json | None) -> Json:
    if entry is None:
        return {"key": key}
    return {"key": key, "name": key} | {name: value for name, value in entry.items() if name != "source"}


def _row(row: Json, infos: Json, corpus: Json) -> Json:
    parts = [_model(name, infos[name], corpus) for name in row["parts"]]
    made = "over" if "contexts" in row else row["method"]
    space = {"made": made, "name": "+".join([made, *row["parts"]]), "parts": parts} if made else parts[0]
    if made in ("concat", "add"):
        space["corpus"] = corpus
    runs = row.get("runs", {})
    runs = runs if isinstance(runs, dict) else {"mlp": runs, "cnn": runs}
    kept = {key: row[key] for key in ("label", "update", "form") if key in row}
    return kept | {"corpus": corpus, "spaces": [space], "runs": runs}


def _model(name: str, info: Json, corpus: Json) -> Json:
    if info.get("model") == "blend":
        parts = [_model(f"{name}-part{number}", part, corpus) for number, part in enumerate(info["parts"], 1)]
        settings = {key: value for key, value in info["settings"].items() if key != "weights"}
        own = {"made": "blended", "parts": parts, "weights": info["settings"]["weights"], "settings": settings}
    elif "settings" in info:
        own = {"made": "trained", "entry": name, "model": info["model"], "settings": info["settings"]}
    else:
        return {"made": "adopted", "name": name, "file": info.get("file", name)}
    return own | {"name": name, "corpus": corpus}
