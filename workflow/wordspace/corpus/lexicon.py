"""Number words in order of first appearance, without making a Python string of each token."""

import secrets
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordspace.kernels.compiled import Ids, Offsets, leaf

Bytes = NDArray[np.uint8]
SPACE = ord(" ")


class _Table(NamedTuple):
    """Word w is `spellings[starts[w]:starts[w + 1]]`, with a space at its end."""

    spellings: Bytes
    starts: Offsets
    slots: Ids  # a hash table of words, with -1 where it is empty
    multiplier: np.uint64  # random, so that no text makes its words collide; it never changes a word's number


class Numbered(NamedTuple):
    """A text, as its distinct words in order of appearance, between spaces, and the number of each running word."""

    distinct: bytes
    ids: Ids


def numbered(text: bytes) -> Numbered:
    ids = (lexicon := Lexicon()).number(text)
    return Numbered(lexicon.spelled(), ids)


class Lexicon:
    def __init__(self) -> None:
        self._reset(1, 1)

    def __len__(self) -> int:
        return self._size

    def words(self, first: int = 0) -> list[str]:
        return self.spelled(first).decode().split(" ")[:-1]

    def number(self, text: bytes) -> Ids:
        """Return the number of each word of `text`, which is UTF-8 with spaces between the words."""
        most = int(np.count_nonzero(np.frombuffer(text, np.uint8) == SPACE)) + 1
        words, characters = self._size + most, int(self._table.starts[self._size]) + len(text) + 1
        if words >= len(self._table.starts) or characters > len(self._table.spellings):
            known = self.spelled()
            self._reset(2 * words, 2 * characters)
            self._insert(known, len(known) // 2)
        return self._insert(text, most)

    def spelled(self, first: int = 0) -> bytes:
        return self._table.spellings[self._table.starts[first] : self._table.starts[self._size]].tobytes()

    def _reset(self, words: int, characters: int) -> None:
        slots, multiplier = np.full(2 * words, -1, np.int32), np.uint64(secrets.randbits(64) | 1)
        self._table = _Table(np.empty(characters, np.uint8), np.zeros(words, np.int64), slots, multiplier)
        self._size = 0

    def _insert(self, text: bytes, most: int) -> Ids:
        ids = np.empty(most, np.int32)
        found, self._size = _number(np.frombuffer(text + b" ", np.uint8), self._table, self._size, ids)
        return ids[:found]


@leaf
def _number(text: Bytes, table: _Table, size: int, ids: Ids) -> tuple[int, int]:
    found, start, hashed = 0, 0, np.uint64(0)
    for end in range(len(text)):
        if text[end] != SPACE:
            hashed = (hashed + text[end]) * table.multiplier
            hashed ^= hashed >> np.uint64(32)
            continue
        if end > start:
            word = text[start : end + 1]
            slot = _find(
                table, word, np.int64((hashed >> np.uint64(32)) * np.uint64(len(table.slots)) >> np.uint64(32))
            )
            if table.slots[slot] < 0:
                for offset, byte in enumerate(word):
                    table.spellings[table.starts[size] + offset] = byte
                table.slots[slot], table.starts[size + 1] = size, table.starts[size] + len(word)
                size += 1
            ids[found] = table.slots[slot]
            found += 1
        start, hashed = end + 1, np.uint64(0)
    return found, size


@leaf
def _find(table: _Table, word: Bytes, slot: int) -> int:
    """Return the word's slot, or the empty one where it belongs."""
    while table.slots[slot] >= 0:
        start, matched = table.starts[table.slots[slot]], 0
        while matched < len(word) and table.spellings[start + matched] == word[matched]:
            matched += 1
        if matched == len(word):
            break
        slot = slot + 1 if slot + 1 < len(table.slots) else 0
    return slot
