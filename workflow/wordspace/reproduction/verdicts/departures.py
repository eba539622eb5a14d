"""Compare what ran with what a paper ran. A row is matched with the paper's by its id."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from wordspace.reproduction.measurements import Result
from wordspace.reproduction.measurements.classification import Classification
from wordspace.reproduction.measurements.theta_fit import ThetaFit
from wordspace.reproduction.papers import Values, paper_of, published
from wordspace.reproduction.products.spaces import Trained, models_of
from wordspace.reproduction.scores.stored import Scores
from wordspace.reproduction.tables.kinds.sentiment import SentimentTable
from wordspace.reproduction.tables.rows import Row
from wordspace.reproduction.tables.scope import families

NO_DEPARTURE = ("train", "seed", "engine")  # the engine has a note of its own
KINDS = {
    **{"ri": "Random Indexing", "dvrs": "DVRS", "glove": "GloVe", "fasttext": "FastText", "random": "random vectors"},
    **{"skipgram": "skip-gram", "cbow": "CBOW", "ppmi": "positive pointwise mutual information"},
    **{"mlp": "the MLP", "cnn": "the CNN", "simlex": "the fit"},
}


class Ran(NamedTuple):
    """A model, classifier or fit behind a cell, with its settings, and the paper's if it has any for it."""

    name: str
    kind: str
    ours: Values
    theirs: Values | None


def shown_value(value: Any) -> str:
    """Print the value of a setting."""
    return "default" if value is None else f"{value:g}" if isinstance(value, float) else str(value)


def _papers_models(scores: Scores, row: Row) -> list[Values] | None:
    """Return the settings of the models in the paper's row of this id, or None if ours is made in another way."""
    paper, table = paper_of(scores.name), published(scores.name)
    theirs = table.by_id.get(row.id) if table else None
    if not (paper and theirs) or len(set(getattr(row.space, "weights", None) or ())) > 1:
        return None
    made = theirs.method, theirs.update, None, theirs.unit_length, scores.table.corpus.key
    if (row.method, row.update, row.form, row.unit_length, row.corpus.key) != made:
        return None
    models = [paper.settings[name] for name in theirs.models]
    kinds = [model.model if isinstance(model, Trained) else None for model in models_of(row.space)]
    return models if kinds == [model["train"] for model in models] else None


def what_ran(scores: Scores, rows: Iterable[Row], results: Iterable[Result] = ()) -> Iterator[Ran]:
    """Yield each trained model of the `rows`, and each classifier or fit among the `results`.

    A model in a row that the paper lacks is matched with the paper's by its name.
    """
    paper = paper_of(scores.name)
    stated = paper.settings if paper else {}
    for row in rows:
        in_the_paper = _papers_models(scores, row)
        for number, model in enumerate(models_of(row.space)):
            if isinstance(model, Trained):
                theirs = in_the_paper[number] if in_the_paper else stated.get(model.entry)
                ours = model.settings.model_dump() | scores.made(model)["settings"]
                yield Ran(model.entry, model.model, ours, theirs if theirs and theirs["train"] == model.model else None)
    for result in results:
        if isinstance(result, Classification):
            ours = result.settings.model_dump() | {"runs": result.runs}
            theirs = stated.get(result.classifier)
            theirs = theirs | {"runs": paper.runs} if paper and theirs else None
            yield Ran(result.classifier, result.classifier, ours, theirs)
        elif isinstance(result, ThetaFit):
            yield Ran("simlex", "simlex", result.settings.model_dump(), stated.get("simlex"))


def _differences(scores: Scores, ran: Ran) -> dict[str, str]:
    """Describe each setting that differs. One that the paper leaves open is compared with its default."""
    paper = paper_of(scores.name)
    if not (paper and ran.theirs):
        return {}
    usual, readings, found = families()[ran.kind]().model_dump(), paper.open_settings.get(ran.kind, {}), {}
    for key, value in ran.ours.items():
        source, expected = ("paper", ran.theirs[key]) if key in ran.theirs else ("our reading", usual.get(key))
        if key not in NO_DEPARTURE and value != expected and value not in readings.get(key, ()):
            found[key] = f"{key} {shown_value(value)} ({source}: {shown_value(expected)})"
    return found


def _is_of(scores: Scores, row: Row, result: Result) -> bool:
    """Return whether a result's settings apply to a row. Only a classifier's can differ from row to row."""
    if isinstance(scores.table, SentimentTable) and isinstance(result, Classification):
        return result in scores.table.classifications(row, result.classifier, result.data)
    return True


def _changes(scores: Scores, rows: Sequence[Row], results: Sequence[Result]) -> dict[str, list[str]]:
    """Map each set of differences to what it applies to: a whole kind of model or classifier, or some rows' labels."""
    users: dict[str, dict[str, dict[str, None]]] = defaultdict(lambda: defaultdict(dict))
    for row in rows:
        for ran in what_ran(scores, [row], (result for result in results if _is_of(scores, row, result))):
            users[ran.kind][", ".join(_differences(scores, ran).values())][f"“{row.label}”"] = None
    changed: dict[str, list[str]] = defaultdict(list)
    for kind, variants in users.items():
        for what in filter(None, variants):
            changed[what] += [KINDS.get(kind, kind)] if len(variants) == 1 else variants[what]
    return changed


def departures(scores: Scores, rows: Sequence[Row], results: Iterable[Result]) -> str:
    """Return the sentences that say how these `rows` and `results` differ from the paper's."""
    changed = _changes(scores, rows, list(results))
    if getattr(scores.table, "split", "test") != "test" and published(scores.name):
        changed["the development questions (paper: the test questions)"] = ["all rows"]
    sentences = []
    if own := [row.label for row in rows if not _papers_models(scores, row)]:
        listed = "all of them" if len(own) == len(rows) else "; ".join(own)
        sentences.append(f"Rows that the paper lacks, or makes in another way: {listed}.")
    if changed:
        listed = "; ".join(f"{what} for {', '.join(who)}" for what, who in changed.items())
        sentences.append(f"Settings that differ from the paper's: {listed}.")
    return " ".join(sentences) or "The settings are the paper's."


def has_other_settings(scores: Scores, row: Row, results: Iterable[Result], meant: Mapping[str, Values]) -> bool:
    """Return whether the cell of a `row` and its `results` departs from the paper.

    Its epochs and its runs do not count, and nor do the settings that a claim's reading has `meant`.
    """
    if published(scores.name) and not _papers_models(scores, row):
        return True
    jobs = what_ran(scores, [row], results)
    return any(_differences(scores, ran).keys() - {"epochs", "runs", *meant.get(ran.kind, ())} for ran in jobs)


def reductions(scores: Scores, row: Row, results: Iterable[Result] = ()) -> str:
    """Say where a cell has fewer epochs or runs than the paper's, as in "3 of 15 epochs", or return nothing."""
    fewer = []
    for ran in what_ran(scores, [row], results):
        epochs = f"{ran.kind.upper()} epochs" if "runs" in ran.ours else "epochs"
        for key, unit in (("epochs", epochs), ("runs", "runs")):
            if ran.theirs and ran.ours.get(key, 0) < (ran.theirs.get(key) or 0):
                fewer.append(f"{ran.ours[key]} of {ran.theirs[key]} {unit}")
    return ", ".join(dict.fromkeys(fewer))
