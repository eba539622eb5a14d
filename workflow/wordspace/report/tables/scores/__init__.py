"""Tables of analogy and similarity scores, such as Garten's three."""

from wordspace.report.tables.scores.measures import accuracy_covered, outcomes, questions_of
from wordspace.report.tables.scores.plots import exhibits, thread_seconds
from wordspace.report.tables.scores.printed import sheet
from wordspace.report.tables.scores.table import Scored, ScoreTable

__all__ = [
    "TABLE",
    "ScoreTable",
    "Scored",
    "accuracy_covered",
    "exhibits",
    "outcomes",
    "questions_of",
    "sheet",
    "thread_seconds",
]

TABLE = ScoreTable
