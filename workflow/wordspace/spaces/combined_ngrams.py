"""N-grams for a combination. It is linear, so what it does to a word's vectors can be done to each n-gram's."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from wordspace.data.subwords import Subwords
from wordspace.kernels.rows import row_blocks
from wordspace.progress import note
from wordspace.spaces.alignment import Floats, Rows, rotation
from wordspace.spaces.vectors import Vectors
from wordspace.storage.limits import require_memory

RAREST_WORDS = 1000  # they stand for unseen words


def combined_ngrams(
    parts: Sequence[Vectors], rows: Rows, weights: Floats, lead: int, method: str, turned_to_first: bool
) -> Subwords:
    """Combine the parts' n-grams as their words are combined.

    The `lead` is the heaviest part that has n-grams. A part that cuts words as the lead does gives its own n-grams.
    Any other gets the lead's, rotated to fit.
    """
    leading = parts[lead].subwords
    assert leading
    tables = {at: own for at, part in enumerate(parts) if (own := part.subwords) and own.ngrams == leading.ngrams}
    edges = np.cumsum([0, *(part.dim for part in parts)])
    dim = parts[0].dim if method == "add" else int(edges[-1])
    used = np.unique(np.concatenate([table.used for table in tables.values()]))
    require_memory(4 * len(used) * dim, f"combining {len(used):,} n-grams x {dim:,} dimensions")

    maps = {source: np.zeros((parts[source].dim, dim), np.float32) for source in tables}
    for at, part in enumerate(parts):
        source, target = at if at in tables else lead, 0 if turned_to_first else at
        turn = np.eye(part.dim) if source == target else rotation(parts[source], parts[target], rows[[source, target]])
        maps[source][:, slice(None) if method == "add" else slice(edges[at], edges[at + 1])] += weights[at] * turn
        if part.subwords and at not in tables:
            note(f"{part.label}: its n-grams are cut or hashed unlike those of {parts[lead].label}, which replace them")

    matrix = np.zeros((len(used), dim), np.float32)
    for source, table in tables.items():
        places, mapping = np.searchsorted(used, table.used), maps[source] / _usual_length(table, parts[source].words)
        for span in row_blocks(len(places)):
            matrix[places[span]] += table.matrix[span] @ mapping
    return Subwords(leading.ngrams, used, matrix)


def _usual_length(table: Subwords, words: list[str]) -> float:
    """Return the median length of the rarest words' n-gram vectors.

    A sum of n-grams cannot be scaled to unit length for each word, so all words share this factor.
    """
    lengths: NDArray = np.linalg.norm(table.vectors(words[-RAREST_WORDS:]).astype(float), axis=1)
    return float(np.median(lengths[lengths > 0])) if lengths.any() else 1.0
