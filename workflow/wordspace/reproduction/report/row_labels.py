"""What each row's label stands for, from the settings that ran."""

from wordspace.reproduction.products.spaces import Adopted, Blended, Own, Space, Trained
from wordspace.reproduction.report.glossary import Term
from wordspace.reproduction.scores.stored import Scores
from wordspace.reproduction.tables.rows import Row
from wordspace.reproduction.tables.scope import families
from wordspace.reproduction.verdicts.departures import KINDS, shown_value

ALWAYS = {"dim": "{} dimensions", "window": "window {}", "unit": "within the {}", "epochs": "{} epochs"}
JOINS = {
    "concat": "the concatenation of",
    "add": "the sum of",
    "joined": "the join, as by build --pretrained, of",
    "oracle": "the oracle of",
    "string_edit": "a string edit that falls back on",
}
UPDATES = {"vectors": "the word vectors", "theta": "θ", "scalar": "one factor for each word"}


def row_labels(scores: Scores) -> list[Term]:
    """Return each row's label with a description of what ran."""
    labels = {row.space.name: row.label for row in reversed(scores.table.rows) if isinstance(row.space, Trained)}
    return [Term(row.label, _row(scores, row, labels)) for row in scores.table.rows]


def _row(scores: Scores, row: Row, labels: dict[str, str]) -> str:
    """Describe a row's vectors, and what its classifier does with them."""
    text = _space(scores, row.space, labels)
    sentences = [text[0].upper() + text[1:]]
    if row.update != "none":
        form = f", in the form “{row.form}”" if row.form else ""
        sentences.append(f"The classifier also learns {UPDATES[row.update]}{form}")
    if not row.unit_length:
        sentences.append("The vectors keep their length")
    for name in getattr(scores.table, "classifiers", row.classifiers):  # a twin inherits settings for those it drops
        if own := row.classifiers.get(name):
            sentences.append(f"The {name.upper()} has {_listed(own)}")
    return ". ".join(sentences) + "."


def _listed(settings: dict) -> str:
    return ", ".join(ALWAYS.get(key, f"{key} {{}}").format(shown_value(value)) for key, value in settings.items())


def _space(scores: Scores, space: Space, labels: dict[str, str]) -> str:
    """Describe a space. A part that is a row of the table is called by that row's label, from `labels`."""
    if isinstance(space, Adopted):
        text = space.pretrained_on
        return f"vectors pretrained on {text}" if text else "existing vectors, from a file"
    if isinstance(space, Own):
        return f"the function {space.model} ({_listed(scores.made(space)['settings'])})"
    if isinstance(space, Trained):
        settings, usual = dict(scores.made(space)["settings"]), families()[space.model]().model_dump()
        name = settings.pop("architecture", space.model)
        told = {key: value for key, value in settings.items() if key in ALWAYS or value != usual.get(key)}
        return f"{KINDS.get(name, name)} ({_listed(told)})"
    parts = [labels.get(part.name) or _space(scores, part, labels) for part in space.parts]
    if weights := getattr(space, "weights", None):
        parts = [f"{weight:g} × {part}" for weight, part in zip(weights, parts, strict=True)]
    if isinstance(space, Blended):
        usual = type(space.settings)().model_dump()
        steps = {key: value for key, value in space.settings.model_dump().items() if value != usual[key]}
        return f"a blend of {' and '.join(parts)}" + (f", with {_listed(steps)}" if steps else "")
    if space.made == "over":
        return f"{parts[0]} that sums the vectors of {parts[1]} in the place of random ones"
    return f"{JOINS[space.made]} {' and '.join(parts)}"
