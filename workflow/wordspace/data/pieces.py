"""Re-cut a stream of text at safe places, so that chunk borders never change a result."""

from collections.abc import Iterable, Iterator, Sequence

from wordspace.errors import WordspaceError
from wordspace.storage.limits import MAX_UNBROKEN_CHARACTERS

WHITE_SPACE = "\n \t"


def cut_after(chunks: Iterable[str], marks: Sequence[str], label: str) -> Iterator[str]:
    """Yield the same text, in pieces that each end with the first of `marks` that they hold, except for the last."""
    held: list[str] = []
    held_length = 0
    for chunk in chunks:
        if end := end_of_last(chunk, marks):
            yield "".join([*held, chunk[:end]])
            held, held_length = [], 0
        held.append(chunk[end:])
        held_length += len(chunk) - end
        check_unbroken(held_length, label, "without white space" if " " in marks else "without a line break")
    yield "".join(held)


def end_of_last(text: str, marks: Sequence[str]) -> int:
    """Find the end of the last place of the first of `marks` that the text holds, or 0."""
    return next(filter(None, (text.rfind(mark) + 1 for mark in marks)), 0)


def numbered_lines(chunks: Iterable[str], label: str) -> Iterator[tuple[int, str]]:
    """Yield each line, with its number and line break. A long run of empty lines is refused, as a long line is."""
    number, blank = 1, 0
    for piece in cut_after(chunks, "\n", label):
        blank = blank + len(piece) if piece.isspace() else 0
        check_unbroken(blank, label, "of white space in a row")
        if blank > 4096:
            number += piece.count("\n")
            continue
        *whole, last = piece.split("\n")
        yield from enumerate((line + "\n" for line in whole), number)
        number += len(whole)
        if last:
            yield number, last


def check_unbroken(length: int, label: str, where: str) -> None:
    if length > MAX_UNBROKEN_CHARACTERS:
        raise WordspaceError(f"{label}: more than the limit of {MAX_UNBROKEN_CHARACTERS:,} characters {where}")
