"""When two spellings are one word."""

import unicodedata


def fold(text: str) -> str:
    """The form in which words are compared: NFKC, lower case."""
    return unicodedata.normalize("NFKC", text).lower()
