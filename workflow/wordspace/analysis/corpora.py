"""Corpora that last for one analysis: read from texts, pooled, or drawn again."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordspace.corpus.lines import distinct, joined_ranges
from wordspace.corpus.lookup import TOKENISING_KEYS
from wordspace.corpus.opening import Source, Texts
from wordspace.corpus.stored import Corpus
from wordspace.corpus.summary import TOKENIZER_NAMES
from wordspace.errors import WordspaceError
from wordspace.storage.limits import MAX_CORPUS_WORDS

Offsets = NDArray[np.int64]


@contextmanager
def opened(sides: Sequence[Texts], min_count: int, reading: Mapping[str, Any]) -> Iterator[list[Corpus]]:
    """Give a corpus for each side. Texts are prepared in a temporary folder, with `reading` as the options."""
    sources = [Source(side, reading) for side in sides]
    if all(source.prepared is not None for source in sources):
        sources[0].refuse_options()
    with TemporaryDirectory(prefix="wordspace-", ignore_cleanup_errors=True) as scratch:
        yield [source.corpus(Path(scratch, str(number)), min_count) for number, source in enumerate(sources)]


def require_whole(name: str, value: object, least: int) -> None:
    if not isinstance(value, int | np.integer) or value < least:
        raise WordspaceError(f"{name} must be a whole number of {least} or more, not {value!r}")


def pooled(a: Corpus, b: Corpus, min_count: int) -> tuple[Corpus, int]:
    """Join the corpora in one vocabulary. Also count the words of its `text()` that come from `a`."""
    label = f"{a.path} and {b.path}"
    if any(a.info.get(key) != b.info.get(key) for key in TOKENISING_KEYS):
        raise WordspaceError(
            f"{a.path} has {_options(a)} and {b.path} has {_options(b)}, so their words differ; prepare both alike"
        )
    if len(a.tokens) + len(b.tokens) > MAX_CORPUS_WORDS:
        raise WordspaceError(f"{label}: together they exceed the limit of {MAX_CORPUS_WORDS:,} words")
    if "phrase_threshold" in a.info:
        a, b = _with_shared_phrases(a, b), _with_shared_phrases(b, a)
    ids = {word: number for number, word in enumerate(dict.fromkeys([*a.types, *b.types]))}
    tokens = np.concatenate([np.array([ids[word] for word in side.types], np.int32)[side.tokens] for side in (a, b)])
    sentences = distinct(a.sentences, b.sentences + len(a.tokens))
    paragraphs = distinct(a.paragraphs, b.paragraphs + len(a.tokens))
    both = _renumbered(replace(a, path=Path(label), types=list(ids)), tokens, sentences, paragraphs, min_count)
    return both, int(np.count_nonzero(both.tokens[: len(a.tokens)] < both.size))


def _options(corpus: Corpus) -> str:
    tokenizer, threshold = corpus.info["tokenizer"], corpus.info.get("phrase_threshold")
    case = " --keep-case" if corpus.info.get("keep_case") else ""
    phrases = "" if threshold is None else f" --phrases --phrase-threshold {threshold}"
    return f"`--tokenizer {TOKENIZER_NAMES.get(tokenizer, tokenizer)}{case}{phrases}`"


def _with_shared_phrases(corpus: Corpus, other: Corpus) -> Corpus:
    """Split each phrase that `other` lacks into its words, which would else seem to have lost a context.

    The counts of the result are out of date.
    """
    shared = set(other.types)
    parts = [[word] if word in shared else [*filter(None, word.split("_"))] or [word] for word in corpus.types]
    starts = np.cumsum([0, *map(len, parts)])
    tokens, moved = joined_ranges(starts[corpus.tokens], starts[corpus.tokens + 1])
    types = [word for own in parts for word in own]
    sentences, paragraphs = moved[corpus.sentences], moved[corpus.paragraphs]
    return replace(corpus, types=types, tokens=tokens, sentences=sentences, paragraphs=paragraphs)


def resamples_of(corpus: Corpus, passages: Offsets, rng: np.random.Generator) -> Iterator[Corpus]:
    """Draw as many passages as there are, with replacement, again and again. The offsets are those of `text()`.

    A resample keeps each word of the vocabulary that it holds at all.
    """
    text = corpus.text()
    while True:
        drawn = rng.integers(len(passages) - 1, size=len(passages) - 1)
        tokens = np.concatenate([text.tokens[passages[number] : passages[number + 1]] for number in drawn])
        lines = []
        for offsets in (text.sentences, text.paragraphs):
            first = np.searchsorted(offsets, passages)
            lengths = np.diff(offsets)[joined_ranges(first[drawn], first[drawn + 1])[0]]
            lines.append(np.concatenate([[0], np.cumsum(lengths)]))
        yield _renumbered(corpus, tokens, lines[0], lines[1], min_count=1)


def _renumbered(corpus: Corpus, tokens: NDArray, sentences: Offsets, paragraphs: Offsets, min_count: int) -> Corpus:
    """Make a corpus of other text in the same types. Models expect the ids to count up from the commonest word."""
    counts = np.bincount(tokens)
    order = np.argsort(-counts, kind="stable")
    present = order[: np.count_nonzero(counts)]
    return replace(
        corpus,
        info=corpus.info | {"words": len(tokens), "types": len(present)},
        types=[corpus.types[number] for number in present],
        tokens=np.argsort(order).astype(np.int32)[tokens],
        counts=counts[present],
        sentences=sentences,
        paragraphs=paragraphs,
    ).with_min_count(min_count)
