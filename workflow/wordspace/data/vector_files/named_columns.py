"""Vectors in a table whose header names a column of words and numbers the others, as in `word, d1, d2`."""

import re
from collections import defaultdict
from typing import NamedTuple

from wordspace.data.rows import column_name, split

WORD_COLUMNS = ("word", "words", "token", "term", "key", "index", "unnamed0", "")
NUMBERED = re.compile(r"([^\W\d]*)[ .-]?(\d{1,6})")


class Columns(NamedTuple):
    separator: str
    word: int
    values: list[int]
    width: int

    def cells(self, line: str) -> tuple[str | None, list[str]]:
        fields = split(line, self.separator)
        if not max(self.values) < len(fields) <= self.width or self.word >= len(fields):
            return None, []
        return fields[self.word], [fields[at].replace(",", ".") for at in self.values]


def named_columns(line: str) -> Columns | None:
    for separator in ("\t", ";", ","):
        names, groups = split(line, separator), defaultdict(list)
        for at, name in enumerate(names):
            if match := NUMBERED.fullmatch(name):
                groups[match[1]].append((int(match[2]), at))
        numbered = sorted(groups[max(groups, key=lambda prefix: len(groups[prefix]), default="")])
        plain = [column_name(name) if column_name(name) or not name else None for name in names]
        word = next((plain.index(name) for name in WORD_COLUMNS if name in plain), None)
        counts = [number for number, _ in numbered] in (list(range(at, len(numbered) + at)) for at in (0, 1))
        if word is not None and len(numbered) > 1 and counts:
            return Columns(separator, word, [at for _, at in numbered], len(names))
    return None
