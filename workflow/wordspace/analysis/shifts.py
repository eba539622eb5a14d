"""The words whose use differs most between two corpora."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordspace.analysis.corpora import opened, pooled, require_whole
from wordspace.analysis.noise_floor import Splits
from wordspace.analysis.uses import Uses
from wordspace.corpus.opening import Texts
from wordspace.errors import WordspaceError
from wordspace.kernels.compiled import F, Floats, Offsets, threaded
from wordspace.kernels.rows import unit
from wordspace.progress import note, progress
from wordspace.storage.limits import thread_count

FEWEST_WORDS = 100  # on a side
NEIGHBOURS, CANDIDATES = 5, 20_000  # the candidates are a side's commonest words
WORDS_AT_ONCE = 128
DECIMALS = 4  # so that a rounding error cannot lift a distance above a floor that equals it


def shift(
    a: Texts, b: Texts, *, seed: int = 1, threads: int | None = None, min_count: int = 5, **reading: Any
) -> list[dict[str, Any]]:
    """Rank the words by how much their use differs between two corpora.

    Args:
        a: The first side is a prepared corpus, the paths that `prepare` takes, or strings or token lists.
        b: The second side is given in the same way.
        seed: All random choices follow from this number.
        threads: This many threads do the work. By default there is one for each core.
        min_count: A word needs this many uses on each side.
        **reading: The options of `prepare` that say how to read files, such as `tokenizer`.

    Returns:
        The list that `wordspace shift --json` prints. Each `word` has its `shift`, which is its `distance`
        less its noise `floor` and is `beyond_noise` if above 0, and `count_a`, `count_b`, `neighbours_a` and
        `neighbours_b`.
    """
    require_whole("seed", seed, 0)
    require_whole("min_count", min_count, 1)
    threads = thread_count(threads)
    with opened([a, b], min_count, reading) as sides:
        corpus, words_of_a = pooled(sides[0], sides[1], min_count)
    for side, size in zip(sides, (words_of_a, corpus.counts[: corpus.size].sum() - words_of_a), strict=True):
        if size < FEWEST_WORDS:
            raise WordspaceError(
                f"{side.path}: has {size} uses of words that occur {min_count} times, and a side needs "
                f"{FEWEST_WORDS}; use more text or a lower --min-count"
            )
    uses, vocabulary = Uses(corpus, seed, threads), np.array(corpus.vocabulary, object)
    border = uses.positions_at(np.array([words_of_a]))
    vectors, counts = _for_words("reading", partial(_by_side, uses, border), np.arange(corpus.size), threads)
    if not len(words := np.flatnonzero(counts.min(axis=1) >= min_count)):
        raise WordspaceError(
            f"{corpus.path}: no word occurs {min_count} times beside another in each; "
            "use more text, longer lines or a lower --min-count"
        )
    if sides[0].checksums == sides[1].checksums:
        note(f"{corpus.path} hold the same text, so no word can differ")
    measured = _for_words("splitting", Splits(uses, words_of_a, min_count, seed).distances_and_floors, words, threads)
    distances, floors = np.array(measured, float).round(DECIMALS)
    shifts = (distances - floors).round(DECIMALS)
    columns = {"word": vocabulary[words], "shift": shifts, "beyond_noise": shifts > 0}
    columns |= {"distance": distances, "floor": floors, "count_a": counts[words, 0], "count_b": counts[words, 1]}
    for number, name in enumerate(("neighbours_a", "neighbours_b")):
        columns[name] = vocabulary[_neighbours(vectors[:, number], counts[:, number], min_count, words, threads)]
    order = np.argsort(-shifts, kind="stable")
    rows = zip(*(column[order].tolist() for column in columns.values()), strict=True)
    return [dict(zip(columns, row, strict=True)) for row in rows]


def _for_words(description: str, work: Callable[[Offsets], tuple], words: Offsets, threads: int) -> list[NDArray]:
    """Run `work` on batches of the words, and join each of its results. Every batch mixes common and rare words."""
    step, results = -(-len(words) // WORDS_AT_ONCE), list[NDArray]()
    with progress(description, len(words), "word") as bar:
        for start, parts in enumerate(threaded(work, (words[start::step] for start in range(step)), threads)):
            results = results or [np.empty((len(words), *part.shape[1:]), part.dtype) for part in parts]
            for result, part in zip(results, parts, strict=True):
                result[start::step] = part
            bar.update(len(parts[0]))
    return results


def _by_side(uses: Uses, border: Offsets, words: Offsets) -> tuple[Floats, Offsets]:
    positions = [uses.of(word) for word in words]
    sides = [np.searchsorted(border, own, side="right") for own in positions]
    return uses.sums(positions, sides, 2), np.array([np.bincount(own, minlength=2) for own in sides])


def _neighbours(vectors: Floats, counts: Offsets, least: int, words: Offsets, threads: int) -> Offsets:
    candidates = np.argsort(-counts, kind="stable")[: min(CANDIDATES, np.count_nonzero(counts >= least))]
    vectors = np.divide(vectors, np.maximum(counts, 1)[:, None], dtype=F)
    vectors -= vectors[candidates].mean(axis=0)  # what all words of a side share says nothing about one
    directions = unit(vectors[candidates])

    def nearest(some: Offsets) -> tuple[Offsets]:
        cosines = vectors[some] @ directions.T
        cosines[some[:, None] == candidates] = -np.inf
        found = np.empty((len(some), min(NEIGHBOURS, len(candidates) - 1)), np.int64)
        for column in found.T:  # for so few, this is far quicker than a partition
            column[:] = cosines.argmax(axis=1)
            cosines[np.arange(len(some)), column] = -np.inf
        return (candidates[found],)

    return _for_words("searching", nearest, words, threads)[0]
