"""What becomes of tokenised text, wherever it came from."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from numbers import Integral, Real
from typing import Any

from wordspace.corpus.encoder import Encoder
from wordspace.corpus.phrases import with_phrases
from wordspace.corpus.tokenizers import TOKENIZERS
from wordspace.data.pieces import cut_after
from wordspace.errors import WordspaceError
from wordspace.storage.store import StoreWriter


@dataclass(frozen=True)
class Storing:
    min_count: int
    phrases: bool
    phrase_threshold: float

    def __post_init__(self) -> None:
        if not isinstance(self.min_count, Integral):
            raise WordspaceError(f"min_count must be a whole number, not {self.min_count!r}")
        if not (isinstance(self.phrase_threshold, Real) and self.phrase_threshold > 0):
            raise WordspaceError(f"phrase_threshold must be a number above 0, not {self.phrase_threshold!r}")

    def fill(self, store: StoreWriter, pieces: Iterable[bytes], label: str) -> dict[str, Any]:
        """Write the arrays, and return what the manifest says of them."""
        encoder = Encoder(pieces, store.scratch / "ids.partial", label)
        if self.phrases:
            joined = with_phrases(encoder.spelled, self.phrase_threshold)
            encoder = Encoder(joined, store.scratch / "phrases.partial", label)
        counts = encoder.write(store)
        if counts[0] < self.min_count:
            raise WordspaceError(
                f"{label}: no word occurs {self.min_count} times; use more text or a lower --min-count"
            )
        return {
            "words": encoder.length,
            "types": len(counts),
            "vocabulary": int((counts >= self.min_count).sum()),
            "min_count": int(self.min_count),
        } | ({"phrase_threshold": float(self.phrase_threshold)} if self.phrases else {})


def tokenised(chunks: Iterable[str], tokenizer: str, keep_case: bool, label: str) -> Iterator[bytes]:
    """A whole text, which ends a paragraph."""
    return (TOKENIZERS[tokenizer](piece, keep_case) for piece in cut_after(chain(chunks, ["\n"]), " \t\n", label))


def tokenizer_info(tokenizer: str | None, keep_case: bool) -> dict[str, Any]:
    return {"tokenizer": tokenizer} | ({"keep_case": True} if keep_case else {})


def check_choice(option: str, value: str | None, known: Iterable[str]) -> None:
    if value is not None and value not in list(known):
        raise WordspaceError(f"{option} must be one of {', '.join(known)}, not {value!r}")
