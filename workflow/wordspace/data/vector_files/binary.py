"""word2vec's binary rows: a word, a space, float32 numbers, and from the C tool a line break."""

import re
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from wordspace.errors import WordspaceError

MAX_WORD_BYTES = 2**16
CONTROL = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]")
ENDS_IN_NUMBER = re.compile(rb'[ \t,;]"?[-+]?(\d[\d.]*+|\.\d++)([eE][-+]?\d++)?"?[ \t,;]*+\Z')
LINE_END = re.compile(rb"\r*\n|\r")
MORE_OF_A_WORD = re.compile(rb"[^\x00-\x20]{0,100} ")
LARGEST = 1e12  # numbers that are read from the wrong offset soon leave the range from 1 / LARGEST to LARGEST


def is_binary(body: bytes, dim: int, codec: str) -> bool:
    """Say whether what follows the header is binary. Text with faults still counts as text."""
    lines = [line for line in body[: 2**18].splitlines()[:100] if line.strip()]
    numbered = sum(bool(ENDS_IN_NUMBER.search(line[-60:])) for line in lines)
    if lines and (2 * numbered > len(lines) or (numbered and len(lines[0].split()) == dim + 1 and lines[0].isascii())):
        return False
    numbers = b"".join(line.partition(b" ")[2] for line in lines)
    return bool(CONTROL.search(body)) or "\ufffd" in numbers.decode(codec, errors="replace")


def binary_rows(
    chunks: Iterator[bytes], count: int, dim: int, label: str, has_crlf: bool
) -> Iterator[tuple[bytes, NDArray]]:
    """Yield each word and its numbers.

    `has_crlf` says that the header ends in CR LF, so the numbers may be altered too.
    """
    size, data, at, doubt = 4 * dim, b"", 0, None
    for number in range(1, count + 2):
        if len(data) - at < MAX_WORD_BYTES + 2 * size:
            data, at = _filled(data[at:], chunks, MAX_WORD_BYTES + 2 * size), 0
        if line_end := LINE_END.match(data, at):
            at = line_end.end()
        if number > count:
            break
        end = data.find(b" ", at, at + MAX_WORD_BYTES)
        if end < 0 or end + size >= len(data):
            is_cut = len(data) - at < MAX_WORD_BYTES + size
            cause = "is truncated" if is_cut else f"has a word of over {MAX_WORD_BYTES:,} bytes"
            raise _fault(label, doubt, f"the header promises {count:,} words, and row {number:,} {cause}")
        if doubt is not None and (CONTROL.search(data, at, end) or b"\n" in data[at:end]):
            raise _fault(label, doubt, f"row {number:,} starts with bytes that are no word")
        end = _end_of_word(data, end, dim)
        word, row = data[at:end], np.frombuffer(data, "<f4", dim, end + 1)
        at = end + 1 + size
        if has_crlf and b"\r\n" in data[end : at + 1] and not data.startswith(b"\r\n", at):
            raise WordspaceError(
                f"{label}: its line ends were changed to CR LF, also inside the numbers of row {number:,}; "
                "write or copy the file again in binary mode"
            )
        doubt = word if MORE_OF_A_WORD.match(data, end + 1, at) and not LINE_END.match(data, at) else None
        yield word, row
    if data[at:].strip() or next(chunks, b""):
        raise _fault(label, doubt, f"the header promises {count:,} words and more follow")


def _filled(data: bytes, chunks: Iterator[bytes], length: int) -> bytes:
    parts = [data]
    length -= len(data)
    while length > 0 and (chunk := next(chunks, b"")):
        parts.append(chunk)
        length -= len(chunk)
    return b"".join(parts)


def _end_of_word(data: bytes, first_space: int, dim: int) -> int:
    """Find the space that ends a word.

    The format has no mark for a space inside a word. It shows as text where the numbers should be, and wild ones.
    """
    space = first_space
    while more := MORE_OF_A_WORD.match(data, space + 1, first_space + 1000):
        if _plausible(data, space + 1, dim):
            break
        space = more.end() - 1
    return space if space == first_space or _plausible(data, space + 1, dim) else first_space


def _plausible(data: bytes, start: int, dim: int) -> bool:
    if start + 4 * dim > len(data):
        return False
    sizes = np.abs(np.frombuffer(data, "<f4", dim, start))
    with np.errstate(invalid="ignore"):
        return bool(((sizes == 0) | ((sizes > 1 / LARGEST) & (sizes < LARGEST))).all())


def _fault(label: str, doubt: bytes | None, cause: str) -> WordspaceError:
    if doubt is None:
        return WordspaceError(f"{label}: {cause}: the file is truncated or corrupt")
    return WordspaceError(f"{label}: {cause}: the word that starts with {doubt[:40]!r} may hold a space")
