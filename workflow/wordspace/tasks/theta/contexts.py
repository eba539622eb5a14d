"""What PAR-RI sums at each position: random index vectors, or the rows of a trained space."""

from typing import Any

import numpy as np

from wordspace.corpus.stored import Corpus
from wordspace.kernels.rows import centred
from wordspace.models.ri import RandomIndexing
from wordspace.models.ri.training import IndexVectors
from wordspace.spaces.vectors import load_stored


def par_ri_over(
    corpus: Corpus, model: RandomIndexing, contexts: str | None
) -> tuple[RandomIndexing, IndexVectors | None, dict[str, Any]]:
    """Return the settings, the index vectors if they are trained ones, and a description for the results."""
    space = {"model": "ri", "settings": model.model_dump(), "corpus": corpus.info}
    if not contexts:
        return model, None, space
    vectors = load_stored(contexts)
    rows = vectors.rows(corpus.vocabulary)
    values = centred(vectors.matrix)[rows] * (rows >= 0)[:, None]
    index = IndexVectors(np.tile(np.arange(vectors.dim, dtype=np.int16), (corpus.size, 1)), values)
    return model.changed(dim=vectors.dim, nonzeros=1), index, {"parts": [space, vectors.info]}
