"""When two spellings are one word."""

import unicodedata
from collections.abc import Iterable


def normalise(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


def lower(text: str) -> str:
    """Python writes the small letter of Turkish İ as i with a second dot."""
    return text.lower().replace("i\u0307", "i")


def fold(text: str) -> str:
    """The form in which words are compared: NFKC, lower case."""
    return normalise(lower(normalise(text)))  # some accents compose with a small letter only


def first_spellings(words: Iterable[str]) -> dict[str, str]:
    """From each folded word to its letter case where it is first written."""
    return {fold(word): normalise(word) for word in reversed(dict.fromkeys(words))}
