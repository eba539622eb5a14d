"""Cut Project Gutenberg's header and licence, also where books are joined to each other or to other text."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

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
HEADER_START = re.compile(r"^.{0,20}project gutenberg", re.IGNORECASE | re.MULTILINE)
LEGAL_WORD = r"gutenberg|licen[cs]e|e-?book|e-?text|copyright|refund|donat|warrant|trademark|redistribut|editions"
# The licence has no last line of its own. It goes on while its words recur, to the end of their wrapped lines.
LICENCE = re.compile(rf"(?:(?s:.){{0,800}}?(?:{LEGAL_WORD}))++(?:.*[\w,](?<=.{{55}})\n){{0,5}}.*", re.IGNORECASE)
NEXT_HEADER = 800  # characters; a licence runs into the header of a book that follows it so closely
LONGEST = 40_000  # characters of a header or licence; today's licence has about 19,000


def without_licence(chunks: Iterable[str], label: str) -> Iterator[str]:
    held = ""
    for piece in chain(cut_after(chunks, WHITE_SPACE, label), [None]):
        held += (piece or "").replace("\xa0", " ")
        if piece is None or len(held) > 4 * LONGEST:
            at, limit = 0, len(held) - (0 if piece is None else 2 * LONGEST)
            for start, end in _cuts(held) if "utenberg" in held or "UTENBERG" in held else ():
                if start < limit:
                    yield held[at:start]
                    at = end
            kept = limit if piece is None else max(at, held.rfind("\n", limit - 200, limit) + 1 or limit)
            yield held[at:kept]
            held = held[kept:]


def _cuts(text: str) -> Iterator[tuple[int, int]]:
    """Yield the start and end of each header and licence, in order."""
    at = 0
    for book in chain(BOOK_START.finditer(text), [None]):
        border = book.start() if book else len(text)
        while end := BOOK_END.search(text, at, border):
            licence = LICENCE.match(text, end.start(), min(border, end.start() + LONGEST))
            at = (licence or end).end()
            yield end.start(), (at := border if book and border - at < NEXT_HEADER else at)
        if book:
            header = HEADER_START.search(text, max(at, border - LONGEST // 2), border)
            yield (header or book).start(), (at := book.end())
