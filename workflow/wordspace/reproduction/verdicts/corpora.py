"""Tell apart the versions of a corpus, of which a study that is half rerun may hold two."""

from collections.abc import Mapping

from wordspace.reproduction.products.spaces import trained_parts
from wordspace.reproduction.scores.stored import Scores

Corpora = Mapping[tuple[str, int], str]  # the name of each corpus, by its key and its number of words


def corpora_of(scores: Scores, row_id: str = "") -> Corpora:
    """Return the corpora that one row's models were trained on, or without `row_id` those of all rows."""
    models = (model for row in scores.table.rows if row_id in ("", row.id) for model in trained_parts(row.space))
    sizes = ((model.corpus, scores.made(model)["corpus"]["words"]) for model in models)
    return {(corpus.key, words): f"{corpus.name}, {words:,} words" for corpus, words in sizes}


def agree(*corpora: Corpora) -> bool:
    """Return whether each key stands for one version of a corpus in all of these."""
    versions = set().union(*corpora)
    return len(dict(versions)) == len(versions)
