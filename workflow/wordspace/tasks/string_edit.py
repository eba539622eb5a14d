"""The baseline that answers an analogy from spelling alone."""

from collections.abc import Container
from os.path import commonprefix


def edited_answer(a: str, b: str, c: str, vocabulary: Container[str]) -> str | None:
    """Change c's ending or beginning as a's is changed in b. Return None if that gives no other known word."""
    ending = _with_new_ending(a, b, c)
    kept, backwards = _with_new_ending(a[::-1], b[::-1], c[::-1])
    # The edit that keeps more of a is tried first.
    edits = sorted([ending, (kept, backwards[::-1])], key=lambda edit: -edit[0])
    return next((word for _, word in edits if word in vocabulary and word not in (a, b, c)), None)


def _with_new_ending(a: str, b: str, c: str) -> tuple[int, str]:
    """Return how many letters of a the edit keeps, and what it makes of c. A c with another ending stays as it is."""
    kept = len(commonprefix([a, b]))  # noqa: RUF071  words, not paths
    return kept, c.removesuffix(a[kept:]) + b[kept:] if c.endswith(a[kept:]) else c
