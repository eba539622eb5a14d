"""The words whose use differs most between two corpora, or between the groups of one."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordspace.analysis import contrasts
from wordspace.analysis.corpora import opened, pooled, require_whole, vocabulary_rows
from wordspace.analysis.groups import Grouping
from wordspace.analysis.noise_floor import InUnits, between_groups, floors_and_p, random_splits
from wordspace.analysis.units import Arranged, arranged
from wordspace.analysis.uses import Uses
from wordspace.corpus.opening import Texts
from wordspace.drawing.groups import check_figure, draw_groups
from wordspace.errors import WordspaceError
from wordspace.kernels.compiled import Offsets, blas_threads, threaded
from wordspace.progress import note, progress
from wordspace.storage.limits import as_strings, thread_count
from wordspace.storage.outputs import PathLike

FALSE_DISCOVERIES = 0.05
WORDS_AT_ONCE, MOST_DRAWN = 256, 24
DECIMALS = 4


def shift(
    a: Texts,
    b: Texts | None = None,
    *,
    by: str | None = None,
    unit: str | None = None,
    step: int | None = None,
    groups: Sequence[str] | None = None,
    words: str | Iterable[str] | None = None,
    figure: PathLike | None = None,
    seed: int = 1,
    threads: int | None = None,
    min_count: int = 5,
    **reading: Any,
) -> list[dict[str, Any]]:
    """Rank the words by how much their use differs between two corpora, or between the groups of one.

    Args:
        a: A prepared corpus, the paths that `prepare` takes, strings or token lists, or a DataFrame.
        b: The second side is given in the same way. With `by` there is none.
        by: This column of the documents gives their groups.
        unit: This column says which documents belong together, such as a speaker's. It can also be "document", if they
            are independent, or "passage".
        step: Numbers in `by`, or the years of dates, are joined into periods of this length.
        groups: Only these values of `by` are compared.
        words: Only this word, or each of these words, is tested. It gets some of its uses, and its course.
        figure: The course of each of `words` is drawn in this .png, .pdf or .svg file.
        seed: All random choices follow from this number.
        threads: This many threads do the work. By default there is one for each core.
        min_count: A word needs this many uses in each of two groups.
        **reading: The options of `prepare` that say how to read files, such as `tokenizer`.

    Returns:
        The list that `wordspace shift --json` prints. Each `word` has its `shift`, which is its `distance` less its
        noise `floor`, its `p`, whether it is `beyond_noise`, and the `group`, `count` and `neighbours` of the sides
        `_a` and `_b`. A note says what the units are.
    """
    for check in [("seed", seed, 0), ("min_count", min_count, 1)]:
        require_whole(*check)
    grouping, typed, threads = Grouping(by, unit, step, as_strings(groups)), as_strings(words), thread_count(threads)
    if (b is None) == (by is None):
        raise WordspaceError("give either two texts, or one with --by and the column that holds its groups")
    if figure and not 0 < len(typed) <= MOST_DRAWN:
        raise WordspaceError(f"a figure shows the course of chosen words, so name 1 to {MOST_DRAWN} with --words")
    check_figure(figure)
    with opened([a] if b is None else [a, b], min_count, reading, threads, [figure] if figure else []) as sides:
        text = arranged(pooled(sides), grouping.of(sides), min_count)
    if sides[1:] and np.array_equal(sides[0].tokens, sides[1].tokens) and sides[0].types == sides[1].types:
        note(f"{text.corpus.path} hold the same text, so no word can differ")
    asked = vocabulary_rows(text.corpus, typed) if typed else []
    uses = Uses(text.corpus, seed, threads)
    with blas_threads(1):
        rows = _rows(text, uses, _measured(text, uses, seed, threads), asked, threads)
    if figure:
        courses = {f"{row['word']}: -1 as in {row['group_a']}, 1 as in {row['group_b']}": row["course"] for row in rows}
        draw_groups(courses, text.groups.are_periods, f"Use, with 95% intervals by {text.groups.unit}", Path(figure))
    return rows


class _Measured(NamedTuple):
    """Each of these has a row for each word that two groups use often enough."""

    words: Offsets
    counts: Offsets  # in each group
    pairs: Offsets  # the two groups that differ most
    distances: NDArray  # in each split
    ratios: NDArray


def _measured(text: Arranged, uses: Uses, seed: int, threads: int) -> _Measured:
    splits, corpus, least = random_splits(text.of_unit, seed), text.corpus, text.corpus.info["min_count"]

    def measure(words: Offsets) -> list[tuple]:
        found = []
        for word in words:
            own = InUnits.of(uses, word)
            counts = np.bincount(text.of_unit[own.units], own.counts, splits.shape[2]).astype(int)
            if np.count_nonzero(counts >= least) > 1:
                pair = contrasts.farthest_pair(own, text.of_unit, counts >= least)
                found.append((word, counts, pair, *between_groups(own, splits)))
        bar.update(len(words))
        return found

    words = np.flatnonzero(corpus.counts >= 2 * least)
    with progress("splitting", len(words), "word") as bar:
        batches = np.split(words, range(WORDS_AT_ONCE, len(words), WORDS_AT_ONCE))
        found = [row for batch in threaded(measure, batches, threads) for row in batch]
    if not found:
        raise WordspaceError(
            f"{corpus.path}: no word occurs {least} times beside another in each of two groups; "
            "use more text, longer lines or a lower --min-count"
        )
    return _Measured(*map(np.array, zip(*found, strict=True)))


def _rows(text: Arranged, uses: Uses, measured: _Measured, asked: list[int], threads: int) -> list[dict[str, Any]]:
    from scipy.stats import false_discovery_control

    corpus, names, least = text.corpus, text.groups.names, text.corpus.info["min_count"]
    if rare := [corpus.types[word] for word in asked if word not in measured.words]:
        raise WordspaceError(f"{corpus.path}: {rare[0]!r} needs {least} uses in each of two groups; lower --min-count")
    floors, p = floors_and_p(
        measured.distances, measured.ratios, measured.counts.sum(axis=1), text.groups.is_unit_named
    )
    distances, floors = measured.distances[:, 0].astype(float).round(DECIMALS), floors.round(DECIMALS)
    shifts = (distances - floors).round(DECIMALS)
    order = np.argsort(-shifts, kind="stable")
    order = order[np.isin(measured.words[order], asked)] if asked else order
    words, pairs, vocabulary = measured.words[order], measured.pairs[order], np.array(corpus.vocabulary, object)
    is_beyond = (false_discovery_control(p[order]) <= FALSE_DISCOVERIES) & text.has_enough_units
    columns = {"word": vocabulary[words], "shift": shifts[order], "beyond_noise": is_beyond}
    columns |= {
        "p": p[order] if text.has_enough_units else np.full(len(order), None),
        "distance": distances[order],
        "floor": floors[order],
    }
    columns |= {"unit": np.full(len(order), text.groups.unit), "units": np.full(len(order), text.units)}
    for side, groups in zip("ab", pairs.T, strict=True):
        columns |= {f"group_{side}": np.array(names)[groups], f"count_{side}": measured.counts[order, groups]}
    rows = [
        dict(zip(columns, row, strict=True)) for row in zip(*(own.tolist() for own in columns.values()), strict=True)
    ]

    def describe(group: int) -> None:
        units, (places, sides) = np.flatnonzero(text.of_unit == group), np.nonzero(pairs == group)
        near = vocabulary[contrasts.neighbours_in(uses, units, corpus.size, least, words[places])].tolist()
        for at, side, neighbours in zip(places, sides, near, strict=True):
            rows[at][f"neighbours_{'ab'[side]}"] = neighbours
            if asked:
                rows[at][f"uses_{'ab'[side]}"] = contrasts.typical_uses(corpus, uses, words[at], units)

    with progress("searching", len(shown := np.unique(pairs)), "group") as bar:
        for _ in threaded(describe, shown, threads):
            bar.update()
    for row, word, pair in zip(rows if asked else [], words, pairs, strict=False):
        row["course"] = contrasts.course(InUnits.of(uses, word), text.of_unit, pair, names)
    return rows
