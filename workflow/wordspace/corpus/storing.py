"""From visible text to a stored corpus, wherever the text came from."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import asdict, dataclass
from functools import cached_property, partial
from numbers import Integral, Real
from typing import Any, NamedTuple

from wordspace.corpus.documents import FileEnd, Item, Visible, batches
from wordspace.corpus.encoder import Encoder
from wordspace.corpus.lexicon import Numbered, numbered
from wordspace.corpus.phrases import with_phrases
from wordspace.corpus.remembered import RememberedWords, remembered_unicode
from wordspace.corpus.tokenizers import FUNCTION, az, whitespace
from wordspace.corpus.unicode_words import DOCUMENT_END
from wordspace.corpus.web_text import without_escapes
from wordspace.corpus.workers import in_processes
from wordspace.errors import WordspaceError
from wordspace.storage.limits import require_choice, thread_count
from wordspace.storage.store import COLUMNS, StoreWriter

Tokenizer = str | Callable[[str], Iterable[str]]
RECORDED_AS = {"unicode": "icu", "whitespace": "whitespace", "az": "az"}  # the names that users type


class Account(NamedTuple):
    """What is left of a stretch of one file."""

    bytes_kept: int
    has_words: bool
    end: FileEnd | None  # unless the file goes on


class Tokenised(NamedTuple):
    words: Numbered
    columns: str  # a line for each document that ends
    accounts: list[Account]


@dataclass(frozen=True)
class Storing:
    """These options of `prepare` say how visible text becomes a stored corpus."""

    tokenizer: Tokenizer
    keep_case: bool
    min_count: int
    phrases: bool
    phrase_threshold: float
    threads: int | None = None
    encoding: str = "utf-8"  # in which the text that is kept is measured

    def __post_init__(self) -> None:
        if not callable(self.tokenizer):
            require_choice("tokenizer", self.tokenizer, RECORDED_AS)
        if not isinstance(self.min_count, Integral):
            raise WordspaceError(f"min_count must be a whole number, not {self.min_count!r}")
        if not (isinstance(self.phrase_threshold, Real) and self.phrase_threshold > 0):
            raise WordspaceError(f"phrase_threshold must be a number above 0, not {self.phrase_threshold!r}")

    @property
    def recorded_tokenizer(self) -> str:
        return FUNCTION if callable(self.tokenizer) else RECORDED_AS[self.tokenizer]

    def __getstate__(self) -> dict[str, Any]:
        """Another process remembers its own words."""
        return asdict(self)

    @cached_property
    def _unicode(self) -> RememberedWords:
        return remembered_unicode(self.keep_case)

    def tokenised(self, batch: list[Item]) -> Tokenised:
        """Do all the work on a batch that needs no other batch."""
        columns, tokens, accounts, texts, kept = [], [], [], list[str](), 0
        for item in [*batch, None]:
            if isinstance(item, dict):
                columns.append(json.dumps(item) + "\n" if item else "{}\n")
                texts.append(f"\n{DOCUMENT_END}\n")
            elif isinstance(item, str | partial):
                texts.append(item if isinstance(item, str) else item())
                kept += len(texts[-1].encode(self.encoding, errors="replace"))
            else:
                tokens.append(self._words("".join(texts)))
                accounts.append(Account(kept, bool(tokens[-1].strip(b" \0\x1e\x1f")), item))
                texts, kept = [], 0
        return Tokenised(numbered(b" ".join(tokens)), "".join(columns), accounts)

    def _words(self, text: str) -> bytes:
        if callable(self.tokenizer):
            lines = (
                _called(self.tokenizer, line) if line.strip().strip(DOCUMENT_END) else line for line in text.split("\n")
            )
            return whitespace("\n".join(lines), self.keep_case)
        if self.tokenizer == "az":
            return az(without_escapes(text), self.keep_case)
        return self._unicode.words(text) if self.tokenizer == "unicode" else whitespace(text, self.keep_case)

    def fill(
        self, store: StoreWriter, visible: Visible, name: str, label: str, record: Callable[[Account], object] = bool
    ) -> None:
        """Tokenise the text into the store, and `record` what is left of each file."""
        # A user's function may hold anything, so it stays in this process.
        cores = 1 if callable(self.tokenizer) else thread_count(self.threads)

        def pieces(results: Iterable[Tokenised]) -> Iterator[Numbered]:
            for result in results:
                columns.write(result.columns)
                for account in result.accounts:
                    record(account)
                yield result.words

        work = in_processes(self.tokenised, batches(visible, label), cores, store.scratch)
        with open(store.folder / COLUMNS, "w", encoding="ascii", newline="") as columns, closing(work):
            encoder = Encoder(pieces(work), store.scratch / "ids.partial", label)
        if self.phrases:
            joined = with_phrases(encoder.spelled, self.phrase_threshold)
            encoder = Encoder(map(numbered, joined), store.scratch / "phrases.partial", label)
        counts = encoder.write(store)
        if counts[0] < self.min_count:
            raise WordspaceError(
                f"{label}: no word occurs {self.min_count} times; use more text or a lower --min-count"
            )
        store.format = 3
        store.info = {
            "name": name,
            "words": encoder.length,
            "types": len(counts),
            "vocabulary": int((counts >= self.min_count).sum()),
            "min_count": int(self.min_count),
            **({"phrase_threshold": float(self.phrase_threshold)} if self.phrases else {}),
            "tokenizer": self.recorded_tokenizer,
            **({"keep_case": True} if self.keep_case else {}),
        }


def _called(tokenizer: Callable[[str], Iterable[str]], line: str) -> str:
    tokens = tokenizer(line)
    if (joined := joined_tokens(tokens)) is None:
        raise WordspaceError(f"the tokenizer must return a list of strings, and returned {repr(tokens)[:60]}")
    return joined


def joined_tokens(tokens: Any) -> str | None:
    """Join tokens with spaces, and put `_` for a space within one. Return None if they are not strings."""
    if isinstance(tokens, str | bytes | dict) or not isinstance(tokens, Iterable):
        return None
    listed = list(tokens)
    try:
        joined = " ".join(listed)
    except TypeError:
        return None
    return joined if joined.split() == listed else " ".join("_".join(token.split()) for token in listed)
