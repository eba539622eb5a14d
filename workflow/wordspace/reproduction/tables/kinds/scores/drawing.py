"""Tables of analogy and similarity scores, with their figures."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import Any

import pandas as pd
from matplotlib.axes import Axes

from wordspace.drawing.canvas import Chart, look
from wordspace.intervals import mean_over_questions, mean_over_sentences
from wordspace.reproduction.measurements.scoring import Scoring
from wordspace.reproduction.papers import published
from wordspace.reproduction.products.base import Data
from wordspace.reproduction.products.spaces import Adopted, Blended, Edited, Oracle, models_of, trained_parts
from wordspace.reproduction.report import charts, notes
from wordspace.reproduction.report.charts import Picture
from wordspace.reproduction.report.sheet import (
    CORRELATION,
    NOT_APPLICABLE,
    PERCENT,
    SHARE,
    Entry,
    Line,
    Listing,
    Sheet,
    measured,
    theirs,
)
from wordspace.reproduction.scores.stored import Scores
from wordspace.reproduction.tables.base import HELD_OUT, SUBSETS
from wordspace.reproduction.tables.kinds.scores import ScoreTable, has_vectors, scored_spaces
from wordspace.reproduction.tables.rows import Row
from wordspace.reproduction.verdicts.departures import reductions
from wordspace.reproduction.verdicts.samples import SharedPairs, outcomes, questions_of, runs_of

Scored = Scores[ScoreTable]
MAX_PLOTTED_SECTIONS = 30
TOO_FEW = "too few pairs"


def sheet(scores: Scored) -> Sheet:
    """Return the table, with a line for each row."""
    table, lines = scores.table, []
    pair_sets = [SharedPairs(scores, data) for data in table.similarity]
    scorings = (result for result in table.results() if isinstance(result, Scoring))
    dims = {result.space.name: scores[result]["space"]["dim"] for result in scorings}
    for row in table.rows:
        reduced, size = reductions(scores, row), "/".join(str(dims[part.name]) for part in scored_spaces(row.space))
        entries = [
            notes.label_entry("model", "Model", row.label, reduced),
            notes.corpus_entry(scores, row),
            Entry("size", size, "" if table.is_narrow else "Size", 0),
            *(entry for data in table.analogies for entry in _analogy_entries(scores, row, data)),
            *(entry for pairs in pair_sets for entry in _similarity_entries(pairs, row)),
            *(entry for data in table.sentiment for entry in _sentiment_entries(scores, row, data)),
            Entry("seeds", len(row.spaces)),
            *notes.origin_entries(scores, row, reduced),
        ]
        competes = not (isinstance(row.space, Oracle) or row.is_pretrained)
        lines.append(Line(entries, _by_words(scores, row), group="" if competes else None, reduced=bool(reduced)))
    return notes.table_sheet(scores, lines, _notes(scores, pair_sets), "model")


def _by_words(scores: Scored, row: Row) -> Row:
    """Return the row with any swept corpus replaced by its size, against which the sweep is plotted."""
    trained = trained_parts(row.space)
    if "corpus" not in row.swept or not trained:
        return row
    millions = float(f"{scores.made(trained[0])['corpus']['words'] / 1e6:.3g}")
    others = {key: value for key, value in row.swept.items() if key != "corpus"}
    return row.model_copy(update={"swept": {"million words": millions} | others})


def _analogy_entries(scores: Scored, row: Row, data: Data) -> list[Entry]:
    table, questions, right = scores.table, questions_of(scores, data), outcomes(scores, row, data)
    entries = []
    for subset, asked in questions.subsets.items():
        found = mean_over_questions([right[:, asked]], questions.pairs[asked])
        ours = measured(subset, subset.capitalize(), found, SHARE, 3, score=table.prefix(data) + subset)
        entries += _beside_the_papers(table, row, ours, subset)
    asked = questions.subsets["overall"]
    known = outcomes(scores, row, data, "covered") & asked
    covered_only = float(right[known].sum() / max(known.sum(), 1))
    entries += [
        Entry("coverage", float(known[:, asked].mean()), "Coverage", 3),
        Entry("accuracy_covered", covered_only, "" if table.is_narrow else "Covered only", 3),
        Entry("questions", int(asked.sum())),
    ]
    if table.held_out:
        for subset, asked in questions.held_out.items():
            held_out = mean_over_questions([right[:, asked]], questions.pairs[asked]) if asked.any() else NOT_APPLICABLE
            heading, score = f"{subset.capitalize()}, held out", HELD_OUT + table.prefix(data) + subset
            entries.append(measured(HELD_OUT + subset, heading, held_out, SHARE, 3, score=score))
        entries.append(Entry("held_out_questions", int(questions.held_out["overall"].sum())))
    return entries if len(table.analogies) == 1 else [_naming(data, entry) for entry in entries]


def _beside_the_papers(table: ScoreTable, row: Row, ours: Entry, heading: str) -> list[Entry]:
    """Add the paper's number, if its table has a column for this score."""
    if not (paper := published(table.name)) or ours.score not in paper.columns:
        return [ours]
    number = paper.number(row.id, ours.score)
    return [
        replace(ours, published=number),
        theirs(ours.key, f"Paper's {heading}", number, paper.decimals, ranked=True),
    ]


def _naming(data: Data, entry: Entry) -> Entry:
    """Put the name of the data before an entry's key and heading, for a table with several sets of analogies."""
    heading = entry.heading and f"{data.name}: {entry.heading.lower()}"
    return replace(entry, key=f"{data.key}_{entry.key}", heading=heading)


def sampled(fit: dict[str, Any]) -> str:
    """Say what the intervals of a `fit` cover. Earlier releases did not store which pairs share a word."""
    return "the pairs and their words" if "words" in fit else "the pairs"


def _similarity_entries(pairs: SharedPairs, row: Row) -> Iterator[Entry]:
    key, name, missing = pairs.data.key, pairs.data.name, TOO_FEW if has_vectors(row) else NOT_APPLICABLE
    fair, found = pairs.are_the_same, pairs.estimate(row) or missing
    ours = measured(f"{key}_spearman", f"{name} ρ", found, CORRELATION, 3, score=key, ranked=fair)
    yield from _beside_the_papers(pairs.scores.table, row, ours, ours.heading)
    if pairs.scores.table.held_out:
        found = pairs.estimate(row, held_out=True) or missing
        yield measured(
            f"{key}_held_out_spearman", f"{name} ρ, held out", found, CORRELATION, 3, score=HELD_OUT + key, ranked=fair
        )
    heading = "" if pairs.scores.table.is_narrow else f"{name} coverage"
    yield Entry(f"{key}_coverage", pairs.coverage(row) if has_vectors(row) else missing, heading, 3)
    yield Entry(f"{key}_pairs", pairs.count(row) if has_vectors(row) else missing)


def _sentiment_entries(scores: Scored, row: Row, data: Data) -> list[Entry]:
    results = scores.table.classifications(row, data)
    found = mean_over_sentences([runs_of(scores, results)]) if results else NOT_APPLICABLE
    ours = measured(f"{data.key}_mean", f"{data.name}, %", found, PERCENT, 1, score=data.key)
    return _beside_the_papers(scores.table, row, ours, ours.heading)


def _notes(scores: Scored, pair_sets: list[SharedPairs]) -> Iterator[str]:
    table, (corpus, *others) = scores.table, notes.standard_notes(scores)
    questions = {data.name: questions_of(scores, data) for data in table.analogies}
    yield corpus
    if questions:
        counts = {name: own.subsets["overall"].sum() for name, own in questions.items()}
        asked = (f"{count:,} {table.split} questions ({name})" for name, count in counts.items())
        covered = "" if table.is_narrow else '; the column "Covered only" leaves such questions out'
        yield f"Accuracy by 3CosAdd on {' and '.join(asked)}. A question with an unknown word is wrong{covered}."
    for pairs, row in product(pair_sets, list(filter(has_vectors, table.rows))[:1]):
        if pairs.are_the_same:
            yield f"{pairs.data.name}: every ρ is on the {pairs.count(row):,} pairs that all rows cover."
        else:
            yield f"{pairs.data.name}: these scores hold each ρ on its row's own pairs, so none is marked as best."
    seeds = " or ".join(map(str, sorted({len(row.spaces) for row in table.rows} - {1})))
    over_seeds = f", and over the {seeds} training seeds of a row that has several" if seeds else ""
    yield f"Brackets hold the 95% interval over the word pairs{over_seeds}."
    if any((rated := pairs.rated(row)) and rated.words is not None for pairs in pair_sets for row in table.rows[:1]):
        yield "The interval of a ρ also allows for pairs that share a word."
    yield from others
    paper = published(table.name)
    if unmatched := [name for name in (paper.columns if paper else ()) if name not in table.citable_scores()]:
        yield f"The paper also has {', '.join(unmatched)}, which this table does not measure."
    if table.held_out:
        yield "A checksum of their two words sets half of all word pairs apart as held out."
        for name, own in questions.items():
            count = int(own.held_out["overall"].sum())
            yield f"A question of either split is held out if both of its pairs are: {count:,} ({name})."
    for data in table.sentiment:
        yield (
            f"{data.name}: the test accuracy of the MLP over the fixed vectors, as the mean of {table.runs} runs. Its "
            "interval is over the test sentences and the runs, or the seeds of a row that has several."
        )
    if any(isinstance(row.space, Edited) for row in table.rows):
        yield (
            "A string edit gives c the change of ending or beginning that turns a into b. Where that makes no other "
            "word of the vocabulary, the row's vectors answer."
        )


def exhibits(scores: Scored, sheet: Sheet) -> Iterator[Picture | Listing]:
    """Yield the figures and the further CSV files that go with the table `sheet`."""
    table = scores.table
    for number, data in enumerate(table.analogies):
        suffix, on = (f".{data.key}", f" on {data.name}") if number else ("", "")
        own = {table.prefix(data) + subset for subset in SUBSETS}
        chart = charts.dot_chart(charts.by_panel(sheet.lines, lambda entry: entry.score in own), "Accuracy")  # noqa: B023
        yield charts.table_picture(scores, sheet, suffix, f"accuracy{on} with intervals", chart)
        sections = _sections(scores, data)
        yield Listing(f"{sheet.stem}{suffix}.sections", sections)
        if 1 < len(sections) // len(table.rows) <= MAX_PLOTTED_SECTIONS and not any(row.swept for row in table.rows):
            labels = [notes.marked(row.label, "reduced" if reductions(scores, row) else "") for row in table.rows]
            percents = 100 * sections["accuracy"].to_numpy().reshape(len(labels), -1)
            chart = charts.heat_chart(percents, labels, list(sections["section"].unique()), int(percents.max() < 10))
            method = "Each column is a section of the file of analogies."
            yield charts.table_picture(scores, sheet, f"{suffix}.sections", f"accuracy{on} by section", chart, method)
    timed = [(line, cpu_seconds(scores, row)) for line in sheet.lines if (row := line.row) and not row.is_pretrained]
    is_beyond = notes.folder_of(table.name) == notes.BEYOND
    runs = {(record["commit"], str(record.get("machine"))) for record in scores.jobs.values()}
    if is_beyond and table.analogies and len(timed) > 1 and all(took for _, took in timed) and len(runs) == 1:

        def draw(axes: Axes) -> None:
            for number, (line, took) in enumerate(timed):
                label = charts.legend_label(line.printed[0].text)
                axes.plot((took or 0) / 60, line.scores[0].value, linestyle="", label=label, **look(number))
            axes.set(xlabel="Training time, CPU minutes", ylabel="Overall accuracy", xlim=(0, None), ylim=(0, None))

        method = "Time is the CPU time of a row's training jobs. All rows ran on one machine, from one commit."
        yield charts.table_picture(scores, sheet, ".cost", "accuracy against training time", Chart([draw]), method)


def _sections(scores: Scored, data: Data) -> pd.DataFrame:
    """Return each row's accuracy and coverage on each section of the analogies, in the file's order."""
    questions, records = questions_of(scores, data), []
    asked = questions.subsets["overall"]
    sections = {name: asked & (questions.sections == name) for name, _ in questions.layout["sections"]}
    for row in scores.table.rows:
        right, covered = (outcomes(scores, row, data, kind).mean(axis=0) for kind in ("right", "covered"))
        for name, own in sections.items():
            if own.any():
                records.append((row.label, name, right[own].mean(), covered[own].mean(), own.sum()))
    return pd.DataFrame(records, columns=["model", "section", "accuracy", "coverage", "questions"])


def cpu_seconds(scores: Scored, row: Row) -> float | None:
    """Return the CPU time of the jobs that made a row's models, or None if any came from a file."""
    models = models_of(row.space)
    parts = [part for model in models if isinstance(model, Blended) for part in model.parts]
    if any(isinstance(model, Adopted) for model in (*models, *parts)):
        return None
    records = [scores.jobs.get(job, {}) for job in {model.job for model in (*models, *parts)}]
    return sum(own["cpu_seconds"] for own in records) if all("cpu_seconds" in own for own in records) else None
