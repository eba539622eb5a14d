"""Add what a corpus says to pretrained vectors, which stay the frame."""

import numpy as np
from scipy.stats import spearmanr

from wordspace.corpus.lookup import corpus_spelling, tokenising_of
from wordspace.data.subwords import Subwords
from wordspace.errors import WordspaceError
from wordspace.kernels.compiled import F, Floats, Offsets, blas_threads
from wordspace.kernels.rows import BLOCK_ROWS, Doubles, all_finite, row_blocks, unit
from wordspace.progress import note, progress
from wordspace.spaces.projection import principal_axes
from wordspace.spaces.spelling import fit_ngrams
from wordspace.spaces.vectors import Vectors
from wordspace.storage.limits import require_memory

EQUAL_WORDS = 10**8  # a corpus of this size weighs as much as the pretrained vectors
OWN_SENSE, USUAL_EXCESS = 10, 4  # the weight of a word that has ten times the usual excess over its pretrained share
WELL_ATTESTED = 50  # a word with this count gets half of that
FEWEST_RANKED, IN_ORDER = 30, 0.1  # words, and the correlation of their rows and counts
LOUDEST = 2  # a direction is shortened if it deviates more than this many times the median one
NGRAM_WORDS = 100_000  # of the pretrained words teach the n-grams, besides those of the corpus


def corpus_weight(words: int) -> float:
    return min(1.0, (words / EQUAL_WORDS) ** 0.25)


def own_senses(counts: Offsets, rows: Offsets, size: int) -> Doubles:
    """Give more weight to a word that is well attested, and far commoner than its pretrained row implies.

    Such a word probably has a sense of the corpus's own. By Zipf's law, row r of `size` has the share 1 / (r ln size).
    """
    known, own = rows >= 0, counts[: len(rows)]
    if np.count_nonzero(known) < FEWEST_RANKED or spearmanr(rows[known], own[known]).statistic > -IN_ORDER:
        return np.zeros(len(rows))  # the pretrained words are in no order of frequency
    excess = own / counts.sum() * (rows + 1) * np.log(size) / USUAL_EXCESS
    return OWN_SENSE * own / (own + WELL_ATTESTED) * np.log10(excess.clip(min=1))


def check_joining(words: list[str], dim: int, pretrained: Vectors) -> None:
    """Refuse what `joined` could not do, before a corpus with these words is trained on."""
    if not pretrained.matrix[:BLOCK_ROWS].any():  # the axes are sure to see only these rows
        raise WordspaceError(f"{pretrained.label}: its vectors are zero")
    shared = np.count_nonzero(pretrained.rows(words) >= 0)
    if not shared:
        raise WordspaceError(f"{pretrained.label}: has no word in common with the corpus")
    if shared < min(dim, pretrained.dim):
        note(f"{pretrained.label}: shares only {shared:,} words with the corpus, so the two are poorly aligned")
    size = len(words) + len(pretrained)
    require_memory(4 * size * dim + 24 * pretrained.dim**2, f"joining {size:,} words x {dim:,} dimensions")
    if not all_finite(pretrained.matrix):
        raise WordspaceError(f"{pretrained.label}: a value is not finite")


def joined(own: Vectors, counts: Offsets, pretrained: Vectors, threads: int = 1) -> Vectors:
    """Keep every word of both, at the width of `own`, which is turned to fit and added. `counts` are its corpus's."""
    words, in_pretrained = _all_words(own, pretrained)
    in_own, weight = own.rows_as_spelled(words), corpus_weight(int(counts.sum()))
    # The more that the corpus weighs anyway, the less do its senses need.
    weights = (weight + (1 - weight) ** 2 * own_senses(counts, pretrained.rows(own.words), len(pretrained))).astype(F)
    matrix, moments = np.empty((len(words), own.dim), F), np.zeros((own.dim, own.dim))
    with blas_threads(threads), progress("joining", len(words), "word") as bar:
        axes = _evened_axes(pretrained, own.dim)
        for span in row_blocks(len(words)):
            rows = in_pretrained[span]
            matrix[span] = np.where(rows[:, None] >= 0, unit(unit(pretrained.matrix[rows]) @ axes), 0)
            bar.update(len(rows))
        own_rows = np.flatnonzero(in_own >= 0)
        own_blocks = [own_rows[span] for span in row_blocks(len(own_rows))]
        for block in own_blocks:
            moments += weights[in_own[block]] * unit(own.matrix[in_own[block]]).T @ matrix[block]
        # Procrustes. It is a whole rotation, so narrow pretrained vectors leave their free dimensions to the corpus.
        left, _, right = np.linalg.svd(moments)
        turn = (left @ right).astype(F)
        for block in own_blocks:
            matrix[block] = unit(matrix[block] + weights[in_own[block], None] * unit(own.matrix[in_own[block]]) @ turn)
        # A tiny corpus may have no n-grams that two words share, though its vectors were meant to have some.
        has_spelling = own.subwords or own.info.get("settings", {}).get("spelling")
        subwords = _ngrams(words, matrix, in_own, own, threads) if has_spelling else None
    info = {"model": "joined", "weight": weight, "parts": [own.info, pretrained.info], "corpus": own.info["corpus"]}
    return Vectors(words, matrix, info, subwords=subwords)


def _all_words(own: Vectors, pretrained: Vectors) -> tuple[list[str], Offsets]:
    """List the words, and each one's pretrained row or -1. Where only the case differs, the corpus's spelling wins.

    The pretrained words come first, so that a word in any case still finds its commonest spelling among them.
    """
    words, more_rows, ours, theirs = list(pretrained.words), [], set(own.words), set(pretrained.words)
    for word, row in zip(own.words, pretrained.rows(own.words), strict=True):
        if word in theirs:
            continue
        if row >= 0 and words[row] not in ours:
            words[row] = word
        else:
            words.append(word)
            more_rows.append(row)
    return words, np.array([*range(len(pretrained)), *more_rows])


def _evened_axes(pretrained: Vectors, dim: int) -> Floats:
    """Map to `dim` dimensions. A few loud directions would drown the rest, and blur the cosines."""
    axes, deviations = principal_axes(lambda rows: unit(pretrained.matrix[rows]), len(pretrained), dim)
    limit = LOUDEST * np.median(deviations[deviations > 0])
    scales = np.sqrt(limit / np.maximum(deviations, limit))
    if dim == pretrained.dim:  # Their coordinates stay, so that a model that was fitted to them still works.
        return np.eye(dim, dtype=F) - axes * (1 - scales) @ axes.T
    return np.pad(axes * scales, [(0, 0), (0, dim - len(deviations))])


def _ngrams(words: list[str], matrix: Floats, in_own: Offsets, own: Vectors, threads: int) -> Subwords | None:
    """Fit n-grams to the corpus's words and the commonest pretrained ones.

    A small corpus alone has too few n-grams to place an unseen word.
    """
    chosen, tokenising = np.flatnonzero((in_own >= 0) | (np.arange(len(words)) < NGRAM_WORDS)), tokenising_of(own.info)
    rows = {corpus_spelling(words[row], tokenising): row for row in chosen[::-1]}
    return fit_ngrams(list(rows), matrix[list(rows.values())], threads)[1]
