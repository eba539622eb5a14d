"""The printed form of a table, which the page, Markdown and LaTeX each set in their own way."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Link(NamedTuple):
    text: str
    anchor: str
    title: str = ""


Text = Sequence[str | Link]


def plain(text: Text) -> str:
    return "".join(part.text if isinstance(part, Link) else part for part in text)


def anchor_of(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9_.-]", "-", name)


@dataclass(frozen=True)
class Entry:
    parts: Text
    aside: str = ""  # in smaller type: a number's spread, or how a row was reduced
    best: bool = False
    anchor: str = ""

    @property
    def text(self) -> str:
        return plain(self.parts)


@dataclass(frozen=True)
class Grid:
    headings: list[str]
    rows: list[list[Entry]]
    text_columns: int = 1  # these come first, and are set flush left
    breaks: frozenset[int] = frozenset()  # the rows that start a new block

    @property
    def wording(self) -> str:
        return " ".join([*self.headings, *(entry.text + " " + entry.aside for row in self.rows for entry in row)])
