"""Stream strings or lists of tokens into a stored corpus."""

import os
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from pathlib import Path
from typing import Any

from wordspace.corpus.formats.records import ReaderOptions, as_lines
from wordspace.corpus.storing import Storing, Tokenizer, joined_tokens
from wordspace.errors import WordspaceError
from wordspace.progress import note
from wordspace.storage.store import writing_store

LABEL = "the texts"


def store_texts(
    texts: Any, output: Path, name: str | None, tokenizer: Tokenizer | None, keep_case: bool | None, **options: Any
) -> None:
    """Do the work of `Corpus.from_texts`. `options` are the other fields of `Storing`."""
    if isinstance(texts, str | bytes | Mapping) or hasattr(texts, "columns") or not isinstance(texts, Iterable):
        raise WordspaceError(
            f"give an iterable of strings or of token lists, such as one column of a table, "
            f"not a {type(texts).__name__}; for files, use prepare"
        )
    with writing_store(output, "corpus") as store:
        present = _present(texts)
        first = list(islice(present, 100))
        are_tokens = bool(first) and not isinstance(first[0][1], str)
        _refuse_sentences([token for _, text in first if isinstance(text, list | tuple) for token in text])
        tokenizer = tokenizer or ("whitespace" if are_tokens else "unicode")
        keep_case = are_tokens and tokenizer == "whitespace" if keep_case is None else keep_case
        storing = Storing(tokenizer, keep_case, **options)
        values = (_line(number, text, are_tokens) for number, text in chain(first, present))
        lines = as_lines(values, ReaderOptions(LABEL, is_tokenised=are_tokens or tokenizer == "whitespace"))
        storing.fill(store, storing.tokenised(lines, LABEL), name or output.name, LABEL)


def _present(texts: Iterable[Any]) -> Iterator[tuple[int, Any]]:
    """Yield the numbered texts, without a column's missing values."""
    from pandas import isna
    from pandas.api.types import is_scalar

    missing = 0
    try:
        for number, text in enumerate(texts):
            if not isinstance(text, str | list) and is_scalar(text) and isna(text):
                missing += 1
            else:
                yield number, text
    except OSError as error:  # which would else be blamed on the output
        raise WordspaceError(f"{LABEL}: cannot read: {error}") from error
    if missing:
        note(f"{LABEL}: {missing:,} are missing values")


def _refuse_sentences(tokens: list[Any]) -> None:
    if 2 * sum(isinstance(token, str) and len(token.split()) > 2 for token in tokens) > len(tokens):
        raise WordspaceError(f"{LABEL}: the lists hold whole sentences, and not tokens; join each list into one string")


def _line(number: int, text: Any, are_tokens: bool) -> str:
    if isinstance(text, str) and not are_tokens:
        return text
    if are_tokens and (joined := joined_tokens(text)) is not None:
        return joined
    advice = "; for files, use prepare" if isinstance(text, os.PathLike) else ""
    raise WordspaceError(
        f"{LABEL} must be all strings or all lists of strings, and item {number} is {repr(text)[:60]}{advice}"
    )
