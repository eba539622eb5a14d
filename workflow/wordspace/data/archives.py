"""The bytes of files, folders and archives, as streams. Nothing is ever extracted to disk."""

import lzma
import sys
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

if sys.version_info >= (3, 14):
    from compression.zstd import ZstdError
else:
    from backports.zstd import ZstdError

CHUNK_BYTES = 2**20
COMPRESSIONS = (".gz", ".bz2", ".xz", ".zst")
UNSUPPORTED = (".lz4", ".lzma", ".7z", ".rar", ".zstd")
TAR_SUFFIXES = (".tar", ".tgz", ".tbz2", ".txz", *(f".tar{suffix}" for suffix in COMPRESSIONS))
READ_ERRORS = (
    OSError,
    EOFError,
    RuntimeError,
    zlib.error,
    lzma.LZMAError,
    ZstdError,
    zipfile.BadZipFile,
    tarfile.TarError,
)


class Member(NamedTuple):
    name: str  # within its archive
    label: str  # for messages
    chunks: Iterator[bytes]  # valid until the next member is taken
    stream: IO[bytes]  # what `chunks` reads, for a format that has to seek


def format_suffix(name: str) -> str:
    """In lower case, and before any suffix of compression."""
    path = PurePosixPath(name.lower())
    return PurePosixPath(path.stem).suffix if path.suffix in COMPRESSIONS else path.suffix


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
        with reading(str(file)):
            if file.name.lower().endswith(".zip"):
                yield from _zip_members(file)
            elif is_archive(file):
                yield from _tar_members(file)
            else:
                check_size(str(file), file.stat().st_size)
                with open(file, "rb") as stream:
                    yield _member(file.name, str(file), stream)


def member_names(path: Path) -> list[str]:
    return [member.name for member in members(path)]


@contextmanager
def creating(path: Path) -> Iterator[IO[bytes]]:
    """A new file, compressed as its suffix says."""
    check_writable(path)
    with open(path, "wb") as file, compression_wrapper(file, "wb", filename=path.name) as stream:
        yield stream


def check_writable(path: Path) -> None:
    if is_archive(path) or path.name.lower().endswith(UNSUPPORTED):
        raise WordspaceError(f"{path.name}: cannot write this kind of archive; use one of {', '.join(COMPRESSIONS)}")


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
        check_size(str(path), sum(entry.file_size for entry in entries))
        for entry in sorted(entries, key=lambda entry: PurePosixPath(entry.filename)):
            label = f"{path}:{entry.filename}"
            with archive.open(entry) as stream:
                yield _member(entry.filename, label, stream)


def _tar_members(path: Path) -> Iterator[Member]:
    zstd = path.suffix.lower() == ".zst"  # tarfile knows the other three by their content
    with (
        open(path, "rb") as file,
        tarfile.open(fileobj=compression_wrapper(file, "rb", ".zst" if zstd else "disable")) as archive,
    ):
        entries, size = [], 0
        for entry in archive:
            check_size(str(path), size := size + entry.size)
            if entry.isfile() and _visible(entry.name):
                entries.append(entry)
        _check_tar_end(archive)
        for entry in sorted(entries, key=lambda entry: PurePosixPath(entry.name)):
            label, stream = f"{path}:{entry.name}", archive.extractfile(entry)
            assert stream is not None
            yield _member(entry.name, label, stream)


def _check_tar_end(archive: tarfile.TarFile) -> None:
    # tarfile takes a damaged header for the end of the archive, and stops short of the compressor's checksum.
    archive.fileobj.seek(archive.offset)
    if archive.fileobj.read(tarfile.BLOCKSIZE) != bytes(tarfile.BLOCKSIZE):
        raise tarfile.ReadError("no end-of-archive marker")
    while archive.fileobj.read(CHUNK_BYTES):
        pass


def _member(name: str, label: str, stream: IO[bytes]) -> Member:
    if name.lower().endswith(UNSUPPORTED):
        raise WordspaceError(f"{label}: cannot unpack it; use zip, tar or one of {', '.join(COMPRESSIONS)}")
    unpacked = compression_wrapper(stream, "rb", filename=label)
    return Member(name, label, _chunks(unpacked, label), unpacked)


def _chunks(unpacked: IO[bytes], label: str) -> Iterator[bytes]:
    with reading(label):
        size = 0
        while chunk := unpacked.read(CHUNK_BYTES):
            check_size(label, size := size + len(chunk))
            yield chunk


def _visible(name: str) -> bool:
    return not any(part == "__MACOSX" or (part[0] == "." and part != "..") for part in PurePosixPath(name).parts)


def check_size(label: str, size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise WordspaceError(f"{label}: unpacks to more than the limit of {MAX_UNPACKED_BYTES // 2**30} GiB")


@contextmanager
def reading(label: str) -> Iterator[None]:
    try:
        yield
    except READ_ERRORS as error:
        cause = getattr(error, "strerror", None) or f"truncated or corrupt ({str(error).splitlines()[0].rstrip(':')})"
        raise WordspaceError(f"{label}: cannot read: {cause}") from error
