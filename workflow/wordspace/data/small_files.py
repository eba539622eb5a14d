"""The whole text of an evaluation file or a stop list, within the limits for such files."""

from collections.abc import Sequence
from pathlib import Path

from wordspace.data.archives import Member, is_archive, member_names, members
from wordspace.data.decoding import decode
from wordspace.data.pieces import cut_after
from wordspace.errors import WordspaceError
from wordspace.storage.limits import MAX_EVALUATION_BYTES, MAX_EVALUATION_LINES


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
    """Read the text of a file, of the only file in an archive, or of the data file in a published one."""
    if path.is_dir():
        raise WordspaceError(f"{path}: is a folder; name the file in it")
    alone = not is_archive(path) or len(member_names(path)) == 1
    for member in members(path):
        if alone or Path(member.name).name in published_names:
            return read_text(member, encoding)
    raise WordspaceError(f"{path}: not an archive that wordspace knows; unpack it, and name the file in it")
