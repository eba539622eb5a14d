"""Sentiment tables, such as Norlund's Table 7."""

from typing import Any

import numpy as np

from wordspace.report.notes import corpus_name, engines, standard_notes
from wordspace.report.published import STATISTICS, published
from wordspace.report.score_tables import NOT_IN_PAPER
from wordspace.report.scores import Scores
from wordspace.report.table import Table

ABSENT = "not in this study"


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
                reduced = f" [{row['runs']} runs]" if scores.of_a_paper and row["runs"] != published("runs") else ""
                cells[name] = _summary(ours) + reduced if ours else ABSENT
                if paper:
                    theirs = published("sentiment", scores.name, classifier, row["label"], data)
                    record |= {
                        f"paper_{data}_{key}": theirs[index] if theirs else NOT_IN_PAPER
                        for index, key in enumerate(STATISTICS)
                    }
                    cells[f"Paper's {data.upper()}"] = _summary(theirs) if theirs else NOT_IN_PAPER
                if cell:
                    coverage.setdefault(name, {})[f"{cell['coverage']:.3f}"] = None
            records.append(
                record | {"runs": row["runs"], "engine": engines(scores, row["parts"]), "corpus": corpus_name(scores)}
            )
            shown.append(cells)
    counts = " or ".join(dict.fromkeys(str(row["runs"]) for row in scores.rows))
    known = "; ".join(f"{name} {' or '.join(shares)}" for name, shares in coverage.items())
    method = (
        f"Test accuracy in percent at the epoch with the best validation accuracy: the mean of {counts} runs "
        f"(↑ maximum, ± standard deviation, ↓ minimum). "
        f"Unknown words are dropped. Coverage of the running words: {known}."
    )
    return Table(scores.stem, scores.table["title"], records, shown, [*standard_notes(scores), method], text_columns=2)
