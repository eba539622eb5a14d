"""Stream strings or lists of tokens into a stored corpus."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, repeat
from pathlib import Path
from typing import Any

from wordspace.corpus.formats.records import ReaderOptions, as_lines, record_text
from wordspace.corpus.storing import Storing, Tokenizer, joined_tokens
from wordspace.data.records.fields import flattened
from wordspace.errors import WordspaceError
from wordspace.progress import note
from wordspace.storage.limits import as_strings
from wordspace.storage.store import writing_store

LABEL = "the texts"


def store_texts(
    texts: Any,
    output: Path,
    name: str | None,
    text_field: str | Sequence[str] | None,
    tokenizer: Tokenizer | None,
    keep_case: bool | None,
    **options: Any,
) -> None:
    """Do the work of `Corpus.from_texts`. `options` are the other fields of `Storing`."""
    is_table = hasattr(texts, "itertuples")
    if (
        isinstance(texts, str | bytes | Mapping)
        or not isinstance(texts, Iterable)
        or is_table != hasattr(texts, "columns")
    ):
        raise WordspaceError(
            f"give an iterable of strings or of token lists, or a pandas DataFrame, "
            f"not a {type(texts).__name__}; for files, use prepare"
        )
    if text_field and not is_table:
        raise WordspaceError("text_field is an option for tables, and the texts have no columns")
    with writing_store(output, "corpus") as store:
        items, are_tokens = (_rows(texts), False) if is_table else _documents(texts)
        tokenizer = tokenizer or ("whitespace" if are_tokens else "unicode")
        keep_case = are_tokens and tokenizer == "whitespace" if keep_case is None else keep_case
        storing = Storing(tokenizer, keep_case, **options)
        reading = ReaderOptions(LABEL, as_strings(text_field), is_tokenised=are_tokens or tokenizer == "whitespace")
        visible = (record_text if is_table else as_lines)(items, reading)
        storing.fill(store, visible, name or output.name, LABEL)


def _rows(table: Any) -> Iterator[Any]:
    names, cells = list(map(str, table.columns)), table.astype(object).where(table.notna(), None)
    return (flattened(dict(zip(names, row, strict=True))) for row in cells.itertuples(index=False))


def _documents(texts: Iterable[Any]) -> tuple[Iterator[Any], bool]:
    """Make a document of each text, and say whether they are token lists."""
    numbered = _numbered(texts)
    first, present = [], list[Any]()
    while len(present) < 100 and (item := next(numbered, None)):
        first.append(item)
        present += [] if item[1] is None else [item[1]]
    are_tokens = bool(present) and not isinstance(present[0], str)
    _refuse_sentences([token for text in present if isinstance(text, list | tuple) for token in text])
    lines = ("" if text is None else _line(number, text, are_tokens) for number, text in chain(first, numbered))
    return chain.from_iterable(zip(lines, repeat(dict[str, str]()), strict=False)), are_tokens


def _numbered(texts: Iterable[Any]) -> Iterator[tuple[int, Any]]:
    """Yield the numbered texts, with None for a column's missing values."""
    from pandas import isna
    from pandas.api.types import is_scalar

    missing = 0
    try:
        for number, text in enumerate(texts):
            is_missing = not isinstance(text, str | list) and is_scalar(text) and isna(text)
            missing += is_missing
            yield number, None if is_missing else text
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
