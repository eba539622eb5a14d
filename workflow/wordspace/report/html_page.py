"""The report as one page that needs no other file."""

import base64
from pathlib import Path

from markupsafe import Markup, escape

from wordspace.report.figures import charts, style
from wordspace.report.glossary import ABBREVIATION, ABBREVIATIONS
from wordspace.report.grid import Grid
from wordspace.report.outline import Outline
from wordspace.report.templates import TEMPLATES

WIDTHS = range(30, 131, 5)  # in characters. A table in less room than it needs turns each row into a block.
LABEL_ROOM, LONG_WORD, PADDING = 18, 20, 1.5
LETTER, SMALL_TYPE = 0.9, 0.65  # the width of a character in a heading and in an aside, against a digit's


def explained(text: str) -> Markup:
    """Each abbreviation gets its meaning as a tooltip."""
    return Markup().join(
        Markup('<abbr title="{}">{}</abbr>').format(ABBREVIATIONS[piece], piece) if number % 2 else escape(piece)
        for number, piece in enumerate(ABBREVIATION.split(text))
    )


def _longest_word(text: str) -> int:
    return max(map(len, text.split()), default=0)


def has_long_word(text: str) -> bool:
    return _longest_word(text) > LONG_WORD


def room_for(grid: Grid) -> int:
    """The least of WIDTHS that holds it with its numbers unbroken, or 0 if none does."""
    needed = 0.0
    for column, heading in enumerate(grid.headings):
        entries = [row[column] for row in grid.rows]
        if column < grid.text_columns:
            widths = [min(max(len(entry.text), SMALL_TYPE * len(entry.aside)), LABEL_ROOM) for entry in entries]
        else:
            widths = [
                max(min(_longest_word(entry.text), LONG_WORD), SMALL_TYPE * len(entry.aside)) for entry in entries
            ]
        needed += max([LETTER * min(_longest_word(heading), LONG_WORD), *widths]) + PADDING
    return next((width for width in WIDTHS if width >= needed), 0)


def html_page(outline: Outline, folder: Path) -> str:
    """`folder` holds the figures' files, for those that are no charts."""
    helpers = {
        "explained": explained,
        "has_long_word": has_long_word,
        "room_for": room_for,
        "WIDTHS": WIDTHS,
        "REDUCED": charts.REDUCED,
        "style": style,
        "embedded": lambda file: base64.b64encode((folder / file).read_bytes()).decode(),
    }
    return TEMPLATES.get_template("page.html").render(outline=outline, **helpers) + "\n"
