"""Text and tables as Markdown. Whatever a user typed stays text."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence

from wordspace.report.glossary import Term
from wordspace.report.grid import Entry, Grid, Link, Text
from wordspace.report.sheet import Sheet

Address = Callable[[str], str]  # of an anchor, from the file that is being written


def _escaped(text: str) -> str:
    return re.sub(r"([\\`*\[\]<>|#~$&]|(?<![^\W_])_|_(?![^\W_]))", r"\\\1", re.sub(r"\s+", " ", text))


def markdown_text(text: str) -> str:
    return re.sub(
        r"^([-+](?= )|\d+[.)](?= ))", lambda start: f"{start[0][:-1]}\\{start[0][-1]}", _escaped(text).strip()
    )


def linked(text: Text, address: Address) -> str:
    return "".join(
        f"[{_escaped(part.text)}]({address(part.anchor)})" if isinstance(part, Link) else _escaped(part)
        for part in text
    ).strip()


def target(anchor: str) -> str:
    return f'<a id="{anchor}"></a>'


def heading(level: int, title: str, anchor: str) -> str:
    return f"{target(anchor)}\n\n{'#' * level} {markdown_text(title)}"


def bullets(points: Iterable[str]) -> str:
    return "\n".join(f"- {point}" for point in points)


def table(grid: Grid, address: Address = str, cited: Collection[str] = ()) -> str:
    """Only the `cited` cells get anchors, which keeps the source readable."""

    def cell(entry: Entry) -> str:
        text = linked(entry.parts, address)
        shown = f"{f'**{text}**' if entry.best else text} {markdown_text(entry.aside)}".strip()
        return target(entry.anchor) + shown if entry.anchor in cited else shown

    rule = ["---" if column < grid.text_columns else "--:" for column in range(len(grid.headings))]
    rows = [map(markdown_text, grid.headings), rule, *(map(cell, row) for row in grid.rows)]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def terms(*lists: Sequence[Term]) -> str:
    found = [f"**{markdown_text(term.name)}**: {markdown_text(term.meaning)}" for own in lists for term in own]
    return f"<details><summary>What the labels mean</summary>\n\n{bullets(found)}\n\n</details>" if found else ""


def sheet_blocks(sheet: Sheet, cited: Collection[str] = ()) -> list[str]:
    return [table(sheet.grid, cited=cited), bullets(map(markdown_text, sheet.all_notes))]


def document(blocks: Iterable[str]) -> str:
    return "\n\n".join(filter(None, blocks)) + "\n"
