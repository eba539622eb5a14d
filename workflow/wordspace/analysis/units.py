"""Arrange the groups' text as the units that a random split deals out, with repeated text once."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordspace.analysis.corpora import Offsets, of_sentences
from wordspace.analysis.groups import PASSAGE, Groups, kept
from wordspace.corpus.lines import MAX_LINE_WORDS, joined_ranges
from wordspace.corpus.stored import Corpus, Text
from wordspace.data.records.fields import listed
from wordspace.errors import WordspaceError
from wordspace.progress import note

FEWEST_WORDS = 100  # in a group
FEWEST_UNITS = 4  # in a group; two groups of four can be split in 35 ways, and a level of 5% needs 20
MOST_BUNDLES, FEWEST_BUNDLES = 120, 10  # in all, and in a group that has so many units
# A small text gets fewer passages, so that they stay long. The smallest group may need shorter ones all the same.
LONG_PASSAGE, PASSAGES = 10_000, (20, 48)  # words; and how many in all
SHORTEST_REPEAT = 8  # words; a shorter sentence recurs by chance, so it is a repeat only with its whole paragraph
TOO_FEW = "No word is marked. To compare these very texts, add --unit passage."
NOT_NAMED = (
    "These may not be independent, so a word is marked only if it differs far more than most words do. "
    "To test each word by itself, name what is independent: --unit COLUMN, or --unit document."
)


class Sentences(NamedTuple):
    """Some sentences of a text, by their numbers, each with its group and unit. Both of those only go up."""

    numbers: Offsets
    groups: Offsets
    units: Offsets

    def units_by_group(self, size: int = 0) -> Offsets:
        return np.bincount(self.groups[np.diff(self.units, prepend=-1) > 0], minlength=size)


class Arranged(NamedTuple):
    """A corpus whose documents are what the splits deal out."""

    corpus: Corpus
    of_unit: Offsets  # the group of each
    groups: Groups
    units: int  # before they were bundled
    has_enough_units: bool


def arranged(corpus: Corpus, groups: Groups, min_count: int) -> Arranged:
    text = corpus.whole_text()
    sentences = distinct_sentences(text, groups)
    groups, sentences = _without_small_groups(corpus, text, groups, sentences, min_count)
    sizes = sentences.units_by_group()
    if groups.unit == PASSAGE or (sizes.min() == 1 and not (groups.by or groups.is_unit_named)):
        sentences, groups = as_passages(text, sentences), groups._replace(unit=PASSAGE, is_unit_named=False)
        sizes = sentences.units_by_group()
    counted = ", ".join(f"{size:,} in {name}" for name, size in zip(groups.names, sizes, strict=True))
    counted = counted if len(sizes) < 9 else f"{sizes.min():,} to {sizes.max():,} in each of {len(sizes)} groups"
    note(f"{corpus.path}: the unit is the {groups.unit}: {counted}")
    is_enough = sizes.sum() - sizes.max() >= FEWEST_UNITS <= sizes.sum() - len(sizes)
    if not is_enough:
        note(f"These are too few for a test, which needs {FEWEST_UNITS} in each of two groups. {TOO_FEW}")
        sentences = as_passages(text, sentences)
    elif not groups.is_unit_named:
        note(NOT_NAMED)
    return Arranged(*bundled(corpus, text, sentences, min_count), groups, int(sizes.sum()), bool(is_enough))


def _without_small_groups(
    corpus: Corpus, text: Text, groups: Groups, sentences: Sentences, min_count: int
) -> tuple[Groups, Sentences]:
    """Leave out the groups that have too little text."""
    common = np.add.reduceat(corpus.counts[text.tokens] >= min_count, text.sentences[:-1], dtype=int)
    words = np.bincount(sentences.groups, common[sentences.numbers], len(groups.names)).astype(int)
    if np.count_nonzero(is_kept := words >= FEWEST_WORDS) < 2:
        has = ", ".join(f"{name} has {count:,}" for name, count in zip(groups.names, words, strict=True))
        raise WordspaceError(
            f"{corpus.path}: two groups each need {FEWEST_WORDS} uses of words that occur {min_count} times, "
            f"and without repeated text {has}; use more text or a lower --min-count"
        )
    if not is_kept.all():
        small = listed(np.array(groups.names)[~is_kept].tolist())
        note(f"{corpus.path}: left out {small}: a group needs {FEWEST_WORDS} words")
    names, numbers = kept(groups.names, sentences.groups, np.flatnonzero(is_kept).tolist())
    units = np.unique(sentences.units[numbers >= 0], return_inverse=True)[1]
    return groups._replace(names=names), Sentences(sentences.numbers[numbers >= 0], numbers[numbers >= 0], units)


def distinct_sentences(text: Text, groups: Groups) -> Sentences:
    """Put units and documents in an order that follows from their words alone, and drop a group's repeats."""
    rng = np.random.default_rng(0)
    of_word, of_place = (
        rng.integers(2**64, size=size, dtype=np.uint64) for size in (text.tokens.max() + 1, MAX_LINE_WORDS)
    )
    starts, lengths = text.sentences[:-1], np.diff(text.sentences)
    hashes = np.add.reduceat(of_word[text.tokens] * of_place[joined_ranges(0 * lengths, lengths)[0]], starts)
    paragraph, document = (
        np.searchsorted(ends, starts, side="right") - 1 for ends in (text.paragraphs, text.documents)
    )
    group, unit = groups.of_document[document], np.unique(groups.units, return_inverse=True)[1][document]
    order = np.lexsort((document, _totals(hashes, document), unit, _totals(hashes, unit), group))
    keys = hashes + np.where(lengths < SHORTEST_REPEAT, _totals(hashes, paragraph), 0) + group.astype(np.uint64)
    order = order[np.sort(np.unique(keys[order], return_index=True)[1])]
    order = order[group[order] >= 0]
    return Sentences(order, group[order], np.cumsum(np.diff(unit[order], prepend=-1) != 0) - 1)


def _totals(hashes: NDArray, owners: Offsets) -> NDArray:
    """Give each sentence the hash of all that its owner holds."""
    totals = np.zeros(owners.max() + 1, np.uint64)
    np.add.at(totals, owners, hashes)
    return totals[owners]


def as_passages(text: Text, sentences: Sentences) -> Sentences:
    """Cut each group's text into units so long that they keep most documents whole, should it hide some."""
    lengths = np.diff(text.sentences)[sentences.numbers]
    sizes = np.bincount(sentences.groups, lengths)
    length = min(sizes.sum() / np.clip(sizes.sum() / LONG_PASSAGE, *PASSAGES), sizes.min() / FEWEST_UNITS)
    return _in_equal_parts(sentences, np.cumsum(lengths) - lengths, sizes, np.round(sizes / length))


def _in_equal_parts(sentences: Sentences, places: Offsets, sizes: NDArray, parts: NDArray) -> Sentences:
    """Cut each group into its number of `parts`. `places` run through the groups, which have these `sizes`."""
    own = sentences.groups
    within = (places - (np.cumsum(sizes) - sizes)[own]) * parts[own] // sizes[own]
    return sentences._replace(units=np.unique(np.cumsum(parts)[own] - parts[own] + within, return_inverse=True)[1])


def bundled(corpus: Corpus, text: Text, sentences: Sentences, min_count: int) -> tuple[Corpus, Offsets]:
    """Make a corpus whose documents are bundles of whole units, and give each one's group.

    The work grows with the square of their number, and more of them would show little more.
    """
    sizes = sentences.units_by_group()
    parts = np.minimum(sizes, np.maximum(MOST_BUNDLES * sizes // sizes.sum(), FEWEST_BUNDLES))
    bundles = _in_equal_parts(sentences, sentences.units, sizes, parts)
    return of_sentences(corpus, text, bundles.numbers, bundles.units, min_count), np.repeat(range(len(parts)), parts)
