"""The stream of visible text and documents that the readers yield, and its batches."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from wordspace.data.pieces import WHITE_SPACE, check_unbroken, end_of_last
from wordspace.data.records.fields import Record

BATCH_CHARACTERS = 2**20
SMALL_ITEM = 50  # characters that an item without text counts for


class FileEnd(NamedTuple):
    label: str
    format: str | None  # an empty file has none
    bytes_read: int


# A reader yields text, and after each document its columns. It leaves slow work to any process, as a function that
# has a stretch of markup as its first argument, and returns whole words.
Item = str | partial[str] | Record | FileEnd
Visible = Iterable[Item]


def batches(visible: Visible, label: str) -> Iterator[list[Item]]:
    """Gather the items into batches of a size that tokenises well, and cut no word."""
    batch, size = list[Item](), 0
    for whole in visible:
        for item in _slices(whole) if isinstance(whole, str) and len(whole) > BATCH_CHARACTERS else (whole,):
            batch.append(item)
            size += len(item) if isinstance(item, str) else len(item.args[0]) if callable(item) else SMALL_ITEM
            if size < BATCH_CHARACTERS:
                continue
            if not isinstance(item, str):
                yield batch
                batch, size = [], 0
            elif end := end_of_last(item, WHITE_SPACE):
                yield [*batch[:-1], item[:end]]
                batch, size = [item[end:]], len(item) - end
            else:
                check_unbroken(size - BATCH_CHARACTERS, label, "without white space")
    yield batch


def _slices(text: str) -> Iterator[str]:
    return (text[at : at + BATCH_CHARACTERS] for at in range(0, len(text), BATCH_CHARACTERS))
