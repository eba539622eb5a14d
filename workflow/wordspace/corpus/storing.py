"""From visible text to a stored corpus, wherever the text came from."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral, Real
from typing import Any

from wordspace.corpus.documents import Visible, with_marked_ends
from wordspace.corpus.encoder import Encoder
from wordspace.corpus.phrases import with_phrases
from wordspace.corpus.remembered import RememberedWords, remembered_unicode
from wordspace.corpus.tokenizers import FUNCTION, az, whitespace
from wordspace.corpus.unicode_words import DOCUMENT_END
from wordspace.corpus.web_text import without_escapes
from wordspace.data.pieces import WHITE_SPACE, cut_after
from wordspace.errors import WordspaceError
from wordspace.storage.limits import require_choice
from wordspace.storage.store import COLUMNS, StoreWriter

Tokenizer = str | Callable[[str], Iterable[str]]
RECORDED_AS = {"unicode": "icu", "whitespace": "whitespace", "az": "az"}  # the names that users type


@dataclass(frozen=True)
class Storing:
    """These options of `prepare` say how visible text becomes a stored corpus."""

    tokenizer: Tokenizer
    keep_case: bool
    min_count: int
    phrases: bool
    phrase_threshold: float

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

    @cached_property
    def _unicode(self) -> RememberedWords:
        return remembered_unicode(self.keep_case)

    def tokenised(self, visible: Visible, store: StoreWriter, label: str) -> Iterator[bytes]:
        """Yield the words of some documents in pieces, and store their columns."""
        chunks = with_marked_ends(visible, store.folder / COLUMNS)
        return map(self._words, filter(None, cut_after(chunks, WHITE_SPACE, label)))

    def _words(self, text: str) -> bytes:
        if callable(self.tokenizer):
            lines = (
                _called(self.tokenizer, line) if line.strip().strip(DOCUMENT_END) else line for line in text.split("\n")
            )
            return whitespace("\n".join(lines), self.keep_case)
        if self.tokenizer == "az":
            return az(without_escapes(text), self.keep_case)
        return self._unicode.words(text) if self.tokenizer == "unicode" else whitespace(text, self.keep_case)

    def fill(self, store: StoreWriter, pieces: Iterable[bytes], name: str, label: str) -> None:
        encoder = Encoder(pieces, store.scratch / "ids.partial", label)
        if self.phrases:
            joined = with_phrases(encoder.spelled, self.phrase_threshold)
            encoder = Encoder(joined, store.scratch / "phrases.partial", label)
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
