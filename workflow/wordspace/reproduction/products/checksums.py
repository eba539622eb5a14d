"""The checksums of the files and folders that jobs read.

A file is read again only if its size, its inode or one of its times has changed. No program can set the time of the
last change of status back, so a replaced file is noticed whatever date it bears.
"""

import hashlib
import json
import os
import time
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from wordspace.data.archives import files_under

CACHE = Path("build/_checksums")
SETTLING_SECONDS = 2  # some file systems give all changes within this time the same date


def checksum(path: str) -> str:
    """Return the SHA-256 of a file. That of a folder covers the names and the content of the files that are read."""
    known: dict[str, str] = {}
    with suppress(OSError, ValueError):
        known = json.loads((_folder(path) / "known.json").read_bytes())
    found, settled = {}, {}
    for file in files_under(Path(path)):
        status = file.stat()
        state = f"{file} {status.st_size} {status.st_ino} {status.st_mtime_ns} {status.st_ctime_ns}"
        is_settled = time.time() - status.st_ctime > SETTLING_SECONDS
        found[file] = known.get(state) or _sha256(file)
        if is_settled:
            settled[state] = found[file]
    if settled != known and CACHE.parent.is_dir():
        with suppress(OSError):  # a folder that cannot be written only costs time
            _write(_folder(path) / "known.json", json.dumps(settled))
    if Path(path) in found:
        return found[Path(path)]
    return digest([[file.relative_to(path).as_posix(), own] for file, own in found.items()])


def dates(path: str) -> list[tuple[Path, int, int]]:
    """List each file's inode and date. Unlike a checksum, they show a file that was changed and changed back."""
    return [(file, (status := file.stat()).st_ino, status.st_mtime_ns) for file in files_under(Path(path))]


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def _sha256(file: Path) -> str:
    with open(file, "rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _folder(path: str) -> Path:
    return CACHE / digest(os.path.normpath(path))[:16]


def _write(file: Path, text: str) -> None:
    """Write under a name of its own first, since several jobs may write the file at once."""
    file.parent.mkdir(parents=True, exist_ok=True)
    (new := file.with_name(uuid4().hex)).write_text(text)
    new.replace(file)
