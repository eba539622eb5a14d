"""The word vectors of a spaCy pipeline, from its archive or folder. spaCy itself is too heavy to need for that."""

import io
import json
import struct
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

import numpy as np
from numpy.typing import NDArray

from wordspace.data.archives import members, reading
from wordspace.data.folding import fold
from wordspace.errors import WordspaceError

MULTIPLIER, SHIFT, SEED, MASK = 0xC6A4A7935BD1E995, 47, 1, 2**64 - 1  # of MurmurHash64A, as spaCy seeds it
MAP_HEADER_BYTES = {0xDE: 3, 0xDF: 5}  # of MessagePack; a map of under 16 entries has one
INTEGER_BYTES = {0xCC: 1, 0xCD: 2, 0xCE: 4, 0xCF: 8}  # after the tag; a number under 128 is its own tag


def read_spacy(path: Path) -> tuple[list[str], NDArray[np.float32]]:
    """In the pipeline's order. Spellings that share a row and differ only in case are one word."""
    try:
        strings, numbers, matrix = _vocabulary_files(path)
        spellings = {string_key(string): string for string in strings}
        entries: dict[tuple[str, int], str] = {}
        for key, row in zip(numbers[::2], numbers[1::2], strict=True):
            if word := spellings.get(key):  # spaCy's own symbols have small numbers for keys, and no string
                entries.setdefault((fold(word), row), word)
        return list(entries.values()), matrix[[row for _, row in entries]]
    except (ValueError, LookupError):
        raise WordspaceError(f"{path}: not a spaCy pipeline with word vectors, or truncated or corrupt") from None


def _vocabulary_files(path: Path) -> tuple[list[str], list[int], NDArray[np.float32]]:
    found = {}
    for member in members(path):
        name = PurePosixPath(member.name).name
        with reading(member.label):
            if name == "vectors":
                found[name] = np.load(io.BytesIO(member.stream.read()))
            elif name == "strings.json":
                found[name] = json.load(member.stream)
            elif name == "key2row":
                found[name] = list(_keys_and_rows(member.stream.read()))
    return found["strings.json"], found["key2row"], found["vectors"]


def _keys_and_rows(packed: bytes) -> Iterator[int]:
    at = MAP_HEADER_BYTES.get(packed[0], 1)
    while at < len(packed):
        tag = packed[at]
        size = 0 if tag < 128 else INTEGER_BYTES[tag]
        yield int.from_bytes(packed[at + 1 : at + 1 + size]) if size else tag
        at += 1 + size


def string_key(string: str) -> int:
    """The number under which spaCy files a string."""
    data = string.encode(errors="surrogatepass")
    whole = len(data) - len(data) % 8
    state = SEED ^ _multiplied(len(data))
    for (block,) in struct.iter_unpack("<Q", data[:whole]):
        state = _multiplied(state ^ _multiplied(_shifted(_multiplied(block))))
    if tail := data[whole:]:
        state = _multiplied(state ^ int.from_bytes(tail, "little"))
    return _shifted(_multiplied(_shifted(state)))


def _multiplied(number: int) -> int:
    return number * MULTIPLIER & MASK


def _shifted(number: int) -> int:
    return number ^ number >> SHIFT
