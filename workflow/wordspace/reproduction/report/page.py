"""Write the report as one HTML page that needs no other file."""

import re
from pathlib import Path
from urllib.parse import quote

import jinja2
from markupsafe import Markup, escape

from wordspace.drawing.canvas import page_images
from wordspace.reproduction.report.glossary import ABBREVIATION, ABBREVIATIONS, terms_in
from wordspace.reproduction.report.outline import Outline
from wordspace.reproduction.report.sheet import Entry, Sheet

# In characters. A table in less room than it needs turns each row into a block. A desktop has the most, and may scroll.
WIDTHS = range(30, 121, 5)
LABEL_ROOM, LONG_WORD, LONG_TEXT, PADDING = 16, 20, 26, 1.5
LETTER, SMALL_TYPE = 0.9, 0.75  # the width of a character in a heading and in an aside, against a digit's
TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
)


def explained(text: str) -> Markup:
    """Return the text as HTML, with its abbreviations marked. The page's script gives them their meanings."""
    pieces = re.split(r"(<[^>]*>)", str(escape(text)))
    return Markup(
        "".join(piece if piece.startswith("<") else ABBREVIATION.sub(r"<abbr>\1</abbr>", piece) for piece in pieces)
    )


def _longest_word(text: str) -> int:
    return max(map(len, escape(text).striptags().split()), default=0)


def classes(entry: Entry) -> str | None:
    """Return the CSS classes of an entry's cell, or None if it has none."""
    is_number, text = entry.decimals is not None, escape(entry.text).striptags()
    found = {
        "number": is_number,
        "unbroken": is_number and any(map(str.isdigit, text)) and len(text) <= LONG_WORD,
        "interval": entry.heading.endswith("interval"),
        "theirs": entry.is_theirs,
        "long": max(_longest_word(entry.text), _longest_word(entry.heading)) > LONG_WORD,
        "wide": len(text) > LONG_TEXT,
    }
    return " ".join(name for name, applies in found.items() if applies) or None


def _room(entry: Entry) -> float:
    """Estimate an entry's width in characters. Text and asides can wrap, and numbers cannot."""
    text, kinds = escape(entry.text).striptags(), classes(entry) or ""
    words = LETTER * min(max(_longest_word(entry.text), _longest_word(entry.heading)), LONG_WORD)
    if "unbroken" in kinds:
        aside = SMALL_TYPE * (len(entry.small_text) + 1) / 2  # it may take two lines
        return max(words, aside, len(text) * (SMALL_TYPE if "interval" in kinds else 1))
    return words if "number" in kinds else max(words, min(len(text), LABEL_ROOM))


def room_for(sheet: Sheet) -> int:
    """Return the least of WIDTHS that holds a table with its numbers unbroken, or else the most."""
    columns = zip(*(line.printed for line in sheet.lines), strict=True)
    needed = sum(max(map(_room, column)) + PADDING for column in columns)
    return next((width for width in WIDTHS if width >= needed), WIDTHS[-1])


def image_address(svg: str) -> Markup:
    """Return an address that holds the image itself, for an attribute in single quotes."""
    return Markup("data:image/svg+xml," + quote(svg, safe=' "<>=/:;,()!*+@$[]'))


def html_page(outline: Outline) -> str:
    """Return the text of index.html."""
    helpers = (explained, classes, room_for, page_images, image_address, terms_in)
    named = {function.__name__: function for function in helpers}
    return (
        TEMPLATES.get_template("page.html").render(named, outline=outline, WIDTHS=WIDTHS, ABBREVIATIONS=ABBREVIATIONS)
        + "\n"
    )
