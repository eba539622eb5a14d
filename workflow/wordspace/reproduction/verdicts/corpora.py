"""Tell apart the versions of a corpus, of which a study that is half rerun may hold two."""

from wordspace.reproduction.products.spaces import trained_parts
from wordspace.reproduction.scores.stored import Scores

Corpora = frozenset[tuple[str, int]]  # the key and the words of each


def corpora_of(scores: Scores, row: str = "") -> Corpora:
    """The corpora behind one row, or behind all of them."""
    models = (one for own in scores.table.rows if row in ("", own.id) for one in trained_parts(own.space))
    return frozenset((one.corpus.key, scores.made(one)["corpus"]["words"]) for one in models)


def agree(*corpora: Corpora) -> bool:
    """It is false where one key stands for two texts."""
    texts = frozenset().union(*corpora)
    return len(dict(texts)) == len(texts)
