"""Plain text as its paragraphs: hard-wrapped lines are joined, and Project Gutenberg's header and licence are cut."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from statistics import mode
from typing import NamedTuple

import regex

from wordspace.corpus.unicode_words import UNSPACED
from wordspace.data.pieces import WHITE_SPACE, cut_after

BOOK_START = re.compile(
    r"^.{0,8}(?:\*\*\* ?START OF (?:THE|THIS) (?:COPYRIGHTED )?PROJECT GUTENBERG(?:[^*]{0,300}\*\*\*)?"
    r"|\*END\*? ?THE SMALL PRINT).*\n"
    r"(?:\s*(?:Produced by|E-?text prepared by|This e-?(?:text|book) was (?:produced|prepared) by).*\n"
    r"(?:(?:.{1,80}\n){1,5}(?=\n))?)?",  # the volunteers' credit
    re.IGNORECASE | re.MULTILINE,
)
BOOK_END = re.compile(
    r"^[ \t]*+(?:\*\*\* ?)?END OF (?:THE |THIS )?(?:COPYRIGHTED )?PROJECT GUTENBERG(?:.S| E-?BOOK| E-?TEXT)\b",
    re.IGNORECASE | re.MULTILINE,
)
LAST_OF_LICENCE = re.compile(r"(?s:.*)gutenberg.*\n?(?:.{1,80}\n){0,5}", re.IGNORECASE)
LONGEST_LICENCE = 40_000  # characters; today's has about 19,000

BATCH_LINES = 2000  # each batch is judged by itself, since joined books differ in width
NARROWEST, WIDEST = 35, 200
GLUE = "\0"  # no text holds it, so it can mark where two lines are joined without a space
ENDS_SENTENCE = regex.compile(r"(?r)[\p{Sentence_Terminal}:…\p{Pf}\p{Pi}\"][\p{Pe}\p{Pf}'_*]{0,3}\Z")
INNER_STOP = regex.compile(r"\p{Ll}[.!?] +\p{Lu}|。.")
IS_UNSPACED = regex.compile(rf"[{UNSPACED}\u3001-\u303f\uff01-\uff60]")
GOES_ON = regex.compile(r"[\s>]*[\p{Ll}\p{Lo}]")  # e-mail quotes lines with >
BREAKS_SENTENCE = regex.compile(r"[\p{L}\p{M}\p{N}\u00ad-]")
HAS_WORD = re.compile(r"[^\W_]")
LIST_ITEM = re.compile(r"\s*(?:[-*•]|\d+[.)]) ")


def paragraphs(chunks: Iterable[str], label: str) -> Iterator[str]:
    return unwrapped(without_licence(chunks, label), label)


def without_licence(chunks: Iterable[str], label: str) -> Iterator[str]:
    """The text without what Project Gutenberg puts around a book, also where several books are joined."""
    held, is_first = "", True
    for piece in chain(cut_after(chunks, WHITE_SPACE, label), [None]):
        held += (piece or "").replace("\xa0", " ")
        while held and (piece is None or len(held) > 2 * LONGEST_LICENCE):
            end = BOOK_END.search(held)
            if is_first and (start := _book_start(held[: end.start() if end else LONGEST_LICENCE])):
                held = held[start:]
            elif end and end.start():
                yield held[: end.start()]
                held = held[end.start() :]
            elif end:
                licence = LAST_OF_LICENCE.match(held[:LONGEST_LICENCE])
                is_last = piece is None and len(held) <= LONGEST_LICENCE
                held = held[_book_start(held) or (len(held) if is_last or not licence else licence.end()) :]
            else:
                kept = held.rfind("\n", max(len(held) - 100, 0)) + 1 or len(held)  # a cut line may be the marker
                yield held[:kept]
                held = held[kept:]
            is_first = False


def _book_start(text: str) -> int:
    head = text[:LONGEST_LICENCE]
    start = BOOK_START.search(head) if "gutenberg" in head.lower() else None
    return start.end() if start else 0


class Wrapping(NamedTuple):
    """How some lines were wrapped."""

    width: int
    margin: int  # the indent of a line that goes on with a paragraph
    has_blank_lines: bool  # between its paragraphs
    has_hyphenation: bool

    def joined(self, line: str, following: str) -> str:
        """The line with what comes between it and the next: a line break, a space or GLUE."""
        if len(line) > 0.8 * self.width and "a" <= line[-1] <= "z" and "a" <= following[:1] <= "z":
            return line + " "  # most lines of most books, decided quickly
        text = line.rstrip()
        if not self._goes_on(text, following):
            return line + "\n"
        if self.has_hyphenation and text.endswith("-") and following.lstrip()[0].islower():
            return text[:-1] + GLUE
        is_glued = text.endswith("\u00ad") or (IS_UNSPACED.match(text[-1]) and IS_UNSPACED.match(following.lstrip()))
        return text + (GLUE if is_glued else " ")

    def _goes_on(self, line: str, following: str) -> bool:
        if not (HAS_WORD.search(line) and HAS_WORD.search(following)):
            return False
        filled = _filled(line, following) / self.width
        if ENDS_SENTENCE.search(line):
            is_indented = not self.has_blank_lines and _indent(following) > self.margin
            least = 0.7 if self.has_blank_lines else 1
            return filled > least and len(line) < 1.3 * self.width and not (is_indented or LIST_ITEM.match(following))
        return filled > 1 or (filled > (0.5 if GOES_ON.match(following) else 0.8) and not LIST_ITEM.match(following))


def unwrapped(chunks: Iterable[str], label: str) -> Iterator[str]:
    """The text with a paragraph on each line if it was hard-wrapped, and else as it is."""
    lines, glued = [""], False
    wrapping: Wrapping | None = None
    for piece in chain(cut_after(chunks, WHITE_SPACE, label), [None]):
        first, *others = (piece or "").split("\n")
        lines[-1:] = [lines[-1] + first, *others]  # the last line is always unfinished
        is_whole = piece is None or sum(map(len, lines)) > 2**21
        while len(lines) > 2 * BATCH_LINES or (is_whole and lines):
            size = BATCH_LINES if len(lines) > 2 * BATCH_LINES else len(lines)
            batch, lines = lines[: size + 1], lines[size:]
            width = _common_width(batch)
            if not (width and wrapping and width == wrapping.width):  # else the same book goes on
                wrapping = _wrapping(batch, width) if width else None
            if wrapping:
                text = "".join(wrapping.joined(*pair) for pair in pairwise(batch)) + ("" if lines else batch[-1])
            else:
                text = "\n".join([*batch[:size], ""] if lines else batch)
            yield re.sub(GLUE + r"\s*", "", text.lstrip(" \t") if glued else text) if wrapping or glued else text
            glued = text.endswith(GLUE)
        lines = lines or [""]


def _common_width(lines: list[str]) -> int | None:
    """The width that most lines nearly reach, if there is one and text is ever wrapped at it."""
    lengths = sorted(len(line) for line, following in pairwise(map(str.rstrip, lines)) if line and following)
    if len(lengths) < 2:
        return None
    width = lengths[int(0.95 * len(lengths))]
    narrowest = NARROWEST // 2 if any(IS_UNSPACED.match(line[-1:]) for line in lines[:50]) else NARROWEST
    return width if narrowest <= width <= WIDEST and lengths[int(0.6 * len(lengths))] >= 0.75 * width else None


def _wrapping(lines: list[str], width: int) -> Wrapping | None:
    """Wrapped prose has full lines that break inside a sentence, and paragraphs that end as sentences do.

    Sentences, records and log entries differ in length or lack those ends. Verse breaks at its punctuation, or
    starts its lines with capitals.
    """
    broken, ends = [], []  # each line with the next, which is empty after a paragraph
    inner_lines, was_full = 0, False
    for line, following in pairwise(line.rstrip() if HAS_WORD.search(line) else "" for line in [*lines, ""]):
        inner_lines += bool(line and following)
        is_full = bool(following) and 0.9 * width < _filled(line, following) and 0 < len(line) < 1.1 * width
        if is_full and BREAKS_SENTENCE.match(line[-1]):
            broken.append((line, following))
        elif was_full and not is_full:
            ends.append((line, following))
        was_full = is_full
    going_on = sum(bool(GOES_ON.match(following)) for _, following in broken)
    after_stops = [following for line, following in ends if ENDS_SENTENCE.search(line)]
    is_one_paragraph = inner_lines > BATCH_LINES / 2 and len(ends) == 1 and any(map(INNER_STOP.search, lines))
    if len(broken) < max(2, 0.4 * inner_lines) or going_on < len(broken) / 3:
        return None
    if len(after_stops) < len(ends) / 2 and not is_one_paragraph:
        return None
    hyphenated = sum(line.endswith("-") and line[-2].isalpha() for line, _ in broken)
    return Wrapping(
        width,
        margin=mode(_indent(following) for _, following in broken),
        has_blank_lines=after_stops.count("") > len(after_stops) / 2,
        has_hyphenation=hyphenated > max(2, len(broken) / 20, len(re.findall(r"-(?<=\w-)\w", "\n".join(lines))) / 2),
    )


def _filled(line: str, following: str) -> int:
    """How long the line would be with the next word."""
    word = following.split(maxsplit=1)[0]
    return len(line) + (1 if IS_UNSPACED.match(word) else 1 + len(word))


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
