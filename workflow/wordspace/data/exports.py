"""An exported file holds what its name says. A suffix that names no format, such as .300d, is free to use."""

import csv
import io
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from wordspace.data.archives import COMPRESSIONS, UNSUPPORTED, format_suffix, is_archive, through_compression
from wordspace.data.cells import is_number
from wordspace.errors import WordspaceError
from wordspace.storage.outputs import PathLike, replacing_file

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


def check_export_name(path: Path, written: str, also_refused: Collection[str] = ()) -> None:
    """Refuse a name whose suffix promises another format. `written` tells the user what is written instead."""
    if is_archive(path) or path.name.lower().endswith(UNSUPPORTED):
        raise WordspaceError(f"{path.name}: cannot write this kind of archive; use one of {', '.join(COMPRESSIONS)}")
    if (suffix := format_suffix(path.name)) in {*NEVER_WRITTEN, *also_refused}:
        raise WordspaceError(f"{path.name}: cannot write a {suffix} file; {written}, so choose another output")


def write_corpus(paragraphs: Iterable[list[str]], path: Path) -> None:
    check_export_name(path, "a corpus is written as plain text (.txt)", (".bin", ".vec"))
    with open(path, "wb") as file, through_compression(file, "wb", path.name) as stream:
        stream.writelines(f"{' '.join(words)}\n".encode() for words in paragraphs)


def spreadsheet_cell(value: Any) -> Any:
    """Round a number to four decimals, and keep a spreadsheet from running text as a formula."""
    if isinstance(value, float):
        return round(float(value), 4)
    is_formula = isinstance(value, str) and value.startswith(tuple("=+-@\t\r")) and not is_number(value)
    return f"'{value}" if is_formula else value


def csv_text(rows: Sequence[Mapping[str, Any]]) -> str:
    names, text = list(dict.fromkeys(name for row in rows for name in row)), io.StringIO()
    cells = (map(spreadsheet_cell, row) for row in (names, *(map(row.get, names) for row in rows)))
    csv.writer(text, lineterminator="\n").writerows(cells)
    return text.getvalue()


def check_table_name(path: PathLike | None) -> None:
    """Refuse a name that promises another format, before the work starts."""
    if path and Path(path).suffix.lower() != ".csv":
        raise WordspaceError(f"{path}: the table is written as CSV, so its name ends in .csv")


def write_table(rows: Sequence[Mapping[str, Any]], path: Path) -> None:
    with replacing_file(path) as new:
        new.write_text(csv_text(rows), encoding="utf-8", newline="")
