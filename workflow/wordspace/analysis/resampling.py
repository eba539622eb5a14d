"""Which neighbours of a word survive a change of the corpus (Antoniak and Mimno 2018)."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtrit

from wordspace.analysis.corpora import of_sentences, opened, require_whole, vocabulary_rows
from wordspace.corpus.lines import distinct, joined_ranges
from wordspace.corpus.opening import Texts
from wordspace.corpus.stored import Corpus, Text
from wordspace.errors import WordspaceError
from wordspace.kernels.rows import unit
from wordspace.progress import note, progress
from wordspace.spaces.training import train
from wordspace.spaces.vectors import Vectors
from wordspace.storage.limits import require_memory

# Long passages stand in for documents that are too few, or that the text does not mark.
PASSAGES, FEWEST = 100, 10
DIM = 100
TOP = 10


def resampled_neighbours(
    corpus: Texts,
    words: str | Iterable[str],
    *,
    resamples: int = 20,
    count: int = 10,
    model: str = "ppmi",
    settings: Mapping[str, Any] | None = None,
    seed: int = 1,
    threads: int | None = None,
    min_count: int = 5,
    **reading: Any,
) -> list[dict[str, Any]]:
    """Train a model on resamples of a corpus's documents, and find which neighbours of some words are stable.

    Args:
        corpus: A prepared corpus, the paths that `prepare` takes, or strings or token lists.
        words: The neighbours of this word, or of each of these words, are listed.
        resamples: The model is trained on this many resamples.
        count: Each word gets this many neighbours.
        model: One of the models of `train`.
        settings: These are passed to `train`. By default the vectors have 100 dimensions.
        seed: All random choices follow from this number.
        threads: This many threads do the work. By default there is one for each core.
        min_count: A word that occurs less often than this stays out of the vocabulary.
        **reading: The options of `prepare` that say how to read files, such as `tokenizer`.

    Returns:
        The list that `wordspace neighbours --resamples --json` prints. Each `neighbour` of a `word` has its
        mean `cosine`, the interval from `low` to `high` for 95% of resamples, and the share of them in which it is in
        the `top_ten`.
    """
    for check in [("resamples", resamples, 2), ("count", count, 1), ("seed", seed, 0), ("min_count", min_count, 1)]:
        require_whole(*check)
    typed = list(dict.fromkeys(words)) if isinstance(words, Iterable) and not isinstance(words, str) else [words]
    if not typed:
        raise WordspaceError("name one or more words")
    with opened([corpus], min_count, reading, threads) as (whole,):
        whole = whole.with_min_count(min_count)
        tally, rng = _Tally(whole, vocabulary_rows(whole, typed)), np.random.default_rng(seed)
        text = whole.text()
        firsts = np.searchsorted(text.sentences, _units(text, str(whole.path)))
        with progress("resampling", resamples, "resample") as bar:
            for _ in range(resamples):
                sample = resample(whole, text, firsts, rng)
                chosen: dict[str, Any] = {"dim": DIM, **(settings or {}), "seed": int(rng.integers(2**31))}
                tally.add(train(model, sample, threads=threads, **chosen))
                bar.update()
    for word, held in zip(typed, tally.held, strict=True):
        if held < 2:
            raise WordspaceError(f"{whole.path}: {word!r} is in {held} of the {resamples} resamples; ask for more")
        if held < resamples:
            note(f"{word!r} is in only {held} of the {resamples} resamples, and its figures come from those")
    return [{"word": word, **near} for number, word in enumerate(typed) for near in tally.nearest(number, count)]


def _units(text: Text, label: str) -> NDArray[np.int64]:
    """Return the offsets of what is drawn."""
    if len(documents := distinct(text.documents)) > FEWEST:
        note(f"{label}: drawing from its {len(documents) - 1:,} documents")
        return documents
    lines = text.paragraphs
    if len(passages := distinct(lines[np.searchsorted(lines, np.linspace(0, lines[-1], PASSAGES + 1))])) <= FEWEST:
        raise WordspaceError(f"{label}: has too few paragraphs to resample; it needs {FEWEST} or more")
    note(f"{label}: has under {FEWEST} documents, so drawing from {len(passages) - 1} passages")
    return passages


def resample(corpus: Corpus, text: Text, firsts: NDArray[np.int64], rng: np.random.Generator) -> Corpus:
    """Draw as many units as there are, with replacement. `firsts` has the number of each one's first sentence.

    A resample keeps each word of the vocabulary that it holds at all.
    """
    drawn = rng.integers(len(firsts) - 1, size=len(firsts) - 1)
    sentences, offsets = joined_ranges(firsts[drawn], firsts[drawn + 1])
    return of_sentences(corpus, text, sentences, np.repeat(np.arange(len(drawn)), np.diff(offsets)), min_count=1)


class _Tally:
    """Sums over the resamples, with a row for each word that was asked and a column for each word of the corpus."""

    def __init__(self, corpus: Corpus, asked: list[int]) -> None:
        require_memory(4 * 8 * len(asked) * corpus.size, f"{corpus.path}: following {len(asked):,} words")
        self.words, self.asked, self.held = corpus.vocabulary, asked, [0] * len(asked)
        self.columns = {word: column for column, word in enumerate(self.words)}
        self.together, self.sums, self.squares, self.in_top = np.zeros((4, len(asked), corpus.size))

    def add(self, space: Vectors) -> None:
        columns, directions = np.array([self.columns[word] for word in space.words]), unit(space.matrix)
        for number, asked in enumerate(self.asked):
            if (itself := columns == asked).any():
                others, cosines = columns[~itself], (directions @ directions[itself.argmax()])[~itself].astype(float)
                self.held[number] += 1
                self.together[number, others] += 1
                self.sums[number, others] += cosines
                self.squares[number, others] += cosines**2
                self.in_top[number, others[np.argsort(-cosines, kind="stable")[:TOP]]] += 1

    def nearest(self, number: int, count: int) -> list[dict[str, Any]]:
        columns = np.flatnonzero(self.together[number] >= 2)
        columns = columns[np.argsort(-self.sums[number, columns] / self.together[number, columns], kind="stable")]
        found = []
        for column in columns[:count]:
            times = self.together[number, column]
            mean = self.sums[number, column] / times
            variance = max(self.squares[number, column] - times * mean**2, 0) / (times - 1)
            # Student's interval for one more resample. The percentiles of a few resamples would be too narrow.
            reach = stdtrit(times - 1, 0.975) * np.sqrt(variance * (1 + 1 / times))
            cosine, low, high = np.clip([mean, mean - reach, mean + reach], -1, 1).tolist()
            share = float(self.in_top[number, column] / self.held[number])
            word = self.words[column]
            found.append({"neighbour": word, "cosine": cosine, "low": low, "high": high, "top_ten": share})
        return found
