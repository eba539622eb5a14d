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
    models = list(what_ran(scores, scores.table.rows, scores.table.results()))
    for table in paper.settings_tables:
        if table.beside == scores.name and (ours := next((ran.ours for ran in models if ran.name == table.of), None)):
            lines = []
            for key, description in table.descriptions.items():
                stated = shown_value(paper.settings[table.of][key])
                names = [Entry("parameter", key), Entry("description", description, "Setting")]
                value = Entry("value", shown_value(ours.get(key)), "Ours", 0)
                lines.append(Line([*names, value, Entry("paper_value", stated, "Paper's", 0, is_theirs=True)]))
            notes = [corpus_note(scores), *([f"word2vec engine: {ours['engine']}."] if "engine" in ours else [])]
            yield Sheet(f"{paper.key}/{table.name}", f"{paper.name} et al., {table.title}", lines, notes)
