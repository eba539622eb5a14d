"""The folder format of corpora and vectors: .npy arrays, a word list, and a manifest with their checksums."""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray
from zlib_ng import zlib_ng

from wordspace.errors import WordspaceError
from wordspace.storage.limits import MAX_MANIFEST_BYTES
from wordspace.storage.outputs import MANIFEST, PathLike, protect_inputs, replacing

NEWEST_FORMAT = 3
LITTER = {".snakemake_timestamp", ".DS_Store"}
WORDS, COLUMNS = "words.json", "columns.jsonl"
FILES = {
    "corpus": (WORDS, "tokens.npy", "counts.npy", "sentences.npy", "paragraphs.npy"),
    "vectors": (WORDS, "vectors.npy"),
}
# Vectors without n-grams are still written in format 1, which older releases open.
LAYOUTS = {
    **{(kind, 1): files for kind, files in FILES.items()},
    ("vectors", 2): (*FILES["vectors"], "ngrams.npy", "buckets.npy", "bucket_vectors.npy"),
    ("corpus", 3): (*FILES["corpus"], "documents.npy", COLUMNS),
}
OWN_FILES = {kind: {*files} for (kind, _), files in LAYOUTS.items()}  # the newest format has them all


class StoreWriter:
    """This fills a new store. `info` goes into its manifest."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.scratch = folder.parent
        self.info: dict[str, Any] = {}
        self.format = 1

    def words(self, words: list[str]) -> None:
        listed = json.dumps(words, ensure_ascii=False, separators=(",\n", ":"))
        (self.folder / WORDS).write_text(listed, encoding="utf-8")

    def array(self, name: str, values: NDArray) -> None:
        self.blocks(name, values.shape, values.dtype, [values])

    def blocks(self, name: str, shape: tuple[int, ...], dtype: DTypeLike, blocks: Iterable[NDArray]) -> None:
        # Plain writes: on a full disk a memory map would end in SIGBUS rather than in an error.
        with open(self.folder / f"{name}.npy", "wb") as file:
            header = {"descr": np.dtype(dtype).str, "fortran_order": False, "shape": shape}
            np.lib.format.write_array_header_1_0(file, header)
            for block in blocks:
                file.write(np.ascontiguousarray(block, dtype).data)


@contextmanager
def writing_store(target: Path, kind: str, inputs: Iterable[PathLike] = ()) -> Iterator[StoreWriter]:
    protect_inputs(target, inputs)
    if target.exists() and not _replaceable(target, kind):
        raise WordspaceError(f"{target}: exists and holds something other than wordspace {kind}; choose another output")
    with replacing(target, {MANIFEST, *OWN_FILES[kind], *LITTER}, lambda: _taken(target, kind)) as folder:
        folder.mkdir()
        writer = StoreWriter(folder)
        yield writer
        checksums = {name: _checksum(folder / name) for name in LAYOUTS[kind, writer.format]}
        manifest = {"kind": kind, "format": writer.format, "crc32": checksums, "info": writer.info}
        (folder / MANIFEST).write_text(json.dumps(manifest, indent=1), encoding="utf-8")


def _replaceable(target: Path, kind: str) -> bool:
    if not target.is_dir():
        return False
    names = {entry.name for entry in target.iterdir()} - LITTER
    return not names or (
        MANIFEST in names and names <= {MANIFEST, *OWN_FILES[kind]} and not _has_stray_file(target, kind)
    )


def _has_stray_file(store: Path, kind: str) -> bool:
    """Say whether a store of format 1 holds somebody's file under a name that a later format uses."""
    if not any((store / name).exists() for name in OWN_FILES[kind] - {*FILES[kind]}):
        return False
    try:
        return bool(read_manifest(store)["format"] == 1)
    except WordspaceError:
        return False  # a damaged store may be replaced


def _taken(target: Path, kind: str) -> bool:
    """Say whether a new store would overwrite anything but an older store of its kind."""
    if not target.is_dir():
        return target.exists()
    names = {entry.name for entry in target.iterdir()}
    if MANIFEST not in names:
        return bool(names & OWN_FILES[kind])
    return _has_stray_file(target, kind) or any(names >= {*files} for other, files in FILES.items() if other != kind)


def is_store(path: Path) -> bool:
    return os.path.isfile(path / MANIFEST)


def read_manifest(folder: Path) -> dict[str, Any]:
    if not folder.exists():
        raise WordspaceError(f"{folder}: no such file or folder")
    if not is_store(folder):
        raise WordspaceError(f"{folder}: not made by `wordspace prepare` or `wordspace train` (it has no {MANIFEST})")
    if (folder / MANIFEST).stat().st_size > MAX_MANIFEST_BYTES:
        raise WordspaceError(f"{folder / MANIFEST}: larger than the limit of {MAX_MANIFEST_BYTES // 2**20} MiB")
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if manifest["format"] > NEWEST_FORMAT:
            raise WordspaceError(f"{folder}: format {manifest['format']} needs a newer wordspace")
        files = LAYOUTS[manifest["kind"], manifest["format"]]
        if len(manifest["crc32"]) != len(files):
            raise ValueError
        manifest["crc32"] = {name: manifest["crc32"][name] for name in files}
        manifest["info"] = {**manifest["info"]}
    except (ValueError, KeyError, TypeError, RecursionError):
        raise WordspaceError(f"{folder / MANIFEST}: the file is truncated or corrupt") from None
    return manifest


def read_store(folder: Path, kind: str) -> tuple[dict[str, Any], list[str], dict[str, NDArray]]:
    """Return the manifest, the words and the mapped arrays. Kernels check no bounds, so every byte is verified."""
    manifest = read_manifest(folder)
    if manifest["kind"] != kind:
        raise WordspaceError(f"{folder}: expected {kind}, found {manifest['kind']}")
    for name, expected in manifest["crc32"].items():
        if not (folder / name).is_file() or _checksum(folder / name) != expected:
            raise WordspaceError(f"{folder / name}: the file is missing, truncated or corrupt")
    arrays = {Path(name).stem: _mapped(folder / name) for name in manifest["crc32"] if name.endswith(".npy")}
    return manifest, json.loads((folder / WORDS).read_bytes()), arrays


def _mapped(path: Path) -> NDArray:
    try:
        return np.asarray(np.load(path, mmap_mode="r", allow_pickle=False))
    except (ValueError, EOFError):
        raise WordspaceError(f"{path}: the file is truncated or corrupt") from None


def _checksum(path: Path) -> int:
    checksum = 0
    with open(path, "rb") as file:
        while block := file.read(2**18):
            checksum = zlib_ng.crc32(block, checksum)  # the same as zlib's, and several times as fast
    return checksum
