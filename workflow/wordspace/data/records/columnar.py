"""Parquet, and Arrow as Hugging Face saves it, through pyarrow, a few rows at a time."""

from collections.abc import Iterator, Sequence
from typing import IO, Any

from wordspace.data.archives import Member, check_size, reading
from wordspace.data.cells import column_name
from wordspace.errors import WordspaceError

FORMATS = ("parquet", "arrow")
PARQUET_START = "PAR1\x15"  # the magic number, and the first byte of a page or of the footer
ARROW_SUFFIXES = (".arrow", ".feather")
BATCH_ROWS = 64  # a row may hold a book


def rows(member: Member, format: str, fields: Sequence[str] = ()) -> Iterator[dict[str, Any]]:
    """Yield each row, with the columns that hold `fields`, or else with those that may hold text."""
    import pyarrow

    with reading(member.label):
        try:
            size = 0
            for batch in (
                _parquet_batches(member.stream, fields) if format == "parquet" else _arrow_batches(member.stream)
            ):
                if not batch.num_columns:
                    raise WordspaceError(f"{member.label}: no column holds text")
                check_size(member.label, size := size + batch.nbytes)
                yield from batch.to_pylist()
        except (pyarrow.ArrowException, ValueError, OverflowError) as error:
            cause = str(error).splitlines()[0]
            raise WordspaceError(f"{member.label}: not a whole {format.title()} file ({cause})") from None


def _parquet_batches(stream: IO[bytes], fields: Sequence[str]) -> Iterator[Any]:
    """Columns are named by their innermost paths, so that a date or a picture beside a nested text stays unread."""
    from pyarrow.parquet import ParquetFile

    file = ParquetFile(stream, buffer_size=2**20, pre_buffer=False, page_checksum_verification=True)
    leaves = [leaf for leaf in file.schema if leaf.logical_type.type not in ("DATE", "TIME", "TIMESTAMP")]
    asked = {column_name(name) for field in fields for name in (field, field.partition(".")[0])}
    named = [leaf.path for leaf in leaves if asked & {column_name(leaf.path), column_name(leaf.path.partition(".")[0])}]
    strings = [leaf.path for leaf in leaves if leaf.logical_type.type == "STRING"]
    columns = named or strings or [leaf.path for leaf in leaves if leaf.physical_type == "BYTE_ARRAY"]
    return file.iter_batches(BATCH_ROWS, columns=columns, use_threads=False)


def _arrow_batches(stream: IO[bytes]) -> Iterator[Any]:
    from pyarrow import ipc

    stream.seek(0)
    stream.seek(8 if stream.read(6) == b"ARROW1" else 0)  # Feather holds the same stream behind this header
    for batch in ipc.open_stream(stream):
        yield batch.select([field.name for field in batch.schema if "string" in str(field.type)])
