"""Analogy questions: four words on a line, under `: section` lines or beside a section column."""

import dataclasses
import re
import zlib
from functools import lru_cache
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from wordspace.data.cells import column_name, has_letter, is_number
from wordspace.data.folding import first_spellings, fold
from wordspace.data.pieces import numbered_lines
from wordspace.data.small_files import read_one
from wordspace.data.table import DelimitedFile, FileRow, words_shape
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
    """Choose about half of all word pairs, whatever their order, their letter case and the file they are in."""
    return zlib.crc32(" ".join(sorted((fold(first), fold(second)))).encode()) % 2 == 0


def split_by_pair(questions: Questions) -> NDArray[np.str_]:
    """Return each question's side. A held-out question shares no word pair with a development question."""
    sides: tuple[Side, ...] = ("held out", "mixed", "development")
    return np.array([sides[is_development_pair(a, b) + is_development_pair(c, d)] for a, b, c, d in questions.words])


def is_syntactic(section: str) -> bool:
    return section.startswith("gram")


def read_questions(path: Path, encoding: str = "utf-8") -> Questions:
    return _parse_questions(read_one(path, encoding), path)


@lru_cache(maxsize=4)  # parsing takes longer than to score a small space, and a table scores many on one file
def _parse_questions(text: str, path: Path) -> Questions:
    lines = numbered_lines([text], str(path))
    table = DelimitedFile(lines, str(path), words_shape(4, _is_header, _is_title))
    header, has_sections = table.layout.header, any(map(_is_section, table.layout.rows))
    if len(columns := _word_columns(header) if header else []) == 3 and header:
        raise WordspaceError(
            f"{table.where(header)}: the header names three columns of words, and a question needs four"
        )
    section_column = next((table.names.index(name) for name in SECTION_COLUMNS if name in table.names), None)
    section = None if has_sections else DEFAULT_SECTION
    words: list[tuple[str, ...]] = []
    sections = []
    for row in table:
        if _is_section(row):
            section = fold(" ".join(row.filled)[1:].strip())
        elif section is None:
            if len(row.filled) == 4:
                advice = "if they are a title, put # before them"
                raise WordspaceError(f"{table.where(row)}: four words stand above the first section; {advice}")
            table.skip(row, "above the first section")
        elif cells := table.chosen(row, columns or _unnamed_columns(row)):
            if len(question := tuple(filter(None, cells))) != 4:
                advice = "; with extra columns, add a header that names the four as a, b, c, d" if question[4:] else ""
                raise WordspaceError(f"{table.where(row)}: expected four words, found {len(question)}{advice}")
            words.append(question)
            own = row.filled[section_column:][:1] if section_column is not None else []
            sections.append(fold(own[0].lstrip(": ")) if own else section)
    if not words:
        raise WordspaceError(f"{path}: holds no analogy questions (four words on a line)")
    written = first_spellings(word for question in words for word in question)
    return Questions(str(path), [tuple(map(fold, question)) for question in words], sections, written)


def _is_section(row: FileRow) -> bool:
    return row.cells[0] == ":" or (row.cells[0].startswith(":") and len(row.filled) < 4)


def _is_title(row: FileRow, width: int) -> bool:
    return len(row.filled) < 4 and not _is_section(row)


def _is_header(row: FileRow) -> bool:
    named = len(_word_columns(row))
    return named == 4 or (named == 3 and any(column_name(cell) in SECTION_COLUMNS for cell in row.cells))


def _word_columns(header: FileRow) -> list[int]:
    """List the columns of words in the order of their names, with the answer last."""
    names = {at: column_name(cell) for at, cell in enumerate(header.cells) if not is_number(cell)}
    columns = [at for at, name in names.items() if WORD_COLUMN.fullmatch(name)]
    return sorted(columns, key=lambda at: (names[at] in ANSWER_COLUMNS, names[at]))


def _unnamed_columns(row: FileRow) -> list[int]:
    """List the columns of words in a file without a header.

    Among more than four cells, those without a letter are row numbers, scores or dashes.
    """
    cells = row.filled
    return [at for at, cell in enumerate(cells) if len(cells) == 4 or has_letter(cell)] or [1, 2, 3, 4]
