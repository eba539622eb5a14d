"""The folder format of corpora and vectors: .npy arrays, a word list, and a manifest with their checksums."""

import json
import os
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from wordspace.errors import WordspaceError
from wordspace.storage.limits import MAX_MANIFEST_BYTES
from wordspace.storage.outputs import MANIFEST, PathLike, protect_inputs, replacing_own

FORMAT_VERSION = 1
LITTER = {".snakemake_timestamp", ".DS_Store"}
WORDS = "words.json"
FILES = {
    "corpus": (WORDS, "tokens.npy", "counts.npy", "sentences.npy", "paragraphs.npy"),
    "vectors": (WORDS, "vectors.npy"),
}


class StoreWriter:
    """Fills a new store. `info` goes into its manifest."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.scratch = folder.parent
        self.info: dict[str, Any] = {}

    def words(self, words: list[str]) -> None:
        (self.folder / WORDS).write_text(
            json.dumps(words, ensure_ascii=False, separators=(",\n", ":")), encoding="utf-8"
        )

    def array(self, name: str, values: NDArray) -> None:
        self.blocks(name, values.shape, values.dtype, [values])

    def blocks(self, name: str, shape: tuple[int, ...], dtype: DTypeLike, blocks: Iterable[NDArray]) -> None:
        # Plain writes: on a full disk a memory map would end in SIGBUS rather than in an error.
        with open(self.folder / f"{name}.npy", "wb") as file:
            np.lib.format.write_array_header_1_0(
                file, {"descr": np.dtype(dtype).str, "fortran_order": False, "shape": shape}
            )
            for block in blocks:
                file.write(np.ascontiguousarray(block, dtype).data)


@contextmanager
def writing_store(target: Path, kind: str, inputs: Iterable[PathLike] = ()) -> Iterator[StoreWriter]:
    protect_inputs(target, inputs)
    if target.exists() and not _replaceable(target, kind):
        raise WordspaceError(f"{target}: exists and holds something other than wordspace {kind}; choose another output")
    with replacing_own(target, {MANIFEST, *FILES[kind], *LITTER}, lambda: _taken(target, kind)) as folder:
        folder.mkdir()
        writer = StoreWriter(folder)
        yield writer
        checksums = {name: _checksum(folder / name) for name in FILES[kind]}
        manifest = {"kind": kind, "format": FORMAT_VERSION, "crc32": checksums, "info": writer.info}
        (folder / MANIFEST).write_text(json.dumps(manifest, indent=1), encoding="utf-8")


def _replaceable(target: Path, kind: str) -> bool:
    if not target.is_dir():
        return False
    names = {entry.name for entry in target.iterdir()} - LITTER
    return not names or (MANIFEST in names and names <= {MANIFEST, *FILES[kind]})


def _taken(target: Path, kind: str) -> bool:
    """Whether a new store would overwrite anything but an older store of its kind."""
    if not target.is_dir():
        return target.exists()
    names = {entry.name for entry in target.iterdir()}
    if MANIFEST not in names:
        return bool(names & {*FILES[kind]})
    return any(names >= {*files} for other, files in FILES.items() if other != kind)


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
        newer = manifest["format"] > FORMAT_VERSION
        if not newer:
            manifest["crc32"] = {name: manifest["crc32"][name] for name in FILES[manifest["kind"]]}
            manifest["info"] = {**manifest["info"]}
    except (ValueError, KeyError, TypeError, RecursionError):
        raise WordspaceError(f"{folder / MANIFEST}: the file is truncated or corrupt") from None
    if newer:
        raise WordspaceError(f"{folder}: format {manifest['format']} needs a newer wordspace")
    return manifest


def read_store(folder: Path, kind: str) -> tuple[dict[str, Any], list[str], dict[str, NDArray]]:
    """The manifest, the words and the memory-mapped arrays. Kernels check no bounds, so every byte is verified."""
    manifest = read_manifest(folder)
    if manifest["kind"] != kind:
        raise WordspaceError(f"{folder}: expected {kind}, found {manifest['kind']}")
    for name, expected in manifest["crc32"].items():
        if not (folder / name).is_file() or _checksum(folder / name) != expected:
            raise WordspaceError(f"{folder / name}: the file is missing, truncated or corrupt")
    names = [Path(name).stem for name in FILES[kind] if name != WORDS]
    arrays = {name: np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r", allow_pickle=False)) for name in names}
    return manifest, json.loads((folder / WORDS).read_bytes()), arrays


def _checksum(path: Path) -> int:
    checksum = 0
    with open(path, "rb") as file:
        while block := file.read(2**20):
            checksum = zlib.crc32(block, checksum)
    return checksum
