"""How far our tables lie from a paper's, as the readings of what it leaves open are added in turn."""

import textwrap
from collections.abc import Iterator, Mapping
from itertools import product
from typing import Any

import pandas as pd
from matplotlib.axes import Axes

from wordspace.drawing.canvas import Chart, look
from wordspace.reproduction.papers import Paper
from wordspace.reproduction.report.charts import Picture
from wordspace.reproduction.report.displays import Display
from wordspace.reproduction.report.notes import corpus_note
from wordspace.reproduction.report.sheet import Entry, Line, Listing, Sheet
from wordspace.reproduction.scores.stored import Scores
from wordspace.reproduction.verdicts.rule import NOT_RUN

UNCHANGED = "no change"
METHOD = (
    "Each row adds a reading to those above it. The distance is the root mean square of the gaps to the paper's cells, "
    "in points. The overall score follows from the other two, and is left out."
)
CAUTION = "The readings were chosen because they fit, the cells share models, and the authors have confirmed none."


def readings_display(paper: Paper, tables: Mapping[str, Scores], shown: Mapping[str, Display]) -> Display | None:
    """Return the table, its figure and a CSV file of every gap, or None if fewer than two readings have run."""
    own = {name: table.short_name for name, table in paper.tables.items() if name in tables and not table.twin_of}
    gaps = pd.DataFrame(_gaps(paper, own, shown))
    if gaps.empty or gaps["reading"].nunique() < 2:
        return None
    independent = gaps[gaps["score"] != "overall"]
    distances = (independent["gap"] ** 2).groupby([independent["reading"], independent["table"]]).mean() ** 0.5
    lines = []
    for reading in paper.readings:
        entries = [Entry("reading", reading.name, "Reading")]
        for name, short_name in own.items():
            missing = NOT_RUN if _twin(name, reading.twin) in paper.tables else UNCHANGED
            entries.append(Entry(name, distances.get((reading.name, short_name), missing), short_name, 1))
        lines.append(Line([*entries, Entry("against", reading.against, "Against it")]))
    corpora = list(dict.fromkeys(corpus_note(tables[name]) for name in own))
    title = f"{paper.name} et al.: the distance from the paper's cells under each reading"
    sheet = Sheet(f"{paper.key}/readings", title, lines, [METHOD, CAUTION, *corpora], ("reading",))

    def draw(axes: Axes) -> None:
        names = list(dict.fromkeys(gaps["reading"]))
        for number, short_name in enumerate(own.values()):
            found = distances.xs(short_name, level="table").reindex(names).dropna()
            axes.plot(found, list(map(names.index, found.index)), label=short_name, **look(number))
        axes.set_yticks(range(len(names)), [textwrap.fill(name, 16) for name in names])
        axes.set(xlabel="Distance from the paper, points", xlim=(0, None), ylim=(len(names) - 0.5, -0.5))

    picture = Picture(sheet.stem, title, Chart([draw]), " ".join([METHOD, *corpora]))
    return Display(sheet, [picture], [Listing(f"{sheet.stem}.cells", gaps)], short_name=f"{paper.name}, readings")


def _twin(table: str, twin: str) -> str:
    return f"{table}-{twin}" if twin else table


def _gaps(paper: Paper, short_names: Mapping[str, str], shown: Mapping[str, Display]) -> Iterator[dict[str, Any]]:
    """Yield each cell of the paper's tables under each reading that has run, with its gap in points."""
    for reading, (name, short_name) in product(paper.readings, short_names.items()):
        display = shown.get(_twin(name, reading.twin))
        for line in display.sheet.lines if display else ():
            for entry in line.scores:
                if entry.number is not None and entry.published is not None:
                    place = {"reading": reading.name, "table": short_name, "row": line.printed[0].text}
                    numbers = {"ours": entry.number, "paper": entry.published}
                    yield (
                        place
                        | {"score": entry.score}
                        | numbers
                        | {"gap": entry.points * (entry.number - entry.published)}
                    )
