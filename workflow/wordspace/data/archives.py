"""The bytes of files, folders and archives, as streams. Nothing is ever extracted to disk."""

import lzma
import re
import tarfile
import zipfile
import zlib
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath
from typing import IO, Any, NamedTuple, TypeVar, cast

from backports import zstd

from wordspace.errors import WordspaceError
from wordspace.storage.limits import MAX_UNPACKED_BYTES
from wordspace.storage.outputs import MANIFEST

File = TypeVar("File")

CHUNK_BYTES = 2**20
COMPRESSIONS = (".gz", ".bz2", ".xz", ".zst")
UNSUPPORTED = (".lz4", ".lzma", ".7z", ".rar", ".zstd")
TAR_SUFFIXES = (".tar", ".tgz", ".tbz2", ".txz", *(f".tar{suffix}" for suffix in COMPRESSIONS))
BOOKKEEPING = re.compile(
    r"""
    desktop\.ini | (eh)?thumbs\.db | \$recycle\.bin | system\ volume\ information | .*:zone\.identifier | .*\.(lnk|url)
    | __macosx | icon\r | @eadir | lost\+found | __pycache__ | node_modules | _sources | _static
    | ~\$.* | .*~ | \#.*\#                                                        # editors' locks and backups
    | _success | _(committed|started)_\w+ | _(common_|spark_)?metadata | _temporary | _delta_log | .*_\$folder\$
    | dataset_(infos?|dict)\.json | dataset-metadata\.json | cache-\w+\.arrow    # Hugging Face and Kaggle
    | .*multistream-index.*                                                      # a Wikipedia dump's
    | (md5|sha\d+|check)sums?(\.txt)? | .*\.(crc|md5|sha\d+)
    """,
    re.IGNORECASE | re.VERBOSE,
)
DESCRIPTION = re.compile(r"(readme|licen[cs]e|copying)(\.(txt|md|rst))?", re.IGNORECASE)
LFS_POINTER = b"version https://git-lfs."
UNPACKING_ERRORS = (zlib.error, lzma.LZMAError, zstd.ZstdError, zipfile.BadZipFile, tarfile.TarError)


class Member(NamedTuple):
    name: str  # within its archive
    label: str  # for messages
    chunks: Iterator[bytes]  # valid until the next member is taken
    stream: IO[bytes]  # what `chunks` reads, for a format that has to seek


def format_suffix(name: str) -> str:
    """Return the suffix in lower case that stands before any suffix of compression."""
    path = PurePosixPath(name.lower())
    return PurePosixPath(path.stem).suffix if path.suffix in COMPRESSIONS else path.suffix


def is_archive(path: Path) -> bool:
    return path.name.lower().endswith((".zip", *TAR_SUFFIXES))


class Selection:
    """Decides which files of folders and archives are read, and remembers the others with the reason."""

    def __init__(self, exclude: Sequence[str] = ()) -> None:
        patterns = [PurePosixPath(pattern).as_posix() for pattern in exclude]
        self.exclude = {*patterns, *(pattern.replace("**/", "") for pattern in patterns)}
        self.skipped: dict[str, list[str]] = {}
        self._seen: set[tuple[int, int]] = set()

    def skip(self, name: str, reason: str) -> None:
        self.skipped.setdefault(reason, []).append(name)

    def takes(self, name: str, within: Path) -> bool:
        """Whether to read what has this name within a folder or archive."""
        parts = PurePosixPath(name).parts
        if any(part.startswith(".") and part != ".." for part in parts):
            self.skip(name, "hidden")
        elif any(map(BOOKKEEPING.fullmatch, parts)):
            self.skip(name, "system or bookkeeping")
        else:
            return not self.excludes(name, within)
        return False

    def excludes(self, name: str, within: Path) -> bool:
        """A pattern names a file or a folder at any depth. One with a slash may also begin above `within`."""
        for pattern in self.exclude:
            path = PurePosixPath(within.absolute(), name) if "/" in pattern else PurePosixPath(name)
            ends = range(len(path.parts) - len(PurePosixPath(name).parts) + 1, len(path.parts) + 1)
            runs = (str(PurePosixPath(*path.parts[start:end])) for end in ends for start in range(end))
            if any(fnmatchcase(run, pattern) for run in runs):
                self.skip(name, "excluded")
                return True
        return False

    def in_order(self, files: list[File], name_of: Callable[[File], str]) -> list[File]:
        """Sort by name, and drop a licence or read-me that describes the others. Among Markdown, it is text."""
        names = list(map(name_of, files))
        kept = {name for name in names if not DESCRIPTION.fullmatch(PurePosixPath(name).name)} or set(names)
        if any(format_suffix(name) == ".arrow" for name in kept):
            kept -= {name for name in names if PurePosixPath(name).name == "state.json"}  # Hugging Face's
        if any(format_suffix(name) == ".md" for name in kept):
            kept.update(name for name in names if name.lower().endswith("readme.md"))
        for name in sorted(set(names) - kept):
            self.skip(name, "describes the other files")
        return sorted((file for file in files if name_of(file) in kept), key=lambda file: PurePosixPath(name_of(file)))

    def is_new(self, path: Path, name: str) -> bool:
        """Whether no other name or link has led to this file or folder yet."""
        status = path.stat()
        if status.st_ino and (status.st_dev, status.st_ino) in self._seen:  # some file systems number no files
            self.skip(name, "read under another name")
            return False
        self._seen.add((status.st_dev, status.st_ino))
        return True


def files_under(path: Path, selection: Selection | None = None) -> list[Path]:
    """The file itself, or the files of a folder and of its linked folders, each once and in name order."""
    selection = selection or Selection()
    if not path.exists():
        raise WordspaceError(f"{path}: no such file or folder")
    if not path.is_dir():
        return [path] if not selection.excludes(path.name, path.parent) and selection.is_new(path, path.name) else []
    files, waiting = [], deque([path])
    while waiting:
        entry = waiting.popleft()
        name = entry.relative_to(path).as_posix()
        with reading(str(entry)):
            if not (entry.is_dir() or entry.is_file()):
                selection.skip(name, "a broken link or a device")
            elif entry != path and (entry / MANIFEST).is_file():
                selection.skip(name, "made by wordspace")
            elif entry != path and entry.is_dir() and path.resolve().is_relative_to(entry.resolve()):
                selection.skip(name, "a link to a folder above")
            elif not selection.is_new(entry, name):
                continue
            elif entry.is_file():
                files.append(entry)
            else:
                for inner in sorted(entry.iterdir()):
                    if selection.takes(inner.relative_to(path).as_posix(), path):
                        # Links wait until the end, so that a file is read under its own name.
                        (waiting.append if inner.is_symlink() else waiting.appendleft)(inner)
    return selection.in_order(files, lambda file: file.relative_to(path).as_posix())


def members(path: Path, selection: Selection | None = None) -> Generator[Member, None, None]:
    """Each selected file of a folder or archive, in name order and decompressed."""
    selection = selection or Selection()
    for file in files_under(path, selection):
        with reading(str(file)), open(file, "rb") as stream:
            _refuse_pointer(stream, str(file))
            if file.name.lower().endswith(".zip"):
                yield from _zip_members(file, stream, selection)
            elif is_archive(file):
                yield from _tar_members(file, stream, selection)
            else:
                check_size(str(file), file.stat().st_size)
                yield _member(file.name, str(file), stream)


def _refuse_pointer(stream: Any, label: str) -> None:
    if stream.peek(len(LFS_POINTER)).startswith(LFS_POINTER):
        raise WordspaceError(f"{label}: is a Git LFS pointer, and not the file itself; get that with `git lfs pull`")


def member_names(path: Path) -> list[str]:
    return [member.name for member in members(path)]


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


def _zip_members(path: Path, file: IO[bytes], selection: Selection) -> Iterator[Member]:
    with zipfile.ZipFile(file) as archive:
        entries = [
            entry for entry in archive.infolist() if not entry.is_dir() and selection.takes(entry.filename, path)
        ]
        check_size(str(path), sum(entry.file_size for entry in entries))
        for entry in selection.in_order(entries, lambda entry: entry.filename):
            label = f"{path}:{entry.filename}"
            with archive.open(entry) as stream:
                yield _member(entry.filename, label, stream)


def _tar_members(path: Path, file: IO[bytes], selection: Selection) -> Iterator[Member]:
    is_zstd = path.suffix.lower() == ".zst"  # tarfile knows the other three by their content
    with tarfile.open(fileobj=_unpacked(file, path.name) if is_zstd else file) as archive:
        entries, size = [], 0
        for entry in archive:
            check_size(str(path), size := size + entry.size)
            if entry.isfile() and selection.takes(entry.name, path):
                entries.append(entry)
        _check_tar_end(archive)
        for entry in selection.in_order(entries, lambda entry: entry.name):
            label, stream = f"{path}:{entry.name}", archive.extractfile(entry)
            assert stream is not None
            yield _member(entry.name, label, stream)


def _check_tar_end(archive: tarfile.TarFile) -> None:
    """tarfile takes a damaged header for the end of the archive, and stops short of the compressor's checksum.

    This is the package's only use of tarfile's undocumented attributes, `fileobj` and `offset`.
    """
    archive.fileobj.seek(archive.offset)
    if archive.fileobj.read(tarfile.BLOCKSIZE) != bytes(tarfile.BLOCKSIZE):
        raise tarfile.ReadError("no end-of-archive marker")
    while archive.fileobj.read(CHUNK_BYTES):
        pass


def _member(name: str, label: str, stream: IO[bytes]) -> Member:
    if name.lower().endswith(UNSUPPORTED):
        raise WordspaceError(f"{label}: cannot unpack it; use zip, tar or one of {', '.join(COMPRESSIONS)}")
    _refuse_pointer(stream, label)
    unpacked = _unpacked(stream, name)
    return Member(name, label, _chunks(unpacked, label), unpacked)


def _chunks(unpacked: IO[bytes], label: str) -> Iterator[bytes]:
    with reading(label):
        size = 0
        while chunk := unpacked.read(CHUNK_BYTES):
            check_size(label, size := size + len(chunk))
            yield chunk


def _unpacked(stream: IO[bytes], name: str) -> IO[bytes]:
    if name.lower().endswith(".zst"):
        window = zstd.DecompressionParameter.window_log_max  # by default it is too small for `zstd --long=31`
        return cast(IO[bytes], zstd.ZstdFile(stream, options={window: window.bounds()[1]}))
    return through_compression(stream, "rb", name)


def through_compression(stream: IO[bytes], mode: str, name: str) -> IO[bytes]:
    from smart_open.compression import compression_wrapper  # it loads an HTTP client, which most commands never need

    return compression_wrapper(stream, mode, filename=name)


def check_size(label: str, size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise WordspaceError(f"{label}: unpacks to more than the limit of {MAX_UNPACKED_BYTES // 2**30} GiB")


@contextmanager
def reading(label: str) -> Iterator[None]:
    try:
        yield
    except RuntimeError as error:  # from zipfile, whose NotImplementedError is one too
        cause = "needs a password" if "password" in str(error) else "is packed by a rare method, such as Deflate64"
        raise WordspaceError(f"{label}: {cause}; unpack it with another program first") from error
    except (OSError, EOFError, *UNPACKING_ERRORS) as error:
        cause = getattr(error, "strerror", None) or f"truncated or corrupt ({str(error).splitlines()[0].rstrip(':')})"
        raise WordspaceError(f"{label}: cannot read: {cause}") from error
