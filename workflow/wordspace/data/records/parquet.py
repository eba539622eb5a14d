"""Parquet, through pyarrow, a few rows at a time."""

from collections.abc import Iterator, Sequence
from typing import Any

from wordspace.data.archives import Member, check_size, reading
from wordspace.errors import WordspaceError

START = "PAR1\x15"  # the magic number, and the first byte of a page or of the footer
BATCH_ROWS = 64  # a row may hold a book


def parquet_rows(member: Member, fields: Sequence[str] = ()) -> Iterator[dict[str, Any]]:
    """Each row, with the columns that hold `fields`, or with all."""
    import pyarrow.parquet

    with reading(member.label):
        try:
            file = pyarrow.parquet.ParquetFile(member.stream, buffer_size=2**20, pre_buffer=False)
            names, size = file.schema_arrow.names, 0
            wanted = [name for name in names if any(f"{field}.".startswith(f"{name}.") for field in fields)]
            for batch in file.iter_batches(BATCH_ROWS, columns=wanted or names, use_threads=False):
                check_size(member.label, size := size + batch.nbytes)
                yield from batch.to_pylist()
        except (pyarrow.ArrowException, UnicodeError) as error:
            raise WordspaceError(f"{member.label}: not a whole Parquet file ({str(error).splitlines()[0]})") from None
