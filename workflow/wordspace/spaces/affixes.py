"""Let the forms of a word share what was learned about them: walk, walks, walking.

The rules, such as -ed to -ing, are found in the vocabulary itself, much as by Soricut and Och (2015). No language is
built in. docs/recipe.md gives the objective.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, cg

from wordspace.kernels.compiled import F, Floats, threaded

RulePairs = tuple[NDArray[np.int64], NDArray[np.int64]]  # the rows of the words with one affix, and with the other

SHORTEST_STEM = 3
LONGEST_AFFIX = 6
MOST_AFFIXES = 300  # at each end of the word; this keeps the number of pairs linear in the vocabulary
MOST_RULES = 300  # at each end
FEWEST_PAIRS = 20
MOST_CHANCE = 0.5  # a rule with more accidents than this among its pairs, such as adding -t, is no rule
CHANCE_PAIRS = 2000  # at least, to see how well words agree by accident
TOLERANCE = 0.003
STRIP = 20  # dimensions that are solved together; so few stay in the cache


def suffix_rules(words: list[str]) -> Iterator[RulePairs]:
    """Find the commonest ways to turn one word into another by changing its end."""
    # An apostrophe joins two words, as in dog's. Tying that to dog would pull the commoner word away from its meaning.
    distinct = {word: row for row, word in enumerate(words) if "'" not in word}
    stems: dict[str, int] = {}
    endings: dict[str, int] = {}
    cuts = [
        (row, stems.setdefault(word[:cut], len(stems)), endings.setdefault(word[cut:], len(endings)))
        for word, row in distinct.items()
        for cut in range(max(SHORTEST_STEM, len(word) - LONGEST_AFFIX), len(word) + 1)
    ]
    if not cuts:
        return
    rows, stem, ending = np.array(cuts).T
    common = np.argsort(-np.bincount(ending, np.bincount(stem)[stem] > 1), kind="stable")[:MOST_AFFIXES]
    word_of = sparse.csc_array((rows + 1, (stem, ending)))[:, common]  # by stem and ending; 0 is no word
    counts = np.triu((word_of.sign().T @ word_of.sign()).toarray())
    initials = np.array([text[:1] for text in endings])[common]
    counts[initials[:, None] == initials] = 0  # -ed to -es is -d to -s again
    for rule in np.argsort(-counts, axis=None, kind="stable")[:MOST_RULES]:
        if counts.flat[rule] >= FEWEST_PAIRS:
            first, second = (word_of[:, [column]] for column in divmod(rule, len(common)))
            _, in_first, in_second = np.intersect1d(first.indices, second.indices, return_indices=True)
            yield first.data[in_first] - 1, second.data[in_second] - 1


def apostrophe_rules(words: list[str]) -> Iterator[RulePairs]:
    """Pair each word such as dog's with dog, for each common ending."""
    rows, pairs = {word: row for row, word in enumerate(words)}, dict[str, list[tuple[int, int]]]()
    for word, row in rows.items():
        stem, _, ending = word.rpartition("'")
        if stem in rows:
            pairs.setdefault(ending, []).append((rows[stem], row))
    for own in pairs.values():
        if len(own) >= FEWEST_PAIRS:
            stems, joined = np.array(own).T
            yield stems, joined


def relatedness(firsts: Floats, seconds: Floats) -> NDArray[np.float64]:
    """Estimate how sure the unit vectors make it, from 0 to 1, that each pair of a rule is related.

    The rule's words, paired at random, show how well accidents agree. The doubt is the larger of a pair's p-value and
    of the share of accidents among the pairs that agree at least as well (the false discovery rate of Storey 2002).
    """
    count, cosines = len(firsts), np.einsum("ij,ij->i", firsts, seconds)
    shifts = np.random.default_rng(0).permutation(np.arange(1, count))[: CHANCE_PAIRS // count + 1]
    by_chance = np.sort(np.ravel([np.einsum("ij,ij->i", firsts, np.roll(seconds, shift, axis=0)) for shift in shifts]))
    among_chance = 1 - np.searchsorted(by_chance, cosines) / len(by_chance)
    among_rule = 1 - np.searchsorted(np.sort(cosines), cosines) / count
    accidents = 2 * (np.sum(among_chance > 0.5) + 1) / count  # half of them agree less than the median by chance
    return (1 - among_chance * np.maximum(accidents / among_rule, 1)) * (accidents < MOST_CHANCE)


def tied_by_affixes(
    words: list[str], vectors: Floats, strength: float, agreement: float, stretch: float, threads: int = 1
) -> Floats:
    """Draw each pair of a rule toward the rule's offset, if their contexts agree. So car and cart are left alone.

    The words are in order of frequency.
    """

    def link(rule: RulePairs) -> tuple[NDArray, ...]:
        firsts, seconds = vectors[rule[0]], vectors[rule[1]]
        surplus = np.maximum(strength * (relatedness(firsts, seconds) - agreement) / (1 - agreement), 0).astype(F)
        offset = surplus @ (seconds - firsts) / (surplus.sum() or 1)
        return surplus[surplus > 0], rule[0][surplus > 0], rule[1][surplus > 0], offset[None]

    result = vectors.copy()
    for stems, joined in apostrophe_rules(words):  # else dog's is so like dog that it answers dog's analogies
        result[joined] += stretch * (vectors[joined] - vectors[stems]).mean(axis=0)
    rules = [*suffix_rules(words), *suffix_rules([word[::-1] for word in words])]
    if not (links := [found for found in threaded(link, rules, threads) if len(found[0])]):
        return result
    weights, first, second, offsets = map(np.concatenate, zip(*links, strict=True))
    rule = np.repeat(np.arange(len(links)), [len(found[0]) for found in links])
    tied, ends = np.unique([first, second], return_inverse=True)
    first, second = ends.reshape(2, -1)
    graph = sparse.csr_array((weights, (first, second)), (len(tied),) * 2)
    graph += graph.T
    normal = sparse.csr_array(sparse.diags_array(1 + graph.sum(axis=1)) - graph)
    places = (np.r_[first, second], np.r_[rule, rule])
    pulls = sparse.csr_array((np.r_[-weights, weights], places), (len(tied), len(links)))
    # The offsets are grammar. Were the commonest form moved by them too, all words of one declension would look alike.
    commonest = np.arange(len(tied))
    np.minimum.at(commonest, np.r_[first, second], np.r_[second, first])

    def solve(start: int) -> None:
        columns = slice(start, start + STRIP)
        moves = _solved(normal, pulls @ offsets[:, columns])
        result[tied, columns] = _solved(normal, vectors[tied, columns]) + stretch * (moves - moves[commonest])

    list(threaded(solve, range(0, vectors.shape[1], STRIP), threads))
    return result


def _solved(normal: sparse.csr_array, sides: Floats) -> Floats:
    system = LinearOperator((sides.size,) * 2, lambda flat: normal @ flat.reshape(sides.shape), dtype=F)
    return cg(system, sides.ravel(), rtol=TOLERANCE)[0].reshape(sides.shape)
