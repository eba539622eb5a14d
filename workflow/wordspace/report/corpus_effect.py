"""Whether our smaller corpus explains where Norlund et al.'s Table 7 differs from ours."""

from collections.abc import Iterator

import pandas as pd

from wordspace.report.claims.cells import Cells, signed, span
from wordspace.report.claims.norlund import DATASETS, SENTIMENT
from wordspace.report.far_cells import stacked
from wordspace.report.grid import Link, Text
from wordspace.report.sheet import Sheet

LESS_TEXT = "norlund-corpus"
INDEPENDENT = ["RAND", "SGD-RI"]  # no text is in the first, and the classifier trains the second


def corpus_effect(cells: Cells) -> Iterator[Text]:
    if SENTIMENT not in cells.sheets or LESS_TEXT not in cells.sheets:
        return
    sheets = cells.sheets[SENTIMENT], cells.sheets[LESS_TEXT]
    large, theirs, small = _means(sheets[0]), _means(sheets[0], "paper_"), _means(sheets[1])
    gaps = (large - theirs).dropna()
    own = gaps.index.get_level_values(0).isin(INDEPENDENT)
    if own.any() and not own.all():
        yield [
            "In ",
            Link("Table 7", sheets[0].anchor),
            f", the cells of {' and '.join(INDEPENDENT)} differ from the paper's by {span(gaps[own], 2)} points. The "
            f"others, which lean more on the corpus, differ by {span(gaps[~own], 2)}.",
        ]
    leads = pd.concat([_leads(means) for means in (small, large, theirs)], axis=1, join="inner")
    listed = "; ".join(
        f"over {row} with the {classifier} on {data}, {', '.join(signed(lead, 2) for lead in three)}"
        for (row, classifier, data), three in leads.iterrows()
    )
    if listed:
        yield [
            "SGD-RI's lead on ",
            Link("the small corpus", sheets[1].anchor),
            f", on the large one and in the paper: {listed}. Where more text does not move the lead toward the "
            "paper's, this gives no sign that the corpus is the cause.",
        ]


def _means(sheet: Sheet, prefix: str = "") -> pd.Series:
    """By embedding, classifier and data set, as they are printed."""
    names = {f"{data}_mean": data.upper() for data in DATASETS}
    return stacked(sheet, list(names), 2, prefix).rename(names, level=2).round(2)


def _leads(means: pd.Series) -> pd.Series:
    leads = {
        (row, *rest): means[("SGD-RI", *rest)] - mean
        for (row, *rest), mean in means.items()
        if row != "SGD-RI" and ("SGD-RI", *rest) in means
    }
    return pd.Series(leads, dtype=float)
