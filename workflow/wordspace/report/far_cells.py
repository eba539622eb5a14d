"""The cells that are far from the paper's, with the causes that the study can test."""

from collections.abc import Iterator, Mapping, Sequence

import pandas as pd

from wordspace.report.claims.cells import Cells, signed, span
from wordspace.report.claims.garten import CONTROLS, LARGE, SMALL, WINDOWS, concat
from wordspace.report.claims.norlund import SENTIMENT
from wordspace.report.claims.verdicts import Cited
from wordspace.report.grid import Link, Text
from wordspace.report.published import SUBSETS, published
from wordspace.report.sheet import Sheet
from wordspace.report.tables.scores import Scored, accuracy_covered
from wordspace.study.scores import Scores

FAR = 5  # points
MOST_NAMED = 3
UNITS, BOTH_UNITS = "garten-units", concat("DVRS sent", "DVRS para")


def far_cells(study: Mapping[str, Scores], cells: Cells) -> Iterator[Text]:
    for name in filter(cells.sheets.__contains__, (SMALL, LARGE, WINDOWS, SENTIMENT)):
        sheet = cells.sheets[name]
        gaps = _gaps(sheet, ("pl05_mean", "sst_mean"), 2) if name == SENTIMENT else 100 * _gaps(sheet, SUBSETS, 1)
        if not len(far := gaps[gaps.abs() > FAR]):
            continue
        below = [Cited(name, tuple(row), column) for *row, column in far.index[far < 0]]
        *row, column = far.abs().idxmax()
        yield [
            Link(sheet.title, sheet.anchor),
            f": {len(far)} of {len(gaps)} cells, {len(below)} of them below. The furthest is ",
            _named(cells, Cited(name, tuple(row), column)),
            f", at {signed(far[*row, column], 2 if name == SENTIMENT else 1)}.",
            *(_without_unknown_words(study[name], below, cells) if below and name != SENTIMENT else []),
            *(_with_more_text(cells, below) if below and name == LARGE else []),
        ]
        if name == SMALL and CONTROLS in cells.sheets:
            yield from _beside_cbow(cells.sheets[CONTROLS], gaps)
        if name == WINDOWS and UNITS in cells.sheets:
            yield from _beside_paragraphs(sheet, cells.sheets[UNITS], gaps)


def stacked(sheet: Sheet, columns: Sequence[str], keys: int, prefix: str = "") -> pd.Series:
    """The numbers of those columns that the table has, by the row's keys and the column's name without `prefix`."""
    numbers = sheet.records.set_index(list(sheet.records.columns[:keys])).apply(pd.to_numeric, errors="coerce")
    present = {column: numbers[prefix + column] for column in columns if prefix + column in numbers}
    return pd.DataFrame(present, numbers.index).stack().dropna()


def _gaps(sheet: Sheet, columns: Sequence[str], keys: int) -> pd.Series:
    """Ours less the paper's."""
    theirs = stacked(sheet, columns, keys, "paper_")
    return (stacked(sheet, columns, keys).reindex(theirs.index) - theirs).dropna()


def _named(cells: Cells, cell: Cited) -> Link:
    return cells.link(cell, ", ".join([*cell.row, cells.sheets[cell.table].heading_of[cell.column]]))


def gaps_on_covered(scores: Scored, label: str) -> dict[str, float]:
    """In points for each subset, with our score taken over the questions whose words the corpus has."""
    row = scores.table.row(label)
    assert row
    ours, theirs = accuracy_covered(scores, row, scores.table.analogies[0]), published("analogies", scores.name, label)
    return {
        subset: 100 * (ours[subset] - paper) for subset, paper in zip(SUBSETS, theirs, strict=True) if subset in ours
    }


def _without_unknown_words(scores: Scored, below: list[Cited], cells: Cells) -> Text:
    gaps = {row: gaps_on_covered(scores, row[0]) for row in {cell.row for cell in below}}
    left = {cell: gap for cell in below if (gap := gaps[cell.row][cell.column]) < -FAR}
    text: list[str | Link] = [f" Without the questions whose words our corpus lacks, {len(left)} would stay that low"]
    for number, (cell, gap) in enumerate(left.items() if len(left) <= MOST_NAMED else ()):
        text += ["; " if number else ": ", _named(cells, cell), f" ({signed(gap, 1)})"]
    return [*text, "."]


def _with_more_text(cells: Cells, below: list[Cited]) -> Text:
    """What Table 2's low cells gain over the same cells of Table 1."""
    if SMALL not in cells.sheets:
        return []
    large, small = (stacked(cells.sheets[name], SUBSETS, 1) for name in (LARGE, SMALL))
    gains = 100 * (large - small).reindex([(*cell.row, cell.column) for cell in below]).dropna()
    if not len(gains):
        return []
    return [f" From the small corpus to the large one, the low cells change by {span(gains, 1)}."]


def _beside_cbow(controls: Sheet, gaps: pd.Series) -> Iterator[Text]:
    """Only where our CBOW is near the paper's skip-gram, and our skip-gram is not."""
    ours = controls.records.set_index("model")
    cases = [(size, subset) for size in (300, 1024) for subset in SUBSETS]
    if not all((f"SG-{size}", subset) in gaps and f"CBOW-{size}" in ours.index for size, subset in cases):
        return
    skipgram = max(abs(gaps[f"SG-{size}", subset]) for size, subset in cases)
    cbow = 100 * max(
        abs(ours.loc[f"CBOW-{size}", subset] - published("analogies", SMALL, f"SG-{size}")[SUBSETS.index(subset)])
        for size, subset in cases
    )
    if cbow <= FAR < skipgram:
        yield [
            f"The paper's skip-gram cells in that table are up to {skipgram:.1f} points from our skip-gram's, but "
            f"within {cbow:.1f} of ",
            Link("our CBOW's", controls.anchor),
            ". The paper says that it trained both, and shows only skip-gram.",
        ]


def _beside_paragraphs(windows: Sheet, units: Sheet, gaps: pd.Series) -> Iterator[Text]:
    """The paper's rows with DVRS on sentences, beside the same rows with a second DVRS on paragraphs."""
    ours = stacked(units, SUBSETS, 1).rename(lambda label: label.replace("reseeded DVRS para", "DVRS sent"), level=0)
    cases = [(label, subset) for label, subset in gaps.index if "DVRS sent" in label]
    if not cases or not all(case in ours for case in [*cases, ("DVRS para", "overall")]):
        return
    theirs = stacked(windows, SUBSETS, 1, "paper_")
    both, one = (BOTH_UNITS, "overall"), ("DVRS para", "overall")
    our_gain, their_gain = (signed(100 * (side[both] - side[one]), 1) for side in (ours.round(3), theirs))
    yield [
        f"In that table, our rows with DVRS sent differ from the paper's by {span(gaps[cases], 1)} points. ",
        Link("With a second DVRS on paragraphs", units.anchor),
        f" in its place, they differ by {span(100 * (ours[cases] - theirs[cases]), 1)}. Joining the two seeds changes "
        f"DVRS's score by {our_gain}, and joining the two units changes the paper's by {their_gain}.",
    ]
