"""Word pairs with a score, including SimLex-999, WordSim-353 and MEN as they were published."""

import dataclasses
import re
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from wordspace.data.folding import first_spellings, fold
from wordspace.data.rows import Row, column_name, delimited_rows, has_letter, is_number, opens_quote, read_one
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
NO_WORD = re.compile(
    r"[a-z]|[a-z]*[-_#]?\d+|adj|adv|noun|verb|adjective|adverb|nn|vb|jj|rb", re.IGNORECASE
)  # tags and ids


@dataclasses.dataclass(frozen=True)
class Pairs:
    label: str
    words: list[tuple[str, str]]
    scores: NDArray[np.float64]
    written: dict[str, str] = dataclasses.field(default_factory=dict)  # each word before it was folded
    tagged: "Pairs | None" = None  # the same pairs with their parts of speech, if the file gives each word one

    def for_vocabulary(self, known: Callable[[str], bool]) -> "Pairs":
        """The tagged pairs if the vocabulary has tagged words, and else the bare ones. `known` gets folded words."""
        if not self.tagged:
            return self
        tagged, bare = (sum(known(word) for pair in form.words for word in pair) for form in (self.tagged, self))
        # An untagged vocabulary holds a few words that look tagged, such as "top-n".
        return self.tagged if 4 * tagged > bare else dataclasses.replace(self, tagged=None)


def read_pairs(path: Path, encoding: str = "utf-8") -> Pairs:
    rows, separator = delimited_rows(read_one(path, encoding, PUBLISHED_NAMES), width=3)
    header = next((row for row in rows[:10] if _is_header(row)), None)
    if header:
        rows = [row for row in rows if row.line > header.line and row.fields != header.fields]
    first, second, score, width = _columns(path, header, rows)
    words: list[tuple[str, str]] = []
    scores = []
    for line, fields in rows:
        value = fields[score] if score < len(fields) else ""
        if separator in ", " and value.isdigit() and len(fields) == width + 1 and fields[score + 1].isdigit():
            raise WordspaceError(f"{path}, line {line}: an extra number follows the score; write decimals with a point")
        if is_number(value) and len(fields) > max(first, second) and fields[first] and fields[second]:
            words.append((fields[first], fields[second]))
            scores.append(float(value.replace(",", ".")))
        elif (
            words or header or _is_faulty_pair(fields, value, width, separator)
        ):  # else a title, or a header with names of its own
            raise WordspaceError(
                f"{path}, line {line}: expected two words and a score, found {' '.join(fields)[:80]!r}"
            )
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


def _is_faulty_pair(fields: list[str], score: str, width: int, separator: str) -> bool:
    if len(fields) == width - 1 and separator == "\t":
        return True
    return opens_quote(" ".join(fields)) or (len(fields) == width and bool(NO_SCORE.search(score)))


def _is_header(row: Row) -> bool:
    names = [column_name(field) for field in row.fields]
    named = any(name in SCORE_COLUMNS or WORD_COLUMN.fullmatch(name) for name in names)
    return (
        named
        and len(names) >= 3
        and (not any(map(is_number, row.fields)) or sum(name in SCORE_COLUMNS for name in names[2:]) > 0)
    )


def _columns(path: Path, header: Row | None, rows: list[Row]) -> tuple[int, int, int, int]:
    """Where the two words and the score stand, and how many columns there are."""
    data = [row for row in rows[:1000] if len(row.fields) >= 3 and any(map(is_number, row.fields))]
    if not data:
        raise WordspaceError(f"{path}: holds no word pairs (two words and a score on a line)")
    width = sorted(len(row.fields) for row in data)[len(data) // 2]
    numeric = [
        column
        for column in range(width)
        if 2 * sum(is_number(row.fields[column]) for row in data if column < len(row.fields)) > len(data)
    ]
    names = [column_name(field) for field in header.fields] if header and len(header.fields) >= width else []
    if names[:2] == ["word", "1"]:
        names = []  # names with spaces, in a file that is separated by spaces
    words = [names.index(name) for name in sorted(names) if WORD_COLUMN.fullmatch(name)]
    if len(words) != 2:
        words = _word_columns([row.fields for row in data if len(row.fields) >= width], numeric, width)
    candidates = [names.index(name) for name in SCORE_COLUMNS if name in names][:1]
    candidates = candidates or [column for column in numeric if words and column > words[-1]] or numeric
    if len(candidates) > 1 and _mean_comes_first([row.fields for row in data], candidates):
        candidates = candidates[:1]
    if len(words) != 2 or len(candidates) != 1:
        raise WordspaceError(
            f"{path}, line {data[0].line}: cannot tell which columns hold the two words and the score; "
            "add a header that names them word1, word2 and score"
        )
    return words[0], words[1], candidates[0], len(names) or width


def _word_columns(rows: list[list[str]], numeric: list[int], width: int) -> list[int]:
    """The columns without numbers. While there are more than two, those go that are least like a column of words."""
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
        mostly(NO_WORD.fullmatch),
        mostly(lambda value: value.count(" ") > 1),
        repeats,
    ):
        if len(kept) > 2 and len(fewer := [at for at in kept if not is_extra(at)]) >= 2:
            kept = fewer
    return kept


def _mean_comes_first(rows: list[list[str]], columns: list[int]) -> bool:
    """Whether the first column has fractions and the others, such as each person's rating, have none."""
    fractions = [any(re.search(r"[.,]\d*[1-9]", "".join(fields[at : at + 1])) for fields in rows) for at in columns]
    return fractions[0] and not any(fractions[1:])
