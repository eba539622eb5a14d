"""Norlund's Tables 1 and 3 to 6: the settings that ran, beside the paper's."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from wordspace.report.departures import shown_value
from wordspace.report.notes import corpus_note
from wordspace.report.published import published
from wordspace.report.sheet import Sheet
from wordspace.study.measurements.classification import Classification
from wordspace.study.scores import Scores, models_in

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


def settings_sheets(scores: Scores) -> Iterator[Sheet]:
    ran: dict[str, Any] = {}
    for result in scores.table.results():
        ran |= {model.name: info.get("settings") for model, info in models_in(result, scores[result])}
        if isinstance(result, Classification):
            ran[result.classifier] = scores[result]["settings"]
    for number, subject, name, parameters in LAYOUT.get(scores.name, []):
        if ours := ran.get(name):
            records = pd.DataFrame(
                {
                    "parameter": list(parameters),
                    "description": list(parameters.values()),
                    "value": [shown_value(ours.get(key)) for key in parameters],
                    "paper_value": [shown_value(published("settings", name, key)) for key in parameters],
                }
            )
            shown = records.drop(columns="parameter").set_axis(["Setting", "Ours", "Paper's"], axis=1)
            notes = [corpus_note(scores), *([f"word2vec engine: {ours['engine']}."] if "engine" in ours else [])]
            title = f"Norlund et al., Table {number}: settings of {subject}"
            yield Sheet(f"norlund/table{number}", title, records, shown, notes)
