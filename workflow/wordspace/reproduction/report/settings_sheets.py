"""A paper's tables of settings: those that ran, beside the paper's."""

from collections.abc import Iterator

from wordspace.reproduction.papers import paper_of
from wordspace.reproduction.report.notes import corpus_note
from wordspace.reproduction.report.sheet import Entry, Line, Sheet
from wordspace.reproduction.scores.stored import Scores
from wordspace.reproduction.verdicts.departures import shown_value, what_ran


def settings_sheets(scores: Scores) -> Iterator[Sheet]:
    """Make the tables of settings that stand beside one table of results."""
    if not (paper := paper_of(scores.name)):
        return
    ran = {one.name: one.ours for one in reversed(list(what_ran(scores, scores.table.rows, scores.table.results())))}
    for table in paper.settings_tables:
        if table.beside == scores.name and (ours := ran.get(table.of)):
            lines = [
                Line(
                    [
                        Entry("parameter", key),
                        Entry("description", description, "Setting"),
                        Entry("value", shown_value(ours.get(key)), "Ours", 0),
                        Entry("paper_value", shown_value(paper.settings[table.of][key]), "Paper's", 0, is_theirs=True),
                    ]
                )
                for key, description in table.descriptions.items()
            ]
            notes = [corpus_note(scores), *([f"word2vec engine: {ours['engine']}."] if "engine" in ours else [])]
            yield Sheet(f"{paper.key}/{table.name}", f"{paper.name} et al., {table.title}", lines, notes)
