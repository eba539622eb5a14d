"""Write the files of each table and figure, and list them for the pages."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from wordspace.report import plots
from wordspace.report.fit_tables import fit_table
from wordspace.report.notes import corpus_note, departures
from wordspace.report.profiles import positions, profile_figure
from wordspace.report.score_tables import score_table, section_records
from wordspace.report.scores import Scores
from wordspace.report.search_tables import pair_plot, pair_records, search_table
from wordspace.report.sentiment_tables import sentiment_table
from wordspace.report.settings_tables import settings_tables
from wordspace.report.style import save
from wordspace.report.table import Table, csv_text
from wordspace.report.theta_tables import theta_table

MAX_PLOTTED_SECTIONS = 30
TABLES = {
    "scores": score_table,
    "simlex": fit_table,
    "sentiment": sentiment_table,
    "search": search_table,
    "theta": theta_table,
}


@dataclass(frozen=True)
class Picture:
    file: str
    title: str


def write_text(folder: Path, name: str, text: str) -> None:
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(text, encoding="utf-8", newline="\n")


def main_table(scores: Scores) -> Table:
    return TABLES[scores.table["kind"]](scores)


def write_exhibits(scores: Scores, folder: Path) -> Iterator[Table | Picture]:
    def picture(figure: Figure, suffix: str, title: str) -> Picture:
        save(figure, folder / f"{scores.stem}{suffix}.png")
        return Picture(f"{scores.stem}{suffix}.png", f"{scores.table['title']}: {title}")

    for table in [*settings_tables(scores), main_table(scores)]:
        for suffix, text in (("csv", csv_text(table.records)), ("md", table.markdown()), ("tex", table.latex())):
            write_text(folder, f"{table.stem}.{suffix}", text)
        yield table
    if scores.table["kind"] == "search":
        write_text(folder, f"{scores.stem}.pairs.csv", csv_text(pair_records(scores)))
        yield picture(pair_plot(scores), ".pairs", "all pairs, and their gain against their disagreement")
    elif scores.questions:
        yield picture(plots.accuracy_plot(scores), "", "accuracy with intervals")
        sections = section_records(scores)
        write_text(folder, f"{scores.stem}.sections.csv", csv_text(sections))
        if 1 < len(sections) // len(scores.rows) <= MAX_PLOTTED_SECTIONS:
            yield picture(plots.section_plot(scores, sections), ".sections", "accuracy by section")
        if scores.beyond_the_papers and len(scores.rows) > 1 and all(map(scores.thread_seconds, scores.rows)):
            yield picture(plots.cost_plot(scores), ".cost", "accuracy against training time")
    elif scores.table["kind"] == "simlex":
        yield picture(plots.fit_plot(scores), "", "the fit and its controls over the epochs")
    elif scores.table["kind"] == "sentiment":
        yield picture(plots.sentiment_plot(scores), "", "accuracy with intervals")
        yield from _profile_figures(scores, folder)


def _profile_figures(scores: Scores, folder: Path) -> Iterator[Picture]:
    words, is_figure1 = scores.table.get("figure_words"), scores.name == "norlund-table7"
    stem, name = (
        ("norlund/figure1", "Norlund et al., Figure 1")
        if is_figure1
        else (f"{scores.stem}.profiles", scores.table["title"])
    )
    models = [row["parts"][0] for row in scores.rows if row["update"] == "theta"][:1]
    records: list[dict[str, Any]] = []
    for index, learned in enumerate(scores.profiles() if words else []):
        shown = {word: learned.runs.get(word) for word in words or []}
        title = (
            f"{name}: context profiles learned by the {learned.classifier.upper()} on {scores.data_name(learned.data)}"
        )
        footnote = f"θ starts at 1. Lines are means over the runs, and bands their range. {corpus_note(scores)}"
        if scores.of_a_paper:
            footnote += f" {departures(scores, [*models, learned.classifier])}"
        figure = profile_figure(shown, learned.window, title, footnote)
        own_stem = f"{stem}-{learned.classifier}-{learned.data}" if index else stem
        for suffix in ("png", "pdf"):
            save(figure, folder / f"{own_stem}.{suffix}")
        yield Picture(f"{own_stem}.png", title)
        records += [
            {"classifier": learned.classifier.upper(), "data": learned.data, "word": word, "position": int(position)}
            | {"theta": float(values.mean()), "min": float(values.min()), "max": float(values.max())}
            for word, runs in shown.items()
            if runs is not None
            for position, values in zip(positions(learned.window), runs.T, strict=True)
        ]
    if records:
        write_text(folder, f"{stem}.csv", csv_text(records))
