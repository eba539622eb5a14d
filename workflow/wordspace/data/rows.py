"""Small evaluation files as people save them: the numbered lines of one, and the fields of a line."""

import csv
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from wordspace.data.archives import Member, is_archive, member_names, members
from wordspace.data.decoding import decode
from wordspace.data.pieces import cut_after
from wordspace.errors import WordspaceError
from wordspace.storage.limits import MAX_EVALUATION_BYTES, MAX_EVALUATION_LINES

SEPARATORS = ("\t", ";", ",", " ")
TEXT_COLUMNS = ("text", "sentence", "review", "phrase", "content")
FENCE = re.compile(r"```\w*\s*")  # around a table that was copied from Markdown
NUMBER = re.compile(r"[-+]?(\d++([.,]\d*+)?|[.,]\d++)([eE][-+]?\d++)?", re.ASCII)


class Row(NamedTuple):
    line: int
    fields: list[str]


def read_text(member: Member, encoding: str) -> str:
    pieces, length, lines = [], 0, 0
    for piece in cut_after(decode(member.chunks, encoding, member.label), "\n", member.label):
        pieces.append(piece)
        check_evaluation_size(member.label, length := length + len(piece), lines := lines + piece.count("\n"))
    return "".join(pieces)


def check_evaluation_size(label: str, length: int, lines: int) -> None:
    if length > MAX_EVALUATION_BYTES or lines > MAX_EVALUATION_LINES:
        raise WordspaceError(
            f"{label}: larger than the limit of {MAX_EVALUATION_BYTES // 2**20} MiB or {MAX_EVALUATION_LINES:,} lines"
        )


def read_one(path: Path, encoding: str, published_names: Sequence[str] = ()) -> str:
    """The text of a file, of the only file in an archive, or of the data file in a published one."""
    if path.is_dir():
        raise WordspaceError(f"{path}: is a folder; name the file in it")
    alone = not is_archive(path) or len(member_names(path)) == 1
    for member in members(path):
        if alone or Path(member.name).name in published_names:
            return read_text(member, encoding)
    raise WordspaceError(f"{path}: not an archive that wordspace knows; unpack it, and name the file in it")


def content_lines(text: str) -> Iterator[tuple[int, str]]:
    """Numbered lines, without comments, empty rows and a spreadsheet's `sep=` line."""
    for number, line in enumerate(text.split("\n"), 1):
        bare = line.strip(' \t;,"')
        if (
            bare
            and not bare.startswith("#")
            and not FENCE.fullmatch(bare)
            and not (number == 1 and bare.lower() == "sep=")
        ):
            yield number, line


def split(line: str, separator: str) -> list[str]:
    """The fields of a line, trimmed, without the empty ones at its end."""
    if separator == " ":
        return re.findall(r"[^ \t]+", line)  # not str.split, for which U+00A0 is a space
    try:
        fields = next(csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        fields = line.split(separator)
    fields = [field.strip() for field in fields]
    while fields and not fields[-1]:
        fields.pop()
    return fields


def delimited_rows(text: str, width: int) -> tuple[list[Row], str]:
    """The rows, and their separator: the first that gives `width` fields on about as many lines as any does."""
    lines = list(content_lines(text))
    fits = {mark: sum(len(split(line, mark)) >= width for _, line in lines[:1000]) for mark in ("\t", *";,| :\u00a0")}
    best = next(separator for separator in fits if 2 * fits[separator] >= max(fits.values()))
    return [Row(number, split(line, best)) for number, line in lines], best


def is_number(field: str) -> bool:
    return NUMBER.fullmatch(field) is not None


def opens_quote(line: str) -> bool:
    """Whether a cell runs on into the next line."""
    return line.startswith('"') and line.count('"') == 1


def has_letter(field: str) -> bool:
    return any(map(str.isalpha, field)) and not is_number(field)


def column_name(field: str) -> str:
    return re.sub(r"[\W_]", "", field.lower())
