"""What a word's difference between groups consists in: its neighbours, its typical uses and its course."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordspace.analysis.groups import mean_of_units
from wordspace.analysis.noise_floor import InUnits
from wordspace.analysis.uses import Uses
from wordspace.corpus.stored import Corpus
from wordspace.kernels.compiled import F, Offsets
from wordspace.kernels.rows import unit

NEIGHBOURS, CANDIDATES = 5, 20_000  # the candidates are a group's commonest words
WORDS_AT_ONCE = 256
EXAMPLES, MOST_USES, AROUND = 3, 5000, 8  # uses that are shown; that are looked at; and words on each side of one


def farthest_pair(word: InUnits, groups: Offsets, is_eligible: NDArray[np.bool_]) -> tuple[int, int]:
    """Find the two groups that differ most in a word's use, for the amount of their text."""
    if len(eligible := np.flatnonzero(is_eligible)) == 2:
        return eligible[0], eligible[1]
    weights = (groups[word.units] == eligible[:, None]) * word.weights
    sizes = weights.sum(axis=1)
    products = (means := weights @ word.means / sizes[:, None]) @ means.T
    gaps = (np.add.outer(products.diagonal(), products.diagonal()) - 2 * products) / np.add.outer(1 / sizes, 1 / sizes)
    firsts, seconds = np.triu_indices(len(eligible), 1)
    best = gaps[firsts, seconds].argmax()
    return eligible[firsts[best]], eligible[seconds[best]]


def neighbours_in(uses: Uses, units: Offsets, size: int, least: int, words: Offsets) -> Offsets:
    """Find the words whose uses are most like those of each of `words`, in some consecutive units."""
    sums, counts = uses.sums_by_word(units[0], units[-1] + 1, size)
    candidates = np.argsort(-counts, kind="stable")[: min(CANDIDATES, np.count_nonzero(counts >= least))]
    sums /= np.maximum(counts, 1)[:, None].astype(F)
    sums -= sums[candidates].mean(axis=0)  # what all words of a group share says nothing about one
    directions, found = unit(sums[candidates]), np.empty((len(words), min(NEIGHBOURS, len(candidates) - 1)), np.int64)
    for start in range(0, len(words), WORDS_AT_ONCE):
        some = words[start : start + WORDS_AT_ONCE]
        cosines = sums[some] @ directions.T
        cosines[some[:, None] == candidates] = -np.inf
        for column in found[start : start + WORDS_AT_ONCE].T:  # for so few, this is far quicker than a partition
            column[:] = cosines.argmax(axis=1)
            cosines[np.arange(len(some)), column] = -np.inf
    return candidates[found]


def typical_uses(corpus: Corpus, uses: Uses, word: int, units: Offsets) -> list[str]:
    """Quote the uses that are most like the word's mean use in these units, each from another unit."""
    positions, owners = uses.of(word)
    own = np.flatnonzero(np.isin(owners, units))
    own = own[:: len(own) // MOST_USES + 1]
    vectors = unit(uses.sums(positions[own], np.arange(len(own)), len(own)))
    own = own[np.argsort(-vectors @ vectors.mean(axis=0), kind="stable")]
    best = positions[own[np.sort(np.unique(owners[own], return_index=True)[1])[:EXAMPLES]]]
    quotes = []
    # The corpus has the rare words too, which the uses leave out.
    for at in np.flatnonzero(corpus.tokens == word)[np.searchsorted(np.flatnonzero(uses.text == word), best)]:
        start, end = corpus.paragraphs[np.searchsorted(corpus.paragraphs, at, side="right") - 1 :][:2]
        around = corpus.tokens[max(at - AROUND, start) : min(at + AROUND + 1, end)]
        quotes.append(" ".join(corpus.types[token] for token in around))
    return quotes


def course(word: InUnits, groups: Offsets, pair: Offsets, names: list[str]) -> list[dict[str, Any]]:
    """Place each group on the line from the word's use in one group of the pair, at -1, to that in the other, at 1.

    A unit is placed on the line that the other units give, so noise alone does not part the two.
    """
    own, weights, ends = groups[word.units], word.weights, []
    for group in pair:
        members = (own == group) * weights
        left_out = members * (np.count_nonzero(members) > 1)
        ends.append((members @ word.means - left_out[:, None] * word.means) / (members.sum() - left_out)[:, None])
    line = ends[1] - ends[0]
    places = np.einsum("ud,ud->u", 2 * word.means - ends[0] - ends[1], line) / (
        np.square(line).sum(axis=1).mean() + 1e-9
    )
    return [
        {"group": name, "count": int(word.counts[own == group].sum())}
        | mean_of_units(places[own == group], weights[own == group])
        for group, name in enumerate(names)
    ]
