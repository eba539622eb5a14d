"""Read the fields of a binary file from its chunks, in one pass."""

from collections.abc import Iterator
from struct import Struct
from typing import Any

from wordspace.errors import WordspaceError


class Cursor:
    def __init__(self, chunks: Iterator[bytes], label: str) -> None:
        self._chunks, self._label = chunks, label
        self._data, self._at, self._passed = b"", 0, 0

    @property
    def position(self) -> int:
        return self._passed + self._at

    def unpack(self, layout: Struct) -> tuple[Any, ...]:
        while len(self._data) - self._at < layout.size:
            self._read_on()
        self._at += layout.size
        return layout.unpack_from(self._data, self._at - layout.size)

    def until(self, mark: bytes, limit: int) -> bytes:
        """Read the bytes before the next `mark`, and move past the mark."""
        while (end := self._data.find(mark, self._at, self._at + limit + 1)) < 0:
            if len(self._data) - self._at > limit:
                raise WordspaceError(f"{self._label} has a word of over {limit:,} bytes, or is corrupt")
            self._read_on()
        field, self._at = self._data[self._at : end], end + 1
        return field

    def fill(self, target: memoryview) -> None:
        while len(target):
            if self._at == len(self._data):
                self._read_on()
            piece = memoryview(self._data)[self._at : self._at + len(target)]
            target[: len(piece)] = piece
            target, self._at = target[len(piece) :], self._at + len(piece)

    def skip_to_end(self) -> int:
        """Skip the rest, and return the size of the whole file."""
        return self._passed + len(self._data) + sum(map(len, self._chunks))

    def _read_on(self) -> None:
        if not (chunk := next(self._chunks, b"")):
            raise WordspaceError(
                f"{self._label} ends early, after {self._passed + len(self._data):,} bytes: it is truncated or corrupt"
            )
        self._data, self._at, self._passed = self._data[self._at :] + chunk, 0, self.position
