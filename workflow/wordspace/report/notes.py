"""What every table and figure says about itself: its corpus, its engine, and where it departs from the paper."""

from collections.abc import Iterable, Sequence

from wordspace.report.departures import departures, reductions, stop_lists
from wordspace.report.published import published
from wordspace.study.rows import PRETRAINED, Row
from wordspace.study.scores import Scores
from wordspace.study.spaces import Blended, Stored, Trained, models_of, pretraining

NOT_IN_PAPER = "not in the paper"
STOP_LISTS = {
    "english": "DVRS leaves scikit-learn's English stop words out of its context sum, as its parent model BEAGLE "
    "leaves out stop words. The paper does not mention a stop list.",
    "none": "DVRS follows the paper's equations as written, with no stop list.",
}


def corpus_name(scores: Scores, rows: Sequence[Row] | None = None) -> str:
    """That of some rows, by default of all."""
    rows = rows or scores.table.rows
    models = [model for row in rows for model in trained_parts(models_of(row.space))]
    names = [f"{model.corpus.name}, {scores.made(model)['corpus']['words']:,} words" for model in models]
    if not (names or all(row.is_pretrained for row in rows)):
        names.append("none (existing vectors)")
    names += [f"{PRETRAINED} {text}" for row in rows for text in pretraining(row.space)]
    return "; ".join(dict.fromkeys(names))


def corpus_note(scores: Scores) -> str:
    theirs = published("corpus", scores.name)
    return f"Corpus: {corpus_name(scores)}." + (f" The paper used {theirs}." if theirs else "")


def has_several_corpora(scores: Scores) -> bool:
    return len({row.corpus.key for row in scores.table.rows}) > 1


def corpus_cell(scores: Scores, row: Row) -> dict[str, str]:
    return {"Corpus": corpus_name(scores, [row])} if has_several_corpora(scores) else {}


def trained_parts(models: Iterable[Stored]) -> list[Trained]:
    parts = (part for model in models for part in (model.parts if isinstance(model, Blended) else [model]))
    return [part for part in parts if isinstance(part, Trained)]


def engines(scores: Scores, rows: Sequence[Row]) -> str:
    parts = trained_parts(model for row in rows for model in models_of(row.space))
    unrecorded = {"fasttext": "gensim"}  # in scores from when it had no other engine
    used = {scores.made(part)["settings"].get("engine", unrecorded.get(part.model)) for part in parts}
    return " and ".join(sorted(filter(None, used))) or "none"


def origin_columns(scores: Scores, row: Row, reduced: str = "") -> dict[str, str]:
    columns = {"engine": engines(scores, [row]), "corpus": corpus_name(scores, [row])}
    return columns | ({"reduced": reduced or reductions(scores, row) or "no"} if scores.of_a_paper else {})


def interval_cell(span: tuple[float, float] | None, decimals: int) -> str:
    return f"{span[0]:.{decimals}f} to {span[1]:.{decimals}f}" if span else "unbounded"


def marked(text: str, reduced: str) -> str:
    return f"{text} [{reduced}]" if reduced else text


def standard_notes(scores: Scores) -> list[str]:
    notes = [corpus_note(scores)]
    if any(row.is_pretrained for row in scores.table.rows):
        notes.append(f"A row marked {PRETRAINED} has learned from other text, and is never marked as the best.")
    if (engine := engines(scores, scores.table.rows)) != "none":
        notes.append(f"word2vec engine: {engine}.")
    if scores.of_a_paper:
        notes.append(departures(scores, scores.table.rows, scores.table.results()))
        notes += [
            STOP_LISTS.get(name, f"DVRS uses the stop list {name}.")
            for name in sorted(stop_lists(scores, scores.table.rows))
        ]
    return notes + list(filter(None, [published("remarks", scores.name)]))
