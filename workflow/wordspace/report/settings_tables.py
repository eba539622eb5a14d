"""Norlund's Tables 1 and 3 to 6: the settings that ran, beside the paper's."""

from collections.abc import Iterator

from wordspace.report.notes import corpus_note, settings_that_ran, shown_value
from wordspace.report.published import published
from wordspace.report.scores import Scores
from wordspace.report.table import Table

RI = {
    "dim": "Dimensions (d)",
    "window": "Window (k)",
    "damping": "Constant of the frequency weight (c)",
    "nonzeros": "Non-zero elements of an index vector (epsilon)",
}
CNN = {
    "filters": "Filters of each height",
    "min_height": "Smallest height",
    "max_height": "Largest height",
    "dropout": "Dropout rate (p)",
    "max_norm": "Largest length of a filter (s)",
}
SGNS = {
    "dim": "Dimensions (d)",
    "window": "Window (k)",
    "negatives": "Negative samples",
    "sample": "Down-sampling threshold (0 is none)",
    "rate": "Starting rate",
    "epochs": "Epochs",
}
GLOVE = {
    "dim": "Dimensions (d)",
    "window": "Window (k)",
    "epochs": "Epochs",
    "x_max": "Cut-off of the weighting function",
    "alpha": "Exponent of the weighting function",
    "rate": "Starting rate",
}
# For each table of results: the number, subject, config name and rows of the settings tables that go with it.
LAYOUT = {
    "norlund-table2": [(1, "PAR-RI", "ri-10", RI)],
    "norlund-table7": [
        (3, "the CNN", "cnn", CNN),
        (4, "RI", "ri-2", RI),
        (5, "SGNS", "sgns", SGNS),
        (6, "GloVe", "glove", GLOVE),
    ],
}


def settings_tables(scores: Scores) -> Iterator[Table]:
    ran = settings_that_ran(scores)
    for number, subject, name, parameters in LAYOUT.get(scores.name, []):
        if name not in ran:
            continue
        records = [
            {
                "parameter": key,
                "description": meaning,
                "value": shown_value(ran[name].get(key)),
                "paper_value": shown_value(theirs),
            }
            for key, meaning in parameters.items()
            for theirs in [published("settings", name, key)]
        ]
        shown = [
            {"Setting": record["description"], "Ours": record["value"], "Paper's": record["paper_value"]}
            for record in records
        ]
        notes = [corpus_note(scores), *([f"word2vec engine: {ran[name]['engine']}."] if "engine" in ran[name] else [])]
        yield Table(
            f"norlund/table{number}", f"Norlund et al., Table {number}: settings of {subject}", records, shown, notes
        )
