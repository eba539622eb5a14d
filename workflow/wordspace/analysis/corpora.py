"""Corpora that last for one analysis: read from texts, pooled, or put together from some sentences."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordspace.corpus.lines import joined_ranges
from wordspace.corpus.lookup import TOKENISING_KEYS, Lookup, folded_rows, tokenising_of
from wordspace.corpus.opening import Source, Texts
from wordspace.corpus.stored import Corpus, Text
from wordspace.corpus.summary import TOKENIZER_NAMES
from wordspace.errors import WordspaceError
from wordspace.spaces.vectors import UnknownWord
from wordspace.storage.limits import require_memory
from wordspace.storage.outputs import protect_inputs

Offsets = NDArray[np.int64]
BYTES_PER_WORD = 30  # at least, in the copies and indexes of a comparison
OFFSETS = ("sentences", "paragraphs", "documents")


@contextmanager
def opened(
    sides: Sequence[Texts | Source],
    min_count: int,
    reading: Mapping[str, Any],
    threads: int | None,
    outputs: Sequence[Any] = (),
) -> Iterator[list[Corpus]]:
    """Give a corpus for each side. Texts are prepared in a temporary folder, with `reading` as the options."""
    sources = [side if isinstance(side, Source) else Source(side, reading) for side in sides]
    for output in outputs:
        protect_inputs(Path(output), [path for source in sources for path in source.paths])
    if all(source.prepared is not None for source in sources):
        sources[0].refuse_options()
    with TemporaryDirectory(prefix="wordspace-", ignore_cleanup_errors=True) as scratch:
        yield [source.corpus(Path(scratch, str(number)), min_count, threads) for number, source in enumerate(sources)]


def require_whole(name: str, value: object, least: int) -> None:
    if not isinstance(value, int | np.integer) or value < least:
        raise WordspaceError(f"{name} must be a whole number of {least} or more, not {value!r}")


def vocabulary_rows(corpus: Corpus, typed: list[Any]) -> list[int]:
    known = corpus.vocabulary
    lookup = Lookup(known, folded_rows(known), tokenising_of({"corpus": corpus.info}), str(corpus.path))
    rows = [lookup.spelled.get(lookup.query(word), -1) if isinstance(word, str) else -1 for word in typed]
    if -1 in rows:
        word, least = typed[rows.index(-1)], corpus.info["min_count"]
        raise UnknownWord(f"{corpus.path}: the word {word!r} is not in the vocabulary: it needs {least} uses")
    return rows


def pooled(sides: Sequence[Corpus]) -> Corpus:
    """Join the documents of one or two corpora. The words' ids then follow from their counts and spellings alone."""
    a, b, label = sides[0], sides[-1], " and ".join(str(side.path) for side in sides)
    if any(a.info.get(key) != b.info.get(key) for key in TOKENISING_KEYS):
        raise WordspaceError(
            f"{a.path} has {_options(a)} and {b.path} has {_options(b)}, so their words differ; prepare both alike"
        )
    require_memory(BYTES_PER_WORD * sum(len(side.tokens) for side in sides), f"{label}: comparing so much text")
    if "phrase_threshold" in a.info and sides[1:]:
        sides = _with_shared_phrases(a, b), _with_shared_phrases(b, a)
    ids = {word: number for number, word in enumerate(sorted({word for side in sides for word in side.types}))}
    tokens = np.concatenate([np.array([ids[word] for word in side.types], np.int32)[side.tokens] for side in sides])
    lengths = ([np.diff(getattr(side, name)) for side in sides] for name in OFFSETS)
    text = Text(tokens, *(np.cumsum(np.concatenate([[0], *own])) for own in lengths))
    return _renumbered(replace(a, path=Path(label), types=list(ids)), text, min_count=1)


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
    return replace(corpus, types=types, tokens=tokens, **{name: moved[getattr(corpus, name)] for name in OFFSETS})


def of_sentences(corpus: Corpus, text: Text, chosen: Offsets, documents: Offsets, min_count: int) -> Corpus:
    """Make a corpus of the `chosen` sentences of its `text`. `documents` has the number of the document of each."""
    positions, sentences = joined_ranges(text.sentences[chosen], text.sentences[chosen + 1])
    paragraphs = np.searchsorted(text.paragraphs, text.sentences[chosen], side="right")
    starts_document = np.diff(documents, prepend=-1, append=-1) != 0
    starts_paragraph = starts_document | (np.diff(paragraphs, prepend=-1, append=-1) != 0)
    new = Text(text.tokens[positions], sentences, sentences[starts_paragraph], sentences[starts_document])
    return _renumbered(corpus, new, min_count)


def _renumbered(corpus: Corpus, text: Text, min_count: int) -> Corpus:
    """Make a corpus of other text in the same types. Models expect the ids to count up from the commonest word."""
    counts = np.bincount(text.tokens)
    order = np.argsort(-counts, kind="stable")
    present = order[: np.count_nonzero(counts)]
    return replace(
        corpus,
        info=corpus.info | {"words": len(text.tokens), "types": len(present)},
        types=[corpus.types[number] for number in present],
        tokens=np.argsort(order).astype(np.int32)[text.tokens],
        counts=counts[present],
        **{name: getattr(text, name) for name in OFFSETS},
    ).with_min_count(min_count)
