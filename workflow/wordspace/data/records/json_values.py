"""JSON Lines, and also one JSON array, or values that each run over several lines."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from wordspace.data.pieces import check_unbroken
from wordspace.errors import WordspaceError

SUFFIXES = (".jsonl", ".ndjson", ".json")
START = re.compile(r'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:')
OUTER_ARRAY = re.compile(r'\s*\[(?!\s*"[^\n]*\][ \t]*\n\s*\[)')  # not the first of several lines of arrays
BETWEEN = re.compile(r"[\s,\ufeff\x1e]*")  # joined files bring byte-order marks, and RFC 7464 puts U+001E
DECODER = json.JSONDecoder(strict=False)


def json_values(chunks: Iterable[str], label: str, may_be_cut: bool = False) -> Iterator[tuple[int, Any]]:
    """Each value with its line. With `may_be_cut`, half a value at the end is dropped."""
    source, ended = filter(None, chunks), False
    text, line = next(source, ""), 1
    opening = OUTER_ARRAY.match(text)
    at, counted, in_array = opening.end() if opening else 0, 0, bool(opening)
    while True:
        start = BETWEEN.match(text, at).end()  # type: ignore[union-attr]
        line, counted = line + text.count("\n", counted, start), start
        if start == len(text) and ended:
            break
        if in_array and text.startswith("]", start):
            at, in_array = start + 1, False
            continue
        try:
            value, at = DECODER.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            position = getattr(error, "pos", start)
            # No more text can mend a fault that has a whole line after it.
            if (ended and not may_be_cut) or (text.find("\n", position) >= 0 and "Unterminated" not in str(error)):
                where = f"{label}, line {line + text.count(chr(10), start, min(position, len(text.rstrip())))}"
                cause = getattr(error, "msg", "too deep or too long").removesuffix(" at")
                raise WordspaceError(f"{where}: not valid JSON ({cause}); for plain text, add --format text") from None
            if ended:
                break
            kept = at if start == len(text) else start  # so that endless white space meets the limit too
            check_unbroken(len(text) - kept, f"{label}, line {line}", "in one JSON record; write one on each line")
            more = next(source, "")
            text, at, counted, ended = text[kept:] + more, 0, start - kept, not more
        else:
            yield line, value
    if in_array and not may_be_cut:
        raise WordspaceError(f"{label}: the JSON array is not closed: the file is truncated")
