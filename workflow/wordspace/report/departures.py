"""Compare what ran with what the paper ran. A row is matched by its label, which also finds the paper's numbers."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from typing import Any

from wordspace.report.published import published
from wordspace.study.measurements import Result
from wordspace.study.measurements.classification import Classification
from wordspace.study.measurements.theta_fit import ThetaFit
from wordspace.study.rows import Row
from wordspace.study.scope import families
from wordspace.study.scores import Scores
from wordspace.study.spaces import Combined, Edited, Oracle, Over, Trained, models_of

Values = dict[str, Any]
NO_DEPARTURE = ("train", "seed", "engine", "stop_words")  # the last two have notes of their own


def shown_value(value: Any) -> str:
    return "default" if value is None else f"{value:g}" if isinstance(value, float) else str(value)


def _paper_models(scores: Scores, row: Row) -> list[Values] | None:
    """The settings of the models in the paper's row of this label, if our row is made in the same way."""
    theirs, space = published("rows", scores.name, row.label), row.space
    method = space.made if isinstance(space, Combined | Edited | Oracle | Over) else "model"
    if not theirs or method not in theirs or len(set(getattr(space, "weights", None) or ())) > 1:
        return None
    inputs = theirs.get("update", "none"), None, theirs.get("unit_length", True), scores.table.corpus.key
    if (row.update, row.form, row.unit_length, row.corpus.key) != inputs:
        return None
    models = [published("settings", name) for name in ([theirs[method]] if method == "model" else theirs[method])]
    kinds = [model.model if isinstance(model, Trained) else None for model in models_of(space)]
    return models if kinds == [model["train"] for model in models] else None


def _compared(scores: Scores, row: Row) -> Iterator[tuple[Trained, Values, Values]]:
    """Each model of a row with its settings and the paper's. A row of our own goes by the names of its models."""
    in_the_paper = _paper_models(scores, row)
    for number, model in enumerate(models_of(row.space)):
        if isinstance(model, Trained):
            theirs = in_the_paper[number] if in_the_paper else published("settings", model.entry)
            if theirs and theirs["train"] == model.model:
                yield model, scores.made(model)["settings"], theirs


def _task_settings(scores: Scores, result: Classification | ThetaFit) -> tuple[str, Values, Values]:
    """The family of a classifier or fit, with its settings and the paper's."""
    family = result.classifier if isinstance(result, Classification) else "simlex"
    return family, scores[result]["settings"], published("settings", family)


def _differences(family: str, ours: Values, theirs: Values, but: str = "") -> str:
    """What the paper leaves open is compared with our reading of it, which is the setting's default."""
    reading, found = asdict(families()[family]()), []
    for key, value in ours.items():
        source, expected = ("paper", theirs[key]) if key in theirs else ("our reading", reading.get(key))
        if key not in (*NO_DEPARTURE, but) and value != expected:
            found.append(f"{key} {shown_value(value)} ({source}: {shown_value(expected)})")
    return ", ".join(found)


def departures(scores: Scores, rows: Sequence[Row], results: Iterable[Result]) -> str:
    changed: dict[str, dict[str, None]] = defaultdict(dict)
    for row in rows:
        for model, ours, theirs in _compared(scores, row):
            changed[_differences(model.model, ours, theirs)][model.entry] = None
    for result in results:
        if isinstance(result, Classification | ThetaFit):
            family, ours, theirs = _task_settings(scores, result)
            changed[_differences(family, ours, theirs)][family + getattr(result, "variant", "")] = None
        if isinstance(result, Classification) and result.runs != published("runs"):
            changed[f"runs {result.runs} (paper: {published('runs')})"][result.classifier] = None
    changed.pop("", None)
    if getattr(scores.table, "split", "test") != "test" and published("rows", scores.name):
        changed["the development questions (paper: the test questions)"]["all rows"] = None
    own = [row.label for row in rows if not _paper_models(scores, row)]
    sentences = []
    if own:
        listed = "all of them" if len(own) == len(rows) else "; ".join(own)
        sentences.append(f"Rows that the paper lacks, or makes in another way: {listed}.")
    if changed:
        listed = "; ".join(f"{what} for {', '.join(who)}" for what, who in changed.items())
        sentences.append(f"Settings that differ from the paper's: {listed}.")
    return " ".join(sentences) or "The settings are the paper's."


def stop_lists(scores: Scores, rows: Sequence[Row]) -> set[str]:
    """Those that the rows' DVRS models ran with."""
    models = (model for row in rows for model in models_of(row.space))
    dvrs = (model for model in models if isinstance(model, Trained) and model.model == "dvrs")
    return {scores.made(model)["settings"].get("stop_words", "none") for model in dvrs}


def has_other_settings(scores: Scores, row: Row, result: Classification | ThetaFit | None = None) -> bool:
    """Whether a cell departs from the paper in more than its epochs and runs, which `reductions` names."""
    if published("rows", scores.name) and not _paper_models(scores, row):
        return True
    compared = [(model.model, ours, theirs) for model, ours, theirs in _compared(scores, row)]
    if result:
        compared.append(_task_settings(scores, result))
    return any(_differences(*one, but="epochs") for one in compared)


def reductions(scores: Scores, row: Row, cell: Classification | None = None) -> str:
    """Where a cell of a paper's table has fewer epochs or runs than the paper's, such as "3 of 15 epochs"."""
    if not scores.of_a_paper:
        return ""
    counts = [(ours.get("epochs"), theirs.get("epochs"), "epochs") for _, ours, theirs in _compared(scores, row)]
    if cell:
        family, ran, paper = _task_settings(scores, cell)
        counts += [(ran["epochs"], paper["epochs"], f"{family.upper()} epochs"), (cell.runs, published("runs"), "runs")]
    fewer = (f"{ours} of {theirs} {unit}" for ours, theirs, unit in counts if ours and theirs and ours < theirs)
    return ", ".join(dict.fromkeys(fewer))
