"""Sentiment tables, such as Norlund's Table 7."""

from typing import Any

import numpy as np

from wordspace.report.notes import marked, origin_columns, reductions, standard_notes
from wordspace.report.published import STATISTICS, published
from wordspace.report.score_tables import NOT_IN_PAPER
from wordspace.report.scores import Scores
from wordspace.report.table import Table
from wordspace.study.names import run_count

ABSENT = "not in this study"
FORM_NOTES = {
    "bell": "The bell is a Gaussian whose deviation is a third of the window.",
    "shared": "Shared: after each epoch, every word gets the mean θ of the training text's running words.",
    "shrunk": "Shrunk: after each epoch, each θ moves a tenth of the way to the mean over the training text.",
    "unseen": "An unseen word is one that the training sentences lack. It gets a random index vector of unit length.",
}


def _summary(values: list[float]) -> str:
    return "{:.2f} (↑ {:.2f}, ± {:.2f}, ↓ {:.2f})".format(*values)


def sentiment_table(scores: Scores) -> Table:
    records, shown = [], []
    coverage: dict[str, dict[str, None]] = {}
    paper = published("sentiment", scores.name)
    for classifier in scores.table["classifiers"]:
        for row in scores.rows:
            record: dict[str, Any] = {"embedding": row["label"], "classifier": classifier.upper()}
            cells = {"Embedding": row["label"], "Classifier": classifier.upper()}
            for data in scores.table["datasets"]:
                name, runs, cell = (
                    scores.data_name(data),
                    scores.accuracies(row, classifier, data),
                    scores.cell(row, classifier, data),
                )
                ours = (
                    None
                    if runs is None
                    else [float(value) for value in (runs.mean(), runs.max(), np.std(runs), runs.min())]
                )
                record |= {f"{data}_{key}": ours[index] if ours else ABSENT for index, key in enumerate(STATISTICS)}
                record[f"{data}_coverage"] = cell["coverage"] if cell else ABSENT
                cells[name] = marked(_summary(ours), reductions(scores, row, classifier)) if ours else ABSENT
                if paper:
                    theirs = published("sentiment", scores.name, classifier, row["label"], data)
                    record |= {
                        f"paper_{data}_{key}": theirs[index] if theirs else NOT_IN_PAPER
                        for index, key in enumerate(STATISTICS)
                    }
                    cells[f"Paper's {data.upper()}"] = _summary(theirs) if theirs else NOT_IN_PAPER
                if cell:
                    coverage.setdefault(name, {})[f"{cell['coverage']:.3f}"] = None
            records.append(record | {"runs": run_count(row, classifier)} | origin_columns(scores, row, classifier))
            shown.append(cells)
    counts = " or ".join(dict.fromkeys(str(record["runs"]) for record in records))
    known = "; ".join(f"{name} {' or '.join(shares)}" for name, shares in coverage.items())
    method = (
        f"Test accuracy in percent at the epoch with the best validation accuracy: the mean of {counts} runs "
        f"(↑ maximum, ± standard deviation, ↓ minimum). "
        f"Unknown words are dropped. Coverage of the running words: {known}."
    )
    forms = [FORM_NOTES[form] for form in dict.fromkeys(row.get("form") for row in scores.rows) if form]
    notes = [*standard_notes(scores), method, *forms]
    return Table(scores.stem, scores.table["title"], records, shown, notes, text_columns=2)
