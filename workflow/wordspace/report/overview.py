"""One plot of all our scores against the papers'."""

from collections.abc import Iterator, Mapping

from wordspace.report.displays import is_the_papers, short_name
from wordspace.report.exhibits import Picture
from wordspace.report.figures.charts import Panel, Plot, Point, Series, fitted_axis
from wordspace.report.published import AS_WRITTEN
from wordspace.report.sheet import Sheet

SCALES = {"overall": 100, "spearman": 100, "pl05_mean": 1, "sst_mean": 1}
TWINS, TWINS_LOOK = "Garten's DVRS as written", 4
LOOKS = (0, 1, 2, 3, 5, 6)


def _points(sheet: Sheet) -> Iterator[Point]:
    for record in sheet.records.to_dict("records"):
        for column, scale in SCALES.items():
            theirs, ours = record.get(f"paper_{column}"), record.get(column)
            if isinstance(theirs, float) and isinstance(ours, float):
                name = ", ".join([*(record[key] for key in sheet.keys), sheet.heading_of[column]])
                yield Point(scale * theirs, scale * ours, reduced=record.get("reduced", "no") != "no", name=name)


def overview(sheets: Mapping[str, Sheet], corpora: str) -> Picture | None:
    """None if no table has the papers' numbers. A twin table adds only the rows in which it differs."""
    groups: dict[str, list[Point]] = {}
    for name in sorted(filter(is_the_papers, sheets), key=lambda name: name.endswith(AS_WRITTEN)):
        twin = name.endswith(AS_WRITTEN)
        label = TWINS if twin else f"{name.split('-')[0].capitalize()}, {short_name(name)}"
        for point in _points(sheets[name]):
            if not twin or "DVRS" in point.name:
                groups.setdefault(label, []).append(point)
    if not groups:
        return None
    looks = iter(LOOKS)
    series = [Series(label, points, TWINS_LOOK if label == TWINS else next(looks)) for label, points in groups.items()]
    values = [value for one in series for point in one.points for value in (point.x, point.y)]
    axis = fitted_axis("The paper's score", values, (min(0, *values), 100))
    ends = axis.low, axis.high
    caption = (
        "Each mark is one cell, in percent: overall accuracy on analogies (Garten), ρ on SimLex (Norlund, Table 2) or "
        "accuracy on sentiment (Table 7). On the dotted line, ours equals the paper's."
    )
    plot = Plot([Panel(axis, axis._replace(title="Our score"), series, guide=(ends, ends))])
    return Picture("overview", "Our scores against the papers'", plot, caption=caption, small_print=corpora)
