"""Word pairs with a score, including SimLex-999, WordSim-353 and MEN as they were published."""

import dataclasses
import re
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from wordspace.data.cells import column_name, has_letter, is_number
from wordspace.data.folding import first_spellings, fold
from wordspace.data.pieces import numbered_lines
from wordspace.data.small_files import read_one
from wordspace.data.table import SPACES, DelimitedFile, FileRow, words_shape
from wordspace.errors import WordspaceError

PUBLISHED_NAMES = ("SimLex-999.txt", "combined.tab", "MEN_dataset_natural_form_full", "rw.txt", "SimVerb-3500.txt")
SCORE_COLUMNS = (
    *("simlex999", "score", "similarity", "sim", "humanmean", "mean", "rating", "relatedness", "gold"),
    *("avgscore", "averagescore", "average", "avg"),
)
WORD_COLUMN = re.compile(r"(word|w|term)[12ab]")
NO_SCORE = re.compile(r"^(n/?a|nan|null|none|[-+]?inf\w*|[-?]*|#.*)$|\d[.,．]\d+$", re.IGNORECASE)
TAG = re.compile(  # a part of speech after a word, as in MEN's cat-n, or in cat_NOUN and cat/NN
    r"(?<=.)[-_/|.#]([nvjar]|noun|propn|verb|adj|adv|(nn|vb|jj|rb)[a-z]{0,2})$", re.IGNORECASE
)
TAG_OR_ID = re.compile(r"[a-z]|[a-z]*[-_#]?\d+|adj|adv|noun|verb|adjective|adverb|nn|vb|jj|rb", re.IGNORECASE)


@dataclasses.dataclass(frozen=True)
class Pairs:
    label: str
    words: list[tuple[str, str]]
    scores: NDArray[np.float64]
    written: dict[str, str] = dataclasses.field(default_factory=dict)  # each word before it was folded
    tagged: "Pairs | None" = None  # the same pairs with their parts of speech, if the file gives each word one

    def for_vocabulary(self, known: Callable[[str], bool]) -> "Pairs":
        """Return the tagged pairs if the vocabulary has tagged words, and else the bare ones.

        `known` gets folded words.
        """
        if not self.tagged:
            return self
        tagged, bare = (sum(known(word) for pair in form.words for word in pair) for form in (self.tagged, self))
        # An untagged vocabulary holds a few words that look tagged, such as "top-n".
        return self.tagged if 4 * tagged > bare else dataclasses.replace(self, tagged=None)


def read_pairs(path: Path, encoding: str = "utf-8") -> Pairs:
    lines = numbered_lines([read_one(path, encoding, PUBLISHED_NAMES)], str(path))
    table = DelimitedFile(lines, str(path), words_shape(3, _is_header, _is_title))
    columns, width = _columns(table)
    words: list[tuple[str, str]] = []
    scores = []
    for row in table:
        if not (cells := table.chosen(row, columns)):
            continue
        first, second, score = cells
        splits_decimals = table.layout.separator in (",", SPACES) and len(row.filled) == width + 1
        if splits_decimals and score.isdigit() and "".join(row.cells[columns[2] + 1 :][:1]).isdigit():
            raise WordspaceError(f"{table.where(row)}: an extra number follows the score; write decimals with a point")
        if not (words or table.names or is_number(score) or NO_SCORE.search(score)):
            table.skip(row, "above the table")  # a title with a number in it
            continue
        if not (first and second and is_number(score)):
            found = " ".join(row.filled)[:80]
            raise WordspaceError(f"{table.where(row)}: expected two words and a score, found {found!r}")
        words.append((first, second))
        scores.append(float(score.replace(",", ".")))
    if not words or not np.isfinite(scores).all():
        raise WordspaceError(f"{path}: holds no word pairs with finite scores")
    pairs = _folded(str(path), words, scores)
    if all(TAG.search(word) for pair in words for word in pair):
        bare = _folded(str(path), [(TAG.sub("", a), TAG.sub("", b)) for a, b in words], scores)
        return dataclasses.replace(bare, tagged=pairs)
    return pairs


def _folded(label: str, words: list[tuple[str, str]], scores: list[float]) -> Pairs:
    written = first_spellings(word for pair in words for word in pair)
    return Pairs(label, [(fold(a), fold(b)) for a, b in words], np.array(scores), written)


def _is_title(row: FileRow, width: int) -> bool:
    """Say whether the row is a title or an unfamiliar header. A pair whose score is missing or damaged is neither."""
    cells = row.filled
    if len(cells) == width - 1 and "\t" in row.text:
        return False
    if len(cells) == width and NO_SCORE.search(cells[-1]):
        return False
    return len(cells) < 3 or not any(map(is_number, cells))


def _is_header(row: FileRow) -> bool:
    """Say whether the row names the columns.

    A pair can hold a word such as "score" too, so beside numbers both columns of words must be named as well.
    """
    names = [column_name(cell) for cell in row.filled]
    scores = sum(name in SCORE_COLUMNS for name in names)
    words = sum(name == "word" or bool(WORD_COLUMN.fullmatch(name)) for name in names)
    has_score = any(is_number(cell) or (cell and NO_SCORE.search(cell)) for cell in row.cells)
    return len(names) >= 3 and bool(scores and words == 2 if has_score else scores or words)


def _columns(table: DelimitedFile) -> tuple[list[int], int]:
    """Say where the two words and the score stand, and how many columns there are."""
    data = [row for row in table.layout.rows if len(row.filled) >= 3 and any(map(is_number, row.cells))]
    if not (rows := [row.filled for row in data]):
        raise WordspaceError(f"{table.label}: holds no word pairs (two words and a score on a line)")
    width = sorted(map(len, rows))[len(rows) // 2]
    numeric = [at for at in range(width) if 2 * sum(is_number("".join(row[at : at + 1])) for row in rows) > len(rows)]
    # Names with spaces, such as "Word 1", are of no use in a file that spaces separate.
    names = table.names if len(table.names) >= width and table.names[:2] != ["word", "1"] else []
    words = [names.index(name) for name in sorted(names) if WORD_COLUMN.fullmatch(name)]
    if len(words) != 2:
        words = _word_columns([row for row in rows if len(row) >= width], numeric, width)
    scores = [names.index(name) for name in SCORE_COLUMNS if name in names][:1]
    scores = scores or [column for column in numeric if words and column > words[-1]] or numeric
    if len(scores) > 1 and _mean_comes_first(rows, scores):
        scores = scores[:1]
    if len(words) != 2 or len(scores) != 1:
        raise WordspaceError(
            f"{table.where(data[0])}: cannot tell which columns hold the two words and the score; "
            "add a header that names them word1, word2 and score"
        )
    return [*words, *scores], len(table.layout.header.filled) if table.layout.header and names else width


def _word_columns(rows: list[list[str]], numeric: list[int], width: int) -> list[int]:
    """List the columns without numbers.

    While there are more than two, those go that are least like a column of words.
    """
    columns = {at: [fields[at].lower() for fields in rows] for at in range(width) if at not in numeric}

    def mostly(test: Callable[[str], object]) -> Callable[[int], bool]:
        return lambda at: 2 * sum(bool(test(value)) for value in columns[at]) > len(rows)

    def follows_score(at: int) -> bool:
        return any(kept[1] < score < at for score in numeric)

    def repeats(at: int) -> bool:
        return 2 * len({*columns[at]}) <= sorted(len({*columns[other]}) for other in kept)[-2]

    kept = list(columns)
    for is_extra in (
        mostly(lambda value: not has_letter(value)),
        follows_score,
        mostly(TAG_OR_ID.fullmatch),
        mostly(lambda value: value.count(" ") > 1),
        repeats,
    ):
        if len(kept) > 2 and len(fewer := [at for at in kept if not is_extra(at)]) >= 2:
            kept = fewer
    return kept


def _mean_comes_first(rows: list[list[str]], columns: list[int]) -> bool:
    """Say whether the first column has fractions and the others, such as each person's rating, have none."""
    fractions = [any(re.search(r"[.,]\d*[1-9]", "".join(fields[at : at + 1])) for fields in rows) for at in columns]
    return fractions[0] and not any(fractions[1:])
