"""Re-cut a stream of text at safe places, so that chunk borders never change a result."""

from collections.abc import Iterable, Iterator

from wordspace.errors import WordspaceError
from wordspace.storage.limits import MAX_UNBROKEN_CHARACTERS


def cut_after(chunks: Iterable[str], marks: str, label: str) -> Iterator[str]:
    """The same text, in pieces that each end with one of `marks`, except for the last."""
    held: list[str] = []
    held_length = 0
    for chunk in chunks:
        if end := max(map(chunk.rfind, marks)) + 1:
            yield "".join([*held, chunk[:end]])
            held, held_length = [], 0
        held.append(chunk[end:])
        held_length += len(chunk) - end
        if held_length > MAX_UNBROKEN_CHARACTERS:
            raise WordspaceError(f"{label}: more than {MAX_UNBROKEN_CHARACTERS:,} characters without any of {marks!r}")
    yield "".join(held)
