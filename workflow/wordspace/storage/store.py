"""The folder format of corpora and vectors: .npy arrays, a word list, and a manifest with their checksums."""

import json
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from wordspace.errors import WordspaceError
from wordspace.storage.outputs import PathLike, protect_inputs, replacing

FORMAT_VERSION = 1
MANIFEST = "wordspace.json"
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
    with replacing(target) as folder:
        folder.mkdir()
        writer = StoreWriter(folder)
        yield writer
        checksums = {name: _checksum(folder / name) for name in FILES[kind]}
        manifest = {"kind": kind, "format": FORMAT_VERSION, "crc32": checksums, "info": writer.info}
        (folder / MANIFEST).write_text(json.dumps(manifest, indent=1), encoding="utf-8")


def _replaceable(target: Path, kind: str) -> bool:
    if not target.is_dir():
        return False
    names = {entry.name for entry in target.iterdir()} - {".snakemake_timestamp", ".DS_Store"}
    return not names or (MANIFEST in names and names <= {MANIFEST, *FILES[kind]})


def read_manifest(folder: Path) -> dict[str, Any]:
    if not folder.exists():
        raise WordspaceError(f"{folder}: no such file or folder")
    if not (folder / MANIFEST).is_file():
        raise WordspaceError(f"{folder}: not made by `wordspace prepare` or `wordspace train` (it has no {MANIFEST})")
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        newer = manifest["format"] > FORMAT_VERSION
        if not newer:
            manifest["crc32"] = {name: manifest["crc32"][name] for name in FILES[manifest["kind"]]}
            manifest["info"] = dict(manifest["info"])
    except (ValueError, KeyError, TypeError):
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
