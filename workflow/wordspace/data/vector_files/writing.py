"""Vector files, with the same bytes as gensim writes, and the choice of a format."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from wordspace.data.archives import format_suffix, through_compression
from wordspace.data.exports import check_export_name
from wordspace.data.vector_files.projector import write_projector
from wordspace.errors import WordspaceError
from wordspace.kernels.rows import Floats
from wordspace.progress import with_progress
from wordspace.storage.limits import require_choice
from wordspace.storage.outputs import replacing_file

FORMATS = ("text", "binary", "glove", "projector")
NUMBERS_AT_ONCE = 2**18


def write(words: list[str], matrix: Floats, path: Path, format: str | None, inputs: Iterable[Path]) -> None:
    format = format or ("binary" if format_suffix(path.name) == ".bin" else "text")
    require_choice("format", format, FORMATS)
    if format == "projector":
        write_projector(words, matrix, path, inputs)
        return
    with replacing_file(path, inputs) as new:
        for word in words:
            if " " in word or "\n" in word:
                raise WordspaceError(
                    f"{new.name}: these formats cannot hold the word {word!r}, which has a space or line break"
                )
        written = "vectors are written as text (.txt or .vec), binary (.bin) or a folder (--format projector)"
        check_export_name(new, written)
        at_once = NUMBERS_AT_ONCE // matrix.shape[1] + 1
        with open(new, "wb") as file, through_compression(file, "wb", new.name) as stream:
            stream.write(b"" if format == "glove" else b"%d %d\n" % matrix.shape)
            for start in with_progress(range(0, len(words), at_once), "writing", "block"):
                block = np.ascontiguousarray(matrix[start : start + at_once], "<f4")
                rows = block.view(f"V{block[0].nbytes}").ravel().tolist() if format == "binary" else _lines(block)
                stream.write(
                    b"".join(
                        [
                            b"%b %b" % (word.encode(), row)
                            for word, row in zip(words[start : start + at_once], rows, strict=True)
                        ]
                    )
                )


def _lines(block: Floats) -> list[bytes]:
    """Write each number as NumPy would. Arrow finds the same digits far sooner, but differs in `1.0` and `1e-05`."""
    import pyarrow as pa
    import pyarrow.compute as pc

    values = block.ravel()
    is_special = ~((np.abs(values) > 2e-4) & (np.abs(values) < 1e5) & (values != np.rint(values)))
    special, places = np.unique(values[is_special].view(np.int32), return_inverse=True)  # -0.0 is not 0.0
    spelled = pa.array(special.view(np.float32).astype(str)).take(places)
    cells = pc.replace_with_mask(pa.array(values).cast(pa.string()), is_special, spelled)
    rows = pc.binary_join(pa.ListArray.from_arrays(range(0, len(values) + 1, block.shape[1]), cells), " ")
    return [row + b"\n" for row in rows.cast(pa.binary()).to_pylist()]
