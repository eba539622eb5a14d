"""Plain text as its paragraphs: hard-wrapped lines are joined. In doubt, the lines stay as they are."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from statistics import median_high, mode
from typing import NamedTuple

import regex

from wordspace.corpus.formats.gutenberg import without_licence
from wordspace.corpus.unicode_words import UNSPACED
from wordspace.data.pieces import WHITE_SPACE, cut_after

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
            is_heading = (
                not self.has_blank_lines and len(following) < self.width / 2 and following.rstrip()[-1].isalnum()
            )
            is_full = filled > (0.7 if self.has_blank_lines else 1) and len(line) < 1.3 * self.width
            return is_full and not (is_indented or is_heading or LIST_ITEM.match(following))
        least = 0.5 if GOES_ON.match(following) else 0.8 if self.has_blank_lines or line[-1] not in ",;" else 1
        return filled > 1 or (filled > least and not LIST_ITEM.match(following))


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
            has_pages = any(line.startswith("\f") for line in batch)
            width = _typeset_width(batch) if has_pages else _common_width(batch)
            if not (width and wrapping and width == wrapping.width):  # else the same book goes on
                wrapping = _wrapping(batch, width, has_pages) if width else None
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


def _typeset_width(lines: list[str]) -> int | None:
    """The width of the lines that break a sentence. Pages, as from pdftotext, hold many short lines besides."""
    narrowest = NARROWEST // 2 if any(IS_UNSPACED.match(line[-1:]) for line in lines[:50]) else NARROWEST
    pairs = [(line, following) for line, following in pairwise(lines) if narrowest <= len(line) <= WIDEST]
    lengths = [len(line) for line, following in pairs if GOES_ON.match(following) and not ENDS_SENTENCE.search(line)]
    return median_high(lengths) if len(lengths) > len(pairs) / 10 else None


def _wrapping(lines: list[str], width: int, has_pages: bool) -> Wrapping | None:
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
    after_stops = [following for line, following in ends if ENDS_SENTENCE.search(line) or line[-1] in ",;"]
    is_one_paragraph = inner_lines > BATCH_LINES / 2 and len(ends) == 1 and any(map(INNER_STOP.search, lines))
    has_blank_lines = not has_pages and after_stops.count("") > len(after_stops) / 2
    is_prose = len(broken) >= max(2, 0.4 * inner_lines) and (len(after_stops) >= len(ends) / 2 or is_one_paragraph)
    if not (broken and (is_prose or has_pages)) or going_on < len(broken) / 3:
        return None
    if after_stops.count("") < inner_lines / 30 and _are_records(list(dict.fromkeys(broken))):
        return None
    hyphenated = sum(line.endswith("-") and line[-2].isalpha() for line, _ in broken)
    return Wrapping(
        width,
        margin=mode(_indent(following) for _, following in broken),
        has_blank_lines=has_blank_lines,
        has_hyphenation=hyphenated > max(2, len(broken) / 20, len(re.findall(r"-(?<=\w-)\w", "\n".join(lines))) / 2),
    )


def _are_records(broken: list[tuple[str, str]]) -> bool:
    """Say whether lines that look wrapped are unrelated, as the entries of a log are, or texts cut to one length.

    In wrapped text, the two words around a line break are as familiar a pair as any two within a line.
    """
    spaced = [(line.split(), following.split()[0]) for line, following in broken if line.count(" ") > 2]
    if len(spaced) < 6:
        return False
    lengths = Counter(len(line) for line, _ in broken if "  " not in line)  # justified lines are padded with spaces
    pairs = Counter(pair for words, _ in spaced for pair in pairwise(words))
    within = len(spaced) * sum(count for count in pairs.values() if count > 1) / pairs.total()
    lasts, firsts = [words[-1] for words, _ in spaced], [first for _, first in spaced]
    across, by_chance = (sum(pair in pairs for pair in zip(lasts, own, strict=True)) for own in (firsts, firsts[::-1]))
    is_unfamiliar = across - by_chance < 0.4 * (within - by_chance) - within**0.5
    return is_unfamiliar or max(lengths.values(), default=0) > 0.7 * len(broken)


def _filled(line: str, following: str) -> int:
    """How long the line would be with the next word."""
    word = following.split(maxsplit=1)[0]
    return len(line) + (1 if IS_UNSPACED.match(word) else 1 + len(word))


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
