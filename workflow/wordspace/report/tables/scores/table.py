from wordspace.study.scores import Scores
from wordspace.study.tables.scores import ScoreTable, has_vectors, scored_spaces

__all__ = ["ScoreTable", "Scored", "has_vectors", "scored_spaces"]
Scored = Scores[ScoreTable]
