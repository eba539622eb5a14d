"""An exported file holds what its name says. A suffix that names no format, such as .300d, is free to use."""

from contextlib import AbstractContextManager
from pathlib import Path
from typing import IO

from wordspace.data.archives import COMPRESSIONS, check_writable, creating, format_suffix
from wordspace.errors import WordspaceError

OTHER_FORMATS = {
    "tables": "csv tsv tab psv xls xlsx ods parquet pq feather arrow orc avro db sqlite sqlite3 duckdb rds rdata",
    "records": "json jsonl ndjson xml yaml yml toml msgpack conll conllu",
    "arrays": "npy npz mat mtx mm h5 hdf hdf5 nc zarr safetensors",
    "models": "kv model gensim wordvectors pkl pickle joblib pt pth ckpt pb keras onnx gguf ftz floret magnitude spacy "
    "faiss ann",
    "documents": "html htm pdf doc docx odt rtf epub png jpg svg",
    "archives": "zip tar gzip bzip2 br lz lzo z sz snappy zlib",
}
NEVER_WRITTEN = {f".{suffix}" for suffixes in OTHER_FORMATS.values() for suffix in suffixes.split()} | {*COMPRESSIONS}


def check_vectors_name(path: Path) -> None:
    written = "vectors are written as text (.txt or .vec), binary (.bin) or a folder (--format projector)"
    _check(path, NEVER_WRITTEN, written)


def check_projector_name(path: Path) -> None:
    _check(path, {*NEVER_WRITTEN, ".txt", ".bin", ".vec"}, "the output names a folder for the projector's files")


def creating_corpus_file(path: Path) -> AbstractContextManager[IO[bytes]]:
    _check(path, {*NEVER_WRITTEN, ".bin", ".vec"}, "a corpus is written as plain text (.txt)")
    return creating(path)


def _check(path: Path, refused: set[str], written: str) -> None:
    check_writable(path)
    if (suffix := format_suffix(path.name)) in refused:
        raise WordspaceError(f"{path.name}: cannot write a {suffix} file; {written}, so choose another output")
