"""Score documents by their nearness to a list of words: distributed dictionary representations (Garten et al. 2018)."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from wordspace.analysis.corpora import opened
from wordspace.analysis.groups import Grouping, Groups, mean_of_units
from wordspace.corpus.opening import Source, Texts
from wordspace.corpus.stored import Corpus
from wordspace.corpus.summary import TOKENIZER_NAMES
from wordspace.data.exports import check_table_name, write_table
from wordspace.drawing.groups import check_figure, draw_groups
from wordspace.errors import WordspaceError
from wordspace.kernels.compiled import F, Floats, spans
from wordspace.kernels.rows import unit as unit_length
from wordspace.progress import note, progress
from wordspace.spaces.loading import as_vectors
from wordspace.spaces.vectors import Vectors, paths_of
from wordspace.storage.limits import as_strings
from wordspace.storage.outputs import PathLike, protect_inputs
from wordspace.tasks.unseen import number_unseen

WORDS_AT_ONCE = 2**18


def score(
    vectors: Vectors | PathLike,
    texts: Texts,
    words: str | Iterable[str],
    output: PathLike | None = None,
    *,
    against: str | Iterable[str] | None = None,
    by: str | None = None,
    unit: str | None = None,
    step: int | None = None,
    groups: Sequence[str] | None = None,
    figure: PathLike | None = None,
    **reading: Any,
) -> dict[str, Any]:
    """Score each document by the cosine between the sum of its words' unit vectors and that of a list of words.

    Args:
        vectors: These vectors, or those at this path, stand for the words.
        texts: A prepared corpus, the paths that `prepare` takes, strings or token lists, or a DataFrame.
        words: This word, or these words, make the concept.
        output: The documents' columns and scores are written to this CSV file.
        against: With these words, the score is along the axis from them to `words`.
        by: This column of the documents gives their groups.
        unit: This column says which documents belong together, such as a speaker's. By default each is a unit.
        step: Numbers in `by`, or the years of dates, are joined into periods of this length.
        groups: Only these values of `by` get a mean.
        figure: The groups' means are drawn in this .png, .pdf or .svg file.
        **reading: The options of `prepare` that say how to read files, such as `text_field`.

    Returns:
        What `wordspace score --json` prints. `documents` has each one's columns, its `score` and its number of `words`
        with a vector. With `by`, `groups` has the `mean` of each over its `units`, and the 95% interval from `low` to
        `high`.
    """
    grouping, poles = Grouping(by, unit, step, as_strings(groups)), (as_strings(words), as_strings(against))
    if not by and (unit or figure):
        raise WordspaceError("--unit and --figure are for groups; name their column with --by")
    check_table_name(output)
    check_figure(figure)
    outputs = [Path(path) for path in (output, figure) if path]
    space = as_vectors(vectors)
    for path in outputs:
        protect_inputs(path, paths_of([space]))
    concept = _concept(space, *poles)
    source = Source(texts, reading)
    if source.prepared is None and "tokenizer" not in source.options:
        source.options |= _splitting(space)
    with opened([source], 1, {}, None, outputs) as (corpus,):
        rows, found = corpus.columns(), grouping.of([corpus]) if by else None
        scores, counts = _cosines(space, corpus, concept)
    for row, value, count in zip(rows, scores.tolist(), counts.tolist(), strict=True):
        taken = {f"their_{name}": row.pop(name) for name in ("score", "words") if name in row}
        row |= taken | {"words": count, "score": value if count else None}
    result: dict[str, Any] = {"documents": rows}
    result |= {"unit": found.unit, "groups": _means(scores, counts > 0, found)} if found else {}
    if output:
        write_table(rows, Path(output))
    if figure and found:
        title = " against ".join(", ".join(pole) for pole in poles if pole)
        draw_groups(
            {title: result["groups"]}, found.are_periods, f"Score, with 95% intervals by {found.unit}", Path(figure)
        )
    return result


def _concept(space: Vectors, words: list[str], against: list[str]) -> Floats:
    """Each pole has unit length, so that the longer list does not pull the axis toward itself."""
    if not words:
        raise WordspaceError("name one or more words for the concept")
    poles = [unit_length(sum(map(space.direction, pole), np.zeros(space.dim, F))) for pole in (words, against)]
    if np.linalg.norm(axis := poles[0] - poles[1]) < 1e-5:
        raise WordspaceError("the two lists of words mean the same, so there is no axis between them")
    space.note_unseen([*words, *against])
    return unit_length(axis)


def _splitting(space: Vectors) -> dict[str, Any]:
    """Choose the options that split texts as the vectors' corpus was split. A named tokenizer is the quicker."""
    lookup = space.lookup
    if lookup.tokenizer in ("icu", "az", "whitespace") and not lookup.phrases:
        return {"tokenizer": TOKENIZER_NAMES.get(lookup.tokenizer, lookup.tokenizer), "keep_case": lookup.keep_case}
    return {"tokenizer": lookup.words, "keep_case": True}


def _cosines(space: Vectors, corpus: Corpus, concept: Floats) -> tuple[NDArray, NDArray]:
    """Give each document's cosine to the concept, and its number of words that have a vector."""
    rows = np.array([space.lookup.row(word) for word in corpus.types])
    coverage = corpus.counts[rows >= 0].sum() / len(corpus.tokens)
    spelled = number_unseen(corpus.types, rows, space)
    table = np.where(rows[:, None] >= 0, space.matrix[rows.clip(max=len(space) - 1)], 0)
    table[rows >= len(space)] = spelled[rows[rows >= len(space)] - len(space)]
    table = np.column_stack([unit_length(table), table.any(axis=1)])
    if not table.any():
        raise WordspaceError(f"{corpus.path}: none of its words has a vector in {space.label}")
    note(f"{corpus.path}: {len(corpus.documents) - 1:,} documents, of whose words {coverage:.1%} are in the vocabulary")
    scores, counts = np.zeros(len(corpus.documents) - 1), np.zeros(len(corpus.documents) - 1, int)
    with progress("scoring", len(corpus.tokens), "word") as bar:
        for first, last in spans(corpus.documents, WORDS_AT_ONCE):
            offsets = corpus.documents[first : last + 1]
            tokens = np.array(corpus.tokens[offsets[0] : offsets[-1]])
            bags = sparse.csr_array((np.ones(len(tokens), F), tokens, offsets - offsets[0]), (last - first, len(table)))
            bags.sum_duplicates()  # which keeps the sums of a long document exact enough
            sums = bags @ table
            scores[first:last], counts[first:last] = unit_length(sums[:, :-1]) @ concept, sums[:, -1]
            bar.update(len(tokens))
    return scores, counts


def _means(scores: NDArray, have_scores: NDArray, groups: Groups) -> list[dict[str, Any]]:
    """A unit's score is the mean of its documents', and each unit counts once in its group's mean."""
    found = []
    for number, name in enumerate(groups.names):
        own = have_scores & (groups.of_document == number)
        _, units, sizes = np.unique(groups.units[own], return_inverse=True, return_counts=True)
        means = np.bincount(units, scores[own]) / sizes
        found.append(
            {"group": name, "documents": len(units), "units": len(sizes)} | mean_of_units(means, np.ones_like(means))
        )
    return found
