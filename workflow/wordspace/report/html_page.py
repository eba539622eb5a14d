"""The report as one page that needs no other file."""

import base64
import re
from pathlib import Path

from markupsafe import Markup, escape

from wordspace.report.figures import charts, style
from wordspace.report.glossary import ABBREVIATION, ABBREVIATIONS
from wordspace.report.grid import Entry, Grid
from wordspace.report.outline import Outline
from wordspace.report.templates import TEMPLATES

WIDTHS = range(30, 131, 5)  # in characters. A table in less room than it needs turns each row into a block.
LABEL_ROOM, LONG_WORD, LONG_TEXT, PADDING = 16, 20, 26, 1.5
LETTER, SMALL_TYPE = 0.9, 0.7  # the width of a character in a heading and in an aside, against a digit's


def explained(text: str) -> Markup:
    """Each abbreviation gets its meaning as a tooltip."""
    return Markup().join(
        Markup('<abbr title="{}">{}</abbr>').format(ABBREVIATIONS[piece], piece) if number % 2 else escape(piece)
        for number, piece in enumerate(ABBREVIATION.split(text))
    )


def _longest_word(text: str) -> int:
    return max(map(len, text.split()), default=0)


def _is_unbroken(entry: Entry) -> bool:
    return bool(re.match(r"[+−]?\d", entry.text)) and len(entry.text) <= LONG_WORD


def classes(grid: Grid, column: int, entry: Entry) -> str | None:
    heading, is_number = grid.headings[column].lower(), column >= grid.text_columns
    found = {
        "number": is_number,
        "unbroken": is_number and _is_unbroken(entry),
        "interval": heading.endswith("interval"),
        "theirs": "paper's" in heading,
        "long": _longest_word(entry.text) > LONG_WORD,
        "wide": len(entry.text) > LONG_TEXT,
    }
    return " ".join(name for name, applies in found.items() if applies) or None


def _room_for_number(entry: Entry) -> float:
    """An interval is in small type."""
    if not _is_unbroken(entry):
        return min(_longest_word(entry.text), LONG_WORD)
    return max(len(entry.text) * (SMALL_TYPE if " to " in entry.text else 1), SMALL_TYPE * len(entry.aside))


def room_for(grid: Grid) -> int:
    """The least of WIDTHS that holds it with its numbers unbroken, or 0 if none does."""
    needed = 0.0
    for column, heading in enumerate(grid.headings):
        entries = [row[column] for row in grid.rows]
        if column < grid.text_columns:
            widths: list[float] = [
                max(min(len(one.text), LABEL_ROOM), LETTER * min(_longest_word(one.text), LONG_WORD)) for one in entries
            ]
        else:
            widths = list(map(_room_for_number, entries))
        needed += max([LETTER * min(_longest_word(heading), LONG_WORD), *widths]) + PADDING
    return next((width for width in WIDTHS if width >= needed), 0)


def html_page(outline: Outline, folder: Path) -> str:
    """`folder` holds the figures' files, for those that are no charts."""
    helpers = {
        "explained": explained,
        "classes": classes,
        "Entry": Entry,
        "room_for": room_for,
        "WIDTHS": WIDTHS,
        "REDUCED": charts.REDUCED,
        "style": style,
        "embedded": lambda file: base64.b64encode((folder / file).read_bytes()).decode(),
    }
    return TEMPLATES.get_template("page.html").render(outline=outline, **helpers) + "\n"
