"""Parquet, through pyarrow, a few rows at a time."""

from collections.abc import Iterator, Sequence
from typing import Any

from wordspace.data.archives import Member, check_size, reading
from wordspace.data.cells import column_name
from wordspace.errors import WordspaceError

START = "PAR1\x15"  # the magic number, and the first byte of a page or of the footer
BATCH_ROWS = 64  # a row may hold a book


def parquet_rows(member: Member, fields: Sequence[str] = ()) -> Iterator[dict[str, Any]]:
    """Each row, with the columns that hold `fields`, or else with the columns of text. No other column is read."""
    import pyarrow.parquet

    with reading(member.label):
        try:
            file = pyarrow.parquet.ParquetFile(
                member.stream, buffer_size=2**20, pre_buffer=False, page_checksum_verification=True
            )
            if not (columns := _columns(file, fields)):
                raise WordspaceError(f"{member.label}: no column holds text")
            size = 0
            for batch in file.iter_batches(BATCH_ROWS, columns=columns, use_threads=False):
                check_size(member.label, size := size + batch.nbytes)
                yield from batch.to_pylist()
        except (pyarrow.ArrowException, ValueError, OverflowError) as error:
            raise WordspaceError(f"{member.label}: not a whole Parquet file ({str(error).splitlines()[0]})") from None


def _columns(file: Any, fields: Sequence[str]) -> list[str]:
    """The paths of the innermost columns, so that a date beside a nested text stays unread too."""
    leaves = [leaf for leaf in file.schema if leaf.logical_type.type not in ("DATE", "TIME", "TIMESTAMP")]
    asked = {column_name(name) for field in fields for name in (field, field.partition(".")[0])}
    named = [leaf.path for leaf in leaves if asked & {column_name(leaf.path), column_name(leaf.path.partition(".")[0])}]
    return named or [leaf.path for leaf in leaves if leaf.physical_type == "BYTE_ARRAY"]
