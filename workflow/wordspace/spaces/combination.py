"""Addition and concatenation of spaces (Garten et al. 2015, sections 3 and 5).

`add` and `concatenate` in models/dvrs/equations.py are their plain forms.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordspace.errors import WordspaceError
from wordspace.kernels.rows import row_blocks, unit
from wordspace.progress import progress
from wordspace.spaces.alignment import aligned_parts, shared_rows, union_words
from wordspace.spaces.combined_ngrams import combined_ngrams
from wordspace.spaces.loading import as_vectors, load
from wordspace.spaces.vectors import Vectors, fill_store, paths_of
from wordspace.storage.limits import require_choice, require_memory
from wordspace.storage.outputs import PathLike
from wordspace.storage.store import writing_store

METHODS = ("concat", "add")
VOCABULARIES = ("shared", "union")


def combine(
    spaces: Sequence[Vectors | PathLike],
    output: PathLike | None = None,
    *,
    method: str = "concat",
    weights: Sequence[float] | None = None,
    vocabulary: str = "shared",
    encoding: str = "utf-8",
) -> Vectors:
    """Scale each part to unit length, multiply it by its weight, concatenate or add, and scale to unit length again.

    Args:
        spaces: These are two or more sets of vectors, or their paths.
        output: If this folder is given, the result is stored there.
        method: This is "concat" or "add". Adding needs equal dimensions.
        weights: Each part gets the length that this list gives it. By default all are equal.
        vocabulary: With "shared", the result has the words that all parts share, whatever their letter case, in the
            first part's order and spelling. With "union" it has every word of every part, and the parts are aligned on
            the words that they share.
        encoding: Vector files among the spaces are in this encoding.

    Returns:
        The combined vectors. If a part has n-grams, so have they.
    """
    require_choice("method", method, METHODS)
    require_choice("vocabulary", vocabulary, VOCABULARIES)
    if isinstance(spaces, Vectors | str | Path) or len(spaces) < 2:
        raise WordspaceError("combining needs two or more spaces")
    factors = np.ones(len(spaces)) if weights is None else np.array(weights, float)
    if len(factors) != len(spaces) or not (np.isfinite(factors).all() and factors.min() >= 0 and factors.max() > 0):
        raise WordspaceError(f"give one weight for each of the {len(spaces)} spaces: none negative, and not all 0")
    parts = [as_vectors(space, encoding) for space in spaces]
    if method == "add" and len({part.dim for part in parts}) > 1:
        sizes = ", ".join(f"{part.label} has {part.dim}" for part in parts)
        raise WordspaceError(f"adding needs equal dimensions, and {sizes}; concatenate instead")
    relative = (factors / factors.max()).astype(np.float32)
    if vocabulary == "union":
        words = union_words(parts)
        rows = np.array([part.rows_as_spelled(words) for part in parts])
        scaled = aligned_parts(parts, rows, relative, method)
    else:
        rows = shared_rows(parts)
        words, scaled = [parts[0].words[row] for row in rows[0]], partial(_scaled, parts, relative)
    dim = parts[0].dim if method == "add" else sum(part.dim for part in parts)
    info: dict[str, Any] = {"model": method, "weights": factors.tolist()}
    info["parts"] = [{**part.info, "words": len(part.words)} for part in parts]
    info |= {"vocabulary": vocabulary} if vocabulary == "union" else {}
    if all("corpus" in part.info and part.info["corpus"] == parts[0].info["corpus"] for part in parts):
        info["corpus"] = parts[0].info["corpus"]
    subwords = None
    if with_ngrams := [at for at, part in enumerate(parts) if part.subwords]:
        lead = max(with_ngrams, key=lambda at: relative[at])
        subwords = combined_ngrams(parts, rows, relative, lead, method, (method, vocabulary) == ("add", "union"))
        info["ngrams"] = {"corpus": parts[lead].ngram_tokenising}
    blocks = _blocks(scaled, rows, method)
    if output is None:
        require_memory(4 * len(words) * dim, f"combining {len(words):,} words x {dim:,} dimensions")
        matrix = np.fromiter(chain.from_iterable(blocks), (np.float32, (dim,)), len(words))
        return Vectors(words, matrix, info, subwords=subwords)
    with writing_store(Path(output), "vectors", paths_of(parts)) as store:
        fill_store(store, words, dim, blocks, info, subwords)
    del parts, scaled, subwords  # their mapped pages would count toward the peak memory
    return load(output)


def _scaled(parts: list[Vectors], factors: NDArray[np.float32], rows: NDArray[np.int64]) -> list[NDArray]:
    return [factor * unit(part.matrix[own]) for part, own, factor in zip(parts, rows, factors, strict=True)]


def _blocks(scaled: Callable[[NDArray], list[NDArray]], rows: NDArray[np.int64], method: str) -> Iterator[NDArray]:
    with progress("combining", rows.shape[1], "word") as bar:
        for span in row_blocks(rows.shape[1]):
            pieces = scaled(rows[:, span])
            yield unit(np.sum(pieces, axis=0) if method == "add" else np.hstack(pieces))
            bar.update(len(pieces[0]))
