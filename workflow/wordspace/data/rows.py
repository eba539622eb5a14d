"""Small evaluation files as people save them: the numbered lines of one, and the fields of a line."""

import csv
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from wordspace.data.archives import Member, is_archive, members
from wordspace.data.decoding import decode
from wordspace.errors import WordspaceError
from wordspace.storage.limits import MAX_EVALUATION_BYTES

SEPARATORS = ("\t", ";", ",", " ")
NUMBER = re.compile(r"[-+]?(\d++([.,]\d*+)?|[.,]\d++)([eE][-+]?\d++)?", re.ASCII)


class Row(NamedTuple):
    line: int
    fields: list[str]


def read_text(member: Member, encoding: str) -> str:
    pieces, length = [], 0
    for piece in decode(member.chunks, encoding, member.label):
        pieces.append(piece)
        if (length := length + len(piece)) > MAX_EVALUATION_BYTES:
            raise WordspaceError(f"{member.label}: larger than the limit of {MAX_EVALUATION_BYTES // 2**20} MiB")
    return "".join(pieces)


def read_one(path: Path, encoding: str, published_names: Sequence[str] = ()) -> str:
    """The text of a file, or of the data file in one of the published archives."""
    if path.is_dir():
        raise WordspaceError(f"{path}: is a folder; name the file in it")
    for member in members(path):
        if not is_archive(path) or Path(member.name).name in published_names:
            return read_text(member, encoding)
    raise WordspaceError(f"{path}: not an archive that wordspace knows; unpack it, and name the file in it")


def content_lines(text: str) -> Iterator[tuple[int, str]]:
    """Numbered lines, without comments, empty rows and a spreadsheet's `sep=` line."""
    for number, line in enumerate(text.split("\n"), 1):
        bare = line.strip(' \t;,"')
        if bare and not bare.startswith("#") and not (number == 1 and bare.lower() == "sep="):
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


def delimited_rows(text: str, width: int) -> list[Row]:
    """The rows, split at the first separator that gives `width` fields on about as many lines as any does."""
    lines = list(content_lines(text))
    fits = {
        separator: sum(len(split(line, separator)) >= width for _, line in lines[:1000]) for separator in SEPARATORS
    }
    best = next(separator for separator in SEPARATORS if 2 * fits[separator] >= max(fits.values()))
    return [Row(number, split(line, best)) for number, line in lines]


def is_number(field: str) -> bool:
    return NUMBER.fullmatch(field) is not None


def column_name(field: str) -> str:
    return re.sub(r"[\W_]", "", field.lower())
