"""Analogy questions: four words on a line, under `: section` lines or beside a section column."""

import dataclasses
import re
import zlib
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from wordspace.data.folding import first_spellings, fold
from wordspace.data.rows import Row, column_name, delimited_rows, has_letter, is_number, opens_quote, read_one
from wordspace.errors import WordspaceError

ANSWER_COLUMNS = ("answer", "expected", "target")
WORD_COLUMN = re.compile("|".join([r"(word|w|term)?[a-d1-4]|[ab](star|prime)", *ANSWER_COLUMNS]))
SECTION_COLUMNS = ("section", "category", "relation", "type")
DEFAULT_SECTION = "all"
Side = Literal["development", "held out", "mixed"]


@dataclasses.dataclass(frozen=True)
class Questions:
    """Each question reads: a is to b as c is to d."""

    label: str
    words: list[tuple[str, ...]]
    sections: list[str]
    written: dict[str, str] = dataclasses.field(default_factory=dict)  # each word before it was folded

    @property
    def syntactic(self) -> NDArray[np.bool_]:
        return np.array([is_syntactic(section) for section in self.sections])


def development_flags(count: int, held_back: int, seed: int) -> NDArray[np.bool_]:
    return np.random.default_rng(seed).permutation(count) < held_back


def is_development_pair(first: str, second: str) -> bool:
    """True for about half of all word pairs, whatever their order, their letter case and the file they are in."""
    return zlib.crc32(" ".join(sorted((fold(first), fold(second)))).encode()) % 2 == 0


def split_by_pair(questions: Questions) -> NDArray[np.str_]:
    """Each question's side. A held-out question shares no word pair with a development question."""
    sides: tuple[Side, ...] = ("held out", "mixed", "development")
    return np.array([sides[is_development_pair(a, b) + is_development_pair(c, d)] for a, b, c, d in questions.words])


def is_syntactic(section: str) -> bool:
    return section.startswith("gram")


def read_questions(path: Path, encoding: str = "utf-8") -> Questions:
    rows, _ = delimited_rows(read_one(path, encoding), width=4)
    has_sections = any(map(_is_section, rows))
    header = next((row for row in rows[:10] if len(_word_columns(row)) == 4), None)
    names = [column_name(field) for field in header.fields] if header else []
    section_column = next((names.index(name) for name in SECTION_COLUMNS if name in names), None)
    section = None if has_sections else DEFAULT_SECTION
    words: list[tuple[str, ...]] = []
    sections = []
    for row in rows:
        fields, where = row.fields, f"{path}, line {row.line}"
        if _is_section(row):
            section = fold(" ".join(fields)[1:].strip())
        elif header and (row.line < header.line or fields == header.fields):
            continue
        elif not words and len(_word_columns(row)) == 3 and {*map(column_name, fields)} & {*SECTION_COLUMNS}:
            raise WordspaceError(f"{where}: the header names three columns of words, and a question needs four")
        elif opens_quote(" ".join(fields)) and len(fields) < 4:
            raise WordspaceError(f"{where}: a quotation mark is not closed")
        elif section is None and len(fields) == 4:
            raise WordspaceError(
                f"{where}: four words stand above the first section; if they are a title, put # before them"
            )
        elif section is None or (not (words or has_sections or header) and len(fields) < 4):
            continue  # a title
        else:
            words.append(_question(fields, _word_columns(header) if header else None, where))
            own = fields[section_column:][:1] if section_column is not None else []
            sections.append(fold(own[0].lstrip(": ")) if own else section)
    if not words:
        raise WordspaceError(f"{path}: holds no analogy questions (four words on a line)")
    written = first_spellings(word for question in words for word in question)
    return Questions(str(path), [tuple(map(fold, question)) for question in words], sections, written)


def _is_section(row: Row) -> bool:
    return (bool(row.fields) and row.fields[0].startswith(":") and len(row.fields) < 4) or row.fields[:1] == [":"]


def _word_columns(row: Row) -> list[int]:
    """In the order of their names, with the answer last."""
    names = {at: column_name(field) for at, field in enumerate(row.fields) if not is_number(field)}
    columns = [at for at, name in names.items() if WORD_COLUMN.fullmatch(name)]
    return sorted(columns, key=lambda at: (names[at] in ANSWER_COLUMNS, names[at]))


def _question(fields: list[str], columns: list[int] | None, where: str) -> tuple[str, ...]:
    if columns:
        words = [fields[column] for column in columns if column < len(fields) and fields[column]]
    else:
        words = [field for field in fields if field and (len(fields) == 4 or has_letter(field))]
    if len(words) != 4:
        advice = "; with extra columns, add a header that names the four as a, b, c, d" if len(words) > 4 else ""
        raise WordspaceError(f"{where}: expected four words, found {len(words)}{advice}")
    return tuple(words)
