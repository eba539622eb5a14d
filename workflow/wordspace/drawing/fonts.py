"""Fonts for words of any script. Matplotlib shapes and orders text, but falls back only on fonts that are named."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

import regex
from matplotlib import font_manager
from matplotlib.font_manager import FontEntry, FontProperties
from matplotlib.ft2font import FT2Font

DEFAULT = "DejaVu Sans"  # it comes with Matplotlib
REGULAR = 400  # a weight
BOXES = regex.compile(r"last ?resort|^cm[a-z]+10$|^stix(size|nonunicode)", regex.I)  # or symbols in letters' places
NEEDS_NO_GLYPH = regex.compile(r"\p{Default_Ignorable_Code_Point}")


def drawn_characters(text: str) -> set[str]:
    return set(NEEDS_NO_GLYPH.sub("", text))


def characters_by_family(texts: Iterable[str]) -> dict[str, set[str]]:
    """Map font families, the best first, to the characters of the texts that they have."""
    wanted = [drawn_characters(text) for text in texts]
    characters, found = set().union(*wanted), {}
    for entry in _fonts():
        with suppress(OSError, RuntimeError, ValueError):  # a font that was removed, or cannot be scaled
            # Asking Matplotlib which file it will use is slow, so first see whether the family is of any use.
            if _among(characters, FT2Font(entry.fname, face_index=entry.index)):
                file = font_manager.findfont(FontProperties(family=[entry.name]), fallback_to_default=False)
                found[entry.name] = own = _among(characters, font_manager.get_font(file))
                wanted = [text for text in wanted if not text <= own]
        if not wanted:
            break
    return found


def families_for(text: str, fonts: dict[str, set[str]]) -> list[str]:
    """Choose as few fonts as will do, since letters join only within one."""
    left, chosen = drawn_characters(text), []
    while gains := {family: len(own & left) for family, own in fonts.items() if own & left}:
        chosen.append(max(gains, key=gains.__getitem__))
        left -= fonts[chosen[-1]]
    return chosen or [DEFAULT]


@contextmanager
def any_weight() -> Iterator[None]:
    """Keep Matplotlib from warning of a font that has no regular weight. It may be the only one for its script."""

    def is_other(record: logging.LogRecord) -> bool:
        return "font weight" not in record.getMessage()

    (logger := logging.getLogger(font_manager.__name__)).addFilter(is_other)
    try:
        yield
    finally:
        logger.removeFilter(is_other)


def _among(characters: set[str], font: FT2Font) -> set[str]:
    return {character for character in characters if font.get_char_index(ord(character))}


def _fonts() -> Iterator[FontEntry]:
    """Give the most regular font of each family, with plain families first."""
    manager = font_manager.fontManager
    yield FontEntry(font_manager.findfont(FontProperties(family=[DEFAULT])), name=DEFAULT)
    # Matplotlib lists the system's fonts once, and so misses those that were installed since.
    for file in sorted({*font_manager.findSystemFonts()} - {entry.fname for entry in manager.ttflist}):
        with suppress(OSError, RuntimeError, ValueError):
            manager.addfont(file)
    regular_last = sorted(manager.ttflist, key=lambda entry: (entry.style == "normal", entry.weight == REGULAR))
    families = {entry.name: entry for entry in regular_last if not BOXES.search(entry.name)}
    yield from sorted(families.values(), key=_plainest_first)


def _plainest_first(font: FontEntry) -> tuple[bool, bool, bool, str]:
    return font.weight != REGULAR, "Noto Sans" not in font.name, "Sans" not in font.name, font.name
