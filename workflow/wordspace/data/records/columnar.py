"""Parquet, and Arrow as Hugging Face saves it, through pyarrow, a few rows at a time."""

from collections.abc import Iterator
from typing import IO, Any

from wordspace.data.archives import Member, check_size, reading
from wordspace.errors import WordspaceError

FORMATS = ("parquet", "arrow")
PARQUET_START = "PAR1\x15"  # the magic number, and the first byte of a page or of the footer
ARROW_SUFFIXES = (".arrow", ".feather")
BATCH_ROWS = 64  # a row may hold a book


def rows(member: Member, format: str) -> Iterator[dict[str, Any]]:
    """Yield each row, without its pictures and its lists of numbers."""
    import pyarrow

    with reading(member.label):
        try:
            size = 0
            for batch in (_parquet_batches if format == "parquet" else _arrow_batches)(member.stream):
                if not batch.num_columns:
                    raise WordspaceError(f"{member.label}: no column holds text")
                check_size(member.label, size := size + batch.nbytes)
                columns = dict(zip(batch.schema.names, map(_cells, batch.columns), strict=True))
                yield from (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))
        except (pyarrow.ArrowException, ValueError, OverflowError) as error:
            cause = str(error).splitlines()[0]
            raise WordspaceError(f"{member.label}: not a whole {format.title()} file ({cause})") from None


def _cells(column: Any) -> list[Any]:
    """Dates come as text, since Python's have a narrower range. Arrow marks one that it cannot write with <."""
    from pyarrow.types import is_temporal

    if not is_temporal(column.type):
        return column.to_pylist()
    return [None if (date or "<").startswith("<") else date for date in column.cast("string").to_pylist()]


def _parquet_batches(stream: IO[bytes]) -> Iterator[Any]:
    """Columns are named by their innermost paths, so that a picture beside a nested text stays unread."""
    from pyarrow.parquet import ParquetFile

    file = ParquetFile(stream, buffer_size=2**20, pre_buffer=False, page_checksum_verification=True)
    strings = [leaf.path for leaf in file.schema if leaf.logical_type.type == "STRING"]
    texts = strings or [leaf.path for leaf in file.schema if leaf.physical_type == "BYTE_ARRAY"]
    single = [leaf for leaf in file.schema if not leaf.max_repetition_level and leaf.physical_type != "BYTE_ARRAY"]
    plain = [leaf.path for leaf in single if leaf.path == leaf.name or leaf.logical_type.type in ("NONE", "INT")]
    return file.iter_batches(BATCH_ROWS, columns=texts and [*texts, *plain], use_threads=False)


def _arrow_batches(stream: IO[bytes]) -> Iterator[Any]:
    from pyarrow import ipc
    from pyarrow.types import is_primitive

    stream.seek(0)
    stream.seek(8 if stream.read(6) == b"ARROW1" else 0)  # Feather holds the same stream behind this header
    for batch in ipc.open_stream(stream):
        yield batch.select(
            [field.name for field in batch.schema if "string" in str(field.type) or is_primitive(field.type)]
        )
