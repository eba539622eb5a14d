"""What every table and figure says about itself: its corpus, its engine, and where it departs from the paper."""

from collections import defaultdict
from typing import Any

from wordspace.report.published import published
from wordspace.report.scores import Entry, Scores
from wordspace.study.names import run_count


def corpus_name(scores: Scores) -> str:
    return f"{corpus['name']}, {corpus['words']:,} words" if (corpus := scores.corpus) else "none (existing vectors)"


def corpus_note(scores: Scores) -> str:
    theirs = published("corpus", scores.name)
    return f"Corpus: {corpus_name(scores)}." + (f" The paper used {theirs}." if theirs else "")


def engines(scores: Scores, models: list[str] | None = None) -> str:
    trained = scores.trained_models()
    parts = [part for name in models or trained for part in trained[name].get("parts", [trained[name]])]
    used = {"gensim" if part.get("model") == "fasttext" else part.get("settings", {}).get("engine") for part in parts}
    return " and ".join(sorted(filter(None, used))) or "none"


def shown_value(value: Any) -> str:
    return "default" if value is None else f"{value:g}" if isinstance(value, float) else str(value)


def settings_that_ran(scores: Scores) -> dict[str, dict[str, Any]]:
    """By the name of the model or classifier."""
    settings = {name: model["settings"] for name, model in scores.trained_models().items() if "settings" in model}
    for name, result in scores.results.items():
        if "settings" in result:
            settings[name.split(".")[1] if name.startswith("sentiment/") else "simlex"] = result["settings"]
    return settings


def departures(scores: Scores, only: list[str] | None = None) -> str:
    changed = defaultdict(list)
    for name, ours in settings_that_ran(scores).items():
        theirs = (published("settings", name) or {}) if name in (only or [name]) else {}
        keys = [key for key in theirs if ours.get(key) != theirs[key]]
        if keys:
            changed[
                ", ".join(f"{key} {shown_value(ours.get(key))} (paper: {shown_value(theirs[key])})" for key in keys)
            ].append(name)
    if not changed:
        classifiers = [name for name in scores.table.get("classifiers", []) if name in (only or [name])]
        fewer_runs = any(reductions(scores, row, name) for row in scores.rows for name in classifiers)
        return f"The settings are the paper's{', apart from the number of runs' * fewer_runs}."
    return (
        "Settings that differ from the paper's: "
        + "; ".join(f"{what} for {', '.join(who)}" for what, who in changed.items())
        + "."
    )


def reductions(scores: Scores, row: Entry, classifier: str | None = None) -> str:
    """Where a cell of a paper's table has fewer epochs or runs than the paper's, such as "3 of 15 epochs"."""
    if not scores.of_a_paper:
        return ""
    ran = settings_that_ran(scores)
    units = dict.fromkeys(row["parts"], "epochs") | ({classifier: f"{classifier.upper()} epochs"} if classifier else {})
    counts = [(ran.get(name, {}).get("epochs"), published("settings", name, "epochs"), units[name]) for name in units]
    if classifier:
        counts.append((run_count(row, classifier), published("runs"), "runs"))
    fewer = (f"{ours} of {theirs} {unit}" for ours, theirs, unit in counts if ours and theirs and ours < theirs)
    return ", ".join(dict.fromkeys(fewer))


def origin_columns(scores: Scores, row: Entry, classifier: str | None = None) -> dict[str, str]:
    columns = {"engine": engines(scores, row["parts"]), "corpus": corpus_name(scores)}
    return columns | ({"reduced": reductions(scores, row, classifier) or "no"} if scores.of_a_paper else {})


def marked(text: str, reduced: str) -> str:
    return f"{text} [{reduced}]" if reduced else text


def standard_notes(scores: Scores) -> list[str]:
    notes = [corpus_note(scores)]
    if (engine := engines(scores)) != "none":
        notes.append(f"word2vec engine: {engine}.")
    if scores.of_a_paper:
        notes.append(departures(scores))
    return notes + list(filter(None, [published("remarks", scores.name)]))
