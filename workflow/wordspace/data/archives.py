"""The bytes of files, folders and archives, as streams. Nothing is ever extracted to disk."""

import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from smart_open.compression import compression_wrapper

from wordspace.errors import WordspaceError
from wordspace.storage.limits import MAX_UNPACKED_BYTES

CHUNK_BYTES = 2**20
TAR_SUFFIXES = (".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz")
READ_ERRORS = (OSError, EOFError, RuntimeError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError)


class Member(NamedTuple):
    name: str  # within its archive
    label: str  # for messages
    chunks: Iterator[bytes]  # valid until the next member is taken


def is_archive(path: Path) -> bool:
    return path.name.lower().endswith((".zip", *TAR_SUFFIXES))


def files_under(path: Path) -> list[Path]:
    """The file itself, or the visible files of a folder in name order."""
    if not path.exists():
        raise WordspaceError(f"{path}: no such file or folder")
    if not path.is_dir():
        return [path]
    return sorted(file for file in path.rglob("*") if file.is_file() and _visible(file.relative_to(path).as_posix()))


def members(path: Path) -> Generator[Member, None, None]:
    """Each visible file of a folder or archive, in name order and decompressed."""
    for file in files_under(path):
        with _reading(str(file)):
            if file.name.lower().endswith(".zip"):
                yield from _zip_members(file)
            elif is_archive(file):
                yield from _tar_members(file)
            else:
                _check_size(str(file), file.stat().st_size)
                with open(file, "rb") as stream:
                    yield Member(file.name, str(file), _chunks(stream, str(file)))


def first_bytes(chunks: Iterable[bytes], limit: int | None) -> Iterator[bytes]:
    for chunk in chunks:
        yield chunk[:limit]
        if limit is not None and (limit := limit - len(chunk)) <= 0:
            return


def read_ahead(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """Unpack the next chunk on another thread, while the caller works on this one."""
    with ThreadPoolExecutor(1) as pool:
        coming = pool.submit(next, chunks, b"")
        while chunk := coming.result():
            coming = pool.submit(next, chunks, b"")
            yield chunk


def _zip_members(path: Path) -> Iterator[Member]:
    with zipfile.ZipFile(path) as archive:
        entries = [entry for entry in archive.infolist() if not entry.is_dir() and _visible(entry.filename)]
        _check_size(str(path), sum(entry.file_size for entry in entries))
        for entry in sorted(entries, key=lambda entry: PurePosixPath(entry.filename)):
            label = f"{path}:{entry.filename}"
            with archive.open(entry) as stream:
                yield Member(entry.filename, label, _chunks(stream, label))


def _tar_members(path: Path) -> Iterator[Member]:
    with tarfile.open(path) as archive:
        entries, size = [], 0
        for entry in archive:
            _check_size(str(path), size := size + entry.size)
            if entry.isfile() and _visible(entry.name):
                entries.append(entry)
        _check_tar_end(archive)
        for entry in sorted(entries, key=lambda entry: PurePosixPath(entry.name)):
            label, stream = f"{path}:{entry.name}", archive.extractfile(entry)
            assert stream is not None
            yield Member(entry.name, label, _chunks(stream, label))


def _check_tar_end(archive: tarfile.TarFile) -> None:
    # tarfile takes a damaged header for the end of the archive, and stops short of the compressor's checksum.
    archive.fileobj.seek(archive.offset)
    if archive.fileobj.read(tarfile.BLOCKSIZE) != bytes(tarfile.BLOCKSIZE):
        raise tarfile.ReadError("no end-of-archive marker")
    while archive.fileobj.read(CHUNK_BYTES):
        pass


def _chunks(stream: IO[bytes], label: str) -> Iterator[bytes]:
    with _reading(label):
        unpacked, size = compression_wrapper(stream, "rb", filename=label.lower()), 0
        while chunk := unpacked.read(CHUNK_BYTES):
            _check_size(label, size := size + len(chunk))
            yield chunk


def _visible(name: str) -> bool:
    return not any(part == "__MACOSX" or (part[0] == "." and part != "..") for part in PurePosixPath(name).parts)


def _check_size(label: str, size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise WordspaceError(f"{label}: unpacks to more than the limit of {MAX_UNPACKED_BYTES // 2**30} GiB")


@contextmanager
def _reading(label: str) -> Iterator[None]:
    try:
        yield
    except READ_ERRORS as error:
        cause = getattr(error, "strerror", None) or f"truncated or corrupt ({str(error).splitlines()[0].rstrip(':')})"
        raise WordspaceError(f"{label}: cannot read: {cause}") from error
